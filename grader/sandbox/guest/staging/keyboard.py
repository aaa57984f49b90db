"""The lines that a call finds typed, and a record of how it read them."""

import dis
import io
import sys
from collections.abc import Iterable, Mapping
from types import FrameType
from typing import Any

from ..environment.output import screen
from ..errors import module_of

_DISCARDS = dis.opmap["POP_TOP"]
_MOST_READS = 2000
_MOST_ENDS = 3


class OutOfInput(BaseException):
    """For a loop that catches EOFError and asks again."""


class _Closed(io.TextIOBase):
    """A bare `except:` catches even OutOfInput. Its complaint then ends the loop."""

    def write(self, text: str) -> int:
        raise OutOfInput


class Keyboard(io.TextIOBase):
    """Stands for `sys.stdin`, and its `input` for the built-in one.

    When the `lines` are used up, each place that reads takes its next line from its own list in `stocks`, or from
    the list for place 0. None ends the input. With `may_pause`, one new place then still gets an empty line, as it
    does after another place has met the end.
    """

    encoding = "utf-8"

    def __init__(self, lines: Iterable[str], stocks: Mapping[int, Iterable[str | None]], may_pause: bool) -> None:
        self._lines, self._stocks = iter(lines), {place: iter(stock) for place, stock in stocks.items()}
        self._may_pause, self._rest = may_pause, ""
        self.reads: list[tuple[int, str | None, str | None, int]] = []
        self.ends = 0  # how often `input` found nothing
        self.has_paused = False

    def input(self, prompt: object = "") -> str:
        caller, count = sys._getframe(1), len(self.reads)
        if (line := self._next(str(prompt), caller)) is not None:
            return line
        is_new = count < _MOST_READS and all(read[3] != self.reads[-1][3] for read in self.reads[:-1])
        if is_new and _is_discarded(caller):
            return ""
        has_ended = self.ends or any(read[1:3] == (None, None) for read in self.reads)
        if is_new and (self._may_pause or has_ended) and not self.has_paused:
            self.has_paused = True
            return ""
        self.ends += 1
        if self.ends > _MOST_ENDS:
            sys.stdout = _Closed()
            raise OutOfInput
        raise EOFError("EOF when reading a line")

    def readline(self, size: Any = -1) -> Any:
        if not self._rest and (line := self._next(None, sys._getframe(1))) is not None:
            self._rest = f"{line}\n"
        cut = len(self._rest) if size is None or size < 0 else size
        text, self._rest = self._rest[:cut], self._rest[cut:]
        return text

    def read(self, size: int | None = -1) -> str:
        return "".join(iter(self.readline, "")) if size is None or size < 0 else str(self.readline(size))

    @property
    def buffer(self) -> io.BytesIO:
        return io.BytesIO(self.read().encode())

    def reconfigure(self, **settings: Any) -> None:
        pass

    def as_on_a_terminal(self, printed: str) -> str:
        for at, prompt, line, _ in reversed(self.reads):
            printed = f"{printed[:at]}{prompt or ''}{line or ''}\n{printed[at:]}"
        return printed

    def _next(self, prompt: str | None, caller: FrameType) -> str | None:
        place, line = _place(caller), next(self._lines, None)
        if line is None and self._stocks and (line := next(self._stocks.get(place, self._stocks[0]), None)) is None:
            self._stocks = {}
        if len(self.reads) < _MOST_READS:
            self.reads.append((len(screen.text), prompt and prompt[:1000], line, place))
        return line


def _place(frame: FrameType | None) -> int:
    """The same for each round of a loop or of a recursion, but not for two calls of one helper."""
    places = set()
    while frame:
        if module_of(frame.f_code) is not None:
            places.add((frame.f_code.co_firstlineno, frame.f_lasti))
        elif places:
            break
        frame = frame.f_back
    return hash(frozenset(places)) or 1


def _is_discarded(frame: FrameType) -> bool:
    following = (operation for operation in frame.f_code.co_code[frame.f_lasti + 2 :: 2] if operation)  # 0 is a cache
    return next(following, None) == _DISCARDS
