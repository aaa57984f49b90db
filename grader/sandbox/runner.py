"""A student's program, compiled and tried out once, ready to be called."""

import re
from dataclasses import dataclass
from typing import Any

from grader.core.call import Call, Case
from grader.core.program import Program
from grader.core.source import index_of
from grader.course.exercise import Exercise
from grader.course.programs import start_of
from grader.sandbox import wire
from grader.sandbox.protocol import Instance, Sandbox, Stopped
from grader.sandbox.wire import Accident, Outcome

_COMPILING_STEPS = 6 * 10**10
_MOST_POINTS = 60_000
_LOADING_STEPS = 4 * 10**9
_QUICK_LOADING_STEPS = 8 * 10**7
_MOST_STATEMENTS_STOPPED = 4
_LAST_LINE = 10**6

Line = tuple[str, int]
"""Module ("" for the main file) and line."""
StandIns = tuple[str, list[str]]
"""Source from the reference, and the names of the exercises to take from it."""


@dataclass(frozen=True)
class Definition:
    line: Line | None = None  # None for what is no function of the student's
    is_stub: bool = False  # it begins with `raise NotImplementedError`


@dataclass(frozen=True)
class Observed:
    """One case, run alone in a new instance."""

    outcomes: list[Outcome]
    told: list[str]
    steps: int


