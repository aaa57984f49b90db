"""The maze that algorithms are shown on, and the arguments that go with it."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from grader.course import Call, Cell, Costs, Edge, Exercise, Lookup, Maze, Picks, Picture
from grader.mazes import facts
from grader.show.model import Request

_DEFAULT_SIZE = (12, 12)
_PLAIN, _HILL, _PEAK = 1, 4, 9
_EXTRA_OPENINGS, _EXTRA_OPENINGS_ON_TERRAIN = 0.15, 0.6  # shares of a tree's walls


@dataclass(frozen=True)
class Stage:
    maze: Maze
    start: Cell
    goal: Cell
    costs: dict[Edge, float]
    seed: int

    def picture(self) -> Picture:
        costs = self.costs if any(cost != _PLAIN for cost in self.costs.values()) else {}
        return Picture(self.maze, start=self.start, goal=self.goal, costs=costs)

    def call(self, exercise: Exercise, newest: float, closed: bool) -> Call:
        """With `closed`, on a maze of this size in which no wall is open yet."""
        args = tuple(_ARGUMENTS[name](self, newest) for name in exercise.params)
        maze = Maze.from_edges(self.maze.width, self.maze.height) if closed else self.maze
        return Call(args, maze, seed=self.seed)

    def estimate(self) -> Lookup:
        """The steps to the goal if there were no walls. No step costs less than 1, so it is never too high."""
        x, y = self.goal
        return Lookup({(u, v): abs(x - u) + abs(y - v) for u, v in self.maze.cells()})


_ARGUMENTS: dict[str, Callable[[Stage, float], Any]] = {
    "c": lambda stage, _: stage.start,
    "start": lambda stage, _: stage.start,
    "goal": lambda stage, _: stage.goal,
    "path": lambda stage, _: facts.best_path(stage.maze, stage.start, stage.goal) or [stage.start],
    "cost": lambda stage, _: Costs(stage.costs),
    "estimate": lambda stage, _: stage.estimate(),
    "pick": lambda stage, _: Picks(tuple(random.Random(stage.seed).choices(range(10**6), k=stage.maze.size))),
    "newest": lambda _, newest: newest,
}


def can_stage(exercise: Exercise) -> bool:
    return exercise.method and _ARGUMENTS.keys() >= set(exercise.params)


def stage_for(request: Request, params: set[str]) -> Stage:
    """`params` are those of all the exercises that will share it."""
    chance, file = random.Random(request.seed), request.file
    has_terrain = request.terrain or ("cost" in params and file is None)
    # In a tree every search finds the same path, so searches get some more ways.
    extra = _EXTRA_OPENINGS_ON_TERRAIN if has_terrain else _EXTRA_OPENINGS if "goal" in params else 0
    maze = file.maze if file else _random_maze(*(request.size or _DEFAULT_SIZE), extra, chance)
    start, goal = (file and file.start) or (0, 0), (maze.width - 1, maze.height - 1)
    if file and file.goals:
        steps = facts.distances(maze, start)
        goal = min(file.goals, key=lambda cell: steps.get(cell, maze.size))
    ground = _hills(maze, chance) if has_terrain else {}
    costs = {(a, b): max(ground.get(a, _PLAIN), ground.get(b, _PLAIN)) for a, b in maze.edges()}
    return Stage(maze, start, goal, costs, request.seed)


def _random_maze(width: int, height: int, extra: float, chance: random.Random) -> Maze:
    grid = Maze.without_walls(width, height)
    tree = facts.lightest_forest(grid, {edge: chance.random() for edge in grid.edges()})
    return Maze.from_edges(width, height, (e for e in grid.edges() if tree.is_open(*e) or chance.random() < extra))


def _hills(maze: Maze, chance: random.Random) -> dict[Cell, float]:
    """Round hills with a steeper middle. The first lies across the straight way, so that it pays to go round."""
    ground: dict[Cell, float] = {}
    middles = [(0.5, 0.5), *((chance.random(), chance.random()) for _ in range(3))]
    for (u, v), radius in zip(middles, (0.26, 0.17, 0.14, 0.12), strict=True):
        for x, y in maze.cells():
            away = abs(complex((x + 0.5) / maze.width - u, (y + 0.5) / maze.height - v)) / radius
            if away < 1:
                ground[x, y] = max(ground.get((x, y), _PLAIN), _PEAK if away < 0.55 else _HILL)
    return ground
