"""What an exercise's solution answers. It runs in the sandbox, as a student's code does, and never beside it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from grader.core.call import CONSTRUCTOR, Answer, Call, Case, Watch
from grader.course.comparing import equals_reference
from grader.course.exercise import Exercise
from grader.course.one_file.perturbing import with_other_rounding
from grader.course.one_file.statement import quotes
from grader.sandbox.protocol import Sandbox
from grader.sandbox.runner import Runner
from grader.sandbox.session import Session
from grader.sandbox.wire import Accident, Outcome, packed

ASSERTED = "AssertionError"
_MOST_REMEMBERED = 20_000


class Reference:
    def __init__(self, exercise: Exercise, sandbox: Sandbox) -> None:
        assert exercise.solution
        self.exercise, self.solution, self.sandbox = exercise, exercise.solution, sandbox

    def answered(self, cases: Sequence[Case], branches: int = 0) -> list[Case | Accident]:
        """Each case with the solution's answers in it, or why it is no case. A class's case only loses such calls.

        With `branches`, the answers tell their path, and a call that takes more branches is no case.
        """
        found = self.outcomes(cases, branches)
        if shortened := {
            position: tuple(call for call, outcome in zip(case, outcomes, strict=False) if isinstance(outcome, Answer))
            for position, (case, outcomes) in enumerate(zip(cases, found, strict=True))
            if case[0].method and isinstance(outcomes[0], Answer) and any(isinstance(o, Accident) for o in outcomes)
        }:
            cases = [shortened.get(position, case) for position, case in enumerate(cases)]
            for position, outcomes in zip(shortened, self.outcomes([*shortened.values()], branches), strict=True):
                found[position] = outcomes
        return [self._filled(case, outcomes) for case, outcomes in zip(cases, found, strict=True)]

    def steady(self, cases: Sequence[Case]) -> list[Case]:
        """Those of the answered cases whose answer does not hang on how a float is rounded, as on a tie."""
        if self.solution.variants is None:
            self.solution.variants = [*map(self.runner_of, with_other_rounding(self.solution.program().source))]
        for runner in self.solution.variants:
            cases = [case for case, is_right in zip(cases, self.passed_by(runner, cases), strict=True) if is_right]
        return list(cases)

    def passed_by(self, runner: Runner, cases: Sequence[Case], afresh: bool = True) -> list[bool]:
        """For each answered case, whether this other program gets it right."""
        found = Session(runner).run(self.exercise, cases, afresh)
        return [_are_right(case, got) for case, got in zip(cases, found, strict=True)]

    def is_passed(self, session: Session, case: Case) -> bool:
        return _are_right(case, next(session.run(self.exercise, [case], afresh=True)))

    def runner_of(self, source: str) -> Runner:
        program = replace(self.solution.program(), source=source)
        return Runner(program, replace(self.sandbox, file=program.file))

    def key(self, case: Case) -> bytes:
        """The same for cases that ask the same."""
        return b"".join(packed(case, self.exercise.subject))

    @property
    def runner(self) -> Runner:
        if self.solution.runner is None:
            self.solution.runner = self.runner_of(self.solution.program().source)
        return self.solution.runner  # type: ignore[no-any-return]

    @cached_property
    def _session(self) -> Session:
        return Session(self.runner)

    def outcomes(self, cases: Sequence[Case], branches: int = 0) -> list[list[Outcome]]:
        """Many students' failures shrink to the same few cases, so the outcomes are kept."""
        watch = self.solution.watch._replace(output=True, exception=True, files=True, drawing=True, branches=branches)
        known = self.solution.outcomes
        if len(known) > _MOST_REMEMBERED:
            known = self.solution.outcomes = {}
        asked = [tuple(call.but(watch=_staged_like(call, watch)) for call in case) for case in cases]
        keys = [self.key(case) for case in asked]
        if new := {key: case for key, case in zip(keys, asked, strict=True) if key not in known}:
            for key, outcomes in zip(new, self._session.run(self.exercise, [*new.values()], afresh=True), strict=True):
                known[key] = [self._usable(outcome) for outcome in outcomes]
        return [known[key] for key in keys]

    def _usable(self, outcome: Outcome) -> Outcome:
        """An exception is an answer only if it is meant: students cannot know where the solution happens to crash."""
        if isinstance(outcome, Accident):
            return outcome
        statement = self.solution.statements
        for run in [run for run, _ in outcome.seen.tally] or [outcome]:
            is_meant = run.seen.was_deliberate or re.search(rf"\b{run.raised}\b", statement)
            is_luck = run.raised == "EOFError" and self.exercise.draws  # a game may last longer than what is typed
            if run.raised == ASSERTED or (run.raised and not (is_meant or is_luck)):
                return Accident(run.raised, run.seen.message)
        if outcome.raised and not quotes(statement, outcome.seen.message):
            outcome.seen = outcome.seen._replace(message="")
        return Accident("nan") if _holds_nan(outcome.value) else outcome

    def _filled(self, case: Case, outcomes: list[Outcome]) -> Case | Accident:
        calls: list[Call] = []
        for call, outcome in zip(case, outcomes, strict=False):
            if isinstance(outcome, Accident):
                return tuple(calls) if call.method and calls else outcome
            watch, reads, usual = call.watch or Watch(), outcome.seen.reads, self.solution.watch
            typed = [read.line for read in reads if read.line is not None] if watch.stocks else call.typed
            watch = watch._replace(
                exception=bool(outcome.raised),
                views=usual.views,
                first=usual.first * bool(outcome.seen.lazy),
                may_pause=typed is not None and not outcome.seen.met_the_end,
                stocks=(),
                comparison=watch.comparison or usual.comparison,
            )
            calls.append(
                call.but(typed=typed, expected=outcome.value, reference=outcome, watch=watch if any(watch) else None)
            )
            if outcome.raised and call.method == CONSTRUCTOR:
                break
        return tuple(calls)


def _are_right(case: Case, outcomes: list[Outcome]) -> bool:
    pairs = zip(case, outcomes, strict=False)
    return all(isinstance(one, Answer) and not equals_reference(call, one) for call, one in pairs)


def _staged_like(call: Call, watch: Watch) -> Watch:
    return watch._replace(repeats=call.watch.repeats, stocks=call.watch.stocks) if call.watch else watch


def _holds_nan(value: Any) -> bool:
    if isinstance(value, list | tuple | set | dict):
        return any(map(_holds_nan, value.values() if isinstance(value, dict) else value))
    return isinstance(value, float) and value != value
