"""Questions whose argument is a list of cells: for `isPath` and `markPath`."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product
from random import Random

from grader.course import Call, Case
from grader.mazes import builders, facts
from grader.mazes.builders import Shape, toggled
from grader.mazes.checking.flaws import flaw
from grader.mazes.checking.shrinking import simpler_mazes
from grader.mazes.families import MEDIUM, SMALL, SQUARE, on_one_maze, revisits, rolls, squared, with_old_marks
from grader.mazes.maze import Cell, Maze
from grader.mazes.reading import marks_on, maze_of


def walk(maze: Maze, path: Sequence[Cell]) -> Call:
    """`expected` is the kind of the path's flaw, or None if it has none."""
    found = flaw(maze, path)
    return Call((list(path),), maze=maze, expected=found.kind if found else None)


def any_walk(rng: Random, shape: Shape) -> Call:
    maze = builders.any_maze(rng, shape)
    while not maze.edges():
        maze = builders.any_maze(rng, shape)
    return walk(maze, builders.stroll(rng, maze, rng.randint(1, 9)))


def walk_or_not(rng: Random, shape: Shape) -> Call:
    """Half of them are paths. The others have one flaw, anywhere."""
    call = any_walk(rng, shape)
    maze, path = maze_of(call), call.args[0]
    i = rng.randrange(len(path))
    if rng.random() < 0.5:
        return call
    return rng.choice(
        [
            walk(toggled(maze, facts.steps(path)[i - 1 : i]), path),
            walk(maze, path[: i + 1] + path[i:]),
            walk(maze, path[:i] + path[i + 1 :] if 0 < i < len(path) - 1 else [*path, path[-1][::-1], (-1, 0)]),
        ]
    )


def plain_walks() -> list[Call]:
    """One open step to the right or down; or a list in which no step is open."""
    closed = [builders.through((0, 0), (2, 0)), builders.through((0, 0), (0, 2)), [(0, 0), (3, 2), (0, 3)]]
    steps = [walk(Maze.without_walls(2, 2), [(0, 0), cell]) for cell in ((1, 0), (0, 1))]
    return [*steps, *(walk(Maze.from_edges(4, 4), path) for path in closed)]


def any_plain_walk(rng: Random, shape: Shape) -> Call:
    side, _ = squared(shape)
    x, y = rng.randrange(side - 2), rng.randrange(side - 2)
    if rng.random() < 0.5:
        return walk(Maze.without_walls(side, side), [(x, y), rng.choice([(x + 1, y), (x, y + 1)])])
    return walk(Maze.from_edges(side, side), builders.through((x, y), rng.choice([(x + 2, y), (x, y + 2)])))


def any_step(rng: Random, shape: Shape) -> Call:
    maze = builders.rubble(rng, squared(shape))
    return walk(maze, rng.sample(rng.choice(builders.grid_edges(squared(shape))), 2))


def steps_and_walls() -> Iterator[Call]:
    """One step each way, and one wall at each place along a path."""
    full = Maze.without_walls(2, 2)
    for edge in full.edges():
        for maze, step in product((Maze.from_edges(2, 2, [edge]), toggled(full, [edge])), (edge, edge[::-1])):
            yield walk(maze, step)
    path = builders.through((1, 1), (1, 0), (0, 0), (0, 2), (2, 2))
    yield walk(builders.along((3, 3), path), path)
    yield from (walk(toggled(Maze.without_walls(3, 3), [step]), path) for step in facts.steps(path))


def short_lists() -> Iterator[Call]:
    """No cell, and one cell on or off the board."""
    one = Maze.from_edges(1, 1)
    yield from (walk(one, path) for path in ([], [(0, 0)], [(-1, 0)], [(0, -1)], [(1, 0)], [(0, 1)]))
    yield from (walk(Maze.without_walls(*shape), [cell]) for shape in ((2, 1), (1, 2)) for cell in ((0, 1), (1, 0)))
    yield walk(Maze.from_edges(2, 1), [(1, 0)])


def lone_cells() -> list[Call]:
    return [call for call in short_lists() if call.expected is None]


def any_lone_cell(rng: Random, shape: Shape) -> Call:
    maze = builders.rubble(rng, shape)
    return walk(maze, [rng.choice(maze.cells())])


def lone_cell_or_not(rng: Random, shape: Shape) -> Call:
    return walk(builders.rubble(rng, shape), [(rng.randint(-1, shape[0]), rng.randint(-1, shape[1]))])


