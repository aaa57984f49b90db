"""A drawing in a finding: as SVG for pages, and as characters for the terminal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import zip_longest

from grader.core.drawing import Box, Drawing, Mark
from grader.core.message import Message
from grader.core.texts import Texts, printable
from grader.course.drawings.raster import Point, Raster, TooMuchPaint

_SIDE = 280  # of a figure, in the page's pixels
_MARKER = "#e11d48"
_MOST_NUMBERS = 250_000
_MOST_COLUMNS, _MOST_ROWS, _GAP = 37, 18, 3
_ANCHORS = {"c": "middle", "r": "end"}


@dataclass(frozen=True)
class TurtlePicture:
    drawing: Drawing
    caption: Message
    marked: Sequence[Point] = ()  # where it differs from the other picture

    def as_html(self, pictures: Sequence["TurtlePicture"], texts: Texts) -> str:
        box = _box_of(pictures)
        return f'<div class="drawings">{"".join(picture._figure(box, texts) for picture in pictures)}</div>'

    def as_text(self, pictures: Sequence["TurtlePicture"], texts: Texts, width: int) -> str:
        box = _box_of(pictures)
        columns = max(12, min(_MOST_COLUMNS, (width - _GAP) // len(pictures) - 2))
        scale = min((columns - 1) / (box[2] - box[0]), 2 * (_MOST_ROWS - 1) / (box[3] - box[1]))
        blocks = [picture._characters(box, scale, texts) for picture in pictures]
        wide = max(len(line) for block in blocks for line in block) + _GAP
        rows = ("".join(line.ljust(wide) for line in row).rstrip() for row in zip_longest(*blocks, fillvalue=""))
        return "\n".join([*rows, *[texts("turtle.marked_in_text")] * any(picture.marked for picture in pictures)])

    def _figure(self, box: Box, texts: Texts) -> str:
        caption, pixel = escape(texts.say(self.caption)), max(box[2] - box[0], box[3] - box[1]) / _SIDE
        spots = "".join(f"M{x:g} {-y:g}h0" for x, y in self.marked)
        return (
            f'<figure><svg role="img" aria-label="{caption}" viewBox="{box[0]:g} {-box[3]:g} {box[2] - box[0]:g} '
            f'{box[3] - box[1]:g}" width="{_SIDE}" height="{_SIDE}" style="background:{self.drawing.background}" '
            f'fill="none" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">'
            f'<path d="M{box[0]:g} 0H{box[2]:g}M0 {-box[3]:g}V{-box[1]:g}" stroke="#8884" stroke-width="{pixel:g}"/>'
            f"{''.join(_element(mark, pixel) for mark in _first(self.drawing.marks))}"
            f'<path d="{spots}" stroke="{_MARKER}" opacity=".4" stroke-width="{11 * pixel:g}"/>'
            f"</svg><figcaption>{caption}</figcaption></figure>"
        )

    def _characters(self, box: Box, scale: float, texts: Texts) -> list[str]:
        raster = Raster(box, scale, scale / 2, work=500_000)  # a character is twice as high as wide
        marks = [
            (mark, 0 if mark.colour == self.drawing.background else 1 if mark.kind == "line" else 2)
            for mark in _first(self.drawing.marks)
        ]
        marks += [(Mark("dot", "", 0, mark.numbers), 3) for mark, _ in marks if mark.kind == "text"]
        try:
            pixels = raster.painted([*marks, *((Mark("dot", "", 0, spot), 4) for spot in self.marked)])
        except TooMuchPaint:
            pixels = bytes(raster.pixels)
        signs = pixels.translate(b" #:T!".ljust(256)).decode()
        rows = [f"|{signs[start : start + raster.width]}|" for start in range(0, len(signs), raster.width)]
        edge = f"+{'-' * raster.width}+"
        return [texts.say(self.caption), edge, *rows[::-1], edge]


def _box_of(pictures: Sequence[TurtlePicture]) -> Box:
    """All have one scale. A stroke that runs far off does not make the last picture, the right one, a speck."""
    left, bottom, right, top = pictures[-1].drawing.box()
    room = 2 * max(right - left, top - bottom, 20)
    boxes = [picture.drawing.box() for picture in pictures]
    low = [max(min(box[axis] for box in boxes), edge - room) for axis, edge in enumerate((left, bottom))]
    high = [min(max(box[axis] for box in boxes), edge + room) for axis, edge in enumerate((right, top), 2)]
    margin = max(high[0] - low[0], high[1] - low[1], 20) / 12
    return low[0] - margin, low[1] - margin, high[0] + margin, high[1] + margin


def _first(marks: Iterable[Mark]) -> Iterable[Mark]:
    """As many as a page can bear."""
    room = _MOST_NUMBERS
    for mark in marks:
        if room <= 0:
            return
        yield mark._replace(numbers=mark.numbers[:room])
        room -= len(mark.numbers) + 10


def _element(mark: Mark, pixel: float) -> str:
    x, y = mark.numbers[:2]
    if mark.kind == "dot":
        return f'<circle cx="{x:g}" cy="{-y:g}" r="{mark.size / 2:g}" fill="{mark.colour}"/>'
    if mark.kind == "text":
        look = f'font-size="{mark.size * 4 / 3:g}" text-anchor="{_ANCHORS.get(mark.text[:1], "start")}"'
        return f'<text x="{x:g}" y="{-y:g}" {look} fill="{mark.colour}">{escape(printable(mark.text[1:]))}</text>'
    path = "M" + " ".join(f"{x:g} {-y:g}" for x, y in mark.points())
    if mark.kind == "fill":
        return f'<path d="{path}z" fill="{mark.colour}"/>'
    return f'<path d="{path}" stroke="{mark.colour}" stroke-width="{max(mark.size, pixel):g}"/>'
