"""Where to search from and to, on which maze. The exercises add their own arguments."""

from collections.abc import Iterator
from itertools import permutations
from random import Random
from typing import NamedTuple

from grader.mazes import builders, facts
from grader.mazes.builders import Shape
from grader.mazes.families import MEDIUM, SMALL, picked, rolls, squared
from grader.mazes.maze import Cell, Maze, blocks_apart

RINGS = 32
_RAMBLES = {(4, 3): [326], (4, 4): [1019, 1250], (5, 4): [304, 1139, 1238, 1252], (7, 7): [39, 967]}


class Trip(NamedTuple):
    maze: Maze
    start: Cell
    goal: Cell


def any_trip(rng: Random, shape: Shape) -> Trip:
    """The goal can be reached, and is not the start."""
    maze = builders.any_maze(rng, shape)
    while not maze.edges():
        maze = builders.any_maze(rng, shape)
    start = rng.choice(rng.choice(maze.edges()))
    reached = facts.distances(maze, start)
    return Trip(maze, start, rng.choices(list(reached), list(reached.values()))[0])


def crossing(rng: Random, shape: Shape) -> Trip:
    """Far, on a maze with few walls: each wrong turn on the way shows in the result."""
    shape, (start, goal) = builders.turned(shape, [(0, 0), (shape[0] - 1, rng.randrange(shape[1]))], rng.randrange(8))
    return Trip(builders.park(rng, shape), start, goal)


def detour(rng: Random, shape: Shape) -> Trip:
    """Of many trips on mazes with cycles, one where the first step of the shortest path leads away from the goal."""
    for _ in range(100):
        maze = builders.braid(rng, shape)
        start, goal = rng.sample(maze.cells(), 2)
        path = facts.best_path(maze, start, goal) or []
        others = facts.best_path(builders.toggled(maze, facts.steps(path[:2])), start, goal) or []
        if len(others) > len(path) and blocks_apart(others[1], goal) < blocks_apart(path[1], goal):
            break
    return Trip(maze, start, goal)


