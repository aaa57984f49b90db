"""What a class's results add up to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from grader.core.call import size_of
from grader.teacher.gradebook.mistakes import Fault, faults
from grader.teacher.gradebook.model import Entry, Gradebook, Student, Task

MOST_MISTAKES = 40
_MOST_WEAKEST = 5
_MOST_BARS = 16


@dataclass(frozen=True)
class Mistake:
    """Faults with one cause."""

    example: Fault  # the one with the smallest case
    author: Student
    students: Sequence[Student]
    by_exercise: Counter[str]  # how many made it in each
    also_breaks: Sequence[str]


@dataclass(frozen=True)
class Bar:
    first: str
    last: str
    count: int


@dataclass(frozen=True)
class Average:
    task: Task
    points: Fraction | None

    @property
    def share(self) -> Fraction:
        return (self.points or Fraction()) / (self.task.max_points or 1)


def common_mistakes(entries: Sequence[Entry]) -> list[Mistake]:
    """A student counts once in each, however many exercises the fault breaks."""
    groups: dict[str, list[tuple[Fault, Student]]] = {}
    for entry in entries:
        for fault in faults(entry.result) if entry.result else ():
            groups.setdefault(fault.key, []).append((fault, entry.student))
    mistakes = sorted(
        map(_mistake, groups.values()), key=lambda m: (-len(m.students), not m.example.feedback.diagnosis)
    )
    return mistakes[:MOST_MISTAKES]


def _mistake(group: Sequence[tuple[Fault, Student]]) -> Mistake:
    by_exercise = Counter(exercise.name for fault, _ in group for exercise in (fault.exercise, *fault.repeats))
    followers = dict.fromkeys(exercise.name for fault, _ in group for exercise in fault.followers)
    return Mistake(
        *min(group, key=lambda made: size_of(made[0].feedback.case) or float("inf")),
        list({student.key: student for _, student in group}.values()),
        by_exercise,
        [name for name in followers if name not in by_exercise],
    )


def hardest(averages: Sequence[Average]) -> Average | None:
    exercises = (mean for mean in averages if mean.points is not None and not mean.task.by_hand)
    return min((mean for mean in exercises if mean.task.max_points and mean.share < 1), key=_share, default=None)


def weakest(entries: Sequence[Entry]) -> list[Entry]:
    """At most a third of the class, and nobody with full points."""
    graded = sorted((entry for entry in entries if entry.share is not None), key=_share)
    return [entry for entry in graded[: min(ceil(len(graded) / 3), _MOST_WEAKEST)] if _share(entry) < 1]


def _share(of: Entry | Average) -> Fraction:
    return of.share or Fraction()


def distribution(book: Gradebook) -> list[Bar]:
    """From the worst grade to the best. A fine scale is shown in runs of neighbouring grades."""
    counts = Counter(entry.grade for entry in book.entries)
    needed = ceil(len(book.grades) / _MOST_BARS)
    run = next((size for size in (1, 2, 5, 10, 20, 50) if size >= needed), needed)
    runs = (book.grades[start : start + run] for start in range(0, len(book.grades), run))
    return [Bar(grades[0], grades[-1], sum(counts[grade] for grade in grades)) for grades in runs]


def median_grade(book: Gradebook) -> str | None:
    rank = {grade: n for n, grade in enumerate(book.grades)}
    grades = sorted((entry.grade for entry in book.entries if entry.grade in rank), key=rank.__getitem__)
    return grades[(len(grades) - 1) // 2] if grades else None


def averages(book: Gradebook) -> list[Average]:
    handed_in = [entry for entry in book.entries if entry.student.handed_in]
    return [Average(task, _mean(entry.scores[task.name].points for entry in handed_in)) for task in book.tasks]


def mean_share(entries: Sequence[Entry]) -> Fraction | None:
    """Of the points that are marked, among those who handed in."""
    return _mean(entry.share for entry in entries if entry.student.handed_in)


def _mean(values: Iterable[Fraction | None]) -> Fraction | None:
    known = [value for value in values if value is not None]
    return sum(known, Fraction()) / len(known) if known else None
