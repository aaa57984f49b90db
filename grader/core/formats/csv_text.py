"""CSV files in which numbers are numbers, and text is neither a formula nor a terminal's command."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from grader.core.formats.numbers import number

Value = str | Fraction | None

# After a semicolon too: that is where a German Excel cuts a comma-separated line.
_FORMULA = re.compile(r"(^\s*|;)(?=[=+@]|-(?![\d.,]*$))")
_CONTROLS = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class Verbatim(str):
    """The teacher's own text, which a platform must get back unchanged."""


def without_controls(text: str) -> str:
    """Control characters and direction overrides written out. Line ends, tabs and joiners stay."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def csv_bytes(rows: Iterable[Sequence[Value]]) -> bytes:
    """UTF-8 with the mark by which Excel knows it."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _cell(value: Value) -> str:
    if isinstance(value, Verbatim):
        return value
    return _FORMULA.sub(r"\1'", without_controls(value)) if isinstance(value, str) else number(value)
