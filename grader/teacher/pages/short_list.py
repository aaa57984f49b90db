"""Code with substance that no run showed doing any of the work. One key of the teacher's sets the points."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from urllib.parse import urlencode

from grader.core.formats.numbers import rounded
from grader.core.program import Program
from grader.core.result import ExerciseResult
from grader.core.source import Index
from grader.course.loading import Course
from grader.teacher.gradebook.model import Entry, Score

PERCENTS = (0, 10, 20, 35, 50, 70, 85, 100)
"""By the key that gives them."""
_MOST_LINES = 200


@dataclass(frozen=True)
class Case:
    entry: Entry
    exercise: ExerciseResult

    @property
    def score(self) -> Score:
        return self.entry.scores[self.exercise.name]

    @property
    def is_open(self) -> bool:
        return self.score.is_to_review

    @property
    def link(self) -> str:
        return "?" + urlencode({"task": self.exercise.name, "number": self.entry.student.number})

    @property
    def steps(self) -> list[tuple[int, Fraction]]:
        most = self.score.task.max_points
        return [(percent, min(rounded(most * percent / 100, Fraction(1, 4)), most)) for percent in PERCENTS]

    def code(self, course: Course) -> str:
        """The exercise, and the helpers that it calls."""
        program = course.seen_by(course[self.exercise.name], self.entry.student.program or Program("", ""))
        index, name = Index(program.source), self.exercise.name
        others = {exercise.name for exercise in (*course.exercises, *course.given)} - {name}
        helpers = sorted(index.reached([name], others) - others - {name, course.subject.class_name})
        texts = [index.text(found) for found in map(index.find, (name, *helpers)) if found] or [program.source]
        return "\n".join("\n\n".join(texts).split("\n")[:_MOST_LINES])


def cases(entries: Sequence[Entry]) -> list[Case]:
    """Exercise by exercise, and in the order of the blind numbers."""
    found = [
        (place, entry.student.number, Case(entry, exercise))
        for entry in entries
        if entry.result and not entry.excused and not entry.total_by_hand
        for place, exercise in enumerate(entry.result.exercises)
        if exercise.needs_review
    ]
    return [case for *_, case in sorted(found, key=lambda item: item[:2])]


def case_at(all_cases: Sequence[Case], task: str, number: int | None) -> tuple[Case | None, Case | None]:
    """The one that is asked for, or else the first that is open; and the next open one."""
    named = (n for n, case in enumerate(all_cases) if (case.exercise.name, case.entry.student.number) == (task, number))
    at = next(named, next((n for n, case in enumerate(all_cases) if case.is_open), 0))
    following = (case for case in (*all_cases[at + 1 :], *all_cases[:at]) if case.is_open)
    return (all_cases[at] if all_cases else None), next(following, None)