def odd_walks() -> Iterator[Call]:
    """Steps off the board, standing still, coming back, and jumps of every kind."""
    two, wide = Maze.without_walls(2, 1), Maze.without_walls(3, 2)
    a, b = two.cells()
    for path in ([a, a], [a, b, a], [a, b] * 10, [a, a, b], [a, b, b], [a, b, b, a], [a, b, (2, 0)]):
        yield walk(two, path)
    for path in ([(-1, 0), a], [a, (-1, 0)], [(-2, 0), (-1, 0)], [(2, 0), b]):
        yield from (walk(two, path), walk(Maze.without_walls(1, 2), [cell[::-1] for cell in path]))
    yield walk(Maze.without_walls(2, 2), builders.through(a, b, (1, 1), (0, 1), a, b))
    for jump in ((a, (1, 1)), (b, (0, 1)), (a, (2, 0)), ((2, 0), (0, 1)), (a, (2, 1))):
        yield from (walk(wide, jump), walk(wide, jump[::-1]))
    for jump in ((a, (0, 2)), ((0, 2), a), ((0, 2), b), (a, (1, 2))):
        yield walk(Maze.without_walls(2, 3), jump)
    yield walk(Maze.without_walls(4, 1), [a, b, (3, 0), (2, 0)])
    yield walk(Maze.from_edges(3, 1, [(a, b)]), [a, b, a, b, (2, 0)])
    for path in ([a, b, a, (0, 1)], [b, a, b, a, b, (1, 1)]):  # a wall after a second visit
        yield walk(Maze.from_edges(2, 2, [(a, b)]), path)
    for path in (builders.through(a, b, (1, 1), (0, 1), a), [b, (1, 1), b]):
        yield walk(Maze.without_walls(2, 2), path)
    yield walk(Maze.without_walls(3, 1), [b, a, (2, 0)])  # each cell has a neighbour in the list


def long_walks() -> list[Call]:
    return [walk(corridor, corridor.cells()) for corridor in (Maze.without_walls(*s) for s in builders.CORRIDORS[2:])]


def mixed_walks() -> list[Call]:
    return [*odd_walks(), *long_walks(), *rolls(walk_or_not, MEDIUM, 10)]


def walks_again() -> Iterator[Call | Case]:
    yield from revisits(walk)
    two = Maze.without_walls(2, 1)
    a, b = two.cells()
    yield on_one_maze(*(walk(two, path) for path in ([a, b], [b, a], [b, b], [a, b], [a, b, b], [a, b, a])))


def large_walk(side: int) -> Call:
    return walk(builders.snake(side, side), builders.winding(side, side))


def large_walk_into_a_wall() -> list[Call]:
    """Only its last step is closed."""
    return [walk(builders.cut_off_at_the_end(), [(x, y) for y, x in builders.winding(*builders.LARGEST)])]


def any_path_on_a_square(rng: Random, _: Shape) -> Call:
    side = rng.randint(4, 6)
    near, far = rng.randrange(side - 3), side - 1
    return walk(Maze.without_walls(side, side), builders.through((near, far), (near, near), (far, near)))


def any_walk_over_old_marks(rng: Random, shape: Shape) -> Call:
    return with_old_marks(any_walk(rng, shape))


def any_two_walks(rng: Random, shape: Shape) -> Case:
    return on_one_maze(any_walk(rng, shape), any_walk(rng, shape))


def paths_on_squares() -> list[Call]:
    """Each is its own mirror image, so that even swapped coordinates mark the right cells."""
    return [walk(Maze.without_walls(s, s), builders.through((0, s - 1), (0, 0), (s - 1, 0))) for s in (2, 3, 4)]


def paths_to_mark() -> list[Call]:
    designed = [call for call in (*steps_and_walls(), *odd_walks()) if call.expected is None]
    return [*designed, *long_walks(), *rolls(any_walk, (*SMALL, *MEDIUM), 7)]


def paths_over_old_marks() -> Iterator[Call]:
    three = Maze.without_walls(3, 1)
    yield from (with_old_marks(walk(three, path), "*") for path in (three.cells()[:2], three.cells()[1:]))
    yield from (with_old_marks(call) for call in rolls(any_walk, (*SMALL[:2], (6, 6)), 3))
    yield with_old_marks(walk(Maze.without_walls(6, 6), [(5, 4), (5, 5)]))
    yield with_old_marks(rolls(any_walk, SQUARE, 1)[0], ("12", "", "seen"))  # left by another exercise


def paths_in_a_row() -> Iterator[Call | Case]:
    three = Maze.without_walls(3, 1)
    left, right = walk(three, three.cells()[:2]), walk(three, three.cells()[1:])
    yield from (on_one_maze(left, left), on_one_maze(left, right, left), (left, right))
    yield on_one_maze(left, with_old_marks(left))
    yield on_one_maze(*rolls(any_walk, [(4, 3)], 4))


def smaller_walks(call: Call) -> Iterator[Call]:
    """A path stays a path, and a flawed one keeps its kind of flaw."""
    maze, path = maze_of(call), call.args[0]
    halves = [path[: len(path) // 2], path[len(path) // 2 :]] if len(path) > 3 else []
    parts = [(maze, part) for part in (*halves, path[1:], path[:-1]) if part]
    for simpler, move, _ in simpler_mazes(maze):
        moved = list(map(move, path))
        parts.append((simpler, moved if call.expected == "still" else [cell for cell, _ in groupby(moved)]))
    for smaller in (walk(*part) for part in parts):
        if smaller.expected == call.expected:
            yield with_old_marks(smaller, marks_on(call).values()) if marks_on(call) else smaller
