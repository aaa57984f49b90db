"""The teacher's first page."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from grader.gradebook.model import Entry, Gradebook, number
from grader.reports.pages import statistics
from grader.reports.pages.rendering import render
from grader.reports.wording import Wording

MOST_PAIRS = 200

_number = lru_cache(4096)(number)  # a class has few different scores, and exact rounding is slow


@dataclass(frozen=True)
class Cell:
    task: str
    state: str  # an exercise's status, or "partial", "open" or "none"
    points: str
    by_hand: bool


def class_page(book: Gradebook, words: Wording) -> str:
    handed_in = [entry for entry in book.entries if entry.student.handed_in]
    students = {entry.student.key: entry.student for entry in book.entries}
    return render(
        "class.html",
        words,
        book=book,
        students=students,
        concerned=lambda attention: [students[key] for key in attention.students],
        handed_in=len(handed_in),
        mean=statistics.mean(statistics.known([entry.total for entry in handed_in])),
        median=statistics.median_grade(book),
        bars=statistics.distribution(book),
        averages=statistics.averages(book),
        mistakes=statistics.common_mistakes(book.entries),
        pairs=book.similar[:MOST_PAIRS],
        rank={grade: n for n, grade in enumerate(book.grades)},
        cells=_cells,
        number=_number,
    )


def _cells(entry: Entry) -> Iterator[Cell]:
    statuses = {exercise.name: exercise.status for exercise in entry.result.exercises} if entry.result else {}
    for name, score in entry.scores.items():
        points, status = score.points, statuses.get(name)
        by_hand = score.mark.points is not None
        state: str
        if points is None:
            state = status if status == "grader-error" else "open" if entry.student.handed_in else "none"
        elif not by_hand and status in (None, "not-started"):
            state = status or "none"
        elif points >= score.task.max_points and (by_hand or status == "passed"):
            state = "passed"
        else:
            state = "partial" if points else "failed"
        yield Cell(name, state, _number(points), by_hand and not score.task.is_proof)
