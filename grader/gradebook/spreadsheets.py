"""Writes tables in which numbers are numbers and text is never a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from grader.gradebook.model import number

Value = str | Fraction | None

# After a semicolon too: that is where a German Excel cuts a comma-separated line.
_FORMULA = re.compile(r"(^\s*|;)(?=[=+@]|-(?![\d.,]*$))")
_LONGEST_CELL = 32_767


def csv_bytes(rows: Iterable[Sequence[Value]]) -> bytes:
    """UTF-8 with the mark by which Excel knows it."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [_FORMULA.sub(r"\1'", value) if isinstance(value, str) else number(value) for value in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig", "replace")


@contextmanager
def workbook(target: io.BytesIO) -> Iterator[Any]:
    import xlsxwriter  # type: ignore[import-untyped]

    with xlsxwriter.Workbook(target, {"in_memory": True}) as book:
        yield book


def fill(sheet: Any, rows: Iterable[Sequence[Value]]) -> None:
    for y, row in enumerate(rows):
        for x, value in enumerate(row):
            if isinstance(value, Fraction):
                sheet.write_number(y, x, float(value))
            elif value:
                sheet.write_string(y, x, value.encode("utf-8", "replace").decode()[:_LONGEST_CELL])


def add_table(book: Any, name: str, rows: Sequence[Sequence[Value]]) -> Any:
    """A sheet whose header and first column stay in view, and that can be sorted and filtered."""
    sheet = book.add_worksheet(name)
    fill(sheet, rows)
    sheet.set_row(0, None, book.add_format({"bold": True, "bottom": 1}))
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)
    return sheet
