"""Questions about a whole maze, and about the neighbours of one cell."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from random import Random

from grader.course import Call, Case, Cases
from grader.mazes import builders, facts
from grader.mazes.builders import Shape, toggled
from grader.mazes.checking.shrinking import simpler_mazes
from grader.mazes.families import (
    MEDIUM,
    SMALL,
    SQUARE,
    any_revisit,
    family,
    large_family,
    on_one_maze,
    picked,
    revisits,
    rolls,
    squared,
)
from grader.mazes.maze import Cell, Edge, Maze
from grader.mazes.reading import maze_of

Mazes = Callable[[], Iterable[Maze]]


@dataclass(frozen=True)
class Question:
    """An exercise without arguments, whose right answer is `fact(maze)`."""

    fact: Callable[[Maze], int]
    yes_or_no: bool = True

    def __call__(self, maze: Maze) -> Call:
        return Call((), maze=maze, expected=self.fact(maze))

    def about(
        self, mazes: Mazes, secret: Callable[[Random, Shape], Maze] | None = None, is_main: bool = False
    ) -> Cases:
        roll = (lambda rng, shape: self(secret(rng, shape))) if secret else None
        return family(lambda: map(self, mazes()), self._smaller, roll, is_main=is_main, yes_or_no=self.yes_or_no)

    def again(self) -> Cases:
        def ask(maze: Maze, _: Edge) -> Call:
            return self(maze)

        return family(lambda: revisits(ask), secret=any_revisit(ask))

    def large(self) -> Cases:
        def others() -> Iterable[Call]:
            return map(self, (builders.hall(), builders.cut_off_at_the_end(), Maze.without_walls(*builders.LARGEST)))

        return large_family(lambda side: self(builders.snake(side, side)), others)

    def _smaller(self, call: Call) -> Iterator[Call]:
        calls = (self(simpler.maze) for simpler in simpler_mazes(maze_of(call)))
        return (smaller for smaller in calls if bool(smaller.expected) == bool(call.expected))


def extremes() -> list[Maze]:
    """All walls closed, or none."""
    return [build(side, side) for side in (2, 3) for build in (Maze.from_edges, Maze.without_walls)]


def any_extreme(rng: Random, _: Shape) -> Maze:
    side = rng.randint(4, 7)
    return rng.choice((Maze.from_edges, Maze.without_walls))(side, side)


def one_cell() -> list[Maze]:
    return [Maze.from_edges(1, 1)]


def any_without_cycles(rng: Random, shape: Shape) -> Maze:
    return rng.choice((builders.tree, builders.forest))(rng, squared(shape))


def any_in_one_piece(rng: Random, shape: Shape) -> Maze:
    return rng.choice((builders.tree, builders.braid))(rng, squared(shape))


def any_strip(rng: Random, _: Shape) -> Maze:
    length = rng.randint(4, 7)
    return nearly_a_tree(rng, rng.choice([(length, 2), (2, length)]))


def without_cycles() -> list[Maze]:
    return [Maze.from_edges(2, 2), *_square_trees(), *rolls(builders.forest, SQUARE, 4)]


def in_one_piece() -> list[Maze]:
    return [Maze.without_walls(2, 2), *_square_trees(), *rolls(builders.braid, SQUARE, 4)]


def _square_trees() -> list[Maze]:
    return [builders.snake(2, 2), *rolls(builders.tree, SQUARE, 3)]


def odd_shapes() -> Iterator[Maze]:
    """Tiny boards, oblong ones, and corridors that are whole or cut at either end."""
    yield from builders.tiny()
    for shape in ((3, 2), (2, 3)):
        yield from (builders.snake(*shape), builders.ring(*shape), Maze.without_walls(*shape))
    yield from (Maze.without_walls(*shape) for shape in builders.CORRIDORS[:2])
    for shape in builders.CORRIDORS[2:]:
        edges = builders.grid_edges(shape)
        yield from (Maze.from_edges(*shape, kept) for kept in (edges[1:], edges[:-1]))


def traps() -> Iterator[Maze]:
    """Where counting edges, looking at one piece, or sweeping the board a few times gives the wrong answer."""
    for symmetry in (0, 1, 3, 4, 6, 7):  # a cycle on each side, and as many edges as a tree has
        shape, cells = builders.turned((3, 2), [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0), (2, 0), (2, 1)], symmetry)
        yield Maze.from_edges(*shape, facts.steps(cells[:5]) + facts.steps(cells[5:]))
    for cell in ((0, 0), (2, 0), (0, 2), (2, 2), (1, 1), (1, 2)):
        yield builders.walled_in(Maze.without_walls(3, 3), cell)
    yield Maze.from_edges(3, 3, facts.steps(builders.through((1, 1), (2, 1), (2, 2), (1, 2), (1, 1))))
    yield toggled(Maze.without_walls(4, 2), [((1, 0), (2, 0)), ((1, 1), (2, 1))])
    for symmetry in (0, 4):  # a cycle that is cut off from the first cell, from the last, and from the square board
        shape, cells = builders.turned((2, 5), [(0, 2), (1, 2), (1, 3), (0, 3), (0, 2)], symmetry)
        yield builders.along(shape, cells)
    bars = [((x, 0), (x, 1)) for x in range(5)]
    for x in (2, 3):  # many pieces, and the cycle in a middle one or in the last
        yield Maze.from_edges(5, 2, [*bars, ((x, 0), (x + 1, 0)), ((x, 1), (x + 1, 1))])
    yield toggled(builders.ring(4, 4), facts.steps(builders.through((1, 1), (2, 1), (2, 2), (1, 2))))
    yield builders.along((6, 4), [*builders.tour(6, 4), (0, 0)])
    yield builders.along(*builders.turned((5, 6), builders.winding(5, 6), 7))
    spiral = (0, 0), (5, 0), (5, 4), (0, 4), (0, 1), (4, 1), (4, 3), (1, 3), (1, 2), (3, 2)
    yield builders.along((6, 5), builders.through(*spiral))


def nearly_a_tree(rng: Random, shape: Shape) -> Maze:
    """Each of the three yes-or-no questions has both answers often, and a wall or two decide."""
    kinds = (builders.tree, builders.tree, builders.forest, builders.braid, builders.islands)
    return rng.choice(kinds)(rng, shape)


def mixed() -> list[Maze]:
    kinds = (builders.tree, builders.forest, builders.braid, builders.islands, builders.rubble)
    usual = [maze for seed, kind in enumerate(kinds) for maze in rolls(kind, MEDIUM[seed:], 3, seed)]
    return [*traps(), *usual, *picked(nearly_a_tree, {(4, 3): [285], (5, 5): [4, 40], (6, 6): [110, 163]})]


def a_few_of_each() -> list[Maze]:
    return [*rolls(builders.any_maze, SMALL, 5), *rolls(builders.any_maze, MEDIUM, 4)]


def around(maze: Maze, cell: Cell) -> Call:
    return Call((cell,), maze=maze, expected=facts.adjacency(maze)[cell])


def any_cell(rng: Random, shape: Shape) -> Call:
    maze = builders.any_maze(rng, shape)
    return around(maze, rng.choice(maze.cells()))


def all_or_nothing() -> list[Call]:
    mazes = Maze.from_edges(5, 5), Maze.without_walls(5, 5)
    return [around(maze, cell) for maze in mazes for cell in ((2, 2), (1, 1))]


def any_all_or_nothing(rng: Random, shape: Shape) -> Call:
    maze = any_extreme(rng, shape)
    x = rng.randrange(1, maze.width - 1)
    return around(maze, (x, x))


def any_inner_cell(rng: Random, _: Shape) -> Call:
    return around(builders.rubble(rng, (5, 5)), (2, 2))


def inner_cells() -> Iterator[Call]:
    """The middle of a board, with each of the 16 choices of walls, and all other walls the opposite way or closed."""
    edges = builders.grid_edges((5, 5))
    own = [edge for edge in edges if (2, 2) in edge]
    for count in range(5):
        for chosen in combinations(own, count):
            maze = Maze.from_edges(5, 5, chosen)
            yield around(toggled(maze, set(edges) - set(own)) if count % 2 == 0 else maze, (2, 2))


def cells_anywhere() -> Iterator[Call]:
    for maze in (Maze.without_walls(*shape) for shape in (*builders.TINY, (3, 2), (2, 3))):
        yield from (around(maze, cell) for cell in maze.cells())
    for edge in builders.grid_edges((2, 2)):
        yield from (around(Maze.from_edges(2, 2, [edge]), cell) for cell in Maze.from_edges(2, 2).cells())
    yield from (around(Maze.without_walls(*shape), cell) for shape, cell in (((40, 3), (38, 1)), ((3, 40), (1, 38))))
    yield from rolls(any_cell, MEDIUM, 3)


def beside(maze: Maze, edge: Edge) -> Call:
    return around(maze, edge[1])


def cells_again() -> Iterator[Call | Case]:
    yield from revisits(beside)
    corridor = Maze.without_walls(3, 1)
    yield on_one_maze(*(around(corridor, cell) for cell in corridor.cells()))


def smaller_surroundings(call: Call) -> Iterator[Call]:
    for maze, move, _ in simpler_mazes(maze_of(call)):
        if maze.on_board(cell := move(call.args[0])):
            yield around(maze, cell)
