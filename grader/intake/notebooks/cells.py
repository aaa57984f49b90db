"""The cells of a saved notebook, of version 3 or 4. Outputs, ids and metadata are never looked at."""

import json
import re
from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

from grader.core.formats.decoding import text_of
from grader.core.message import Message
from grader.core.source import HEAD

# A small file of many empty parts would take gigabytes to read.
_MOST_VALUES = 12_000_000
_MOST_OBJECTS = 500_000
_MOST_CELLS = 20_000
_KEPT = ("nbformat", "nbformat_minor", "worksheets", "cells", "cell_type")


class NotebookCell(NamedTuple):
    number: int  # from 1; text cells count too, as in Jupyter's status bar
    is_code: bool
    text: str


class UnreadableNotebook(Exception):
    def __init__(self, key: str, **values: Any) -> None:
        self.message = Message(key, **values)


def read_cells(file: str, data: bytes) -> list[NotebookCell]:
    text = text_of(data).rstrip("\0 \n\t")
    if re.match(r"\s*+[^{\[<]", text) and re.search(f"(?m)^{HEAD.pattern}", text):  # a .py file that was renamed
        return [NotebookCell(1, True, text)]
    if sum(map(text.count, ",[")) > _MOST_VALUES:
        raise UnreadableNotebook("notebook.too_many_parts", file=file)
    try:
        notebook = _by_nbformat(file, text) or json.loads(text, strict=False, object_hook=_trimming(file))
    except json.JSONDecodeError as error:
        if not text or (text.lstrip()[0] == "{" and _ends_early(error)):
            raise UnreadableNotebook("notebook.cut_off", file=file) from error
        raise UnreadableNotebook("notebook.damaged", file=file, line=error.lineno) from error
    except (ValueError, RecursionError) as error:
        raise UnreadableNotebook("notebook.no_cells", file=file) from error
    sheets = [notebook, *_listed(notebook, "worksheets")]
    cells = [cell for sheet in sheets for cell in _listed(sheet, "cells") if isinstance(cell, dict)]
    if len(cells) > _MOST_CELLS:
        raise UnreadableNotebook("notebook.too_many_parts", file=file)
    if not cells:
        raise UnreadableNotebook("notebook.no_cells", file=file)
    return [NotebookCell(n, cell.get("cell_type") == "code", _text(cell)) for n, cell in enumerate(cells, 1)]


def _by_nbformat(file: str, text: str) -> Any:
    """None where it is missing, as in a browser, and for what it turns down, though the code may all be there."""
    try:
        from nbformat import ValidationError, reader  # late, since it takes as long as a small check
    except ImportError:
        return None
    try:
        return reader.reads(text, strict=False, object_hook=_trimming(file))  # type: ignore[no-untyped-call]
    except (ValidationError, ValueError, TypeError, LookupError, AttributeError):
        return None


def _trimming(file: str) -> Callable[[dict[str, Any]], dict[str, Any]]:
    """Each JSON object as it is read, without what may be large and is never looked at."""
    objects = count()

    def trimmed(part: dict[str, Any]) -> dict[str, Any]:
        if next(objects) > _MOST_OBJECTS:
            raise UnreadableNotebook("notebook.too_many_parts", file=file)
        kept = {key: part[key] for key in _KEPT if key in part}
        # Some tools store the lines without their ends.
        return kept | {key: _text(part) for key in ("source", "input") if key in part} | {"metadata": {}, "outputs": []}

    return trimmed


def _ends_early(error: json.JSONDecodeError) -> bool:
    """The parser stops at the start of the string, escape or word that was cut."""
    return error.msg.startswith("Unterminated string") or len(error.doc) - error.pos < len("\\uXXXX")


def _listed(parent: Any, key: str) -> list[Any]:
    value = parent.get(key) if isinstance(parent, dict) else None
    return value if isinstance(value, list) else []


def _text(cell: dict[str, Any]) -> str:
    source = cell.get("input") or cell.get("source")
    pieces = [piece for piece in (source if isinstance(source, list) else [source]) if isinstance(piece, str)]
    # Early versions stored the lines without their ends.
    text = ("" if any("\n" in piece for piece in pieces) else "\n").join(pieces)
    return text.replace("\r\n", "\n").replace("\r", "\n").encode("utf-8", "replace").decode()
