"""What an exercise's solution answers. It runs in the sandbox, as a student's code does, and never beside it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from grader.core.call import CONSTRUCTOR, Answer, Call, Case, Watch
from grader.course.exercise import Exercise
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
        found = self._asked(cases, branches)
        if shortened := {
            position: tuple(call for call, outcome in zip(case, outcomes, strict=False) if isinstance(outcome, Answer))
            for position, (case, outcomes) in enumerate(zip(cases, found, strict=True))
            if case[0].method and isinstance(outcomes[0], Answer) and any(isinstance(o, Accident) for o in outcomes)
        }:
            cases = [shortened.get(position, case) for position, case in enumerate(cases)]
            for position, outcomes in zip(shortened, self._asked([*shortened.values()], branches), strict=True):
                found[position] = outcomes
        return [_filled(case, outcomes) for case, outcomes in zip(cases, found, strict=True)]

    def key(self, case: Case) -> bytes:
        """The same for cases that ask the same."""
        return b"".join(packed(case, self.exercise.subject))

    @property
    def runner(self) -> Runner:
        if self.solution.runner is None:
            program = self.solution.program()
            self.solution.runner = Runner(program, replace(self.sandbox, file=program.file))
        return self.solution.runner  # type: ignore[no-any-return]

    @cached_property
    def _session(self) -> Session:
        return Session(self.runner)

    def _asked(self, cases: Sequence[Case], branches: int) -> list[list[Outcome]]:
        """Many students' failures shrink to the same few cases, so the outcomes are kept."""
        watch, known = Watch(output=True, exception=True, branches=branches), self.solution.outcomes
        if len(known) > _MOST_REMEMBERED:
            known = self.solution.outcomes = {}
        asked = [tuple(call.but(watch=watch) for call in case) for case in cases]
        keys = [self.key(case) for case in asked]
        if new := {key: case for key, case in zip(keys, asked, strict=True) if key not in known}:
            for key, outcomes in zip(new, self._session.run(self.exercise, [*new.values()], afresh=True), strict=True):
                known[key] = [self._usable(outcome) for outcome in outcomes]
        return [known[key] for key in keys]

    def _usable(self, outcome: Outcome) -> Outcome:
        """An exception is an answer only if it is meant: students cannot know where the solution happens to crash."""
        if isinstance(outcome, Accident):
            return outcome
        if raised := outcome.raised:
            is_meant = outcome.seen.was_deliberate or re.search(rf"\b{raised}\b", self.solution.statements)
            return outcome if is_meant and raised != ASSERTED else Accident(raised)
        return Accident("nan") if _holds_nan(outcome.value) else outcome


def _filled(case: Case, outcomes: list[Outcome]) -> Case | Accident:
    calls: list[Call] = []
    for call, outcome in zip(case, outcomes, strict=False):
        if isinstance(outcome, Accident):
            return tuple(calls) if call.method and calls else outcome
        watch = (call.watch or Watch())._replace(exception=bool(outcome.raised))
        calls.append(call.but(expected=outcome.value, reference=outcome, watch=watch if any(watch) else None))
        if outcome.raised and call.method == CONSTRUCTOR:
            break
    return tuple(calls)


def _holds_nan(value: Any) -> bool:
    if isinstance(value, list | tuple | set | dict):
        return any(map(_holds_nan, value.values() if isinstance(value, dict) else value))
    return isinstance(value, float) and value != value
