"""From the events that `guest.watching` told, to steps. The student's code can tell anything, so nothing is trusted."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from grader.mazes.maze import DOWN, RIGHT, Cell, Edge, Maze

_EVENT = re.compile(r"([rdpw+])([0-9]{1,9})(?::([0-3]))?")
_KINDS = "rdp"
_PICK = _KINDS.index("p")


@dataclass(frozen=True)
class Looks:
    """What a call read of the maze.

    A step is `4 * index`, plus 0 for the wall to the right of that cell, 1 for the one below, or 2 if the cell was
    picked. A negative step stands for so many looks at walls that earlier steps have.
    """

    maze: Maze
    steps: Sequence[int]

    @property
    def count(self) -> int:
        return sum(-step if step < 0 else step % 4 != _PICK for step in self.steps)

    @property
    def walls(self) -> set[Edge]:
        ends = ((self.maze.cell(step // 4), step % 4) for step in set(self.steps) if step >= 0 and step % 4 != _PICK)
        return {((x, y), (x + 1 - is_below, y + is_below)) for (x, y), is_below in ends}

    @property
    def has_third_looks(self) -> bool:
        """Two are usual: one from each side."""
        return any(count > 2 for step, count in Counter(self.steps).items() if step % 4 != _PICK)

    @property
    def picked(self) -> list[Cell]:
        return [self.maze.cell(step // 4) for step in self.steps if step >= 0 and step % 4 == _PICK]


def looks_at(maze: Maze, told: Iterable[str], is_whole: bool = True) -> Looks:
    """Unless the call's record `is_whole`, it ends soon after the last wall that was new."""
    events = (event for event in _events(maze, told) if event[0] != "w")
    steps = [
        -number if kind == "+" else 4 * number + _KINDS.index(kind)
        for kind, number, _ in events
        if number or kind != "+"
    ]
    if not is_whole:
        steps = [step for step in steps if step >= 0]
        firsts = {step: position for position, step in reversed([*enumerate(steps)])}
        del steps[max(firsts.values(), default=0) + _spare_steps(maze) :]
    return Looks(maze, steps[: 16 * maze.size + 5000])  # more than a watcher tells


def wall_changes(maze: Maze, told: Sequence[str]) -> tuple[list[int], Maze]:
    """The steps, and the maze after them. A step is `4 * index + 2 * (the wall is below) + (it closes)`."""
    openings, steps = bytearray(maze.openings), list[int]()
    for kind, index, bits in _events(maze, told):
        if kind == "w":
            changed = [way for way in (RIGHT, DOWN) if (openings[index] ^ bits) & way]
            if len(steps) < 2 * maze.size + _spare_steps(maze):
                steps += [4 * index + 2 * (way == DOWN) + (not bits & way) for way in changed]
            openings[index] = bits
    return steps, Maze(maze.width, maze.height, bytes(openings))


def _spare_steps(maze: Maze) -> int:
    """Enough to see a search come back, or go round in circles, and few enough to keep the page small."""
    return maze.size + 100


def _events(maze: Maze, told: Iterable[str]) -> Iterator[tuple[str, int, int]]:
    found = (event for text in told for event in _EVENT.finditer(text))
    events = ((event[1], int(event[2]), int(event[3] or 0)) for event in found)
    return (event for event in events if event[0] == "+" or event[1] < maze.size)
