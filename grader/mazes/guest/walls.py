"""Puts walls into a maze's `canGo`, and reads them back. Every call pays for this, so `marshal` does the loops."""

import marshal
from contextlib import suppress
from itertools import chain
from typing import Any

_USUAL_SET_EDGE = {"canGo", "move", "onBoard", "width", "height", "VECS", "Laby", "bool", "min", "max"}


def put_walls(maze: Any, grid: bytes) -> None:
    """`grid` is the wanted `canGo`. A `setEdge` that keeps more than that has to be called too."""
    names = getattr(getattr(getattr(maze, "setEdge", None), "__code__", None), "co_names", ())
    if not _USUAL_SET_EDGE.issuperset(names):
        with suppress(BaseException):  # its own check tells of that
            _set_edges(maze, marshal.loads(grid))
    columns = marshal.loads(grid)[::-1]
    for column in maze.canGo:
        column[:] = columns.pop() if columns else ()


def _set_edges(maze: Any, columns: list[list[list[bool]]]) -> None:
    present = [*map(tuple, chain.from_iterable(maze.canGo))]
    for i, (old, new) in enumerate(zip(present, chain.from_iterable(columns), strict=False)):
        for direction in (0, 1):
            if bool(old[direction]) != new[direction]:
                maze.setEdge(divmod(i, len(columns[0])), direction, new[direction])


def changed_walls(maze: Any, width: int, height: int, grid: bytes) -> str | None:
    """Empty if they are still `grid`, else a byte for each cell, in hex. None if `canGo` is no grid of pairs."""
    try:
        columns = maze.canGo
        if maze.width != width or maze.height != height:
            return None
        try:
            if marshal.dumps(columns, 2) == grid:
                return ""
        except ValueError:  # they are not plain lists
            pass
        if [*map(len, columns)] != [height] * width:
            return None
        return bytes([(1 if right else 0) + (2 if down else 0) for right, down in chain.from_iterable(columns)]).hex()
    except Exception:
        return None
