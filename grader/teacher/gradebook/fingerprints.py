"""Winnowed fingerprints of Python source, blind to names, comments, layout and the order of functions.

The source is only read as text, so it may be broken.
"""

import builtins
import heapq
import keyword
import random
import re
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grader.core.source import Index

Fingerprints = dict[int, list[range]]
"""For each fingerprint, the stretches of lines that it stands for."""

# Strings may end with the line or the file. Round brackets, commas and colons are left out: formatters move them.
_TOKEN = re.compile(
    r"""(?P<newline>\n)
    | (?P<prose> \#.* | [rRbBuUfF]{0,2} (?: ('''|\"\"\") (?s:\\.|.)*? (?:\3|\Z) | (['"]) (?:\\.|.)*? (?:\4|$) ))
    | (?P<member> \. [ \t]* [^\W\d]\w* )
    | (?P<called> [^\W\d]\w* (?=[ \t]*\() )
    | (?P<name> [^\W\d]\w* )
    | (?P<sign> \d+ | [-+*/%<>=!&|^\[{] )""",
    re.VERBOSE | re.MULTILINE,
)
_KEYWORDS = frozenset(keyword.kwlist)
_LIBRARY = frozenset(name for owner in (builtins, list, dict, set, str, deque, heapq, random) for name in dir(owner))
_ANY_NAME = "name"
_GRAM, _WINDOW = 6, 10  # tokens in a gram, and grams in a window
_TOKENS_OF_A_WINDOW = _GRAM + _WINDOW - 1


@dataclass
class _Piece:
    """A function, or a statement at the top level."""

    name: str = ""
    words: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)


class Fingerprinter:
    """The skeletons tell which methods are given, and which names a student cannot choose."""

    def __init__(self, skeletons: Sequence[str]) -> None:
        own_names = {name for source in skeletons for name in re.findall(r"\bself\.(\w+)", source)}
        own_names |= {found.name for source in skeletons for found in Index(source).definitions if not found.is_class}
        self._fixed_names = _LIBRARY | own_names
        pieces = [piece for source in skeletons for piece in self._pieces(source) if piece.name]
        self._given = {piece.name for piece in pieces} - {p.name for p in pieces if "raise" in p.words}

    def __call__(self, source: str) -> Fingerprints:
        found: Fingerprints = {}
        for piece in self._pieces(source):
            if len(piece.words) >= _TOKENS_OF_A_WINDOW and piece.name not in self._given:
                for fingerprint, last in _winnowed(piece.words):
                    first = max(last - _TOKENS_OF_A_WINDOW + 1, 0)
                    found.setdefault(fingerprint, []).append(range(piece.lines[first], piece.lines[last] + 1))
        return found

    def _pieces(self, source: str) -> Iterator[_Piece]:
        piece, line, line_start = _Piece(), 1, 0
        for token in _TOKEN.finditer(source):
            kind, word = token.lastgroup, token[0]
            if kind in ("newline", "prose"):
                line, line_start = line + word.count("\n"), token.end() if kind == "newline" else -1
                continue
            if word in ("def", "class") or token.start() == line_start:
                yield piece
                piece = _Piece()
            if piece.words == ["def"]:
                piece.name, word = word, _ANY_NAME
            elif kind != "sign" and word not in _KEYWORDS:
                word = word.lstrip(". \t")
                word = word if kind != "name" and word in self._fixed_names else _ANY_NAME
            piece.words.append(word)
            piece.lines.append(line)
        yield piece


def _winnowed(words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The smallest hash in each window of grams, with the number of the word that ends the window."""
    grams = [zlib.crc32(" ".join(words[n : n + _GRAM]).encode()) for n in range(len(words) - _GRAM + 1)]
    smallest = None
    for n in range(len(grams) - _WINDOW + 1):
        if smallest != (smallest := min(grams[n : n + _WINDOW])):
            yield smallest, n + _TOKENS_OF_A_WINDOW - 1
