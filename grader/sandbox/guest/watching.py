"""Watches a call touch the maze."""

from collections.abc import Callable
from typing import Any


def watch(maze: Any, tell: Callable[[str], None]) -> Callable[[], None]:
    raise NotImplementedError
