"""The one drawing model, for terminal, pages, notebook and player."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from grader.core.message import Message
from grader.mazes.maze import Cell, Edge, Maze


@dataclass(frozen=True)
class Scene:
    """A maze with what is to be seen on it. A path is a student's: it may jump or leave the board."""

    maze: Maze
    caption: Message | None = None
    start: Cell | None = None
    goal: Cell | None = None
    path: Sequence[Cell] = ()
    bad_steps: Sequence[Edge] = ()  # a step through a wall, the edges of a cycle, a wall that changed
    bad_cells: Sequence[Cell] = ()  # unreachable, repeated, missing or wrongly marked
    labels: Mapping[Cell, str] = field(default_factory=dict)  # up to three characters in a cell
    costs: Mapping[Edge, float] = field(default_factory=dict)  # keyed by `edge_between`
