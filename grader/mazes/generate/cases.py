"""The boards, starts and seeds that generators are asked about."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import cycle
from random import Random
from typing import NamedTuple

from grader.course import Call, Cases
from grader.mazes.builders import Shape
from grader.mazes.maze import Cell, Maze


class Board(NamedTuple):
    """A question but for its seed. An argument that the exercise does not have is None."""

    width: int
    height: int
    start: Cell | None = None
    newest: float | None = None

    @property
    def size(self) -> int:
        return self.width * self.height

    def call(self, seed: int) -> Call:
        args = tuple(arg for arg in (self.start, self.newest) if arg is not None)
        return Call(args, maze=_all_walls(self.width, self.height), seed=seed)

    def cropped(self, width: int, height: int) -> Board:
        width, height = min(width, self.width), min(height, self.height)
        start = self.start and (min(self.start[0], width - 1), min(self.start[1], height - 1))
        return Board(width, height, start, self.newest)


SQUARES = (
    *(Board(2, 2, start) for start in ((0, 0), (1, 0), (0, 1), (1, 1))),
    *(Board(3, 3, start) for start in ((0, 0), (1, 1), (2, 1), (0, 2))),
    Board(4, 4, (3, 1)),
    Board(5, 5, (1, 3)),
    Board(6, 6, (0, 2)),
)
ONE_CELL = Board(1, 1, (0, 0))
OBLONGS = (
    Board(2, 1, (0, 0)),
    Board(2, 1, (1, 0)),
    Board(1, 2, (0, 1)),
    Board(3, 1, (1, 0)),
    Board(1, 3, (0, 0)),
    Board(3, 2, (2, 0)),
    Board(2, 3, (0, 2)),
    Board(1, 13, (0, 11)),
    Board(13, 1, (4, 0)),
    Board(12, 2, (11, 1)),
    Board(2, 12, (1, 10)),
)
CORRIDORS = (Board(1, 40, (0, 3)), Board(40, 1, (38, 0)))
UNLUCKY = (
    *(Board(*shape, start) for shape, far in (((2, 1), (1, 0)), ((1, 2), (0, 1))) for start in ((0, 0), far)),
    Board(9, 1, (0, 0)),
)
UNLUCKY_SEED = 30624
"""Its first hundred draws all miss the lowest eighth. So one direction of four fails to come some fifty times."""
_SHRUNK_SHAPES = ((1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (2, 2), (3, 2), (2, 3), (3, 3), (4, 3), (4, 4), (6, 6))


@dataclass(frozen=True)
class Questions:
    """Fits boards to one generator. The values of `newest` are taken in turn."""

    has_start: bool = True
    newest: Sequence[float | None] = (None,)
    longest_side: int = 40

    def boards(self, boards: Iterable[Board]) -> list[Board]:
        cropped = (board.cropped(self.longest_side, self.longest_side) for board in boards)
        return [
            board._replace(start=board.start if self.has_start else None, newest=newest)
            for board, newest in zip(cropped, cycle(self.newest))
        ]

    def family(self, boards: Iterable[Board], shapes: Sequence[Shape], secret: int = 4) -> Cases:
        """The boards, and secret cases of these shapes with any start and seed."""
        fitted = self.boards(boards)
        return Cases(
            roll=lambda rng, _: self._any(rng, shapes),
            examples=lambda: _calls(fitted),
            public=0,
            secret=secret,
            smaller=smaller,
        )

    def in_a_row(self, boards: Iterable[Board], shapes: Sequence[Shape]) -> Cases:
        return replace(
            self.family((), shapes),
            roll=lambda rng, _: (self._any(rng, shapes), self._any(rng, shapes)),
            examples=lambda: [tuple(_calls(self.boards(boards)))],
        )

    def _any(self, rng: Random, shapes: Sequence[Shape]) -> Call:
        width, height = rng.choice(shapes)
        board = Board(width, height, (rng.randrange(width), rng.randrange(height)))
        return rng.choice(self.boards([board] * len(self.newest))).call(_secret_seed(rng))


def sample_of(boards: Sequence[Board], batch: int = 2) -> Cases:
    """Cases with the seeds 1, 2, 3, ... in every run, so that chance cannot move an honest score."""
    return Cases(examples=lambda: _calls(boards), public=0, secret=0, batch=batch)


def _secret_seed(rng: Random) -> int:
    return rng.randrange(10**4, 10**9)


def board_of(call: Call) -> Board:
    assert call.maze
    return Board(call.maze.width, call.maze.height, *call.args)


def smaller(call: Call) -> Iterator[Call]:
    """The same question on smaller boards. A seed means nothing on another board, so each gets a few."""
    board = board_of(call)
    for small in dict.fromkeys(board.cropped(*shape) for shape in _SHRUNK_SHAPES):
        if small != board:
            yield from _calls([small] * 4)


def _calls(boards: Iterable[Board]) -> Iterator[Call]:
    return (board.call(seed) for seed, board in enumerate(boards, start=1))


@cache
def _all_walls(width: int, height: int) -> Maze:
    return Maze.from_edges(width, height)
