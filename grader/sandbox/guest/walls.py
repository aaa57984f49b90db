"""Between a maze's `canGo` and one byte for each cell."""

from typing import Any

_PAIRS = [(False, False), (True, False), (False, True), (True, True)]


def put_walls(maze: Any, width: int, height: int, openings: bytes, directly: bool) -> None:
    if directly:
        pairs = [*map(list, map(_PAIRS.__getitem__, openings))]
        for x in range(width):
            maze.canGo[x][:] = pairs[x * height : (x + 1) * height]
        return
    now = bytes.fromhex(read_walls(maze, width, height) or "00" * len(openings))
    for i, (old, new) in enumerate(zip(now, openings, strict=True)):
        for direction in (0, 1):
            if (old ^ new) >> direction & 1:
                maze.setEdge(divmod(i, height), direction, _PAIRS[new][direction])


def read_walls(maze: Any, width: int, height: int) -> str | None:
    """The bytes in hex, or None if `canGo` is no longer a grid of pairs of this size."""
    try:
        columns = maze.canGo
        if (maze.width, maze.height) != (width, height) or [*map(len, columns)] != [height] * width:
            return None
        return bytes([(1 if right else 0) + (2 if down else 0) for column in columns for right, down in column]).hex()
    except Exception:
        return None
