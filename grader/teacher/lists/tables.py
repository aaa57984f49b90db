"""Reads a table as Excel and LibreOffice save it: a workbook, or text with any usual separator."""

import csv
import datetime
import io
import re
import zipfile
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.formats.decoding import text_of
from grader.core.message import Message
from grader.core.texts import LANGUAGES, Texts
from grader.teacher.lists.people import plain

MAX_BYTES = 20_000_000
UNCALCULATED = "\0="
"""Stands for a formula whose value the file does not hold, until a spreadsheet has saved it again."""
_NO_VALUE = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f(?:[^<>]*/>|[^<>]*>[^<]*</f>)(?:<v ?/>|<v></v>|</c>)')
_FENCE = re.compile(r"\s*(```|~~~)[`~]*\s*\w*\s*|[\s|:,;]*[-=_]{3}[-=_\s|:,;]*")
_ROWS_ABOVE_HEADER = 30
_SEPARATORS = "\t;,|"
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Headings = Mapping[str, Sequence[str]]
"""The names of a kind of table's columns, each with the headings that it may stand under."""


@dataclass(frozen=True)
class Row:
    table: "Table"
    number: int  # as the spreadsheet counts
    cells: Sequence[str]

    def __getitem__(self, column: str) -> str:
        index = self.table.columns.get(column, len(self.cells))
        return self.cells[index].strip() if index < len(self.cells) else ""

    def place(self, column: str) -> Message:
        letters, rest = "", self.table.columns[column] + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        key = "table.cell_in_tab" if self.table.has_twins else "table.cell"
        return Message(key, path=str(self.table.path), tab=self.table.tab, cell=f"{letters}{self.number}")

    def error(self, column: str, key: str, /, **values: object) -> UsageError:
        return UsageError(Message("table.at", place=self.place(column), problem=Message(key, **values)))


@dataclass(frozen=True, eq=False)
class Table:
    path: Path
    grid: Sequence[Sequence[str]]
    start: int  # how many rows there are down to the header
    columns: Mapping[str, int]
    tab: str  # in a text file, the separator
    has_twins: bool = False  # other tabs hold such a table too

    @property
    def header(self) -> Sequence[str]:
        return self.grid[self.start - 1] if self.start else ()

    @cached_property
    def rows(self) -> list[Row]:
        """Below the header, without empty rows, fences and repeats of the header."""
        numbered = enumerate(self.grid[self.start :], self.start + 1)
        return [Row(self, n, cells) for n, cells in numbered if not is_filler(cells) and cells != self.header]


def is_filler(cells: Sequence[str]) -> bool:
    """Empty, or a line that a chat tool or Markdown draws around a table."""
    text = "".join(cells)
    return not text.strip() or (len(text) < 500 and bool(_FENCE.fullmatch(text)))


def headings_in_any_language(topic: str) -> Headings:
    """From a table of the catalogues, whose entries are headings with " | " between them."""
    headings: dict[str, list[str]] = {}
    for lang in LANGUAGES:
        for column, said in Texts(lang).entry(topic).items():
            headings.setdefault(column, []).extend(said.split(" | "))
    return headings


def read_bytes(path: Path) -> bytes:
    if not path.is_file():
        raise UsageError(Message("table.no_file", path=str(path)))
    if path.stat().st_size > MAX_BYTES:
        raise UsageError(Message("table.too_large", path=str(path), limit=MAX_BYTES // 10**6))
    return path.read_bytes()


def find_table(
    path: Path, data: bytes, headings: Headings, suffices: Callable[[Collection[str]], bool]
) -> Table | None:
    """The one table of this kind. Tabs that hold different ones are not guessed between."""
    tables = find_tables(path, data, headings, suffices)
    best = max(tables, key=_clarity, default=None)
    for table in tables:
        if best and table.columns.keys() == best.columns.keys() and _contents(table) != _contents(best):
            raise UsageError(Message("table.two_tabs", path=str(path), one=best.tab, other=table.tab))
    return best


def find_tables(
    path: Path, data: bytes, headings: Headings, suffices: Callable[[Collection[str]], bool]
) -> list[Table]:
    """Under a header whose columns suffice: one for each such tab, or one by the separator that shows the most."""
    names = {_heading(heading): name for name, spellings in headings.items() for heading in spellings}
    tables = []
    for tab, grid in read_grids(path, data).items():
        found = []
        for start, cells in enumerate(islice(grid, _ROWS_ABOVE_HEADER), 1):
            known = [(names[heading], n) for n, heading in enumerate(map(_heading, cells)) if heading in names]
            if suffices(columns := dict(reversed(known))):
                found.append(Table(path, grid, start, columns, tab))
        tables += [max(found, key=_clarity)] if found else []
    if tables and not data.startswith(_WORKBOOK_SIGNATURES):
        tables = [max(tables, key=_clarity)]
        _refuse_split_cells(tables[0])
    return [replace(table, has_twins=len(tables) > 1) for table in tables]


def _clarity(table: Table) -> tuple[int, int]:
    return len(table.columns), _filled(table.header)


def _contents(table: Table) -> list[list[str]]:
    return sorted([row[column] for column in sorted(table.columns)] for row in table.rows)


def read_grids(path: Path, data: bytes) -> dict[str, list[list[str]]]:
    """Each way to read the file: a workbook's sheets by name, or a text's rows by separator."""
    if data.startswith(_WORKBOOK_SIGNATURES):
        return _sheets(path, data)
    text = text_of(data)
    try:
        return {mark: list(_split(text, mark)) for mark in _SEPARATORS if mark in text or mark == "\t"}
    except csv.Error as error:
        raise UsageError(Message("table.unreadable", path=str(path), error=str(error))) from error


def _split(text: str, separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(MAX_BYTES)  # Moodle puts a student's whole online text into one cell
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _sheets(path: Path, data: bytes) -> dict[str, list[list[str]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        opened = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
        sheets = {sheet.name: sheet.to_python(skip_empty_area=False, preserve_errors=True) for sheet in opened}
    except (CalamineError, OSError) as error:
        raise UsageError(Message("table.damaged", path=str(path), error=str(error))) from error
    grids = {name: [[_text(cell) for cell in row] for row in rows] for name, rows in sheets.items()}
    for name, y, x in _formulas_without_values(data):
        if y < len(grids[name]) and grids[name][y][x : x + 1] == [""]:
            grids[name][y][x] = UNCALCULATED
    return grids


def _formulas_without_values(data: bytes) -> Iterator[tuple[str, int, int]]:
    """A workbook that a library has saved keeps its formulas, but not what they came to."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        tabs = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
        if not any(_NO_VALUE.search(archive.read(name)) for name in tabs):
            return
    import openpyxl

    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True).worksheets:
        for y, row in enumerate(sheet.iter_rows(min_row=1, min_col=1)):
            yield from ((sheet.title, y, x) for x, cell in enumerate(row) if cell.data_type == "f")


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.date):
        return cell.isoformat()
    return str(getattr(cell, "value", cell))  # an error such as #REF! has its name in `value`


def _heading(text: str) -> str:
    return re.sub(r"[\W_]", "", re.sub(r"(?<=[aou])e", "", plain(text[:100])))


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _refuse_split_cells(table: Table) -> None:
    """An unquoted 7,5 between commas would read as 7 and shift all that follows."""
    for row in table.rows:
        if _filled(row.cells[len(table.header) :]):
            raise UsageError(Message("table.split_cell", path=str(table.path), row=row.number))
