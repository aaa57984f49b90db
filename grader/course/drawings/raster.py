"""Marks painted into pixels, one byte each, so that what lies on top is all that counts."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from grader.core.drawing import Box, Mark

Point = tuple[float, float]


class TooMuchPaint(Exception):
    pass


class Raster:
    """Row 0 is the bottom of the box. `work` is about the number of runs of pixels that it may paint."""

    def __init__(self, box: Box, across: float, up: float | None = None, work: float = math.inf) -> None:
        self.box, self.across, self.up, self.work = box, across, up or across, work
        self.width, self.height = 1 + int((box[2] - box[0]) * self.across), 1 + int((box[3] - box[1]) * self.up)
        self.pixels = bytearray()

    def painted(self, marks: Iterable[tuple[Mark, int]]) -> bytes:
        """Each mark with its ink. Text is left out."""
        self.pixels = bytearray(self.width * self.height)
        left, bottom = self.box[:2]
        for mark, number in marks:
            ink, reach = bytes([number]), mark.size * min(self.across, self.up) / 2
            points = [((x - left) * self.across, (y - bottom) * self.up) for x, y in mark.points()]
            if mark.kind == "fill":
                self._polygon(points, ink)
            elif mark.kind == "line" and reach <= 1:
                for start, end in pairwise(points):
                    self._thin_line(start, end, ink)
            elif mark.kind == "line":
                for start, end in pairwise(points):
                    self._wide_line(start, end, reach, ink)
            if mark.kind == "dot" or (mark.kind == "line" and reach > 1):
                for point in points:
                    self._disc(point, mark.size * self.across / 2, mark.size * self.up / 2, ink)
        return bytes(self.pixels)

    def place_of(self, pixel: int) -> Point:
        row, column = divmod(pixel, self.width)
        return self.box[0] + column / self.across, self.box[1] + row / self.up

    def _spend(self, work: int) -> None:
        self.work -= 1 + work
        if self.work < 0:
            raise TooMuchPaint

    def _rows(self, low: float, high: float) -> range:
        rows = range(max(0, math.ceil(low)), min(self.height, math.ceil(high)))
        self._spend(len(rows))
        return rows

    def _run(self, row: int, left: float, right: float, ink: bytes) -> None:
        first, last = max(0, round(left)), min(self.width - 1, round(right))
        if first <= last:
            self.pixels[row * self.width + first : row * self.width + last + 1] = ink * (last + 1 - first)

    def _polygon(self, corners: Sequence[Point], ink: bytes) -> None:
        """Where its outline crosses itself, inside and outside take turns, as in Tk."""
        crossings: dict[int, list[float]] = {}
        for (x, y), (to_x, to_y) in pairwise([*corners, corners[0]]):
            for row in self._rows(min(y, to_y), max(y, to_y)):
                crossings.setdefault(row, []).append(x + (to_x - x) * (row - y) / (to_y - y))
        for row, xs in crossings.items():
            xs.sort()
            for left, right in zip(xs[::2], xs[1::2], strict=True):
                if right - left > 0.1:  # a way there and back encloses nothing
                    self._run(row, left, right, ink)

    def _disc(self, centre: Point, across: float, up: float, ink: bytes) -> None:
        x, y = centre
        up = max(up, 0.6)
        for row in self._rows(y - up, y + up):
            half = across * math.sqrt(max(0, 1 - ((row - y) / up) ** 2))
            self._run(row, x - half, x + half, ink)

    def _wide_line(self, start: Point, end: Point, reach: float, ink: bytes) -> None:
        if length := math.dist(start, end):
            x, y = (start[1] - end[1]) * reach / length, (end[0] - start[0]) * reach / length
            sides = [(start, 1), (end, 1), (end, -1), (start, -1)]
            self._polygon([(point[0] + side * x, point[1] + side * y) for point, side in sides], ink)

    def _thin_line(self, start: Point, end: Point, ink: bytes) -> None:
        (x, y), across, up = start, end[0] - start[0], end[1] - start[1]
        first, last = 0.0, 1.0  # the part that lies on the raster
        for at, change, size in ((x, across, self.width), (y, up, self.height)):
            if change:
                one, other = -at / change, (size - 1 - at) / change
                first, last = max(first, min(one, other)), min(last, max(one, other))
            elif not 0 <= at <= size - 1:
                return
        if first > last or start == end:
            return
        x, y = x + across * first + 0.5, y + up * first + 0.5
        steps = 1 + int(max(abs(across), abs(up)) * (last - first))
        self._spend(steps // 8)
        across, up = across * (last - first) / steps, up * (last - first) / steps
        pixels, width, number = self.pixels, self.width, ink[0]
        for step in range(steps + 1):
            pixels[int(y + up * step) * width + int(x + across * step)] = number
