"""Families of cases, made the same way for every exercise."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import cycle
from random import Random
from typing import TypeVar

from grader.course import Call, Case, Cases
from grader.mazes import builders
from grader.mazes.builders import Shape, toggled
from grader.mazes.maze import Edge, Maze

T = TypeVar("T")
Roll = Callable[[Random, Shape], Call | Case]
Smaller = Callable[[Call], Iterable[Call]]

SMALL: Sequence[Shape] = ((3, 2), (2, 3), (3, 3), (4, 2), (2, 4))
SQUARE: Sequence[Shape] = ((3, 3), (4, 4), (3, 3), (4, 4), (5, 5))
MEDIUM: Sequence[Shape] = ((4, 3), (3, 4), (4, 4), (5, 3), (3, 5), (6, 2), (2, 7), (5, 4), (4, 6), (5, 5))
"""The shapes of secret cases too: they have too many mazes for a secret one to meet a public one."""

_USUAL_MARKS = "*xXoO.#+vV1SGZBb@-~0EAP?!$%=_sg|><·•"


def rolls(roll: Callable[[Random, Shape], T], shapes: Sequence[Shape], count: int, seed: int = 0) -> list[T]:
    """The same for everyone."""
    rng = Random(seed)
    return [roll(rng, shapes[i % len(shapes)]) for i in range(count)]


def picked(roll: Callable[[Random, Shape], T], seeds: Mapping[Shape, Sequence[int]]) -> list[T]:
    """Rolls that show rare mistakes, which most rolls let through. If `roll` changes, `grader verify` tells."""
    return [roll(Random(seed), shape) for shape, some in seeds.items() for seed in some]


def family(
    examples: Callable[[], Iterable[Call | Case]],
    smaller: Smaller | None = None,
    secret: Roll | None = None,
    *,
    is_main: bool = False,
    yes_or_no: bool = False,
) -> Cases:
    """The examples must show whatever rolls of `secret` often show, or a mistake's score would depend on the seed."""
    if secret is None:
        return Cases(examples=examples, public=0, secret=0, smaller=smaller)

    def roll(rng: Random, number: int) -> Call | Case:
        # Yes and no take turns, so that no constant behind a table of memorised answers can be lucky.
        while True:
            made = secret(rng, rng.choice(MEDIUM))
            if not yes_or_no or bool((made if isinstance(made, Call) else made[-1]).expected) == number % 2:
                return made

    return Cases(roll=roll, examples=examples, public=0, secret=12 if is_main else 4, smaller=smaller)


def large_family(in_a_corridor: Callable[[int], Call], others: Callable[[], Iterable[Call]] = tuple) -> Cases:
    """`in_a_corridor` makes one question in any size, on a board that one corridor fills."""
    return family(lambda: [*map(in_a_corridor, builders.LARGE_SIDES), *others()])


def squared(shape: Shape) -> Shape:
    side = min(max(shape), 5)
    return side, side


def on_one_maze(first: Call, *later: Call) -> Case:
    return (first, *(call.but(same_object=True) for call in later))


def with_old_marks(call: Call, marks: Iterable[str] = _USUAL_MARKS) -> Call:
    assert call.maze
    return call.but(marks=dict(zip(call.maze.cells(), cycle(marks))))


def revisits(ask: Callable[[Maze, Edge], Call]) -> Iterator[Call | Case]:
    """One question twice; after a wall changed; to another maze of the same size; and with old marks.

    `ask` makes a question whose answer hangs on the given edge, which is the one that changes.
    """
    for before, after, edge in _small_changes():
        one, other = ask(before, edge), ask(after, edge)
        yield on_one_maze(one, one, other)
        yield on_one_maze(other, other, one)
    for before, after, edge in _small_changes()[1:]:
        yield ask(before, edge), ask(after, edge), ask(before, edge)
    for before, after, edge in _small_changes()[:2]:
        yield from (with_old_marks(ask(maze, edge), "*") for maze in (before, after))
    corridor, ends = builders.along((6, 6), builders.tour(6, 6)), ((0, 0), (0, 1))
    yield from (with_old_marks(ask(maze, ends)) for maze in (corridor, toggled(corridor, [ends])))


def any_revisit(ask: Callable[[Maze, Edge], Call]) -> Roll:
    """A question, and the same one after any wall of a tree has changed."""

    def roll(rng: Random, shape: Shape) -> Case:
        maze, edge = builders.tree(rng, shape), rng.choice(builders.grid_edges(shape))
        return on_one_maze(ask(maze, edge), ask(toggled(maze, [edge]), edge))

    return roll


def _small_changes() -> list[tuple[Maze, Maze, Edge]]:
    across, down, last = ((0, 0), (1, 0)), ((1, 0), (1, 1)), ((1, 1), (2, 1))
    square_and_bar = toggled(Maze.without_walls(3, 2), [((1, 0), (2, 0)), last])
    return [
        (Maze.from_edges(2, 1), Maze.without_walls(2, 1), across),
        (toggled(Maze.without_walls(2, 2), [down]), Maze.without_walls(2, 2), down),
        # A wall moves: all answers change but the number of edges.
        (square_and_bar, toggled(square_and_bar, [across, last]), last),
    ]
