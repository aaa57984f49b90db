"""Moodle: `NAME_ID_assignsubmission_file/FILE` or flat, its offline grading worksheet, and its zip of feedback."""

import html
import io
import re
import zipfile
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.formats.csv_text import Verbatim, csv_bytes
from grader.core.formats.numbers import parse_number
from grader.core.message import Message
from grader.intake.folders.part import Format, Owner, Part
from grader.intake.folders.tree import Node
from grader.teacher.lists.class_list import Person
from grader.teacher.lists.tables import Row, Table, find_table
from grader.teacher.platforms.moodle_comments import with_comment
from grader.teacher.platforms.platform import Grade, Handback, LearningPlatform, Page, Remark, Sent

_HEADINGS = {
    "id": ("Identifier", "ID"),
    "name": ("Full name", "Vollständiger Name"),
    "email": ("Email address", "E-Mail-Adresse"),
    "login": ("Username", "Anmeldename"),
    "number": ("ID number", "ID-Nummer"),
    "status": ("Status",),
    "group": ("Group", "Gruppe"),
    "grade": ("Grade", "Bewertung"),
    "max": ("Maximum grade", "Bestwertung"),
    "scale": ("Scale", "Skala"),
    "modified": ("Last modified (grade)", "Zuletzt geändert (Bewertung)"),
    "feedback": ("Feedback comments", "Feedback als Kommentar"),
}
_LATE = re.compile(r"\blate\b|zu sp(?:ä|a\u0308|ae)t")
_MINUTES = {"year|jahr": 525_600, "day|tag": 1440, "hour|stunde": 60, "min": 1}
_ENTRY = re.compile(r"(?P<name>.*?)_(?:(?P<id>\d*)_)?assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)", re.DOTALL)


def parts(node: Node, parent: str) -> list[Part]:
    entry = _ENTRY.fullmatch(node.name)
    if not entry:
        return []
    name, number = entry["name"].replace("_", " "), entry["id"]
    folder = f"{node.name[: entry.start('kind')]}file"
    # The default group has no id.
    owner = Owner(f"moodle-{number or name}", name, {"moodle": number} if number else {}, folder)
    path = entry["file"] or ("" if node.is_folder else node.name)
    return [Part(owner, node, path, is_web_text=entry["kind"] == "onlinetext")]


def _worksheet(path: Path, data: bytes) -> Table | None:
    def suffices(columns: Collection[str]) -> bool:
        return {"id", "grade"} <= set(columns) and not {"max", "scale", "modified"}.isdisjoint(columns)

    return find_table(path, data, _HEADINGS, suffices)


def _people(path: Path, data: bytes) -> list[Person] | None:
    table = _worksheet(path, data)
    return [_person(row) for row in table.rows] if table else None


def _person(row: Row) -> Person:
    group = html.unescape(row["group"])
    folder = re.sub(r"""[&<>"`|':\\/]""", "", group).replace("_", " ")  # as Moodle's clean_filename leaves it
    contact = {"email": row["email"], "login": row["login"], "id": row["number"]}
    return Person(row["name"], {"moodle": _participant(row)}, contact, group, folder, *_lateness(row["status"]))


def _participant(row: Row) -> str:
    digits = re.search(r"\d+$", row["id"][-30:])
    if digits is None:
        raise row.error("id", "platform.no_participant", text=row["id"][:40])
    return digits[0]


def _lateness(status: str) -> tuple[bool, int | None]:
    """From "Submitted for grading - 2 days 3 hours late - Graded". Seconds make a minute."""
    said = next((part for part in status[:1000].lower().split(" - ") if _LATE.search(part)), "")
    amounts = re.findall(r"(\d{1,6})\s*([a-z]+)", said)
    minutes = sum(int(n) * size for n, word in amounts for unit, size in _MINUTES.items() if re.match(unit, word))
    return bool(said), minutes + any(word.startswith(("sec", "sek")) for _, word in amounts) or None


def _uploads(handback: Handback) -> Iterator[str]:
    if handback.table(_worksheet):
        yield "moodle-worksheet.csv"
    if any(_addressed(handback)):
        yield "moodle-feedback.zip"


def _upload(name: str, handback: Handback) -> bytes:
    table = handback.table(_worksheet)
    return _filled(table, handback) if table and name.endswith(".csv") else _feedback_zip(handback)


