"""The maze's half inside the sandbox. It takes the place of `sandbox/guest/subject.py`, and imports only itself."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .arguments import MAKERS
from .walls import changed_walls, put_walls
from .watching import watch

__all__ = ["MAKERS", "prepared", "share_state", "watch"]


def prepared(made_of: Any, earlier: Any, state: Any, result: str) -> tuple[Any, Callable[[], Any]]:
    width, height, grid, has_openings, marks = state
    maze = made_of(width, height) if earlier is None else earlier
    if earlier is not None or has_openings:
        put_walls(maze, grid)
    if marks:
        with suppress(Exception):  # the last call may have left anything in `mark`
            for (x, y), mark in marks.items():
                maze.mark[x][y] = mark

    def read_back() -> Any:
        walls = changed_walls(maze, width, height, grid)
        if result == "marks":
            return [walls, getattr(maze, "mark", None)]
        return None if walls == "" else [walls, None]

    return maze, read_back


def share_state(source: Any, target: Any) -> None:
    target.width, target.height, target.canGo, target.mark = source.width, source.height, source.canGo, source.mark
