"""An entry from the teacher's page: checked, and never made over one that the teacher has not seen."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from grader.core.errors import UsageError
from grader.core.formats.numbers import number, rounded
from grader.core.message import Message
from grader.teacher.gradebook.marking.marks import MISTAKE, Conflict, Marks, Slot
from grader.teacher.gradebook.marking.marks_sheet import LONGEST_CELL, as_cell
from grader.teacher.gradebook.model import Mark
from grader.teacher.gradebook.totals import Totals

_MOST_DAYS = 1000


def enter(marks: Marks, slot: Slot, version: int, totals: Totals, changes: Mapping[str, Any]) -> Mark:
    """`changes` may hold points, comment, extension, excused, ticks and days_late. Any entry confirms the mark."""
    who, name = slot
    if name not in totals.tasks or not (who in totals.students or who.startswith(MISTAKE)):
        raise UsageError(Message("marks.not_in_class", task=name))
    if (current := _mark(marks, slot, totals)).version != version:
        raise Conflict(current)
    line, fields = marks[slot], dict(changes)
    ticks, days = fields.pop("ticks", None), fields.pop("days_late", line.days_late)
    typed = line.typed._replace(**fields)
    most = totals.tasks[name].max_points
    if typed.points is not None and not 0 <= typed.points <= most:
        raise UsageError(
            Message("marks.out_of_range", task=name, most=number(most), points=number(Fraction(typed.points)))
        )
    if len(typed.comment) > LONGEST_CELL:
        raise UsageError(Message("marks.too_long", limit=LONGEST_CELL))
    if days is not None and not 0 <= days <= _MOST_DAYS:
        raise UsageError(Message("marks.days", limit=_MOST_DAYS))
    # As the sheet will give them back.
    points = None if typed.points is None else rounded(Fraction(typed.points), Fraction(1, 10**6))
    typed = typed._replace(points=points, comment=as_cell(typed.comment))
    if ticks is None:
        ticks = line.ticks if typed.points == line.typed.points else ()
    marks[slot] = replace(line, typed=typed, work=totals.work(slot), ticks=tuple(ticks), days_late=days, disputed=None)
    if "extension" in fields and not typed.extension:  # in the sheet, any of a student's rows can grant one
        for task, other in marks.of(who).items():
            marks[who, task] = replace(other, typed=other.typed._replace(extension=False))
    return _mark(marks, slot, totals)


def _mark(marks: Marks, slot: Slot, totals: Totals) -> Mark:
    return Mark() if slot[0].startswith(MISTAKE) and marks[slot].is_blank else totals.mark(slot, marks.of(slot[0]))
