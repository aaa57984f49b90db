"""What the turtles have drawn, as plain data. y points upwards, and colours are `#rrggbb`."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

BLACK, WHITE = "#000000", "#ffffff"
_COLOUR = re.compile(r"#[0-9a-f]{6}")
_FARTHEST = 1e7
_LEAST_NUMBERS = {"line": 4, "fill": 6, "dot": 2, "text": 2}

Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""


class Mark(NamedTuple):
    kind: str  # line, fill, dot or text
    colour: str
    size: float  # a line's width, a dot's diameter, or a font's size
    numbers: tuple[float, ...]  # x, y, x, y
    text: str = ""  # l, c or r for its alignment, and then the text

    def points(self) -> Iterator[tuple[float, float]]:
        return zip(self.numbers[::2], self.numbers[1::2], strict=True)


class Drawing(NamedTuple):
    marks: tuple[Mark, ...] = ()  # in the order in which they are painted
    background: str = WHITE

    @classmethod
    def from_log(cls, log: Any) -> "Drawing":
        """The guest's `turtles/canvas.py` describes the log. One that a student has forged raises ValueError."""
        painted: dict[int, tuple[float, Mark]] = {}
        background = WHITE
        try:
            for index, (kind, colour, size, numbers, text) in enumerate(log):
                if kind == "erase":
                    for erased in numbers:
                        painted.pop(erased, None)
                    continue
                if not _COLOUR.fullmatch(colour):
                    raise ValueError(colour)
                if kind == "background":
                    background = colour
                    continue
                if len(numbers) % 2 or len(numbers) < _LEAST_NUMBERS[kind]:
                    raise ValueError(kind)
                layer, size = (_bounded(size) - 0.5, 0) if kind == "fill" else (index, abs(_bounded(size)))
                painted[index] = layer, Mark(kind, colour, size, tuple(map(_bounded, numbers)), str(text)[:200])
        except (TypeError, KeyError) as error:
            raise ValueError("no log") from error
        return cls(tuple(_joined([mark for _, mark in sorted(painted.values(), key=lambda one: one[0])])), background)

    def box(self) -> Box:
        """Around all marks, and (0, 0, 0, 0) if there is none."""
        xs, ys = list[float](), list[float]()
        for mark in self.marks:
            reach = mark.size / 2
            for found, numbers in ((xs, mark.numbers[::2]), (ys, mark.numbers[1::2])):
                found += min(numbers) - reach, max(numbers) + reach
        return (min(xs), min(ys), max(xs), max(ys)) if xs else (0, 0, 0, 0)


def _bounded(number: float) -> float:
    return number if -_FARTHEST < number < _FARTHEST else _FARTHEST if number > 0 else -_FARTHEST


def _joined(marks: list[Mark]) -> Iterator[Mark]:
    """Lines that go on from each other become one."""
    numbers: list[float] = []
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        numbers += mark.numbers[2:] if numbers else mark.numbers
        goes_on = following and following[:3] == mark[:3] and following.numbers[:2] == mark.numbers[-2:]
        if mark.kind != "line" or not goes_on:
            yield mark._replace(numbers=tuple(numbers))
            numbers = []
