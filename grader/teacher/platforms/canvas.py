"""Canvas: `NAME[_LATE]_USER_ATTACHMENT_FILE` or `[LATE_]anon_ID_ATTACHMENT_FILE`, and its gradebook's CSV."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from grader.core.formats.csv_text import csv_bytes
from grader.core.formats.numbers import number
from grader.core.message import Message
from grader.intake.folders.part import Format, Owner, Part
from grader.intake.folders.tree import Node
from grader.teacher.lists.class_list import Person
from grader.teacher.lists.tables import Row, Table, find_table
from grader.teacher.platforms.platform import Handback, LearningPlatform, Remark, Sent

_HEADINGS = {
    "name": ("Student",),
    "last": ("LastName",),
    "first": ("FirstName",),
    "id": ("ID",),
    "login": ("SIS Login ID",),
    "number": ("SIS User ID",),
    "section": ("Section",),
}
_POINTS_POSSIBLE, _EXCUSED = "Points Possible", "EX"
_UPLOAD = "canvas-gradebook.csv"
_FILE = r"(?:(?P<upload>\d{1,18})_(?P<file>.+)|(?P<text>(?:text|link)\.html))"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<id>[^\W_]+)_{_FILE}")
_NAMED = re.compile(rf"(?P<name>[^\sA-Z.]*?)_(?P<late>(?i:late)_)?(?P<id>[1-9]\d*)_{_FILE}")


def parts(node: Node, parent: str) -> list[Part]:
    if node.is_folder:
        return []
    if entry := _ANONYMOUS.fullmatch(node.name):
        owner = Owner(f"canvas-anon-{entry['id']}", f"anon {entry['id']}")
    elif entry := _NAMED.fullmatch(node.name):
        owner = Owner(f"canvas-{entry['id']}", entry["name"] or entry["id"], {"canvas": entry["id"]})
    else:
        return []
    file = entry["file"] or entry["text"]
    # The "-1" only means that Canvas has seen the name before; it is the attachment's id that grows with time.
    saved_as = re.sub(r"-\d+(?=\.)", "", file)
    late, upload = bool(entry["late"]), int(entry["upload"] or 0)
    return [Part(owner, node, file, saved_as, late=late, upload=upload, is_web_text=file == entry["text"])]


def _export(path: Path, data: bytes) -> Table | None:
    def suffices(columns: Collection[str]) -> bool:
        return {"id", "section"} <= set(columns) and ("name" in columns or "last" in columns)

    return find_table(path, data, _HEADINGS, suffices)


def _name(row: Row) -> str:
    return row["name"] or ", ".join(filter(None, (row["last"], row["first"])))


def _students(export: Table) -> dict[str, Row]:
    """By their ids."""
    rows = (row for row in export.rows if row["id"] and _name(row) not in ("Student, Test", "Test Student"))
    return {row["id"].removesuffix(".0"): row for row in rows}


def _people(path: Path, data: bytes) -> list[Person] | None:
    export = _export(path, data)
    if export is None:
        return None
    rows = _students(export).items()
    return [Person(_name(row), {"canvas": id_}, {"login": row["login"], "id": row["number"]}) for id_, row in rows]


def _uploads(handback: Handback) -> list[str]:
    return [_UPLOAD] if handback.by_id("canvas") and len(_fitting(handback)) < 2 else []


def _upload(name: str, handback: Handback) -> bytes:
    """One assignment's column alone, so that importing it changes no other."""
    export = handback.table(_export)
    column = next(iter(_fitting(handback)), None)
    title, possible = (_title(column), _maximum(column)) if column else (handback.assignment, None)
    own_maximum = "" if handback.as_grades else number(handback.max_points)
    sections = {id_: row["section"] for id_, row in _students(export).items()} if export else {}
    rows = [
        ["Student", "ID", "Section", title],
        [_POINTS_POSSIBLE, "", "", possible["points"] if possible else own_maximum],
    ]
    sent = _sent(handback)
    for id_, grade in handback.by_id("canvas").items():
        if value := sent[grade.key].value:  # an empty cell would erase a grade that Canvas has
            rows.append([grade.name, id_, sections.get(id_, ""), value])
    return csv_bytes(rows)


def _sent(handback: Handback) -> dict[str, Sent]:
    column = next(iter(_fitting(handback)), None)
    possible, rows = (_maximum(column), _students(column)) if column else (None, {})
    found = {}
    for id_, grade in handback.by_id("canvas").items():
        sent = handback.value(grade, possible, "points") if grade.is_ready else Sent(_EXCUSED if grade.excused else "")
        found[grade.key] = replace(sent, present=rows[id_]["points"] if id_ in rows else "")
    return found


def _fitting(handback: Handback) -> list[Table]:
    """The export once for each assignment that may be meant, with that as its column "points"."""
    if (export := handback.table(_export)) is None:
        return []
    name, found = handback.assignment.casefold(), {}
    for n, heading in enumerate(export.header):
        if (match := re.fullmatch(r"(.*) \(\d+\)", heading.strip().casefold())) and name in match[0]:
            found[replace(export, columns={**export.columns, "points": n})] = name in (match[0], match[1])
    # A name that the teacher did not choose may fit last week's column best, whose grades must stay.
    exact = [column for column, is_exact in found.items() if is_exact and (handback.is_named or not _is_graded(column))]
    return exact or list(found)


def _title(column: Table) -> str:
    """It carries Canvas's number for the assignment."""
    return column.header[column.columns["points"]]


def _is_graded(column: Table) -> bool:
    return any(row["points"] for row in _students(column).values())


def _maximum(column: Table) -> Row | None:
    """The row's label is in the language of the teacher's Canvas."""
    return next((row for row in column.rows if not row["id"] and re.fullmatch(r"[\d.,]+", row["points"])), None)


def _remarks(handback: Handback) -> Iterator[Remark]:
    grades, export, columns = handback.by_id("canvas"), handback.table(_export), _fitting(handback)
    yield from handback.held_back(grades.values())
    if not export:
        yield from [(Message("platform.no_export"), ())] if grades else []
    elif not columns:
        yield Message("platform.new_column", name=handback.assignment, file=export.path.name), ()
    elif len(columns) > 1:
        choices = ", ".join(f'"{_title(column)}"' for column in columns)
        yield Message("platform.several_columns", file=export.path.name, choices=choices), ()
    elif not handback.is_named and _is_graded(columns[0]):
        yield Message("platform.has_grades", name=_title(columns[0])), ()


PLATFORM = LearningPlatform(Format("canvas", parts), _people, (_UPLOAD,), _uploads, _upload, _remarks, _sent)
