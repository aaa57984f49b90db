"""What the turtles have drawn, as a log that only grows. `core/drawing.py` reads it.

An entry is `[kind, colour, size, numbers, text]`, with points as x, y, x, y in `numbers`, and y upwards:

    line        `size` is its width
    fill        `size` is the entry beneath which it is painted
    dot         `size` is its diameter
    text        `size` is the font's; `text` begins with l, c or r for its alignment
    background
    erase       `numbers` are the entries that go
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

MOST_ENTRIES = 200_000
_MOST_PENS = 50
BLACK, WHITE = "#000000", "#ffffff"


class Canvas:
    def __init__(self) -> None:
        self.is_kept = False  # else the turtles move and leave nothing
        self.on_entry: Callable[[], None] | None = None
        self.begin()

    def begin(self) -> None:
        """A new window, without turtles."""
        self.log: list[list[Any]] = []
        self.pens: list[Any] = []
        self.default_pens: dict[type, Any] = {}  # those that a module's own functions move
        self.background = WHITE
        self.colour_range = 1.0
        self.mode = "standard"

    @contextmanager
    def kept(self, is_program: bool = False, goes_on: bool = False) -> Iterator[list[list[Any]]]:
        """The log of one call. A function finds the turtles that its file made, as they were when new.

        With `goes_on`, they stay where the call before it left them.
        """
        if is_program:
            self.begin()
        self.log, self.background, self.is_kept = [], WHITE, True
        for pen in self.pens:
            pen.entries = []
            if not goes_on:
                pen.restart()
        try:
            yield self.log
        finally:
            self.is_kept = False
            del self.pens[_MOST_PENS:]  # each call may make more

    def add(self, kind: str, colour: str, size: float, numbers: Iterable[float], text: str = "") -> None:
        if len(self.log) < MOST_ENTRIES:
            rounded = [(100 * number + 0.5) // 1 / 100 for number in numbers]  # `round` takes longer than a stroke
            self.log.append([kind, colour, size, rounded, text])
            if self.on_entry:
                self.on_entry()

    def set_background(self, colour: str) -> None:
        self.background = colour
        if self.is_kept:
            self.add("background", colour, 0, ())

    def poses(self) -> list[list[float]]:
        """Of each turtle that shows: x, y, and its heading in degrees from the east."""
        return [[round(pen.x, 2), round(pen.y, 2), round(pen.angle % 360, 2)] for pen in self.pens if pen.is_visible]


canvas = Canvas()
