"""A graded class as results.json. `exercises` and `points` are the automatic part alone."""

import json
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from grader.core.result import ExerciseResult, Result
from grader.reports.json_report import submission_json
from grader.reports.wording import Wording
from grader.teacher.gradebook.model import Entry, Gradebook, Mark, Task

VERSION = 1
_OF_A_HAND_IN = ("drops", "time", "name", "files", "owner", "state", "points")


def results_json(book: Gradebook, words: Wording, seed: int, cases_digest: str) -> Iterator[str]:
    labels = {entry.student.key: entry.student.label for entry in book.entries}
    about: dict[str, list[str]] = {key: [] for key in labels}
    attention = [(words.say(item.message), item.students) for item in book.attention]
    for text, keys in attention:
        for key in keys:
            about[key].append(text)
    head = {
        "version": VERSION,
        "seed": seed,
        "cases_digest": cases_digest,
        "attention": [{"message": text, "students": [labels[key] for key in keys]} for text, keys in attention],
        "out_of_date": book.is_out_of_date,
        "hand_ins": [{name: getattr(one, name) for name in _OF_A_HAND_IN} for one in book.hand_ins],
        "similar": [{"students": [labels[pair.a], labels[pair.b]], "share": pair.share} for pair in book.similar],
    }
    # A line for each student, so that a large class is never in memory as a whole.
    yield _dumps(head).removesuffix("}") + ', "submissions": ['
    for n, entry in enumerate(book.entries):
        yield ("," if n else "") + "\n" + _dumps(_submission(entry, about[entry.student.key], words))
    yield "\n]}\n"


def _dumps(value: object) -> str:
    return json.dumps(value, default=lambda exact: int(exact) if exact.denominator == 1 else float(exact))


def _submission(entry: Entry, attention: list[str], words: Wording) -> dict[str, Any]:
    student = entry.student
    automatic = submission_json(student.name, entry.result or _nothing(entry, words), words, mends="edit")
    for exercise in automatic["exercises"]:
        _rescale(exercise, entry.scores[exercise["name"]].task)
        exercise["needs_review"] = entry.scores[exercise["name"]].needs_review
    proofs = {name: score for name, score in entry.scores.items() if score.task.is_proof}
    return automatic | {
        "file": automatic["file"] or None,
        "points": sum(exercise["points"] for exercise in automatic["exercises"]),
        "max_points": sum(exercise["max_points"] for exercise in automatic["exercises"]),
        "notes": automatic["notes"] if entry.result else attention,
        "attention": attention,
        "key": student.key,
        "ids": student.ids,
        "contact": student.contact,
        "page": student.page,
        "attachments": [{"path": attachment.path, "copy": attachment.link} for attachment in student.attachments],
        "handed_in": student.handed_in,
        "proofs": [
            {"name": name, "answer": student.proofs.get(name), "points": s.points, "max_points": s.task.max_points}
            for name, s in proofs.items()
        ],
        "marks": {name: _mark(score.mark) for name, score in entry.scores.items() if score.mark != Mark()},
        "mistakes": {name: _mark(score.shared) for name, score in entry.scores.items() if score.shared.is_marked},
        "overall": _mark(entry.overall),
        "lateness": {
            "late": student.late,
            "extension": entry.extension,
            "penalty": entry.penalty,
            "days": entry.days_late,
        },
        "total": entry.total,
        "max_total": entry.max_points,
        "unmarked": entry.open_points,
        "grade": entry.grade,
        "provisional": entry.provisional,
        "status": entry.status,
    }


def _mark(mark: Mark) -> dict[str, Any]:
    more = {"ticks": mark.ticks, "excused": mark.excused, "conflict": mark.conflict and _mark(mark.conflict)}
    said = {name: value for name, value in more.items() if value}
    return {"points": mark.points, "comment": mark.comment, "changed": mark.changed, **said}


def _nothing(entry: Entry, words: Wording) -> Result:
    exercises = (words.course[name] for name, score in entry.scores.items() if not score.task.by_hand)
    return Result("", tuple(ExerciseResult(e.name, e.unit, "not-started", 0, e.max_points, ()) for e in exercises))


def _rescale(exercise: dict[str, Any], task: Task) -> None:
    """From the course's points to the teacher's."""
    if exercise["max_points"] not in (0, task.max_points):
        factor: Fraction = task.max_points / Fraction(exercise["max_points"])
        for part in (exercise, *exercise["checks"]):
            part["points"] = Fraction(part["points"]) * factor
            part["max_points"] = Fraction(part["max_points"]) * factor
