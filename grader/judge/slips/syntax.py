"""Makes a function with syntax errors readable, in the ways that its writer may have meant."""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from grader.core.source import margin
from grader.judge.explaining.syntax.typos import cures
from grader.sandbox.parsing import Unreadable, trees
from grader.sandbox.protocol import Sandbox

Lines = list[str]

_TOKEN = re.compile(r"""#.*|"[^"]*"|'[^']*'|\w+|[<>=!+\-*/]=|\S""")
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_MOST_ERRORS = 6
_MOST_PARSED = 12_000  # lines, for one error
_AT_ONCE = 20


def readable(lines: Lines, outer_margin: str, sandbox: Sandbox) -> Iterator[Lines]:
    """The likeliest first, each with a meaning of its own. A method's head belongs at the `outer_margin`."""
    around = ["class _:", f"{outer_margin}pass"] if outer_margin else []

    def read(versions: Iterator[Lines]) -> Iterator[tuple[Lines, ast.Module | Unreadable]]:
        while some := list(islice(versions, _AT_ONCE)):
            yield from zip(some, trees(sandbox, ["\n".join([*around, *one]) for one in some], True), strict=True)

    meanings = set[str]()
    ((_, error),) = read(iter([lines]))
    for _ in range(_MOST_ERRORS):
        if not isinstance(error, Unreadable):
            return
        further = None
        versions = islice(_versions(lines, error.line - 1 - len(around)), _MOST_PARSED // len(lines))
        for version, tree in read(versions):
            if isinstance(tree, Unreadable):
                further = further or ((version, tree) if tree.line > error.line else None)
            elif (meaning := ast.dump(tree)) not in meanings:
                meanings.add(meaning)
                yield version
        if meanings or not further:
            return
        lines, error = further


def _versions(lines: Lines, row: int) -> Iterator[Lines]:
    """Python often notices a slip only in the line after it."""
    for width in (4, 8, 2) if any("\t" in margin(line) for line in lines) else ():
        yield [margin(line).expandtabs(width) + line.lstrip() for line in lines]
    written = [number for number, line in enumerate(lines) if line.strip()[:1] not in ("", "#")]
    rows = [number for number in written if number <= row][::-1][:2] + [number for number in written if number > row][
        :1
    ]
    margins = {margin(lines[number]) for number in written}
    for rewrite in (_punctuated, _cured, partial(_indented, margins), _retyped):
        for number in rows:
            tokens = [token for token in _TOKEN.finditer(lines[number]) if token[0][0] != "#"][:60]
            line = lines[number][: tokens[-1].end()]
            others = rewrite(line, tokens)
            yield from ([*lines[:number], other, *lines[number + 1 :]] for other in others)


def _punctuated(line: str, tokens: Sequence[re.Match[str]]) -> Iterator[str]:
    """A colon, a bracket or a quote is missing or spare."""
    yield line + ":"
    for opening, closing in _CLOSING.items():
        if line.count(opening) > line.count(closing):
            yield from (line[: token.end()] + closing + line[token.end() :] for token in reversed(tokens))
        if line.count(opening) < line.count(closing):
            yield from (line[: token.start()] + line[token.end() :] for token in tokens[::-1] if token[0] == closing)
            yield from (line[: token.start()] + opening + line[token.start() :] for token in tokens)
    for quote in "\"'":
        if line.count(quote) % 2:
            yield from (line[:i] + quote + line[i:] for i in range(line.index(quote), len(line) + 1))
    if line.count("(") + line.count("[") == line.count(")") + line.count("]") and line.count("(") != line.count(")"):
        for token in tokens:
            if token[0] in "()[]":
                yield line[: token.start()] + token[0].translate(str.maketrans("()[]", "[]()")) + line[token.end() :]


def _cured(line: str, tokens: Sequence[re.Match[str]]) -> Iterator[str]:
    return (margin(line) + code.strip() for code in cures(line.strip()))


def _indented(margins: set[str], line: str, tokens: Sequence[re.Match[str]]) -> Iterator[str]:
    own = margin(line)
    others = sorted({*margins, own + "    "} - {own}, key=lambda other: (abs(len(other) - len(own)), other))
    return (other + line.lstrip() for other in others)


def _retyped(line: str, tokens: Sequence[re.Match[str]]) -> Iterator[str]:
    for token in tokens:
        yield from (line[: token.end()] + gap + line[token.end() :] for gap in (",", " in ", " = ", ".", " + ", " * "))
    yield from (line[: token.start()] + line[token.end() :] for token in tokens)
    yield line[: tokens[-1].start()].rstrip() + ":"
