"""Between an assignment's settings and the fields of its form. A field has its setting's name."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from fractions import Fraction
from typing import Any

from werkzeug.datastructures import MultiDict

from grader.core.errors import UsageError
from grader.core.formats.numbers import number, parse_number
from grader.core.message import Message
from grader.course.folder.proofs import proofs_for
from grader.course.loading import Course
from grader.teacher.gradebook.model import Task, title_of
from grader.teacher.gradebook.plan import course_tasks
from grader.teacher.results.results_folder import ResultsFolder


def typed_number(text: str) -> Fraction | None:
    value = parse_number(text.strip()) if text.strip() else None
    if text.strip() and value is None:
        raise UsageError(Message("open.not_a_number", text=text))
    return value


def _table(text: str) -> dict[str, Fraction | None]:
    """A line is a grade and then the percentage at which it starts."""
    table = {}
    for line in filter(None, map(str.strip, text.splitlines())):
        if not (found := re.fullmatch(r"(.*?[^\s=:])[\s=:]+([\d.,]+) ?%?", line[:100])):
            raise UsageError(Message("open.not_a_step", line=line))
        table[found[1]] = typed_number(found[2])
    return table


RULES: dict[str, Callable[[str], Any]] = {
    "scale.kind": str,
    "scale.step": typed_number,
    "scale.full_at": typed_number,
    "scale.table": _table,
    "late.grace_hours": typed_number,
    "late.penalty_percent": typed_number,
    "late.penalty_points": typed_number,
    "late.percent_per_day": typed_number,
    "late.points_per_day": typed_number,
    "upload.value": str,
    "upload.provisional": bool,
    "hand_in": str,
    "follow_on": bool,
    "checks_only": bool,
}
"""What holds for a whole term."""
_FIELDS = RULES | dict.fromkeys(("title", "language", "assignment", "upload.canvas_assignment"), str.strip)


def fields(folder: ResultsFolder) -> dict[str, str]:
    """What the form shows."""
    settings = folder.settings
    values = {key: folder.setting(key) for key in _FIELDS}
    values |= {"language": folder.words.lang, "scale.kind": settings.scale.kind, "follow_on": settings.follow_on}
    values |= {"upload.value": settings.upload.value, "hand_in": settings.hand_in}
    own = {name.casefold(): points for name, points in settings.points.items()}
    values |= {f"points.{task.name}": own.get(task.name.casefold()) for task in course_tasks(folder.course)}
    values |= {f"by_hand.{name}": points for name, points in settings.by_hand.items()}
    counted = [task.name for task in folder.plan.tasks if task.is_proof or not task.by_hand]
    return {key: _written(value) for key, value in values.items()} | {"exercises": " ".join(sorted(counted))}


def apply(form: "MultiDict[str, str]", folder: ResultsFolder) -> None:
    """What is refused is told by the field's label, without a word of the file."""
    try:
        folder.change_settings(_changes(form, folder.course))
    except UsageError as error:
        if not isinstance(problem := error.message, Message):
            raise
        while problem.key in ("table.at", "settings.in_exercises"):
            problem = problem.values["problem"]
        if key := problem.values.get("key"):
            label = folder.words.entry(f"open.field.{key}") or title_of(key.partition(".")[2], folder.words)
            problem = Message(problem.key, **{**problem.values, "key": label})
        raise UsageError(problem) from error


def _changes(form: "MultiDict[str, str]", course: Course) -> dict[str, Any]:
    """Only what differs from what the form showed, so that an old tab undoes nothing."""
    shown: dict[str, str] = json.loads(form["shown"])
    sent = {key: form.getlist(key)[-1].replace("\r\n", "\n") for key in shown if key in form}
    changed = {key: text for key, text in sent.items() if key != "exercises" and text != shown[key]}
    if changed.keys() & {"scale.step", "scale.table"}:  # so that one which this scale hides is dropped
        changed["scale.kind"] = sent["scale.kind"]
    new = {key: _FIELDS.get(key, typed_number)(text) for key, text in changed.items()}
    new = {key: None if value in ("", {}) else value for key, value in new.items()}
    if not (counted := form.getlist("exercises")):
        raise UsageError(Message("open.nothing_counts"))
    if " ".join(sorted(counted)) != shown["exercises"]:
        new["exercises"] = list(_briefly(counted, course))
    if name := form["new_task"].strip():
        if not (points := typed_number(form["new_points"])):
            raise UsageError(Message("open.task_needs_points", task=name))
        new[f"by_hand.{name}"] = points
    return new


def units(course: Course) -> dict[str, list[Task]]:
    """Each unit's exercises and proofs."""
    tasks = {task.name: task for task in course_tasks(course)}
    found = {}
    for unit in dict.fromkeys(exercise.unit for exercise in course.exercises):
        exercises = [exercise for exercise in course.exercises if exercise.unit == unit]
        names = [*(e.name for e in exercises), *(proof.name for proof in proofs_for(exercises, course=course))]
        found[unit] = [tasks[name] for name in names]
    return found


def _briefly(names: Collection[str], course: Course) -> Iterator[str]:
    for unit, tasks in units(course).items():
        chosen = [task for task in tasks if task.name in names]
        yield from [unit] if chosen == tasks else (t.name if t.is_proof else f"exercise:{t.name}" for t in chosen)


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return "\n".join(f"{grade} = {_written(start)}" for grade, start in value.items())
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    return value if isinstance(value, str) else number(Fraction(value))
