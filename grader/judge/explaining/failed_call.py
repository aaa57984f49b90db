"""One call that went wrong, looked at closely. Each part is worked out only if it is asked for."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.core.call import Case
from grader.core.message import Message
from grader.core.program import Place
from grader.core.recording import Step
from grader.course.evidence import Code, Moment, Trying, never_mended, quoted
from grader.course.exercise import Exercise
from grader.judge.asking.accidents import LARGE
from grader.judge.explaining.circles import why_it_loops, why_it_recurses
from grader.judge.explaining.crashes import Crash
from grader.judge.explaining.mismatches import mismatch
from grader.judge.explaining.own_code import function_at, functions_in
from grader.judge.explaining.places import frames_of, is_loop, watching
from grader.judge.explaining.values import shown, values_at
from grader.sandbox.recording import record
from grader.sandbox.runner import Runner
from grader.sandbox.wire import Accident, Frame, Outcome

_SMALL = 40
_MOST_FRAMES = 8
_STEPS_FOR_A_START = 3 * 10**8  # of a call that would not end: enough for a few hundred lines


def called_by(told: Sequence[str]) -> set[str]:
    """The student's functions that ran, and "random" if that module did."""
    return {text.removeprefix("called ") for text in told if text.startswith("called ")}


@dataclass
class FailedCall:
    runner: Runner
    exercise: Exercise
    case: Case
    outcome: Outcome
    told: Sequence[str]  # by the guest, when the case ran alone
    is_mended_by: Trying = never_mended

    @classmethod
    def of(cls, accident: Accident, runner: Runner, exercise: Exercise, case: Case) -> "FailedCall":
        """For an accident that was met outside an examination."""
        how = watching(accident, runner, exercise, case)
        return cls(
            runner, exercise, case, accident, runner.observe(exercise, case, *how).told if accident.stopped else ()
        )

    @cached_property
    def called(self) -> set[str]:
        return called_by(self.told)

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """Of an accident, outermost first. The last is the line to blame."""
        return tuple(self.runner.program.place(line, module, function) for module, line, function in self._frames)

    @cached_property
    def code(self) -> Code:
        source = self.runner.program.source
        names = self.called | {function_at(source, line) for module, line, _ in self._frames if not module}
        own = names.difference(self.exercise.subject.given) | {self.exercise.name}
        return Code(functions_in(self.runner, own), self.is_mended_by)

    @cached_property
    def statement(self) -> ast.stmt | None:
        module, line, _ = self._frames[-1] if self._frames else ("", 0, "")
        return None if module else self.code.statement_at(line)

    @cached_property
    def stack(self) -> list[Moment]:
        """The statements that led to a crash, outermost first."""
        return [Moment(statement, values_at(statement, step)) for statement, step in self._waiting]

    @cached_property
    def crash(self) -> Crash | None:
        if not isinstance(self.outcome, Accident):
            return None
        values = self.stack[-1].values if self.stack else {}
        return Crash(self.outcome, self.runner, self.exercise, self.code, self.statement, values)

    def shown_values(self, line: int = 0, name: str = "") -> tuple[Message, ...]:
        """Those of the crashed statement, or of the one in `line` that led to it. And where `name` has its from."""
        if not self._waiting:
            return ()
        blamed = self.code.statement_at(line)
        statement, step = next((pair for pair in self._waiting if pair[0] is blamed), self._waiting[-1])
        origin = self._origin(name, step) if self.crash and self.crash.is_about_a_type else None
        return (*shown(statement, values_at(statement, step)), *filter(None, [origin]))

    def printed(self) -> str:
        """A call that was stopped gave no reply, but its recording has the start of what it printed."""
        return "".join(step.printed for step in self._steps) if self._is_stopped else self.outcome.printed

    def printer_of(self, text: str) -> Place | None:
        """The line that first printed this line of output, or its end."""
        printed = ""
        for step in self._steps if self.case[-1].size <= _SMALL else ():
            printed += step.printed
            if step.before and text in map(str.rstrip, printed.split("\n")[:-1]):
                return self.runner.program.place(
                    step.before.line, step.module, function_at(self.runner.program.source, step.before.line)
                )
        return None

    def mismatch(self) -> Message | None:
        is_worth_recording = self.case[-1].size <= _SMALL and self.code.nodes(ast.Compare)
        return mismatch(self.code, self._steps) if is_worth_recording else None

    def plain_cause(self) -> Message | None:
        """What the accident itself says, without trying anything."""
        if not self.crash:
            return None
        if self.crash.accident.kind in ("RecursionError", "stack"):
            is_large = self.case[-1].size > LARGE
            return Message("run.cause.deep_recursion") if is_large else why_it_recurses(self._steps)
        if self._runs_away and self.statement:
            return why_it_loops(self.code, self.statement, self._steps)
        return self.crash.certain_cause() or self.crash.plain_cause()

    @property
    def _is_stopped(self) -> bool:
        return isinstance(self.outcome, Accident) and self.outcome.stopped

    @property
    def _runs_away(self) -> bool:
        return isinstance(self.outcome, Accident) and (is_loop(self.outcome) or self.outcome.kind == "MemoryError")

    def _origin(self, name: str, step: Step) -> Message | None:
        while step.before and name in step.variables:
            step, value = step.before, step.variables[name]
            if step.variables.get(name, step) is not value and (statement := self.code.statement_at(step.line)):
                return Message("run.value.origin", name=name, code=quoted(statement))
        return None

    @cached_property
    def _waiting(self) -> list[tuple[ast.stmt, Step]]:
        if self.statement is None or self._runs_away or self._is_stopped or not self._steps:
            return []
        step: Step | None = self._steps[-1]
        if not step or step.kind != "raise" or self.code.statement_at(step.line) is not self.statement:
            return []
        found: list[tuple[ast.stmt, Step]] = []
        while step and len(found) < _MOST_FRAMES:
            if not step.module and (statement := self.code.statement_at(step.line)):
                found.append((statement, step))
            step = step.caller
        return found[::-1]

    @cached_property
    def _frames(self) -> list[Frame]:
        if not isinstance(self.outcome, Accident):
            return []
        return frames_of(self.outcome, self.told, self.runner, self.exercise)

    @cached_property
    def _steps(self) -> Sequence[Step]:
        is_endless, kind = self._runs_away or self._is_stopped, getattr(self.outcome, "kind", "")
        if kind == "Unreadable" or ((is_endless or kind == "RecursionError") and self.case[-1].size > LARGE):
            return ()
        return record(self.runner, self.exercise, self.case, budget=_STEPS_FOR_A_START * is_endless).steps
