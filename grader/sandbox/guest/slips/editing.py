"""Makes the edits of a program's functions. No student code runs in the instance that does this."""

import ast
import base64
import marshal
from collections.abc import Iterable, Iterator
from functools import partial
from types import CodeType
from typing import Any, NamedTuple

from ..compiling import file_name
from ..repair import without_repeat
from .edits import edits_of
from .listing import Edit, Listing, patched
from .scope import Scope, Words
from .switch import switched
from .unused import drop_unused

_MOST_LINES = 150  # of all the functions together
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


class Piece(NamedTuple):
    """A function that stands in a file or a class, or without a name a whole program."""

    name: str
    first: int
    last: int
    owner: str  # its class


class _Made:
    pieces: dict[Listing, Piece]
    edits: list[Edit]


def find_edits(
    source: str,
    code: str,
    pieces: list[Any],
    defined: list[str],
    seen: dict[str, dict[str, str]],
    suspicion: dict[int, float] | None,
    crash: int,
    missing: str,
) -> int:
    """How many there are. They are numbered from 1, the likeliest first. `code` has no comments or strings."""
    lines, _Made.pieces, edits = without_repeat(source).split("\n"), {}, []
    words, room = Words(code, defined, missing), _MOST_LINES
    for piece in map(Piece._make, pieces):
        try:
            known = {missing, *(words.members + defined if piece.name else ())}
            listing = Listing(lines, piece.first, piece.last, not piece.name, partial(drop_unused, known, crash))
            if len(listing.lines) <= room:
                edits += edits_of(Scope(listing, words, seen.get(piece.name, {})), suspicion, crash)
                _Made.pieces[listing], room = piece, room - len(listing.lines)
        except _UNREADABLE:
            continue
    _Made.edits = sorted(edits, key=lambda edit: edit.cost)
    return len(_Made.edits)


def compile_edits(numbers: list[int], module: str) -> dict[str, Any]:
    """All the functions, with these edits behind the switch, and those of the edits that do not compile."""
    codes, invalid = [], list[int]()
    for listing, piece in _Made.pieces.items():
        own = [number for number in numbers if _Made.edits[number - 1].listing is listing]
        code = _compiled(listing, own, module)
        if code is None:
            invalid += (found := list(_invalid(listing, own, module)))
            code = _compiled(listing, [number for number in own if number not in found], module)
        if code:
            codes.append((tuple(piece), code))
    return {"code": base64.b64encode(marshal.dumps(codes)).decode(), "invalid": invalid}


def describe_edit(number: int) -> dict[str, Any]:
    """The whole file with this edit, the line to point at, and its function before and after."""
    edit = _Made.edits[number - 1]
    listing = edit.listing
    tidy = ast.unparse(ast.parse("\n".join(patched(listing.lines, edit.patches))))
    new = [line for line in tidy.split("\n") if line]
    shown = {"old": listing.lines[listing.is_program :], "new": new[listing.is_program :]}
    return {"source": listing.in_file(new), "line": edit.line, **shown}


def _compiled(listing: Listing, numbers: Iterable[int], module: str) -> CodeType | None:
    piece, lines = _Made.pieces[listing], switched(listing, {number: _Made.edits[number - 1] for number in numbers})
    lines[0] = "if 1:" if listing.is_program else lines[0]
    source = "\n ".join([f"class {piece.owner}:", *lines]) if piece.owner else "\n".join(lines)
    try:
        code = compile(source, file_name(module), "exec", dont_inherit=True)
    except _UNREADABLE:
        return None
    for name in filter(None, (piece.owner, piece.name)):
        code = next(inner for inner in code.co_consts if isinstance(inner, CodeType) and inner.co_name == name)
    return code


def _invalid(listing: Listing, numbers: list[int], module: str) -> Iterator[int]:
    """Of edits that do not compile together, those that are to blame."""
    if len(numbers) <= 1:
        yield from numbers
        return
    for half in (numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]):
        if _compiled(listing, half, module) is None:
            yield from _invalid(listing, half, module)
