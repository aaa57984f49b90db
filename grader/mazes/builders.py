"""Mazes to ask about: every tiny one, designed ones, and random ones."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from random import Random

from grader.mazes import facts
from grader.mazes.maze import Cell, Edge, Maze

Shape = tuple[int, int]

TINY: Sequence[Shape] = ((1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (2, 2))
CORRIDORS: Sequence[Shape] = ((40, 1), (1, 40), (13, 1), (1, 12))
LARGEST: Shape = 40, 40
LARGE_SIDES = (8, 40)  # two sizes, to see how the work grows


def tiny() -> Iterator[Maze]:
    """Every maze of two or three cells, and every 2x2."""
    for shape in TINY[1:]:
        edges = grid_edges(shape)
        for count in range(len(edges) + 1):
            yield from (Maze.from_edges(*shape, chosen) for chosen in combinations(edges, count))


def grid_edges(shape: Shape) -> list[Edge]:
    return Maze.without_walls(*shape).edges()


def walls(maze: Maze) -> list[Edge]:
    """The closed walls inside the board."""
    return [edge for edge in grid_edges((maze.width, maze.height)) if not maze.is_open(*edge)]


def toggled(maze: Maze, edges: Iterable[Edge]) -> Maze:
    """With each of `edges` opened if it was closed, and closed if it was open."""
    return Maze.from_edges(maze.width, maze.height, set(maze.edges()) ^ set(edges))


def walled_in(maze: Maze, cell: Cell) -> Maze:
    return toggled(maze, (edge for edge in maze.edges() if cell in edge))


def along(shape: Shape, path: Sequence[Cell]) -> Maze:
    """Only the steps of `path` are open."""
    return Maze.from_edges(*shape, facts.steps(path))


def through(*corners: Cell) -> list[Cell]:
    """The cells on straight lines from corner to corner."""
    cells = [corners[0]]
    for (x, y), (u, v) in pairwise(corners):
        length = abs(u - x) + abs(v - y)
        cells += [(x + (u - x) * i // length, y + (v - y) * i // length) for i in range(1, length + 1)]
    return cells


def winding(width: int, height: int) -> list[Cell]:
    """Every cell, row by row, to and fro."""
    return [(width - 1 - x if y % 2 else x, y) for y in range(height) for x in range(width)]


def snake(width: int, height: int) -> Maze:
    return along((width, height), winding(width, height))


def cut_off_at_the_end() -> Maze:
    """The largest corridor, column by column. Only its last cells show that it has a cycle, and is in two pieces."""
    shape, way = turned(LARGEST, winding(*LARGEST), 4)
    return along(shape, [*way[:-1], way[-2 * shape[1] + 1]])


def tour(width: int, height: int) -> list[Cell]:
    """Every cell, from (0, 0) round to (0, 1). The height must be even."""
    return [(0, 0), *((x + 1, y) for x, y in winding(width - 1, height)), *through((0, height - 1), (0, 1))]


def ring(width: int, height: int) -> Maze:
    """Only the way round the border is open."""
    return along((width, height), through((0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1), (0, 0)))


def hall() -> Maze:
    """No walls but round the last cell. Code that tries every way through it never ends."""
    return walled_in(Maze.without_walls(12, 12), (11, 11))


def turned(shape: Shape, cells: Sequence[Cell], symmetry: int) -> tuple[Shape, list[Cell]]:
    """The board and its cells under one of the eight mirrorings and rotations."""
    width, height = shape
    cells = [(width - 1 - x if symmetry & 1 else x, height - 1 - y if symmetry & 2 else y) for x, y in cells]
    return ((height, width), [(y, x) for x, y in cells]) if symmetry & 4 else (shape, cells)


def tree(rng: Random, shape: Shape) -> Maze:
    return facts.lightest_forest(Maze.without_walls(*shape), {edge: rng.random() for edge in grid_edges(shape)})


def forest(rng: Random, shape: Shape) -> Maze:
    """No cycle, and two or three pieces."""
    return _changed(rng, tree(rng, shape), closed=rng.choice((1, 1, 2)))


def braid(rng: Random, shape: Shape) -> Maze:
    """One piece, with one to three cycles."""
    return _changed(rng, tree(rng, shape), opened=rng.choice((1, 1, 2, 3)))


def park(rng: Random, shape: Shape) -> Maze:
    """One piece, with few walls."""
    maze = tree(rng, shape)
    return _changed(rng, maze, opened=round(len(walls(maze)) * rng.uniform(0.5, 1)))


def islands(rng: Random, shape: Shape) -> Maze:
    """Two or three pieces, with a cycle or two in them where there is room."""
    maze = forest(rng, shape)
    piece = {cell: number for number, cells in enumerate(facts.pieces(maze)) for cell in cells}
    inner = [(a, b) for a, b in walls(maze) if piece[a] == piece[b]]
    return toggled(maze, _some(rng, inner, rng.choice((1, 1, 2))))


def rubble(rng: Random, shape: Shape) -> Maze:
    """Each wall is open or closed by chance."""
    share = rng.uniform(0.35, 0.75)
    return Maze.from_edges(*shape, (edge for edge in grid_edges(shape) if rng.random() < share))


def any_maze(rng: Random, shape: Shape) -> Maze:
    return rng.choice((tree, forest, braid, park, islands, rubble))(rng, shape)


def stroll(rng: Random, maze: Maze, steps: int) -> list[Cell]:
    """A random walk of at least one step, if any edge is open. It turns round only in dead ends."""
    around = facts.adjacency(maze)
    path = [rng.choice([cell for cell in around if around[cell]] or list(around))]
    while len(path) <= steps and around[path[-1]]:
        path.append(rng.choice([cell for cell in around[path[-1]] if cell not in path[-2:]] or around[path[-1]]))
    return path


def _changed(rng: Random, maze: Maze, opened: int = 0, closed: int = 0) -> Maze:
    return toggled(maze, _some(rng, walls(maze), opened) + _some(rng, maze.edges(), closed))


def _some(rng: Random, edges: Sequence[Edge], count: int) -> list[Edge]:
    return rng.sample(edges, min(count, len(edges)))
