"""A maze as a value."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

Cell = tuple[int, int]
Edge = tuple[Cell, Cell]

RIGHT, DOWN = 1, 2
DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1))  # in the order of the course's numbers for them


def edge_between(a: Cell, b: Cell) -> Edge:
    """The one spelling of an edge: its upper or left end first."""
    return (a, b) if a <= b else (b, a)


def blocks_apart(a: Cell, b: Cell) -> int:
    """The number of steps between two cells if there were no walls."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


@dataclass(frozen=True, slots=True)
class Maze:
    """`openings[x * height + y]` holds the bits RIGHT and DOWN, as `canGo[x][y]` does."""

    width: int
    height: int
    openings: bytes

    @classmethod
    def from_edges(cls, width: int, height: int, edges: Iterable[Edge] = ()) -> Maze:
        openings = bytearray(width * height)
        for a, b in edges:
            x, y = min(a, b)
            openings[x * height + y] |= RIGHT if a[1] == b[1] else DOWN
        return cls(width, height, bytes(openings))

    @classmethod
    @cache
    def without_walls(cls, width: int, height: int) -> Maze:
        openings = (RIGHT * (x < width - 1) + DOWN * (y < height - 1) for x in range(width) for y in range(height))
        return cls(width, height, bytes(openings))

    @property
    def size(self) -> int:
        return self.width * self.height

    def cells(self) -> list[Cell]:
        return [(x, y) for x in range(self.width) for y in range(self.height)]

    def on_board(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def index(self, cell: Cell) -> int:
        return cell[0] * self.height + cell[1]

    def cell(self, index: int) -> Cell:
        return divmod(index, self.height)

    def is_open(self, a: Cell, b: Cell) -> bool:
        """Whether one open step leads from `a` to `b`."""
        (x, y), (u, v) = (a, b) if a <= b else (b, a)
        if x < 0 or y < 0 or u >= self.width or v >= self.height:
            return False
        way = RIGHT if (u, v) == (x + 1, y) else DOWN if (u, v) == (x, y + 1) else 0
        return bool(way and self.openings[x * self.height + y] & way)

    def index_pairs(self) -> list[tuple[int, int]]:
        """The open edges inside the board, as pairs of `index` numbers."""
        height, last_column = self.height, self.size - self.height
        across = [(i, i + height) for i, bits in enumerate(self.openings) if bits & RIGHT and i < last_column]
        return across + [(i, i + 1) for i, bits in enumerate(self.openings) if bits & DOWN and (i + 1) % height]

    def edges(self) -> list[Edge]:
        return [(divmod(a, self.height), divmod(b, self.height)) for a, b in sorted(self.index_pairs())]
