"""What the teacher's first page shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import quote, urlencode

from markupsafe import Markup

from grader.core.texts import Texts
from grader.reports.pages.rendering import shown
from grader.teacher.gradebook.model import Attention, Entry, Gradebook, Mark, Student, with_titles
from grader.teacher.gradebook.similarity import Pair
from grader.teacher.pages import statistics
from grader.teacher.pages.scores import state_of_score

_CONCERN_UPLOADS = ("platform.", "gradebook.unit_not_begun", "gradebook.given_counts")
_PAGES = {"hand_ins.waiting": "hand-ins.html#waiting", "short_list.open": "short-list.html"}
_quoted = lru_cache(quote)


@dataclass(frozen=True)
class Item:
    """Something that needs attention, in words."""

    text: str
    students: Sequence[Student]
    link: str
    concerns_uploads: bool
    is_private: bool = False  # its text may hold a name


def item(attention: Attention, book: Gradebook, students: Mapping[str, Student], words: Texts, live: bool) -> Item:
    message, concerned = attention.message, [students[key] for key in attention.students]
    link = "#similar" if message.key == "gradebook.similar" else _PAGES.get(message.key, "") if live else ""
    for name in (task.name for task in book.tasks if task.by_hand and task.name == message.values.get("task")):
        place = urlencode({"task": name} | ({"number": concerned[0].number} if concerned else {}))
        link = f"proofs.html?{place}" if live else f"proofs.html#{quote(name)}"
    concerns_uploads = message.key.startswith((*_CONCERN_UPLOADS, *_PAGES))
    return Item(with_titles(message, words), concerned, link, concerns_uploads, message.key == "hand_ins.waiting")


def values(
    book: Gradebook, students: Mapping[str, Student], attention: Sequence[Item], pairs: Sequence[Pair]
) -> dict[str, Any]:
    averages = statistics.averages(book)
    return {
        "students": students,
        "attention": attention,
        "tasks": {task.name: task for task in book.tasks},
        "most_points": sum(task.max_points for task in book.tasks),
        "handed_in": sum(student.handed_in for student in students.values()),
        "mean": statistics.mean_share(book.entries),
        "median": statistics.median_grade(book),
        "bars": statistics.distribution(book),
        "averages": averages,
        "hardest": statistics.hardest(averages),
        "weakest": statistics.weakest(book.entries),
        "mistakes": statistics.common_mistakes(book.entries),
        "no_mark": Mark(),
        "pairs": pairs,
        "alike": {key: n for n, pair in reversed(list(enumerate(pairs, 1))) for key in (pair.a, pair.b)},
        "rank": {grade: n for n, grade in enumerate(book.grades)},
        "cells": _cells,
    }


def _cells(entry: Entry, page: str) -> Markup:
    """Written here and not in the template, which takes several times as long for a large class."""
    exercises = {exercise.name: exercise for exercise in entry.result.exercises} if entry.result else {}
    return Markup(
        "".join(
            f'<td class="{state_of_score(score, exercises.get(name), entry.student.handed_in)}">'
            f'<a href="{page}#task-{_quoted(name)}" tabindex="-1">'
            f"{shown(score.points)}{'*' if score.set_by_hand and not score.task.by_hand else ''}</a></td>"
            for name, score in entry.scores.items()
        )
    )
