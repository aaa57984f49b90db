"""Workbooks in which numbers are numbers and text is never a formula."""

import io
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Border, Font, Side
from openpyxl.utils import get_column_letter

from grader.core.formats.csv_text import Value
from grader.teacher.gradebook.marking.marks_sheet import as_cell


def put(cell: Any, value: Value) -> None:
    if isinstance(value, Fraction):
        cell.value = int(value) if value.denominator == 1 else float(value)
    elif value:
        cell.value = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", as_cell(value))  # else it reads as an escape
        cell.data_type = "s"
    else:
        cell.value = None


def put_heading(cell: Any, heading: Value, width: int) -> None:
    put(cell, heading)
    cell.font, cell.border = Font(bold=True), Border(bottom=Side("thin"))
    cell.parent.column_dimensions[get_column_letter(cell.column)].width = width


def saved(book: Workbook) -> bytes:
    target = io.BytesIO()
    book.save(target)
    return target.getvalue()


def table_bytes(name: str, rows: Sequence[Sequence[Value]]) -> bytes:
    """One sheet, whose header and first column stay in view, and that can be sorted and filtered."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = name
    for x, (heading, *values) in enumerate(zip(*rows, strict=True), 1):
        longest = max((len(value) for value in values if isinstance(value, str)), default=0)
        put_heading(sheet.cell(1, x), heading, max(len(str(heading)) + 4, min(longest + 2, 36), 9))
        for y, value in enumerate(values, 2):
            if value not in (None, ""):
                put(sheet.cell(y, x), value)
    sheet.freeze_panes, sheet.auto_filter.ref = "B2", sheet.dimensions
    return saved(book)
