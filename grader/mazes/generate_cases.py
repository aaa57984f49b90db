"""The boards, starts and seeds that generators are asked about."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import TYPE_CHECKING, NamedTuple

from grader.course import Call, Cases, Cell, Maze

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


class Board(NamedTuple):
    width: int
    height: int
    start: Cell = (0, 0)


SQUARES = (
    *(Board(2, 2, start) for start in ((0, 0), (1, 0), (0, 1), (1, 1))),
    *(Board(3, 3, start) for start in ((0, 0), (1, 1), (2, 1), (0, 2))),
    Board(4, 4, (3, 1)),
    Board(5, 5, (1, 3)),
)
OBLONGS = (
    Board(1, 1),
    Board(2, 1),
    Board(2, 1, (1, 0)),
    Board(1, 2, (0, 1)),
    Board(3, 1, (1, 0)),
    Board(1, 3),
    Board(3, 2, (2, 0)),
    Board(2, 3, (0, 2)),
    Board(1, 13, (0, 11)),
    Board(13, 1, (4, 0)),
    Board(12, 2, (11, 1)),
    Board(2, 12, (1, 10)),
)
_SHRUNK_SHAPES = ((1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (2, 2), (3, 2), (2, 3), (3, 3), (4, 3), (4, 4))


@dataclass(frozen=True)
class Questions:
    """How one generator is called. `extras` are the arguments after the start, taken in turn."""

    has_start: bool = True
    extras: Sequence[tuple[float, ...]] = ((),)
    longest_side: int = 40

    def calls(self, boards: Sequence[Board], first_seed: int = 1) -> Iterator[Call]:
        for seed, (board, extra) in enumerate(zip(boards, cycle(self.extras)), start=first_seed):
            yield self._call(self._fitted(board), extra, seed)

    def fixed(self, boards: Sequence[Board], first_seed: int = 1, batch: int = 0) -> Cases:
        """Cases that are the same in every run."""
        return Cases(examples=lambda: self.calls(boards, first_seed), public=0, secret=0, smaller=smaller, batch=batch)

    def with_secrets(self, boards: Sequence[Board], shapes: Sequence[tuple[int, int]]) -> Cases:
        """The boards, and secret cases of these shapes with any start and seed."""
        return replace(self.fixed(boards), strategy=lambda: self._strategy(shapes), secret=6)

    def in_a_row(self, boards: Sequence[Board]) -> Cases:
        return replace(self.fixed(boards), examples=lambda: [tuple(self.calls(boards))])

    def _fitted(self, board: Board) -> Board:
        return _cropped(board.start, min(board.width, self.longest_side), min(board.height, self.longest_side))

    def _call(self, board: Board, extra: tuple[float, ...], seed: int) -> Call:
        args = (board.start, *extra) if self.has_start else ()
        return Call(args, Maze.from_edges(board.width, board.height), seed=seed)

    def _strategy(self, shapes: Sequence[tuple[int, int]]) -> SearchStrategy[Call]:
        from hypothesis import strategies as st

        boards = [Board(w, h, (x, y)) for w, h in shapes for x in range(w) for y in range(h)]
        return st.builds(self._call, st.sampled_from(boards), st.sampled_from(self.extras), st.integers(1000, 10**9))


def smaller(call: Call) -> Iterator[Call]:
    """The same question on smaller boards. A seed means nothing on another board, so each gets a few."""
    if call.maze is None:
        return
    start = call.args[0] if call.args else (0, 0)
    for width, height in _SHRUNK_SHAPES:
        if width * height < call.maze.size:
            args = (_cropped(start, width, height).start, *call.args[1:]) if call.args else ()
            yield from (Call(args, Maze.from_edges(width, height), seed=seed) for seed in range(1, 4))


def _cropped(start: Cell, width: int, height: int) -> Board:
    return Board(width, height, (min(start[0], width - 1), min(start[1], height - 1)))
