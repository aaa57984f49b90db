"""Slips that no switch can hold: one token that keeps a function from being read, and faults in its head."""

import keyword
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from ..repair import margin_of
from .listing import INDENT

Rewrite = tuple[int, str]
"""A row, and its new text."""

_TOKEN = re.compile(r"""#.*|"[^"]*"|'[^']*'|\w+|[<>=!+\-*/]=|\S""")
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_OTHER_LANGUAGES = {
    r"\belse\s*if\b|\belse(?=\s+\w.*:)|\belsif\b": "elif",
    r"\belif(?=\s*:)": "else",
    r"(?<![=!<>+\-*/])=(?!=)|===": "==",
    r"=<": "<=",
    r"=>": ">=",
    r"<>|=!|!==|\bnot\s*==?": "!=",
    r"&&": " and ",
    r"\|\|": " or ",
    r"!(?!=)": " not ",
    r"\bis\s+(?=(not\s+)?in\b)": "",
    r"\+\+": " += 1",
    r"--": " -= 1",
    r"\s*(;|\{|\bthen|\bdo)\s*$": ":",
    r"\bprint\s+([^(\s].*)": r"print(\1)",
    r"\brepeat\s+(.+):": r"for _ in range(\1):",
    r"^(\s*)(?=\w+\(self\b)": r"\1def ",
    r"^(\s*def \w+)\s*:": r"\1(self):",
}


def around_error(lines: Sequence[str], row: int) -> Iterator[Rewrite]:
    """The likeliest first. Python often notices a slip only in the line after it."""
    written = [number for number, line in enumerate(lines) if line.strip() and line.strip()[0] != "#"]
    rows = [number for number in written if number <= row][::-1][:2] + [number for number in written if number > row][
        :1
    ]
    margins = sorted({margin_of(lines[number]) for number in written})
    for rewrite in (_punctuated, _translated, _retyped):
        for number in rows:
            tokens = [token for token in _TOKEN.finditer(lines[number]) if token[0][0] != "#"][:60]
            yield from ((number, line) for line in rewrite(lines[number][: tokens[-1].end()], tokens))
        for number in rows if rewrite is _translated else ():
            own = margin_of(lines[number])
            others = sorted({*margins, own + INDENT} - {own}, key=lambda other: (abs(len(other) - len(own)), other))
            yield from ((number, margin + lines[number].lstrip()) for margin in others)


def _punctuated(line: str, tokens: list[re.Match[str]]) -> Iterator[str]:
    """A colon, a bracket or a quote is missing or spare."""
    yield line + ":"
    for opening, closing in _CLOSING.items():
        if line.count(opening) > line.count(closing):
            yield from (line[: token.end()] + closing + line[token.end() :] for token in reversed(tokens))
        if line.count(opening) < line.count(closing):
            yield from (
                line[: token.start()] + line[token.end() :] for token in reversed(tokens) if token[0] == closing
            )
            yield from (line[: token.start()] + opening + line[token.start() :] for token in tokens)
    for quote in "\"'":
        if line.count(quote) % 2:
            yield from (line[:i] + quote + line[i:] for i in range(line.index(quote), len(line) + 1))
    if line.count("(") + line.count("[") == line.count(")") + line.count("]") and line.count("(") != line.count(")"):
        for token in tokens:
            if token[0] in "()[]":
                yield line[: token.start()] + token[0].translate(str.maketrans("()[]", "[]()")) + line[token.end() :]


def _translated(line: str, tokens: list[re.Match[str]]) -> Iterator[str]:
    for pattern, meant in _OTHER_LANGUAGES.items():
        yield from (
            line[: found.start()] + found.expand(meant) + line[found.end() :] for found in re.finditer(pattern, line)
        )
    for token in tokens:
        if token[0].isalpha() and not keyword.iskeyword(token[0]):
            for meant in get_close_matches(token[0].lower(), keyword.kwlist, n=1, cutoff=0.65):
                yield line[: token.start()] + meant + line[token.end() :]


def _retyped(line: str, tokens: list[re.Match[str]]) -> Iterator[str]:
    for token in tokens:
        yield from (
            line[: token.end()] + missing + line[token.end() :] for missing in (",", " in ", " = ", ".", " + ", " * ")
        )
    yield from (line[: token.start()] + line[token.end() :] for token in tokens)


def of_heads(lines: Sequence[str], is_method: bool, unbound: str) -> Iterator[Rewrite]:
    """`unbound` is a variable that was read before it had a value."""
    for row, line in enumerate(lines):
        if head := re.match(r"(\s*def \w+\()(.*)(\).*:)\s*(#.*)?$", line):
            parameters = head[2].strip()
            if not row and is_method and not re.match(r"self\b", parameters):
                yield row, f"{head[1]}self{', ' * bool(parameters)}{parameters}{head[3]}"
            body = next((other for other in lines[row + 1 :] if other.strip()), "")
            if unbound and len(margin_of(body)) > len(margin_of(line)):
                yield row, f"{line}\n{margin_of(body)}{'nonlocal' if row else 'global'} {unbound}"
