"""Checks while a student works: the exercise at hand first, then those others that an edit can have changed."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from grader.core.call import Case
from grader.core.digest import digest
from grader.core.program import Program
from grader.core.result import ExerciseResult, Feedback, Result
from grader.core.source import Index
from grader.judge.judge import Judge
from grader.reports.pages.feedback import exercise_html, notices_html
from grader.reports.wording import Wording


@dataclass(frozen=True)
class _Known:
    result: ExerciseResult
    basis: str
    program: Program
    shown: dict[str, Any]


class Checker:
    def __init__(self, judge: Judge, words: Wording) -> None:
        self._judge, self._words = judge, words
        self._names = [exercise.name for exercise in judge.exercises]
        self._known: dict[str, _Known] = {}
        self._failures: dict[str, Feedback | None] = {}  # as they were last shown

    def check(self, program: Program, first: str, everything: bool) -> Iterator[dict[str, Any]]:
        """A verdict for each exercise, and then the summary."""
        course, indexed = self._judge.course, cache(Index)
        seen = {name: course.seen_by(course[name], program) for name in self._names}
        bases = {
            name: digest(_basis(indexed(own.source), name, self._names), sorted(own.modules.items()))
            for name, own in seen.items()
        }
        kept = {
            name: known
            for name, known in self._known.items()
            if not everything and known.basis == bases[name] and name != first
        }

        def keep(result: ExerciseResult) -> dict[str, Any]:
            known = _Known(result, bases[result.name], program, self._shown(result))
            kept[result.name] = self._known[result.name] = known
            return known.shown

        if first in bases:  # what is wrong is known long before the slip is found that settles the points
            result = self._at_a_glance(program, first)
            yield self._shown(result) | {"points": None} if result.status == "failed" else keep(result)
        yield from (
            known.shown | {"isFresh": known.program == program} for name, known in kept.items() if name != first
        )
        for found in self._narrowed([name for name in self._names if name not in kept]).stream(program, [first]):
            if isinstance(found, ExerciseResult):
                yield keep(found)
            else:
                yield self._summary(replace(found, exercises=tuple(kept[name].result for name in self._names)))

    def failed_case(self, program: Program, name: str) -> Case | None:
        """The one that the student was last shown. A Python that was started anew has to find it again."""
        failure = self._failures.get(name) or _failure(self._at_a_glance(program, name))
        return failure.case if failure else None

    def _at_a_glance(self, program: Program, name: str) -> ExerciseResult:
        result = next(self._narrowed([name], checks_only=True, find_lines=False).stream(program, [name]))
        assert isinstance(result, ExerciseResult)
        return result

    def _narrowed(self, names: Sequence[str], **options: bool) -> Judge:
        judge = copy(self._judge)
        judge.exercises = tuple(judge.course[name] for name in names)
        judge.options = replace(judge.options, **options)  # type: ignore[arg-type]
        return judge

    def _shown(self, result: ExerciseResult) -> dict[str, Any]:
        failure = self._failures[result.name] = _failure(result)
        place = failure and failure.place
        if result.mend and place == result.place:  # the finding has no line of its own
            place = result.mend.place
        return {
            "name": result.name,
            "status": "unchecked" if result.is_unchecked else result.status,
            "points": result.points,
            "score": self._score(result),
            "html": exercise_html(result, self._words),
            "place": place and {"file": place.file, "line": place.line},
            "remark": self._words.say(failure.finding) if failure else "",
            "canStep": bool(failure and failure.case),
            "isFresh": True,
        }

    def _score(self, result: ExerciseResult | Result) -> str:
        return self._words("page.points_of", points=self._words.points(result.points), max_points=result.max_points)

    def _summary(self, result: Result) -> dict[str, Any]:
        step, words = result.next_step, self._words
        advice = "report.all_passed" if step is None else f"workbench.next.{step.status}"
        return {
            "total": self._score(result),
            "share": None if words.is_exam else result.points / (result.max_points or 1),
            "notices": notices_html(result, words),
            "advice": words(advice, exercise=step and step.name),
            "next": step and step.name,
        }


def _failure(result: ExerciseResult) -> Feedback | None:
    return result.first_problem.feedback if result.status == "failed" and result.first_problem else None


def _basis(index: Index, name: str, exercises: Sequence[str]) -> str:
    """Names all the code but the other exercises that this one cannot reach."""
    helpers = [found.name for found in index.definitions if not found.is_class and found.name not in exercises]
    unreached = set(exercises) - index.reached([name, *helpers])
    apart = {line for other in unreached for found in index.all_named(other) for line in range(found.line, found.last)}
    return digest([line for number, line in enumerate(index.lines) if number not in apart and line.strip()])
