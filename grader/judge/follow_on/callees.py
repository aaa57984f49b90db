"""Which of the course's exercises and given methods an exercise calls, and which of those are at fault."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

from grader.core.call import Trial
from grader.core.program import Program
from grader.core.result import ExerciseResult
from grader.core.source import Index
from grader.course.exercise import GIVEN, Exercise
from grader.course.loading import Course
from grader.judge.asking.examination import Examination
from grader.judge.asking.failure import Failure, failure_in
from grader.judge.reach import index_of_all, own_functions, reached
from grader.judge.verdict import Verdict
from grader.sandbox.session import Session
from grader.sandbox.wire import Accident


class Judged(NamedTuple):
    """An exercise's result, with the errors that it only inherits taken into account."""

    result: ExerciseResult
    is_at_fault: bool  # it would also fail if all that it calls were right


class Callees:
    def __init__(self, program: Program, course: Course, own: Callable[[Exercise], Verdict]) -> None:
        """`own` gives an exercise's verdict on the program as it is."""
        self.course, self.own, self._program = course, own, program
        self._all = (*course.given, *course.exercises)
        self._uncalled = {exercise.name for exercise in self._all if not exercise.callee}

    @cached_property
    def _index(self) -> Index:
        return index_of_all(self._program, [exercise.name for exercise in self._all])

    def of(self, exercise: Exercise, beyond: Iterable[Exercise] = ()) -> list[Exercise]:
        """In the course's order, also through helpers and each other, but not through those in `beyond`.

        Of exercises that call each other in a circle, only the later one counts as a caller.
        """
        called, position = self._reached(exercise, beyond), self._all.index(exercise)
        return [
            other
            for i, other in enumerate(self._all)
            if other.name in called and (i < position or (i > position and exercise.name not in self._reached(other)))
        ]

    def _reached(self, exercise: Exercise, beyond: Iterable[Exercise] = ()) -> set[str]:
        """A variable may well be named like a whole program."""
        return reached(exercise, self._index, [other.name for other in beyond]) - self._uncalled

    def is_earlier(self, one: Exercise, other: Exercise) -> bool:
        return self._all.index(one) < self._all.index(other)

    def only_hands_on(self, exercise: Exercise) -> bool:
        """Whether it and its own helpers have no loop."""
        own = own_functions(exercise, self._index, [other.name for other in self._all])
        return not any(re.search(r"\b(for|while)\b", self._index.body(found)) for found in own)

    def fails(self, exercise: Exercise) -> bool:
        return self.own(exercise)[0].status in ("failed", "not-started")

    def is_bad(self, tool: Exercise) -> bool:
        return self.fails(tool) or bool(self.listed_pair(tool))

    def broken_given(self, caller: Exercise) -> list[Exercise]:
        """Every method needs the object to be built rightly, whatever it calls."""
        return [method for method in self.course.given if caller.method and method.method and self.fails(method)]

    def is_victim(self, method: Exercise, broken: list[Exercise]) -> bool:
        """Whether this given method needs another of the broken ones."""
        needed = {"__init__", *(other.name for other in self.of(method))} - {method.name}
        return any(other.name in needed for other in broken)

    def listed_pair(self, tool: Exercise) -> list[Any] | None:
        """A list that this passing tool gave, where it was handed a tuple of the same kind."""
        examination = self.own(tool)[1] if tool.tool or tool.unit == GIVEN else None
        if examination is None or examination.failures:
            return None
        return next(filter(None, map(_listed_pair, examination.trials())), None)


def _listed_pair(trial: Trial) -> list[Any] | None:
    if not isinstance(value := trial.answer.value, (list, tuple)):
        return None
    shapes = [list(map(type, arg)) for arg in trial.call.args if isinstance(arg, tuple)]
    return next((part for part in (value, *value) if isinstance(part, list) and list(map(type, part)) in shapes), None)


def fails_alike(examination: Examination, session: Session) -> bool:
    """Whether the failing cases go wrong in the same way in this other session. A sample's tell nothing."""
    failures = [f for f in examination.failures.values() if f.case]
    different = list({(failure.finding.key, id(failure.case[-1])): failure for failure in failures}.values())
    runs = session.run(examination.exercise, [failure.case for failure in different], afresh=True)
    for failure, outcomes in zip(different, runs, strict=True):
        again = failure_in(failure.check, failure.family, failure.case, outcomes)
        if failure.check.is_sample and again is None:
            if outcomes[-1] != failure.outcome:
                return False
        elif again is None or not is_same_fault(again, failure):
            return False
    return True


def is_same_fault(one: Failure, other: Failure) -> bool:
    return one.finding.key == other.finding.key and _error(one) == _error(other)


def _error(failure: Failure) -> object:
    """Without its line, which an edit further up may have shifted."""
    outcome = failure.outcome
    return isinstance(outcome, Accident) and (outcome.kind, outcome.missing, [name for *_, name in outcome.frames])
