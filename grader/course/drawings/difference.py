"""Where two drawings differ to the eye. The order and direction of the strokes play no part."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import pairwise, starmap
from typing import NamedTuple

from grader.core.drawing import BLACK, WHITE, Drawing, Mark
from grader.course.drawings.raster import Point, Raster, TooMuchPaint

_NEAR = 1.0
"""A stroke may lie this far from its place, as when 141 stands for a diagonal of 141.42."""
_NEAR_PIXELS = 2
_LEAST_PIXELS, _MOST_PIXELS = 100, 900
_MOST_INK = 1_000_000  # pixels of line; a picture with more is so dense that a coarser raster shows as much
_ALIKE = 24  # of 255, in red, green and blue
_TEXT_NEAR = 30
_WIDEST_LINE = 10  # a wider one is as good as an area
_FOREIGN = 255  # the ink of a colour that the solution lacks
_WORK = 1_000_000
_MOST_SPOTS = 400


class Difference(NamedTuple):
    missing: tuple[Point, ...]  # spots of the right drawing
    extra: tuple[Point, ...]
    likeness: float  # from 0 to 1: the part of all ink that both have


@lru_cache(maxsize=4)  # a program that reads nothing shows each check the same picture
def difference(yours: Drawing, right: Drawing) -> Difference | None:
    """Colours, widths, text and a background count only if the solution has any of its own."""
    if yours == right:
        return None
    if right.background == WHITE and yours.background != WHITE:
        yours = recoloured(yours, lambda colour: {yours.background: WHITE, WHITE: BLACK}.get(colour, colour))
    if all(mark.colour in (BLACK, WHITE) for mark in right.marks) and right.background == WHITE:
        yours = in_black(yours)
    try:
        found = _in_pixels(yours, right)
        if any(mark.kind == "line" and mark.size != 1 for mark in right.marks):
            found = found or _in_widths(yours, right)
        elif found and (thin := in_thin_lines(yours)) != yours:
            found = _in_pixels(thin, right)
    except TooMuchPaint:
        return Difference((), (), 0)
    if not found and not _is_alike(yours.background, right.background):
        return Difference((), (), 0.8)
    return found or _in_texts(yours, right)


def recoloured(drawing: Drawing, new: Callable[[str], str]) -> Drawing:
    return Drawing(tuple(mark._replace(colour=new(mark.colour)) for mark in drawing.marks), new(drawing.background))


def in_black(drawing: Drawing) -> Drawing:
    return recoloured(drawing, lambda colour: WHITE if colour == drawing.background else BLACK)


def in_thin_lines(drawing: Drawing) -> Drawing:
    marks = (mark._replace(size=1) if mark.kind == "line" else mark for mark in drawing.marks)
    return drawing._replace(marks=tuple(marks))


def _is_alike(colour: str, other: str) -> bool:
    return all(abs(a - b) <= _ALIKE for a, b in zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True))


def _in_pixels(yours: Drawing, right: Drawing) -> Difference | None:
    raster, inks = _raster_for(right), _Inks(right)
    sides = [_Side(drawing, raster, inks) for drawing in (right, yours)]
    lacking, ink = [0, 0], [0, 0]
    for number in sides[0].inks | sides[1].inks:
        for index, (one, other) in enumerate((sides, sides[::-1])):
            lacking[index] |= other.without(own := one.mask(number), number)
            ink[index] += own.bit_count()
    outside = _outside(yours, raster)
    if not any(lacking) and not outside:
        return None
    wrong = sum(mask.bit_count() for mask in lacking)
    likeness = 1 - wrong / max(1, sum(ink))
    extra = (*_spots(lacking[1], raster), *outside[:: 1 + len(outside) // _MOST_SPOTS])
    inside = 1 - len(outside) / (1 + sum(len(mark.numbers) // 2 for mark in yours.marks))
    return Difference(_spots(lacking[0], raster), extra, likeness * inside)


def _raster_for(right: Drawing) -> Raster:
    left, bottom, east, top = right.box()
    size = max(east - left, top - bottom, 1)
    length = sum(sum(starmap(math.dist, pairwise(mark.points()))) for mark in right.marks)
    scale = min(_NEAR_PIXELS / _NEAR, _MOST_PIXELS / size, max(_MOST_INK / (1 + length), _LEAST_PIXELS / size))
    margin = (2 * _NEAR_PIXELS + 1) / scale + size / 8
    work = _WORK + 100 * sum(len(mark.numbers) for mark in right.marks)
    return Raster((left - margin, bottom - margin, east + margin, top + margin), scale, work=work)


class _Inks(dict[str, int]):
    """A number for each colour. Those that look alike share one, and the background's is 0."""

    def __init__(self, right: Drawing) -> None:
        self._known = [right.background]
        for colour in dict.fromkeys(mark.colour for mark in right.marks):
            if self.__missing__(colour) == _FOREIGN and len(self._known) < _FOREIGN:
                self[colour] = len(self._known)
                self._known.append(colour)

    def __missing__(self, colour: str) -> int:
        alike = (number for number, known in enumerate(self._known) if _is_alike(colour, known))
        return self.setdefault(colour, next(alike, _FOREIGN))


