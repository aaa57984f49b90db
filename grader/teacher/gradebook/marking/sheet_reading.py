"""Which student and task each row of the sheet is about, and what the rows change in the store."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grader.core.formats.numbers import number
from grader.teacher.gradebook.marking.marks import BLANK, OTHER_WORK, Marks, Slot, Typed, is_same_work
from grader.teacher.gradebook.marking.marks_sheet import Reference, read_reference, read_typed, teachers_own
from grader.teacher.gradebook.roster import no_such_student
from grader.teacher.gradebook.rules.settings import nearest
from grader.teacher.gradebook.stored.record import Record
from grader.teacher.gradebook.totals import Totals
from grader.teacher.lists.people import NameIndex
from grader.teacher.lists.tables import Row, Table


@dataclass(frozen=True)
class Reading:
    row: Row
    reference: Reference
    typed: Typed


Readings = Mapping[Slot, Sequence[Reading]]


class SheetReader:
    def __init__(self, totals: Totals, record: Record) -> None:
        self._totals, self._record, self._students = totals, record, totals.students
        self._spelling = {name.casefold(): name for name in (*record.tasks, *totals.plan.left_out, *totals.tasks)}

    def read(self, tables: Sequence[Table], marks: Marks) -> Readings:
        own_tabs = teachers_own(tables)
        readings: dict[Slot, list[Reading]] = {}
        for row in (row for table in tables for row in table.rows):
            reference, task = read_reference(row), self._spelling.get(row["task"].casefold())
            student = self._now(reference.student)
            if not (row["task"] or student or self._by_name.find(row["student"])):
                continue  # the teacher's own line, such as a sum
            if row.table in own_tabs and not (task and self._by_name.find(row["student"])):
                continue
            typed = read_typed(row, marks[student, task or ""].seen.get(reference.stamp, BLANK))
            if typed != BLANK:
                student = self._student_of(row, reference)
                if task is None:
                    advice = nearest(row["task"], self._totals.tasks)
                    raise row.error("task", "marks.no_task", task=row["task"], advice=advice)
            if student and task:
                readings.setdefault((student, task), []).append(Reading(row, reference, typed))
        return readings

    def merge(self, readings: Readings, marks: Marks) -> list[Slot]:
        """Gives the marks that were taken back by emptying their cells."""
        emptied = []
        for slot, rows in readings.items():
            line = before = marks[slot]
            work = self._totals.work(slot)
            for stamp in dict.fromkeys(reading.reference.stamp for reading in rows):
                reading = _joined([reading for reading in rows if reading.reference.stamp == stamp])
                is_flagged, shown = bool(reading.row["changed"]), reading.reference.work
                is_new = reading.typed != line.seen.get(stamp, BLANK)
                line = line.merged(reading.typed, stamp, OTHER_WORK if is_flagged else shown or work)
                is_confirmed = not is_flagged and reading.typed == line.typed and is_same_work(shown, work)
                if is_confirmed and line.typed.rests_on_work and shown and line.work != (work or shown):
                    line = replace(line, work=work or shown)
                if (is_new or is_confirmed) and reading.typed.points is not None:
                    self._check_range(slot, reading)
            marks[slot] = line
            if any(now in (None, "") and was != now for was, now in zip(before.typed[:2], line.typed[:2], strict=True)):
                emptied.append(slot)
        return emptied

    @cached_property
    def _by_name(self) -> NameIndex[str]:
        return NameIndex((name, tag) for tag, s in self._students.items() for name in (s.name, s.label))

    def _now(self, tag: str) -> str:
        return self._totals.renamed.get(tag, tag)

    def _student_of(self, row: Row, reference: Reference) -> str:
        name, tag = row["student"], self._now(reference.student)
        known = list(self._record.names.get(reference.student, ()))
        if student := self._students.get(tag):
            known += [student.name, student.label]
        if name in known or NameIndex((other, tag) for other in (*known, *map(ascii, known))).find(name):
            return tag
        found = self._by_name.find(name)
        if known and found:
            raise row.error("student", "marks.anothers_reference", owner=known[-1], name=name)
        if len(found) != 1:
            problem = no_such_student(name, [self._students[tag] for tag in found], list(self._students.values()))
            raise row.error("student", problem.key, **problem.values)
        return found[0]

    def _check_range(self, slot: Slot, reading: Reading) -> None:
        task, points = self._totals.tasks.get(slot[1]), reading.typed.points or 0
        if task and slot[0] in self._students and not 0 <= points <= task.max_points:
            said = {"task": task.name, "most": number(task.max_points), "points": reading.row["points"]}
            raise reading.row.error("points", "marks.out_of_range", **said)


def _joined(readings: Sequence[Reading]) -> Reading:
    """Rows about one student and task. One may add to another, but a copied tab must say just what its twin does."""
    joined = readings[0]
    for other in readings[1:]:
        one, two = joined.row.table, other.row.table
        are_twins = one is not two and one.path == two.path and joined.reference.student and other.reference.student
        for column, ours, theirs, blank in zip(Typed._fields, joined.typed, other.typed, BLANK, strict=True):
            if ours != theirs and (are_twins or blank not in (ours, theirs)):
                first, second = (r.row if column in r.row.table.columns else None for r in (joined, other))
                if first and second:
                    said = {"name": second["student"], "task": second["task"], "place": first.place(column)}
                    raise second.error(column, "marks.disagree", **said)
        filled = (
            theirs if ours == blank else ours
            for ours, theirs, blank in zip(joined.typed, other.typed, BLANK, strict=True)
        )
        joined = replace(other if other.typed.rests_on_work else joined, typed=Typed._make(filled))
    return joined
