"""A student's code as numbered, coloured lines."""

import keyword
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape

from markupsafe import Markup

from grader.core.digest import digest
from grader.core.program import Place, Program
from grader.core.source import Index
from grader.core.texts import printable

MOST_LINES = 3000  # of one file
LONGEST_LINE = 400
MOST_MODULES = 10
_MOST_PRINTED_AROUND = 30
_COLOURS = 5

# One pattern instead of a lexer: a class's files take milliseconds, and code that does not parse is no trouble.
_TOKEN = re.compile(
    r"(?P<comment>#.*)"
    r"""|(?P<string>"{3}[\s\S]*?(?:"{3}|\Z)|'{3}[\s\S]*?(?:'{3}|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)"""
    rf"|\b(?P<keyword>{'|'.join(keyword.kwlist)})\b"
)


@dataclass(frozen=True)
class Sheet:
    """A file, or a cell of a notebook."""

    file: str
    cell: int | None
    lines: Markup
    left_out: int


Line = Callable[[int, str, str], str]
"""Writes a list item from a line's number in the source, its anchor and its coloured text."""


class Listing:
    """A program and its modules. A line gets an anchor when something asks to link to it."""

    def __init__(self, program: Program | None, remarks: Mapping[Place, Sequence[str]]) -> None:
        self._files = _with_modules(program) if program else []
        self._remarks: dict[str, list[str]] = {}
        for place, said in remarks.items():
            self._remarks.setdefault(_anchor(place), []).extend(said)
        self._linked: set[str] = set()

    def anchor(self, place: Place) -> str:
        """Of the line; of the whole listing, for a line that is not shown."""
        self._linked.add(name := _anchor(place))
        return name if any(_is_shown(place, file) for file in self._files) else "code"

    def sheets(self) -> Iterator[Sheet]:
        """To be called after all links have been made."""
        for file in self._files:
            yield from _sheets(file, self._line_of(file))

    def _line_of(self, file: Program) -> Line:
        remarked = [n for _, lines in _parts(file) for n, name in lines if name in self._remarks]
        printed = {n for line in remarked for n in _around(line, file.source)}

        def line(number: int, name: str, html: str) -> str:
            if name in self._remarks:
                said = "".join(f"<small>{escape(printable(remark))}</small>" for remark in self._remarks[name])
                return f'<li class="marked" id="{name}">{html}{said}</li>'
            anchor = f' id="{name}"' if name in self._linked else ""
            return f'<li class="near"{anchor}>{html}</li>' if number in printed else f"<li{anchor}>{html}</li>"

        return line


def sheets_with_blocks(program: Program, blocks: Sequence[range]) -> Iterator[Sheet]:
    """`blocks` are lines of the source. Each gets its number, from 1, and a colour."""
    numbers: dict[int, list[int]] = {}
    for number, block in enumerate(blocks, 1):
        for n in block:
            numbers.setdefault(n, []).append(number)

    def line(n: int, name: str, html: str) -> str:
        if n not in numbers:
            return f"<li>{html}</li>"
        starting = " ".join(str(number) for number in numbers[n] if blocks[number - 1].start == n)
        attributes = f'class="block{(numbers[n][0] - 1) % _COLOURS}" data-block="{" ".join(map(str, numbers[n]))}"'
        return f'<li {attributes} data-starts="{starting}">{html}</li>' if starting else f"<li {attributes}>{html}</li>"

    return _sheets(program, line)


def plain_lines(source: str) -> Markup:
    return Markup("".join(f"<li>{html}</li>" for html in _coloured(source)))


def _sheets(program: Program, line: Line) -> Iterator[Sheet]:
    coloured = _coloured(program.source)
    for cell, lines in _parts(program):
        html = "".join(line(n, name, coloured[n - 1]) for n, name in lines)
        is_last = bool(lines) and lines[-1][0] == len(coloured)
        left_out = program.source.rstrip("\n").count("\n") + 1 - len(coloured) if is_last else 0
        yield Sheet(program.file, cell, Markup(html), left_out)


def _with_modules(program: Program) -> list[Program]:
    modules = list(program.modules.items())[:MOST_MODULES]
    return [program, *(Program(program.place(1, module).file, source) for module, source in modules)]


def _spans(program: Program) -> Iterator[tuple[int | None, range]]:
    """Each cell, with its lines of the source that are shown."""
    count = len(_coloured(program.source))
    starts: list[tuple[int, int | None]] = [(first, cell) for first, cell in program.cells if first <= count]
    if not starts or starts[0][0] > 1:
        starts.insert(0, (1, None))
    ends = [*(first for first, _ in starts[1:]), count + 1]
    return ((cell, range(first, end)) for (first, cell), end in zip(starts, ends, strict=True))


def _parts(program: Program) -> Iterator[tuple[int | None, list[tuple[int, str]]]]:
    for cell, span in _spans(program):
        stem = _anchor(Place(program.file, 0, cell)).removesuffix("0")
        yield cell, [(n, f"{stem}{n - span.start + 1}") for n in span]


def _is_shown(place: Place, file: Program) -> bool:
    spans = _spans(file) if place.file == file.file else ()
    return any(cell == place.cell and 0 < place.line <= len(span) for cell, span in spans)


def _anchor(place: Place) -> str:
    return f"line-{digest(place.file)[:6]}-{place.cell or 0}-{place.line}"


def _around(line: int, source: str) -> range:
    """What is printed with a remark: its function."""
    function = _index(source).at(line)
    first, last = (function.first, function.last) if function and not function.is_class else (line - 2, line + 2)
    return range(max(first, line - _MOST_PRINTED_AROUND), min(last, line + 2 * _MOST_PRINTED_AROUND) + 1)


_index = lru_cache(MOST_MODULES + 1)(Index)


@lru_cache(MOST_MODULES + 1)
def _coloured(source: str) -> list[str]:
    lines = source.rstrip("\n").split("\n", MOST_LINES)[:MOST_LINES]
    cut = (line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE] + "…" for line in lines)
    text = "\n".join(printable(line, keep="\t") for line in cut)
    return _TOKEN.sub(_token, escape(text, quote=False)).split("\n")


def _token(token: re.Match[str]) -> str:
    """The inner lines of a long string, mostly an exercise's statement, are left out in print."""
    lines = token[0].split("\n")
    kinds = (f"{token.lastgroup} inner" if 0 < n < len(lines) - 1 else token.lastgroup for n in range(len(lines)))
    return "\n".join(f'<span class="{kind}">{line}</span>' for kind, line in zip(kinds, lines, strict=True))