def _filled(table: Table, handback: Handback) -> bytes:
    """The teacher's own file with grades and comments put in, in the form that Moodle's upload expects."""
    grades, rows = handback.by_id("moodle"), [dict(enumerate(table.header))]
    for row in table.rows:
        # Moodle stores what differs in these columns, and tells the student.
        places = (table.columns[column] for column in ("grade", "feedback") if column in table.columns)
        read_back = {n: row.cells[n] for n in places if n < len(row.cells)}
        if grade := grades.get(_participant(row)):
            read_back |= {table.columns[column]: text for column, text in _filling(row, grade, handback)}
        rows.append(dict(enumerate(row.cells)) | {n: Verbatim(text) for n, text in read_back.items()})
    kept = [n for n, heading in enumerate(table.header) if heading.strip()]
    return csv_bytes([cells.get(n, "") for n in kept] for cells in rows)


def _filling(row: Row, grade: Grade, handback: Handback) -> Iterator[tuple[str, str]]:
    if value := _grade_in(row, grade, handback).value:
        yield "grade", value
    if "feedback" in row.table.columns:
        yield "feedback", with_comment(row["feedback"], grade.comment, grade.withdrawn)


def _grade_in(row: Row, grade: Grade, handback: Handback) -> Sent:
    if not grade.is_ready:
        return Sent(present=row["grade"])
    return replace(
        Sent(_on_scale(row, grade)) if row["scale"] else handback.value(grade, row, "max"), present=row["grade"]
    )


def _listed(handback: Handback) -> list[tuple[Row, Grade]]:
    table, grades = handback.table(_worksheet), handback.by_id("moodle")
    return [(row, grades[id_]) for row in (table.rows if table else ()) if (id_ := _participant(row)) in grades]


def _sent(handback: Handback) -> dict[str, Sent]:
    return {grade.key: _grade_in(row, grade, handback) for row, grade in _listed(handback)}


def _on_scale(row: Row, grade: Grade) -> str:
    """In Moodle's own spelling. Its export turns the line ends between a scale's grades into runs of spaces."""
    ours = (grade.grade or "").casefold()
    for theirs in re.split(r"\s{2,}|\n", row["scale"]):
        if theirs.casefold() == ours or parse_number(theirs) == parse_number(ours) is not None:
            return theirs
    return ""


def _feedback_zip(handback: Handback) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for folder, page in _addressed(handback):
            archive.writestr(f"{folder}/feedback.html", page.content())
    return packed.getvalue()


def _addressed(handback: Handback) -> Iterator[tuple[str, Page]]:
    """Under the download's own folder names. In group work, Moodle takes any number for a group's."""
    own = [page for page in handback.feedback if _ENTRY.fullmatch(page.folder)]
    yield from ((page.folder, page) for page in own)
    table = handback.table(_worksheet)
    if table and not any(row["group"] for row in table.rows) and all(page.ids for page in own):
        for page in handback.feedback:
            if "moodle" in page.ids and not _ENTRY.fullmatch(page.folder):  # handed in some other way
                name = " ".join(re.findall(r"[^\W_]+", page.name))
                yield f"{name}_{page.ids['moodle']}_assignsubmission_file", page


def _remarks(handback: Handback) -> Iterator[Remark]:
    table, grades = handback.table(_worksheet), handback.by_id("moodle")
    if not table:
        yield from [(Message("platform.no_worksheet"), ())] if grades else []
        return
    listed = _listed(handback)
    yield from handback.held_back(grade for _, grade in listed)
    ready = ((row, grade) for row, grade in listed if grade.is_ready and not row["scale"])
    if zeros := tuple(grade.key for row, grade in ready if _is_zero(row, grade, handback)):
        yield Message("platform.zero"), zeros
    if off := [(row, grade) for row, grade in listed if grade.grade and row["scale"] and not _on_scale(row, grade)]:
        scale = ", ".join(re.split(r"\s{2,}|\n", off[0][0]["scale"]))
        yield Message("platform.not_on_scale", scale=scale), tuple(grade.key for _, grade in off)


def _is_zero(row: Row, grade: Grade, handback: Handback) -> bool:
    with suppress(UsageError):  # the upload itself says what is wrong
        sent = _grade_in(row, grade, handback)
        return parse_number(sent.value) == 0 and parse_number(sent.present) != 0
    return False


PLATFORM = LearningPlatform(
    Format("moodle", parts, is_unmistakable=True),
    _people,
    ("moodle-worksheet.csv", "moodle-feedback.zip"),
    _uploads,
    _upload,
    _remarks,
    _sent,
)
