"""Faults that reach over lines: a merge, a quote, a bracket, the indentation. Python often names a later line."""

import re
from collections.abc import Iterator

from grader.core.message import Message
from grader.core.source import HEAD, index_of, margin

Fault = tuple[Message, int]
"""With its line."""

_MARKER = re.compile(r"(<{7}|>{7})( |$)")
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_OPENING = {closing: opening for opening, closing in _CLOSING.items()}
_GOES_ON = {"elif": "if|elif", "else": "if|elif|for|while|except"}


def _fault(key: str, line: int, /, **values: object) -> Fault:
    return Message(f"syntax.{key}", **values), line


class Layout:
    """Lines count from 1."""

    def __init__(self, source: str) -> None:
        self._index = index_of(source)
        self.lines, self.code = self._index.lines, self._index.code

    def fault(self, line: int, text: str) -> Fault | None:
        """`text` is what Python said about that line."""
        if merge := self._merge(line):
            return merge
        if text.startswith("unterminated"):
            return _fault("long_quote" if "triple" in text else "quote", line)
        return self._indentation(line) if "indent" in text and "methods" not in text else self._brackets(line)

    def statement_at(self, line: int) -> range:
        return next((lines for lines in self._index.statements if line in lines), range(line, line + 1))

    def lone_branch(self, line: int) -> Message | None:
        """An `else` or `elif` that continues nothing."""
        if not (word := re.match(r"\s*(elif|else)\b", self.code[line - 1])):
            return None
        before = next((above for above in self._above(line) if self._width(above) <= self._width(line)), line)
        is_in_line = before != line and self._width(before) == self._width(line)
        if is_in_line and re.match(rf"\s*({_GOES_ON[word[1]]})\b", self.code[before - 1]):
            return None
        return Message("syntax.lone_branch", word=word[1])

    def _merge(self, line: int) -> Fault | None:
        """Inside a conflict, or in a function that one cuts through."""
        markers = [(number, text[0]) for number, text in enumerate(self.lines, 1) if _MARKER.match(text)]
        starts = [number for number, sign in markers if sign == "<"]
        number, sign = next(((number, sign) for number, sign in reversed(markers) if number <= line), (0, ""))
        if sign == "<" or number == line:
            return _fault("merge", next((start for start in reversed(starts) if start <= line), line))
        if following := next((start for start in starts if start > line), 0):
            return None if any(map(str.strip, self.code[line : following - 1])) else self._cut_head(line, following)
        return _fault("merge", line) if self.lines[line - 1].rstrip() == "=" * 7 else None

    def _cut_head(self, line: int, marker: int) -> Fault | None:
        """A marker stands at the margin, so a block that begins with one looks empty."""
        return _fault("merge", marker) if self.code[line - 1].rstrip().endswith(":") else None

    def _brackets(self, line: int) -> Fault | None:
        """From the start of the statement that holds the line. A `def` ends what was left open."""
        ends = (lines.stop for lines in reversed(self._index.statements) if lines.stop <= line)
        heads = (found.line for found in reversed(self._index.definitions) if found.line <= line)
        first = max(next(ends, 1), next(heads, 1))
        opened: list[tuple[str, int]] = []
        for number, code in enumerate(self.code[first - 1 :], first):
            if number > line and (not opened or HEAD.match(code.lstrip())):
                break
            for sign in re.findall(r"[][(){}]", code):
                if sign in _CLOSING:
                    opened.append((sign, number))
                elif not opened:
                    return _fault("surplus_bracket", number, closing=sign, opening=_OPENING[sign])
                elif (opening := opened.pop()[0]) != _OPENING[sign]:
                    return _fault("other_bracket", number, found=sign, opening=opening, closing=_CLOSING[opening])
        if not opened:
            return None
        opening, number = opened[-1]
        return _fault("open_bracket", number, opening=opening, closing=_CLOSING[opening])

    def _indentation(self, line: int) -> Fault | None:
        """Python may also name a head that nothing follows, or the line before one that does not fit."""
        line = self.statement_at(line)[0]
        below = next((n for n in range(self.statement_at(line).stop, len(self.code) + 1) if self._has_code(n)), 0)
        if found := self._misfit(line):
            return found
        is_last = not below or HEAD.match(self.code[below - 1].lstrip()) or self._width(below) < self._width(line)
        if self._is_head(line) and is_last and not (below and self._width(below) > self._width(line)):
            return _fault("empty_block", line)
        if re.match(r"\s*return\b", self.code[line - 1]) and not self._is_in_a_function(line):
            return _fault("return_outside", line)
        return self._misfit(below) if below else None

    def _misfit(self, line: int) -> Fault | None:
        around = list(self._around(line))
        if tabs := self._tabs([line, *around]):
            return tabs
        width, above = self._width(line), self._width(around[0]) if around else 0
        if around and self._is_head(around[0]):
            head = self.lines[around[0] - 1].strip()
            return _fault("indent_missing", line, head=head) if width <= above else None
        if width > above:
            return _fault("indent_surplus" if around else "indent_first", line, width=width, above=above)
        if width not in (widths := [0, *map(self._width, around)]):
            less, more = max(w for w in widths if w < width), min(w for w in widths if w > width)
            return _fault("indent_between", line, width=width, less=less, more=more)
        return None

    def _tabs(self, lines: list[int]) -> Fault | None:
        """The odd one among these lines is indented in the way that the file uses less."""
        if not {" ", "\t"} <= set("".join(margin(self.code[line - 1]) for line in lines)):
            return None
        margins = [margin(code) for code in self.code if code.strip()]
        odd = "\t" if 2 * sum("\t" in one for one in margins) <= sum(map(bool, margins)) else " "
        line = next(line for line in lines if odd in margin(self.code[line - 1]))
        return _fault("tabs" if odd == "\t" else "spaces", line)

    def _above(self, line: int) -> Iterator[int]:
        """The first line of each earlier statement, nearest first."""
        firsts = (lines[0] for lines in reversed(self._index.statements))
        return (first for first in firsts if first < line and self._has_code(first))

    def _around(self, line: int) -> Iterator[int]:
        """The statement before, and the heads of the blocks that that one is in."""
        width = float("inf")
        for above in self._above(line):
            if self._width(above) < width:
                width = self._width(above)
                yield above

    def _is_in_a_function(self, line: int) -> bool:
        found = self._index.at(line)
        return bool(found and not found.is_class)

    def _is_head(self, line: int) -> bool:
        return self.code[self.statement_at(line)[-1] - 1].rstrip().endswith(":")

    def _has_code(self, line: int) -> bool:
        return bool(self.code[line - 1].strip())

    def _width(self, line: int) -> int:
        return len(margin(self.code[line - 1]).expandtabs(4))