class _Side:
    """A mask is an integer with a bit for each pixel, so that whole pictures are compared in one operation."""

    def __init__(self, drawing: Drawing, raster: Raster, inks: _Inks) -> None:
        marks = reversed(dict.fromkeys(reversed(drawing.marks)))  # of a mark that is repeated, the last one shows
        self._marks = [(mark, 0 if mark.colour == drawing.background else inks[mark.colour]) for mark in marks]
        self._raster, self.pixels = raster, raster.painted(self._marks)
        self.inks = {ink for _, ink in self._marks if ink}
        self._under_lines: int | None = None

    def mask(self, number: int) -> int:
        return _mask(self.pixels, number)

    def without(self, mask: int, number: int) -> int:
        """What of the mask has no such ink near it. Where lines cross, either may lie on top."""
        rest = mask & ~self._widened(self.mask(number))
        if rest and len(self.inks) > 1 and number in self.inks:
            if self._under_lines is None:
                self._under_lines = self._painted((mark, mark.kind == "line" and ink > 0) for mark, ink in self._marks)
            own = self._painted((mark, 1) for mark, ink in self._marks if ink == number and mark.kind == "line")
            rest &= ~self._widened(own & self._under_lines)
        return rest

    def _painted(self, marks: Iterable[tuple[Mark, int]]) -> int:
        return _mask(self._raster.painted(marks), 1)

    def _widened(self, mask: int) -> int:
        """By two pixels, with round corners."""
        row = self._raster.width
        for step in (1, row):
            mask |= mask << step | mask >> step
        return mask | mask << 1 | mask >> 1 | mask << row | mask >> row


def _mask(pixels: bytes, ink: int) -> int:
    return int(pixels.translate(b"0" * ink + b"1" + b"0" * (255 - ink)), 2)


def _outside(yours: Drawing, raster: Raster) -> list[Point]:
    left, bottom, right, top = raster.box
    return [
        (x, y)
        for mark in yours.marks
        if mark.kind != "text" and mark.colour != yours.background
        for x, y in mark.points()
        if not (left <= x <= right and bottom <= y <= top)
    ]


def _spots(mask: int, raster: Raster) -> tuple[Point, ...]:
    """One for each small square that has any of the mask."""
    pixels, side = f"{mask:0{raster.width * raster.height}b}", 1 + max(raster.width, raster.height) // 60
    found: dict[tuple[int, int], Point] = {}
    pixel = pixels.find("1")
    while pixel >= 0:
        row, column = divmod(pixel, raster.width)
        x, y = raster.place_of(pixel)
        found.setdefault((row // side, column // side), (round(x, 1), round(y, 1)))
        pixel = pixels.find("1", pixel + side - column % side)
    return tuple(found.values())


def _in_widths(yours: Drawing, right: Drawing) -> Difference | None:
    """Pixels cannot tell a width of 1 from 3, since strokes may lie a little off."""

    def lines(drawing: Drawing, width: float) -> Drawing:
        marks = (mark for mark in drawing.marks if mark.kind == "line" and abs(mark.size - width) < 1)
        return Drawing(tuple(Mark("line", BLACK, 1, mark.numbers) for mark in marks))

    for width in sorted({round(mark.size) for mark in right.marks if mark.kind == "line"}):
        found = 1 < width <= _WIDEST_LINE and _in_pixels(lines(yours, width), lines(right, width))
        if found and found.missing:
            return Difference(found.missing, (), 0.8)
    return None


def _in_texts(yours: Drawing, right: Drawing) -> Difference | None:
    def texts(drawing: Drawing) -> dict[str, list[Point]]:
        found: dict[str, list[Point]] = {}
        for mark in drawing.marks:
            if mark.kind == "text" and (words := " ".join(mark.text[1:].split())):
                found.setdefault(words, []).extend(mark.points())
        return found

    def lacking(one: dict[str, list[Point]], other: dict[str, list[Point]]) -> tuple[Point, ...]:
        return tuple(
            place
            for words, places in one.items()
            for place in places[:_MOST_SPOTS]
            if all(math.dist(place, near) > _TEXT_NEAR for near in other.get(words, [])[:_MOST_SPOTS])
        )[:_MOST_SPOTS]

    own, wanted = texts(yours), texts(right)
    missing, extra = lacking(wanted, own), lacking(own, wanted) if wanted else ()
    return Difference(missing, extra, 0.7) if missing or extra else None
