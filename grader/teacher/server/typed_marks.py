"""Takes the marks that are typed into a page."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any
from urllib.parse import unquote

from flask import request

from grader.core.errors import UsageError
from grader.core.formats.numbers import number
from grader.core.message import Message
from grader.teacher.gradebook.marking.marks import Conflict
from grader.teacher.gradebook.model import Mark, title_of
from grader.teacher.server.context import Reply
from grader.teacher.server.current import current, entry_of, views
from grader.teacher.server.settings_form import typed_number


@views.post("/mark")
def mark() -> tuple[Reply, int]:
    form = request.form
    fields: dict[str, Any] = {name: bool(form.getlist(name)[-1]) for name in ("excused", "extension") if name in form}
    if "days_late" in form:
        days = typed_number(form["days_late"])
        if days is not None and (days < 0 or days.denominator != 1):
            raise UsageError(Message("open.whole_days"))
        fields["days_late"] = None if days is None else int(days)
    points = typed_number(form["points"])
    if "ticks" in form:
        rubrics = {guide.task.name: guide.rubric for guide in current().pages().guides}
        ticked = {n: item for n, item in enumerate(rubrics.get(_task(), ())) if n in form.getlist("ticks", int)}
        fields["ticks"] = tuple(ticked)
        if ticked and points is None:
            points = sum((item.points for item in ticked.values()), Fraction())
    student = entry_of(unquote(form["about"])).student
    return _saved(current().folder.set_mark, student.key, points=points, **fields)


@views.post("/mistake")
def mistake() -> tuple[Reply, int]:
    return _saved(current().folder.set_mistake, request.form["about"], points=typed_number(request.form["points"]))


def _task() -> str:
    return unquote(request.form["task"])


def _saved(enter: Callable[..., Mark], about: str, **fields: Any) -> tuple[Reply, int]:
    comment = request.form["comment"].replace("\r\n", "\n").strip()
    try:
        entered = enter(about, _task(), request.form.get("version", -1, int), comment=comment, **fields)
    except Conflict as conflict:
        other = conflict.current
        error = current().folder.words("open.conflict", points=number(other.points) or "–")
        return {"conflict": True, "error": error, "comment": other.comment, "version": str(other.version)}, 409
    except UsageError as error:
        if isinstance(said := error.message, Message) and "task" in said.values:
            title = title_of(_task(), current().folder.words)
            raise UsageError(Message(said.key, **{**said.values, "task": title})) from error
        raise
    return {"version": str(entered.version), "points": number(entered.points) if fields.get("ticks") else ""}, 200
