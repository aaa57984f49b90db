"""The format of the sheet that the teacher edits. Every later release must read it.

A row's Reference, such as `m1-0123456789ab-ba9876543210`, holds the format's version and the fingerprints of the
student and of their work. Once the grader has changed a row's entries, it begins with `m2` and ends with a stamp. It
stays with the row through sorting, copying and saving in another format.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.formats.csv_text import Value, without_controls
from grader.core.formats.numbers import parse_number
from grader.core.message import Message
from grader.teacher.gradebook.marking.marks import Typed
from grader.teacher.lists.people import plain
from grader.teacher.lists.tables import UNCALCULATED, Row, Table, find_tables, headings_in_any_language

FILE = "marks.xlsx"
VERSION = 2
LONGEST_CELL = 30_000

_NEEDED = {"student", "task", "points"}
_DATE = r"\d+-\d+-\d+.*|\d+[./]\d+[./]\d*|\d+[.-] ?[^\W\d]{3}\S*"


@dataclass(frozen=True)
class Reference:
    student: str = ""
    work: str = ""
    stamp: str = ""

    def __str__(self) -> str:
        return f"m2-{self.student}-{self.work}-{self.stamp}" if self.stamp else f"m1-{self.student}-{self.work}"


@dataclass(frozen=True)
class Edit:
    row: Row | None  # None for a new one
    cells: Mapping[str, Value]  # by column
    own: Mapping[str, str] = field(default_factory=dict)  # for the teacher's own columns, by heading


def as_cell(text: str) -> str:
    """What a cell gives back once it has been given this text."""
    return without_controls(re.sub(r"\r\n?", "\n", text))[:LONGEST_CELL].strip()


@lru_cache(maxsize=1)
def read_sheets(path: Path, data: bytes) -> list[Table]:
    """Every tab that holds marks."""
    tables = find_tables(path, data, headings_in_any_language("marks.column"), _NEEDED.issubset)
    if not tables:
        raise UsageError(Message("marks.no_header", path=str(path)))
    return tables


def teachers_own(tables: Sequence[Table]) -> list[Table]:
    """Tabs without a Reference, beside one that has it. Their marks count, but they are never changed."""
    with_reference = {table.path for table in tables if "reference" in table.columns}
    return [table for table in tables if table.path in with_reference and "reference" not in table.columns]


def read_reference(row: Row) -> Reference:
    found = re.fullmatch(r"m(\d{1,4})-(\w+)-(\w*)(?:-(\w+))?", row["reference"].lower())
    if found and int(found[1]) > VERSION:
        raise row.error("reference", "marks.newer")
    if row["reference"] and not found:
        raise row.error("reference", "marks.foreign_reference", text=row["reference"][:40])
    return Reference(found[2], found[3], found[4] or "") if found else Reference()


def read_typed(row: Row, before: Typed) -> Typed:
    """A column that is missing, or a formula without its value, says nothing new: there, `before` holds."""
    readers = {"points": _points, "comment": Row.__getitem__, "extension": _yes_or_no, "excused": _yes_or_no}
    said = (column for column in readers if column in row.table.columns and row[column] != UNCALCULATED)
    return before._replace(**{column: readers[column](row, column) for column in said})  # type: ignore[arg-type]


def own_cells(row: Row) -> dict[str, str]:
    """What stands in columns that the teacher added, by heading."""
    header, ours = row.table.header, row.table.columns.values()
    own = {n: cell for n, cell in enumerate(row.cells) if cell.strip() and n not in ours and cell != UNCALCULATED}
    return {header[n] if header[n] and header.count(header[n]) == 1 else f"{header[n]}#{n + 1}": own[n] for n in own}


def _points(row: Row, column: str) -> Fraction | None:
    text = row[column]
    points = parse_number(text) if text else None
    if text and points is None:
        raise row.error(column, "marks.a_date" if re.fullmatch(_DATE, text) else "marks.no_number", text=text[:40])
    return points


def _yes_or_no(row: Row, column: str) -> bool:
    answer = _answers().get(plain(row[column])) if row[column] else False
    if answer is None:
        raise row.error(column, "marks.neither", text=row[column][:40])
    return answer


@cache
def _answers() -> dict[str, bool]:
    return {
        plain(word): kind == "yes" for kind, words in headings_in_any_language("marks.answer").items() for word in words
    }
