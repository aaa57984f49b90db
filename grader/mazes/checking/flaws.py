"""Why a list of cells is not a path, in a form that can be said and drawn."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from grader.course import Message
from grader.mazes.drawing.picture import Picture
from grader.mazes.maze import Cell, Maze, blocks_apart, edge_between


class Flaw(NamedTuple):
    kind: str  # empty, outside, still, wall or jump
    here: Cell | None = None
    there: Cell | None = None

    @property
    def message(self) -> Message:
        return Message(f"path.flaw.{self.kind}", here=self.here, there=self.there)

    def drawn_on(self, picture: Picture) -> Picture:
        if self.here is None or self.there is None:
            return picture
        if self.kind == "wall":
            return replace(picture, bad_steps=[edge_between(self.here, self.there)])
        return replace(picture, bad_cells=sorted({self.here, self.there}))


def flaw(maze: Maze, cells: Sequence[Cell]) -> Flaw | None:
    """The first one along the list."""
    if not cells:
        return Flaw("empty")
    if not maze.on_board(cells[0]):
        return Flaw("outside", there=cells[0])
    for here, there in pairwise(cells):
        if not maze.is_open(here, there):
            if not maze.on_board(there):
                return Flaw("outside", there=there)
            return Flaw({0: "still", 1: "wall"}.get(blocks_apart(here, there), "jump"), here, there)
    return None
