"""One turtle's moves and marks, whichever module names them. Angles are in degrees, counter-clockwise from the east."""

import math
from copy import copy

from .canvas import BLACK, canvas

_ARC_ERROR = 0.15  # how far a circle's chords may lie inside it
_MOST_CHORDS = 720  # for each round


class Pen:
    def __init__(self, angle: float = 0.0) -> None:
        self.first_angle = angle
        self.restart()
        canvas.pens.append(self)

    def restart(self) -> None:
        self.x = self.y = 0.0
        self.angle = self.first_angle
        self.is_down = self.is_visible = True
        self.colour = self.fill_colour = BLACK
        self.width: float = 1
        self.outline: list[float] | None = None  # of what is being filled
        self.outline_began = 0
        self.entries: list[int] = []  # its own in the log

    def twin(self) -> "Pen":
        twin = copy(self)
        twin.outline, twin.entries = None, []
        canvas.pens.append(twin)
        return twin

    def mark(self, kind: str, colour: str, size: float, numbers: list[float], text: str = "") -> None:
        if canvas.is_kept and colour:
            self.entries.append(len(canvas.log))
            canvas.add(kind, colour, size, numbers, text)

    def ahead(self, distance: float) -> tuple[float, float]:
        angle = math.radians(self.angle)
        return self.x + math.cos(angle) * distance, self.y + math.sin(angle) * distance

    def go(self, *points: float, draws: bool = True) -> None:
        """Through these points, given as x, y, x, y."""
        start, self.x, self.y = (self.x, self.y), points[-2] + 0.0, points[-1] + 0.0
        if canvas.is_kept:
            if self.outline is not None:
                self.outline += points
            if self.is_down and draws:
                self.mark("line", self.colour, self.width, [*start, *points])

    def arc(self, radius: float, extent: float, chords: int | None = None) -> None:
        """Around a point that lies `radius` to its left."""
        turn, first = math.radians(-extent if radius < 0 else extent), math.radians(self.angle)
        x, y = self.x - radius * math.sin(first), self.y + radius * math.cos(first)
        if chords is None:
            for_a_round = min(_MOST_CHORDS, 8 + math.pi * math.sqrt(abs(radius) / (2 * _ARC_ERROR)))
            chords = 1 + int(for_a_round * abs(turn) / math.tau)
        points: list[float] = []
        for step in range(1, chords + 1) if canvas.is_kept else [chords]:
            angle = first + turn * step / chords
            points += x + radius * math.sin(angle), y - radius * math.cos(angle)
        self.go(*points)
        self.angle += math.degrees(turn)

    def begin_fill(self) -> None:
        if self.outline is None:
            self.outline_began = len(canvas.log)
        self.outline = [self.x, self.y]

    def end_fill(self) -> None:
        if self.outline and len(self.outline) > 4:
            self.mark("fill", self.fill_colour, self.outline_began, self.outline)
        self.outline = None

    def erase(self, entries: list[int]) -> None:
        if entries:
            canvas.add("erase", "", 0, entries)

    def clear(self) -> None:
        self.erase(self.entries)
        self.entries, self.outline = [], None

    def angle_to(self, x: float, y: float) -> float:
        return math.degrees(math.atan2(y - self.y, x - self.x))
