"""Variants of generateKruskal, and other generators that are handed in for it."""

import random
from collections.abc import Callable, Iterable, Iterator

from grader.reference.generators.boards import Generator, Grid, Wall
from grader.reference.generators.growers import Growing, Searching, prim

Parts = list[list[int]]  # for each cell, the list of the cells in its component
Candidates = Callable[[Grid, Parts], Iterable[Wall]]


def joining(candidates: Candidates) -> Generator:
    """Opens each candidate that joins two components, until there is one."""

    def generate(grid: Grid, _start: int, _newest: float) -> list[Wall]:
        parts: Parts = [[cell] for cell in grid.cells]
        opened: list[Wall] = []
        walls = iter(candidates(grid, parts))
        while len(opened) < len(parts) - 1 and (wall := next(walls, None)):
            small, large = sorted((parts[wall[0]], parts[wall[1]]), key=len)
            if small is not large:
                opened.append(wall)
                large += small
                for cell in small:
                    parts[cell] = large
        return opened

    return generate


def _shuffled(walls: Iterable[Wall]) -> list[Wall]:
    return sorted(walls, key=lambda _: random.random())


def _ways_out(grid: Grid, parts: Parts, cell: int) -> list[Wall]:
    return [(cell, other) for _, other in grid.ways[cell] if parts[other] is not parts[cell]]


def _cell_then(choose: Callable[[Grid, Parts, int], list[Wall]]) -> Generator:
    def candidates(grid: Grid, parts: Parts) -> Iterator[Wall]:
        while True:
            yield from choose(grid, parts, random.choice(grid.cells))[:1]

    return joining(candidates)


def _clockwise(grid: Grid, parts: Parts, cell: int) -> list[Wall]:
    first = random.randrange(4)
    ways = sorted(grid.ways[cell], key=lambda way: (way[0] - first) % 4)
    return [(cell, other) for _, other in ways if parts[other] is not parts[cell]]


def _component_then_wall(grid: Grid, parts: Parts) -> Iterator[Wall]:
    while True:
        part = parts[random.choice([cell for cell in grid.cells if parts[cell][0] == cell])]
        yield random.choice([wall for cell in part for wall in _ways_out(grid, parts, cell)])


def _rounds_of_cells(grid: Grid, _: Parts) -> Iterator[Wall]:
    while True:
        for cell in random.sample(grid.cells, len(grid.cells)):
            yield cell, random.choice(grid.ways[cell])[1]


def _shuffled_cells(grid: Grid, _: Parts) -> list[Wall]:
    cells = random.sample(grid.cells, len(grid.cells))
    return [(cell, other) for cell in cells for d, other in grid.ways[cell] if d < 2]


def _cell_by_cell(grid: Grid, parts: Parts) -> Iterator[Wall]:
    for cell in random.sample(grid.cells, len(grid.cells)):
        yield from _shuffled(_ways_out(grid, parts, cell))


def _sweeps(grid: Grid, _: Parts) -> Iterator[Wall]:
    while True:
        yield from (wall for wall in grid.walls if random.random() < 0.5)


def _a_few_swaps(grid: Grid, _: Parts) -> list[Wall]:
    walls = list(grid.walls)
    for _swap in range(20 if walls else 0):
        i, j = random.randrange(len(walls)), random.randrange(len(walls))
        walls[i], walls[j] = walls[j], walls[i]
    return walls


def _across(grid: Grid, wall: Wall) -> bool:
    return wall[1] - wall[0] == grid.height


def _binary_tree(grid: Grid, _start: int, _newest: float) -> list[Wall]:
    return [(cell, random.choice([u for d, u in grid.ways[cell] if d < 2])) for cell in grid.cells[:-1]]


def _sidewinder(grid: Grid, _start: int, _newest: float) -> list[Wall]:
    opened, run = [], []
    for cell in grid.cells:
        run.append(cell)
        if (cell + 1) % grid.height and (cell < grid.height or random.random() < 0.5):
            opened.append((cell, cell + 1))
            continue
        if cell >= grid.height:
            opened.append((door := random.choice(run), door - grid.height))
        run = []
    return opened


def _random_walk(grid: Grid, _start: int, _newest: float) -> list[Wall]:
    """Aldous-Broder: every spanning tree is equally likely."""
    cell = random.choice(grid.cells)
    joined, opened = {cell}, []
    while len(joined) < len(grid.cells):
        before, cell = cell, random.choice(grid.ways[cell])[1]
        if cell not in joined:
            joined.add(cell)
            opened.append((before, cell))
    return opened


def _from_anywhere(generator: Generator, newest: float = 0) -> Generator:
    return lambda grid, _start, _newest: generator(grid, random.choice(grid.cells), newest)


RIGHT_KRUSKALS: dict[str, Generator] = {
    "shuffled walls": joining(lambda grid, _: _shuffled(grid.walls)),
    "whole-number weights": joining(lambda grid, _: sorted(grid.walls, key=lambda _: random.randint(1, 100))),
    "a cell, then any neighbour": _cell_then(lambda grid, _, cell: [(cell, random.choice(grid.ways[cell])[1])]),
    "a cell, then a neighbour that fits": _cell_then(lambda *where: _shuffled(_ways_out(*where))),
    "a cell, then clockwise": _cell_then(_clockwise),
    "a cell, then right or down": _cell_then(
        lambda grid, parts, cell: _shuffled(wall for wall in _ways_out(grid, parts, cell) if wall[1] > cell)
    ),
    "a component, then a wall": joining(_component_then_wall),
    "rounds of shuffled cells": joining(_rounds_of_cells),
    "a random walk": _random_walk,
}
WRONG_KRUSKALS: dict[str, Generator] = {
    "binary tree": _binary_tree,
    "sidewinder": _sidewinder,
    "across first": joining(lambda grid, _: sorted(_shuffled(grid.walls), key=lambda w: not _across(grid, w))),
    "across twice as likely": joining(
        lambda grid, _: sorted(grid.walls, key=lambda w: random.expovariate(1 + _across(grid, w)))
    ),
    "column by column": joining(lambda grid, _: sorted(_shuffled(grid.walls), key=lambda w: w[0] // grid.height)),
    "last row left out": joining(
        lambda grid, _: _shuffled(w for w in grid.walls if grid.height == 1 or (w[0] + 1) % grid.height)
    ),
    "one wall left out": joining(lambda grid, _: _shuffled(grid.walls[1:]) + grid.walls[:1]),
    "shuffled cells, right before down": joining(_shuffled_cells),
    "shuffled cells, all their walls": joining(_cell_by_cell),
    "a cell, then the first direction that fits": _cell_then(_ways_out),
    "sweeps with a coin": joining(_sweeps),
    "a few swaps for a shuffle": joining(_a_few_swaps),
    "Prim from a corner": prim,
    "Prim from anywhere": _from_anywhere(prim),
    "the search from anywhere": _from_anywhere(Searching()),
    "growing from anywhere, 0": _from_anywhere(Growing(), 0),
    "growing from anywhere, 0.5": _from_anywhere(Growing(), 0.5),
    "growing from anywhere, 0.75": _from_anywhere(Growing(), 0.75),
    "growing from anywhere, 1": _from_anywhere(Growing(), 1),
}