class Runner:
    def __init__(self, program: Program, sandbox: Sandbox) -> None:
        self.program, self.sandbox = program, sandbox
        self.syntax_errors: list[tuple[Line, str, str]] = []  # with Python's message and the function, if in one
        self.passed_over: list[tuple[Line, Accident]] = []  # top-level statements that did not finish
        self.prying: list[tuple[Line, str]] = []
        self.methods: dict[str, Definition] | None = None  # None without the course's class
        self.functions: dict[str, Definition] = {}
        self.loading_steps = 0
        self._code = ""
        self._compiled_from: dict[str, Any] = {}
        self._trial: Instance | None = None
        self._prepare()

    def defined(self, exercise: Exercise) -> dict[str, Definition]:
        """The namespace that the exercise belongs in."""
        if not exercise.callee:
            line, is_stub = start_of(self.program.source)
            return {exercise.name: Definition(("", line), is_stub)}
        return (self.methods or {}) if exercise.method else self.functions

    def budget(self, exercise: Exercise, case: Case) -> int:
        limits = self.sandbox.limits
        return sum(
            limits.budget(exercise.work(call.size)) + limits.for_drawing(_points(exercise, call)) for call in case
        )

    def loaded(self, stand_ins: StandIns | None = None) -> Instance:
        instance = self.sandbox.start()
        self._load(instance, 2 * _LOADING_STEPS, stand_ins=stand_ins)
        return instance

    def with_hooks(self, stand_ins: StandIns | None = None) -> Instance:
        """With the program compiled so that the guest's `restrict` can take things away from it."""
        instance = self.loaded(stand_ins)
        instance.ask(_COMPILING_STEPS, "hook", **self._compiled_from)
        return instance

    def load_request(self) -> dict[str, Any]:
        """The arguments of the guest's `load`."""
        names = {"file": self.sandbox.file, "class_name": self.sandbox.class_name, "files": dict(self.sandbox.files)}
        return {"code": self._code, "is_trial": False, "stand_ins": None, **names}

    def take_trial(self) -> Instance | None:
        """The instance that the program was tried out on, if that left it as `loaded` would."""
        instance, self._trial = self._trial, None
        return instance

    def reload(self, instance: Instance) -> None:
        instance.ask(2 * _LOADING_STEPS, "reload")

    def observe(
        self, exercise: Exercise, case: Case, what: str = "calls", budget: int = 0, stand_ins: StandIns | None = None
    ) -> Observed:
        """Run one case alone. The guest tells the last call's `calls`, `loops`, `lines` or `steps`."""
        instance = self.loaded(stand_ins)
        try:
            found = self.ask(instance, exercise, [case], budget or self.budget(exercise, case), observe=what)[0]
        except Stopped as stop:
            found = [Accident(stop.reason, stopped=True)]
        return Observed(found, instance.told, instance.steps)

    def ask(
        self,
        instance: Instance,
        exercise: Exercise,
        cases: list[Case],
        budget: int,
        afresh: bool = False,
        observe: str = "",
    ) -> list[list[Outcome]]:
        packed = [wire.packed(case, exercise.subject) for case in cases]
        replies = instance.ask(
            budget, "run", name=exercise.name, result=exercise.result, cases=packed, afresh=afresh, observe=observe
        )
        if not isinstance(replies, list) or len(replies) != len(cases):
            raise Stopped("answer")
        return [wire.outcomes(case, reply, exercise.subject) for case, reply in zip(cases, replies, strict=True)]

    def _load(self, instance: Instance, budget: int, is_trial: bool = False, stand_ins: StandIns | None = None) -> Any:
        return instance.ask(budget, "load", **self.load_request() | {"is_trial": is_trial, "stand_ins": stand_ins})

    def _prepare(self) -> None:
        """Most files load as they are. The others get a guard around each statement, and lose those that never end."""
        sources = {"": self.program.source, **self.program.modules}
        stopped: list[tuple[Line, Accident]] = []
        for guarded in [False] + [True] * (_MOST_STATEMENTS_STOPPED + 1):
            instance = self.sandbox.start()
            skipped = [(module, line, line) for (module, line), _ in stopped]
            if len(stopped) == _MOST_STATEMENTS_STOPPED:  # no more waiting: from there on, only definitions run
                skipped.append((*skipped[-1][:2], _LAST_LINE))
            try:
                self._compile(instance, sources, guarded, skipped)
            except Stopped as stop:
                stopped = [(("", 1), Accident(stop.reason, stopped=True))]
                break
            try:
                budget = _LOADING_STEPS if guarded else _QUICK_LOADING_STEPS
                if report := self._load(instance, budget, is_trial=True):
                    self._read(report, stopped)
                    self.loading_steps = instance.steps
                    self._trial = None if guarded else instance
                    if instance.steps > _QUICK_LOADING_STEPS:
                        self._leave_out_tests(sources, skipped)
                    return
            except (Stopped, *wire.MALFORMED) as stop:
                if guarded:
                    reason = stop.reason if isinstance(stop, Stopped) else "answer"
                    stopped.append(
                        (_statement(instance.told[-1] if instance.told else ""), Accident(reason, stopped=True))
                    )
        self._compile(self.sandbox.start(), {"": ""}, False, [])
        self.passed_over, self.methods, self.functions = stopped, None, {}

    def _leave_out_tests(self, sources: dict[str, str], skipped: list[tuple[str, int, int]]) -> None:
        """They have run once, for the notes."""
        instance, whole = self.sandbox.start(), (self._code, self._compiled_from)
        try:
            self._compile(instance, sources, True, skipped, without_tests=True)
            self._load(instance, _LOADING_STEPS)
            self.loading_steps = instance.steps
        except Stopped:
            self._code, self._compiled_from = whole

    def _compile(
        self,
        instance: Instance,
        sources: dict[str, str],
        guarded: bool,
        skipped: list[tuple[str, int, int]],
        without_tests: bool = False,
    ) -> None:
        given = {"sources": sources, "guarded": guarded, "skipped": skipped, "without_tests": without_tests}
        reply = instance.ask(_COMPILING_STEPS, "compile", **given)
        self._code, self._compiled_from = reply["code"], given
        self.syntax_errors = [
            ((module, line), message, function) for module, line, message, function in reply["faults"]
        ]
        self.prying = [((module, line), name) for module, line, name in reply["prying"]]

    def _read(self, report: Any, stopped: list[tuple[Line, Accident]]) -> None:
        def definitions(found: Any) -> dict[str, Definition]:
            return {
                name: self._definition(_line(*where)) if where else Definition()
                for name, where in list(found.items())[:5000]
            }

        crashed = [(_line(module, line), wire.accident(error)) for module, line, error in report["passed_over"][:50]]
        self.passed_over = sorted(stopped + crashed, key=lambda entry: entry[0])
        self.methods = None if report["methods"] is None else definitions(report["methods"])
        self.functions = definitions(report["functions"])

    def _definition(self, line: Line) -> Definition:
        source = self.program.modules.get(line[0], self.program.source)
        if "NotImplementedError" not in source:
            return Definition(line)
        found = (index := index_of(source)).at(line[1])
        return Definition(line, found is not None and line[1] <= found.line and index.is_stub(found, or_begins_so=True))


def _line(module: Any, line: Any) -> Line:
    return str(module)[:200], wire.line_number(line)


def _statement(told: str) -> Line:
    found = re.fullmatch(r"(\d{1,7}) (.*)", told)
    return _line(found[2], found[1]) if found else ("", 1)


def _points(exercise: Exercise, call: Call) -> int:
    """Of the right drawing. While the solution of a whole program makes it, that is not known."""
    if not (call.watch and call.watch.drawing):
        return 0
    if call.reference:
        return sum(len(mark.numbers) // 2 for mark in call.reference.drawing.marks)
    return 0 if exercise.callee else _MOST_POINTS
