"""Simpler mazes to try once a call has failed."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from grader.mazes.maze import Cell, Edge, Maze, edge_between

Move = Callable[[Cell], Cell]


class Simpler(NamedTuple):
    maze: Maze
    move: Move  # where a cell of the old maze is now, on the board or not
    origin: dict[Edge, Edge]  # the old edge for each new one


def simpler_mazes(maze: Maze) -> Iterator[Simpler]:
    """Smaller boards, the smallest first; then the same board with one edge less."""
    edges, boards = maze.edges(), [*_narrower(maze.width, maze.height), *_lower(maze.width, maze.height)]
    for width, height, move in sorted(boards, key=lambda board: board[0] * board[1]):
        board = Maze.without_walls(width, height)
        moved = {edge_between(move(a), move(b)): (a, b) for a, b in edges}
        origin = {edge: old for edge, old in moved.items() if board.is_open(*edge)}
        yield Simpler(Maze.from_edges(width, height, origin), move, origin)
    for edge in edges:
        origin = {kept: kept for kept in edges if kept != edge}
        yield Simpler(Maze.from_edges(maze.width, maze.height, origin), lambda cell: cell, origin)


def _narrower(width: int, height: int) -> Iterator[tuple[int, int, Move]]:
    """Columns cut off at either side, or two columns made one, which keeps a ring a ring."""
    for cut in sorted({1, width // 2} - {0, width}):
        yield width - cut, height, _shift(0, 0)
        yield width - cut, height, _shift(-1, cut)
    for column in range(width - 1) if width <= 8 else (width // 2,):
        yield width - 1, height, _shift(column, 1)


def _lower(width: int, height: int) -> Iterator[tuple[int, int, Move]]:
    for rows, columns, move in _narrower(height, width):
        yield columns, rows, _sideways(move)


def _shift(after: int, by: int) -> Move:
    return lambda cell: (cell[0] - by if cell[0] > after else cell[0], cell[1])


def _sideways(move: Move) -> Move:
    return lambda cell: move(cell[::-1])[::-1]
