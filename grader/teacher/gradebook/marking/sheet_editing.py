"""Changes cells of the marks workbook in place. No row moves, so the teacher's formulas, notes and tabs hold."""

import io
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from fractions import Fraction
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Alignment, Border, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from grader.core.formats.csv_text import Value
from grader.core.texts import Texts
from grader.teacher.gradebook.marking.marks import Typed
from grader.teacher.gradebook.marking.marks_sheet import Edit
from grader.teacher.gradebook.marking.sheet_drawings import saved_with_drawings
from grader.teacher.gradebook.marking.spreadsheets import put, put_heading, saved
from grader.teacher.lists.tables import Table

_WIDTHS = {
    "student": 24,
    "task": 17,
    "points": 9,
    "max": 7,
    "automatic": 13,
    "comment": 36,
    "answer": 70,
    "extension": 18,
    "changed": 30,
    "reference": 30,
    "excused": 14,
    "number": 7,
}
_WRAPPED = ("comment", "answer", "changed")


def edited(data: bytes | None, tables: Sequence[Table], edits: Iterable[Edit], texts: Texts) -> bytes:
    """`tables` are those in `data`. Without data, the workbook is a new one."""
    with warnings.catch_warnings(action="ignore"):
        book = load_workbook(io.BytesIO(data), rich_text=True) if data else Workbook()
    if not data:
        book.worksheets[0].title, book.worksheets[0].freeze_panes = texts("marks.tab"), "B2"
    tabs = {table.tab: _Tab(book[table.tab], table, texts) for table in tables} or {"": _Tab(book.active, None, texts)}
    ours = tabs.get(texts("marks.tab")) or max(tabs.values(), key=lambda tab: tab.end)
    for edit in edits:
        if edit.row:
            tabs[edit.row.table.tab].fill(edit.row.number, edit)
        else:
            ours.append(edit)
    ours.cover_new_rows()
    return saved_with_drawings(book, data) if data else saved(book)


class _Tab:
    def __init__(self, sheet: Any, table: Table | None, texts: Texts) -> None:
        self._sheet, self._texts, self._header = sheet, texts, table.start if table else 1
        self._columns = {column: n + 1 for column, n in table.columns.items()} if table else {}
        self._own = {heading: n for n, heading in enumerate(table.header, 1)} if table else {}
        # The grid ends at the last value, but a formula may stand further on.
        used = [(cell.row, cell.column) for cell in sheet._cells.values() if cell.value is not None]
        self.end = self._old_end = max((y for y, _ in used), default=1)
        self._width = max((x for _, x in used), default=0)
        self._styles: dict[str, Any] = {}

    def fill(self, y: int, edit: Edit) -> None:
        for column, value in edit.cells.items():
            put(self._sheet.cell(y, self._column(column)), value)
        for heading, text in edit.own.items():
            if heading not in self._own:
                self._own[heading] = self._new_column(heading, 14)
            is_number = re.fullmatch(r"-?(0|[1-9]\d{0,14})(\.\d{1,15})?", text)
            put(self._sheet.cell(y, self._own[heading]), Fraction(text) if is_number else text)
        if (height := _height(edit.cells)) > (getattr(self._sheet.row_dimensions.get(y), "height", None) or 19):
            self._sheet.row_dimensions[y].height = height

    def append(self, edit: Edit) -> None:
        self.end += 1
        for column in _WIDTHS:
            if column in Typed._fields or edit.cells.get(column) not in (None, ""):
                self._style(self._sheet.cell(self.end, self._column(column)), column)
            self._column(column)
        self.fill(
            self.end, Edit(None, {x: value for x, value in edit.cells.items() if value not in (None, "")}, edit.own)
        )

    def cover_new_rows(self) -> None:
        if self.end == self._old_end:
            return
        points, most = (get_column_letter(self._column(column)) for column in ("points", "max"))
        first = self._old_end + 1
        in_range = DataValidation("decimal", "0", f"{most}{first}", showErrorMessage=True, allow_blank=True)
        in_range.error = self._texts("marks.range")
        in_range.add(f"{points}{first}:{points}{self.end}")
        self._sheet.add_data_validation(in_range)
        if self._sheet.auto_filter.ref or self._old_end == 1:
            corner = (self._sheet.auto_filter.ref or "A1").partition(":")[0]
            self._sheet.auto_filter.ref = f"{corner}:{get_column_letter(self._width)}{self.end}"

    def _column(self, column: str) -> int:
        if column not in self._columns:
            self._columns[column] = self._new_column(self._texts(f"marks.column.{column}"), _WIDTHS[column])
        return self._columns[column]

    def _new_column(self, heading: str, width: int) -> int:
        self._width += 1
        put_heading(self._sheet.cell(self._header, self._width), heading, width)
        return self._width

    def _style(self, cell: Any, column: str) -> None:
        if column in self._styles:
            cell._style = copy(self._styles[column])  # thirty times as fast as setting each part
            return
        cell.alignment = Alignment(vertical="top", wrap_text=column in _WRAPPED)
        if column in Typed._fields:
            edge = Side("thin", "FFD9D9D9")
            cell.fill, cell.border = PatternFill("solid", "FFFFF9DB"), Border(edge, edge, edge, edge)
        if column == "comment":
            cell.number_format = "@"  # typed into a cell of text, a comment may begin with "-" or "="
        self._styles[column] = cell._style


def _height(cells: Mapping[str, Value]) -> int:
    """In points: enough to show the row's text, up to Excel's limit."""
    lines = (sum(len(part) // _WIDTHS[x] + 1 for part in str(cells.get(x) or "").split("\n")) for x in _WRAPPED)
    return min(15 * max(lines) + 4, 409)
