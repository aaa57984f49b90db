"""A bare grid for generators that run thousands of times. A cell is its `Maze.index`."""

from collections.abc import Callable
from functools import cache

Wall = tuple[int, int]
Way = tuple[int, int]  # a direction, and the cell that it leads to


class Grid:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.cells = width, height, range(width * height)
        self.ways = [self._ways(*divmod(cell, height)) for cell in self.cells]
        self.walls = [(cell, other) for cell in self.cells for d, other in self.ways[cell] if d < 2]

    def _ways(self, x: int, y: int) -> list[Way]:
        around = enumerate(((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)))
        return [(d, u * self.height + v) for d, (u, v) in around if 0 <= u < self.width and 0 <= v < self.height]


grid_of = cache(Grid)

Generator = Callable[[Grid, int, float], list[Wall]]
"""From a grid, a start and `newest` to the walls opened. It ignores what its exercise does not have."""