def ramble(rng: Random, shape: Shape) -> Trip:
    """Between any two cells, on a maze with both long corridors and cycles."""
    maze = builders.tree(rng, shape)
    walls = builders.walls(maze)
    maze = builders.toggled(maze, rng.sample(walls, rng.randint(1, 1 + len(walls) // 2)))
    return Trip(maze, *rng.sample(maze.cells(), 2))


def corridors() -> Iterator[Trip]:
    """From one end to the other, round corners, with no choice on the way."""
    for shape, symmetry in (((2, 2), 0), ((2, 2), 7), ((3, 3), 1), ((3, 3), 6)):
        _, cells = builders.turned(shape, builders.winding(*shape), symmetry)
        yield Trip(builders.along(shape, cells), cells[0], cells[-1])


def any_corridor(rng: Random, shape: Shape) -> Trip:
    side, _ = shape = squared(shape)
    _, ends = builders.turned(shape, [(0, 0), (side - 1, rng.randrange(side))], rng.randrange(8))
    return Trip(builders.along(shape, facts.best_path(builders.tree(rng, shape), ends[0], ends[1]) or []), *ends)


def journeys() -> Iterator[Trip]:
    for shape in ((2, 1), (1, 2), (2, 2)):
        maze = Maze.without_walls(*shape)
        yield from (Trip(maze, *ends) for ends in permutations(maze.cells(), 2))
    for a, b in builders.grid_edges((2, 2)):  # round a wall
        yield Trip(builders.toggled(Maze.without_walls(2, 2), [(a, b)]), *((a, b) if a == (0, 0) else (b, a)))
    yield Trip(Maze.without_walls(3, 1), (1, 0), (2, 0))
    yield Trip(Maze.without_walls(1, 3), (0, 1), (0, 0))
    for shape, far in (((40, 1), (39, 0)), ((1, 40), (0, 39))):
        yield from (Trip(Maze.without_walls(*shape), *ends) for ends in permutations(((0, 0), far)))
    yield Trip(builders.snake(5, 4), (0, 3), (0, 0))
    crossroads = Maze.from_edges(3, 3, [((1, 1), cell) for cell in ((0, 1), (1, 0), (2, 1), (1, 2))])
    yield from (Trip(crossroads, (0, 1), goal) for goal in ((1, 0), (2, 1), (1, 2)))
    yield from rolls(any_trip, (*SMALL, *MEDIUM), 15)


def forks() -> Iterator[Trip]:
    """Two ways that differ by two steps, in every direction; and mazes where heading for the goal is wrong."""
    for symmetry in range(8):
        shape, ends = builders.turned((3, 2), [(0, 0), (2, 0)] if symmetry % 3 else [(1, 0), (0, 1)], symmetry)
        yield Trip(builders.ring(*shape), *ends)
    yield from rolls(detour, [*MEDIUM[2:5], *MEDIUM[7:]], 10)
    yield from rolls(crossing, ((4, 3), (5, 3), (5, 4)), 3)


def easy_to_get_wrong() -> list[Trip]:
    """For searches that are nearly breadth-first. Along a strip, they have many chances to slip."""
    return [*rolls(crossing, ((16, 3), (12, 4), (20, 3)), 5), *picked(ramble, _RAMBLES), *_wide_fronts(), *_two_arms()]


def _two_arms() -> Iterator[Trip]:
    """One way runs down and up, and one that is two steps longer runs across. All directions must count the same."""
    way_round = builders.through((0, 0), (0, 15), (1, 15), (1, 1), (16, 1), (16, 0), (0, 0))
    for symmetry in (0, 4):
        shape, cells = builders.turned((17, 16), way_round, symmetry)
        yield Trip(builders.along(shape, cells), (0, 0), (1, 1))


def _wide_fronts() -> list[Trip]:
    """From the middle of an open board, many cells wait at once, and only one path leads straight out."""
    return [Trip(Maze.without_walls(5, 5), (2, 2), goal) for goal in ((4, 2), (2, 4), (0, 2), (2, 0))]


def dead_end(rng: Random, shape: Shape) -> Trip:
    maze = rng.choice((builders.forest, builders.islands))(rng, shape)
    here, there = rng.sample(facts.pieces(maze), 2)
    return Trip(maze, rng.choice(here), rng.choice(there))


def with_and_without_path() -> Iterator[Trip]:
    for shape in ((2, 1), (1, 2)):
        a, b = Maze.from_edges(*shape).cells()
        yield from (Trip(build(*shape), a, b) for build in (Maze.from_edges, Maze.without_walls))
        yield Trip(Maze.from_edges(*shape), b, a)
    short = Maze.from_edges(3, 1, [((0, 0), (1, 0))])
    yield from (Trip(short, (0, 0), (2, 0)), Trip(short, (2, 0), (0, 0)), Trip(short, (1, 0), (0, 0)))
    yield Trip(Maze.from_edges(2, 2, [((0, 0), (1, 0)), ((0, 1), (1, 1))]), (0, 0), (1, 1))
    yield Trip(Maze.without_walls(3, 1), (0, 0), (2, 0))
    yield Trip(builders.walled_in(Maze.without_walls(3, 2), (2, 1)), (0, 0), (2, 1))
    yield Trip(builders.ring(3, 3), (2, 1), (1, 1))
    yield from rolls(dead_end, MEDIUM, 3)


def staying() -> list[Trip]:
    places = [
        (Maze.from_edges(1, 1), (0, 0)),
        (Maze.from_edges(2, 1), (1, 0)),
        (Maze.without_walls(2, 1), (0, 0)),
        (Maze.without_walls(2, 2), (0, 1)),
        (Maze.without_walls(3, 3), (1, 1)),
    ]
    return [Trip(maze, cell, cell) for maze, cell in places]


def any_stay(rng: Random, shape: Shape) -> Trip:
    maze = builders.rubble(rng, shape)
    cell = rng.choice(maze.cells())
    return Trip(maze, cell, cell)


def one_after_another() -> Iterator[list[Trip]]:
    """Other goals, other starts, the way back, and no way, each time on one maze."""
    three = Maze.without_walls(3, 1)
    a, b, c = three.cells()
    for first, second in (((a, b), (a, c)), ((b, c), (a, c)), ((a, c), (c, a)), ((a, c), (b, c))):
        yield [Trip(three, *first), Trip(three, *second)]
    maze = builders.walled_in(Maze.without_walls(4, 3), (3, 2))
    ends = (((1, 1), (2, 1)), ((3, 0), (0, 2)), ((3, 0), (3, 2)), ((0, 2), (2, 0)), ((0, 0), (0, 2)))
    yield [Trip(maze, *pair) for pair in ends]


def large(side: int) -> Trip:
    way = builders.winding(side, side)
    return Trip(builders.snake(side, side), way[0], way[-1])


def through_the_hall() -> Trip:
    return Trip(builders.hall(), (0, 0), (11, 11))


def across_the_field() -> Trip:
    """The largest board without walls, from the middle, where most cells wait at once, to the farthest corner."""
    field = Maze.without_walls(*builders.LARGEST)
    return Trip(field, (field.width // 2, field.height // 2), (0, 0))


def choice(width: int = 3, height: int = 3) -> Trip:
    """Several cells wait before the goal is seen."""
    return Trip(Maze.without_walls(width, height), (0, 0), (width - 1, height - 1))


def round_trips() -> list[Trip]:
    """Two steps along the border, or six the other way round. A depth-first search sets off wrongly on some."""
    ends = (((0, 0), (2, 0)), ((0, 0), (0, 2)), ((1, 0), (0, 1)), ((1, 0), (2, 1)))
    return [Trip(builders.ring(3, 3), *pair) for pair in ends]


def any_round_trip(rng: Random, shape: Shape) -> Trip:
    maze = builders.ring(*shape)
    return Trip(maze, *rng.sample(sorted({cell for edge in maze.edges() for cell in edge}), 2))


def ring(number: int, margin: Cell) -> Trip:
    """One of `RINGS`: two ways round, one about ten times as long as the other, in every direction.

    The long way surrounds the short one. So a search that takes the oldest cell, a random one, the one nearest to
    the goal or the first in any order of coordinates comes by the short way. A depth-first search comes by the
    way that it sets off on. The long way sets off towards the goal in some trips, and away in others.
    """
    short = (4, 5), (4, 4), (6, 4), (6, 5)
    long = (10, 5), (10, 0), (0, 0), (0, 9), (5, 9), (5, 5), (4, 5)
    ends = (((4, 5), (6, 5)), ((4, 4), (7, 5)), ((4, 4), (6, 4)), ((6, 5), (4, 5)))[number // 8]
    moved = [(x + margin[0], y + margin[1]) for x, y in (*ends, *builders.through(*short, *long))]
    shape, (start, goal, *cells) = builders.turned((11 + margin[0], 10 + margin[1]), moved, number % 8)
    return Trip(builders.along(shape, cells), start, goal)
