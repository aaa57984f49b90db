"""Calls of the five searches: a trip, the arguments that each adds to it, and the facts to judge by."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from random import Random
from typing import Any, NamedTuple

from grader.course import Call, Case, Cases
from grader.mazes import builders, facts
from grader.mazes.arguments import Costs, Lookup, Picks
from grader.mazes.builders import Shape
from grader.mazes.checking.shrinking import Simpler, simpler_mazes
from grader.mazes.facts import Lengths
from grader.mazes.families import (
    any_revisit,
    family,
    large_family,
    on_one_maze,
    picked,
    revisits,
    rolls,
)
from grader.mazes.maze import Cell, Edge, Maze
from grader.mazes.reading import maze_of
from grader.mazes.search import terrain, trips
from grader.mazes.search.trips import Trip

# The costs round a 2x2 maze from the start, and after how many steps that way the goal comes.
_SQUARES = (
    ((1, 1, 1, 4), 3),  # three steps are cheaper than one
    ((1, 1, 1, 9), 3),
    ((2, 2, 2, 5), 3),  # cheap steps add up
    ((1, 9, 2, 2), 2),  # the goal is first seen from the wrong side
    ((1, 1, 2, 2), 2),
    ((1, 8, 1, 9), 2),  # an estimate that counts too much misleads
    ((1, 1, 1, 1), 2),  # all is tied
)
# Each goes wrong if something is rounded, or if the estimate counts a little too much.
_ODD_SQUARES = (
    ((1, 10**7, 1, 10**7 + 1), 2),
    ((0.5, 0.25, 0.625, 0.25), 2),
    ((0.25, 0.625, 0.4375, 0.5), 2),
    ((1.00000001, 1.00000001, 1.00000004, 1), 2),
    ((1.25, 1.25, 1.375, 1.25), 2),
    ((1e-7, 1e-7, 1e-7, 4e-7), 3),
)
_DECEPTIVE = {(4, 4): [210], (5, 5): [369, 429]}
_DECEPTIVE_WITH_ESTIMATE = {(4, 3): [17, 273], (5, 5): [180, 339], (6, 6): [1037]}


class Route(NamedTuple):
    best: list[Cell] | None  # one shortest or cheapest path
    length: float  # its steps, or its cost
    needed: frozenset[Edge] = frozenset()  # for A*: the edges of all cells that some tie-break takes out


def lengths_of(call: Call) -> Lengths | None:
    return next((arg.lengths for arg in call.args if isinstance(arg, Costs)), None)


def route(trip: Trip, *more: Any, seed: int = 0) -> Call:
    call = Call((trip.start, trip.goal, *more), maze=trip.maze, seed=seed)
    best = facts.best_path(*trip, lengths_of(call))
    return call.but(expected=Route(best, facts.total(best, lengths_of(call)) if best else 0))


@dataclass(frozen=True)
class SearchArguments:
    """How one of the searches is called: with `pick`, with `cost`, with `cost` and `estimate`, or with none."""

    pick: bool = False
    cost: bool = False
    estimate: bool = False

    def __call__(self, rng: Random, trip: Trip, scales: Sequence[terrain.Scale] = terrain.WHOLE) -> Call:
        more: list[Any] = []
        if self.pick:
            more.append(Picks(rng.choice([(0,), (-1,), *[tuple(rng.choices(range(12), k=7))] * 4])))
        if self.cost:
            more.append(Costs(terrain.lengths(rng, trip.maze, rng.choice(scales))))
        if self.estimate:
            more.append(terrain.any_estimate(rng, trip.maze, trip.goal, more[0].lengths))
        return route(trip, *more, seed=rng.randrange(1000))

    def plainly(self, trip: Trip, lengths: Lengths | None = None) -> Call:
        """Oldest first; each step costs 1 unless `lengths` says otherwise; the estimate is exact."""
        lengths = lengths or dict.fromkeys(trip.maze.edges(), 1)
        more = [Picks((0,))] if self.pick else [Costs(lengths)] if self.cost else []
        return route(trip, *more, *([terrain.exact_estimate(trip.maze, trip.goal, lengths)] if self.estimate else []))

    def each(self, some: Iterable[Trip]) -> list[Call]:
        rng = Random(0)
        return [self(rng, trip) for trip in some]

    def about(
        self, some: Callable[[], Iterable[Trip]], secret: Callable[[Random, Shape], Trip], is_main: bool = False
    ) -> Cases:
        return family(
            lambda: self.each(some()), smaller_routes, lambda rng, shape: self(rng, secret(rng, shape)), is_main=is_main
        )

    def corridors(self) -> Cases:
        def secret(rng: Random, shape: Shape) -> Call:
            return self.plainly(trips.any_corridor(rng, shape))

        return family(lambda: map(self.plainly, trips.corridors()), smaller_routes, secret)

    def journeys(self) -> Cases:
        def examples() -> list[Call]:
            calls = [*self.each(trips.journeys()), *(self.tolls() if self.cost else self.each(trips.forks()))]
            if self.pick:  # let the list grow long, then take from near its end
                calls.append(route(Trip(Maze.without_walls(7, 7), (3, 3), (0, 1)), Picks((0, 0, 0, 0, 0, -2, -1))))
            return calls

        return family(examples, smaller_routes, lambda rng, shape: self(rng, trips.any_trip(rng, shape)), is_main=True)

    def tolls(self) -> Iterator[Call]:
        """Mazes where the cheapest path is hard to find."""
        for symmetry, (costs, goal) in product((0, 4), _SQUARES):
            yield from self._on_a_square(costs, goal, symmetry)
        for ends in (((0, 0), (2, 0)), ((2, 1), (0, 1))):
            yield self.plainly(Trip(builders.ring(3, 2), *ends))
        yield from rolls(self.deceptive, ((3, 2), (3, 3), (2, 3), (3, 3), (4, 3), (3, 3), (4, 4), (8, 3)), 24)
        yield from picked(self.deceptive, _DECEPTIVE_WITH_ESTIMATE if self.estimate else _DECEPTIVE)

    def deceptive(self, rng: Random, shape: Shape) -> Call:
        maze = Maze.without_walls(*shape)
        start, goal, lengths = terrain.deceptive(rng, maze)
        estimate = [terrain.any_estimate(rng, maze, goal, lengths)] if self.estimate else []
        return route(Trip(maze, start, goal), Costs(lengths), *estimate)

    def odd_costs(self) -> Cases:
        return family(self._odd_costs, smaller_routes, self._crossing(terrain.ODD))

    def again(self) -> Cases:
        return family(self._again, secret=any_revisit(self._across))

    def large(self) -> Cases:
        def others() -> Iterator[Call]:
            yield self.plainly(trips.through_the_hall())
            field = trips.across_the_field()  # its to-do lists would hold 40,000 cells in all, so none is kept
            yield route(field, Picks((0,), logged=False)) if self.pick else self.plainly(field)

        return large_family(lambda side: self.plainly(trips.large(side)), others)

    def _across(self, maze: Maze, edge: Edge) -> Call:
        return self.plainly(Trip(maze, *edge))

    def _odd_costs(self) -> Iterator[Call]:
        two = Trip(Maze.without_walls(2, 1), (0, 0), (1, 0))
        yield from (self.plainly(two, {((0, 0), (1, 0)): cost}) for cost in (0.5, 99_999_999))
        for symmetry, (costs, goal) in product((0, 4), _ODD_SQUARES):
            yield from self._on_a_square(costs, goal, symmetry)
        for seed, scale in enumerate(terrain.ODD):
            yield from rolls(self._crossing([scale]), ((3, 2), (6, 3)), 2, seed)

    def _again(self) -> Iterator[Call | Case]:
        yield from revisits(self._across)
        for row in trips.one_after_another():
            yield on_one_maze(*map(self.plainly, row))
        square = Trip(Maze.without_walls(2, 2), (0, 0), (1, 1))
        if self.pick:
            yield on_one_maze(*(route(square, Picks((number,))) for number in (0, -1, 0)))
        if self.cost:
            edges = square.maze.edges()  # the first and the third lie on one way to the goal
            tolls = ((1, 20, 1, 20), (2, 1, 2, 1), (20, 1, 20, 1), (1, 2, 1, 2))
            calls = [self.plainly(square, dict(zip(edges, costs, strict=True))) for costs in tolls]
            yield from (on_one_maze(*calls[:2]), on_one_maze(*calls[2:]))
            yield on_one_maze(
                *self.each(Trip(Maze.without_walls(4, 3), *e) for e in [((0, 0), (3, 2)), ((3, 2), (0, 0))] * 2)
            )

    def _on_a_square(self, costs: Sequence[float], goal: int, symmetry: int) -> Iterator[Call]:
        """With the exact estimate, and for one symmetry with none too."""
        _, cells = builders.turned((2, 2), [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)], symmetry)
        lengths = dict(zip(facts.steps(cells), costs, strict=True))
        call = self.plainly(Trip(Maze.without_walls(2, 2), cells[0], cells[goal]), lengths)
        yield call
        if self.estimate and symmetry == 0:
            yield call.but(args=(*call.args[:3], Lookup({})))

    def _crossing(self, scales: Sequence[terrain.Scale]) -> Callable[[Random, Shape], Call]:
        return lambda rng, shape: self(rng, trips.crossing(rng, shape), scales)


def rings() -> Cases:
    """First a small one, which proves nothing but is easy to look at. Secret ones lie elsewhere on their boards."""

    def ring(number: int, seed: int, margin: Cell = (0, 0)) -> Call:
        return route(trips.ring(number - 1, margin) if number else Trip(builders.ring(3, 3), (0, 0), (2, 0)), seed=seed)

    count = trips.RINGS + 1
    return Cases(
        roll=lambda rng, number: ring(number, rng.randrange(10**9), (rng.randint(1, 3), rng.randint(0, 2))),
        examples=lambda: [ring(number, number) for number in range(count)],
        public=0,
        secret=count,
        batch=2,
    )


def guided_routes() -> Iterator[Call]:
    """Good estimates, on mazes where they save most of the work however ties are broken."""
    for maze, start, goal, step in (
        (Maze.without_walls(7, 1), (3, 0), (6, 0), 1),
        (Maze.without_walls(1, 7), (0, 3), (0, 0), 1 / 16),
        (Maze.without_walls(7, 7), (3, 3), (3, 0), 5),
    ):
        costs = Costs(dict.fromkeys(maze.edges(), step))
        yield _guided(Trip(maze, start, goal), costs, terrain.block_estimate(maze, goal, step))
    rng = Random(0)
    for maze in (builders.park(rng, (7, 7)), builders.park(rng, (8, 6))):
        costs = Costs(terrain.lengths(rng, maze, lambda rng: rng.randint(10, 99)))
        yield _guided(Trip(maze, (3, 3), (6, 5)), costs, terrain.exact_estimate(maze, (6, 5), costs.lengths))


def any_guided_route(rng: Random, shape: Shape) -> Call:
    trip = trips.crossing(rng, shape)
    costs = Costs(terrain.lengths(rng, trip.maze, lambda rng: rng.randint(10, 99)))
    return _guided(trip, costs, terrain.exact_estimate(trip.maze, trip.goal, costs.lengths))


def _guided(trip: Trip, costs: Costs, estimate: Lookup) -> Call:
    call = route(trip, replace(costs, logged=True), estimate)
    paid = facts.distances(trip.maze, trip.start, costs.lengths)
    worth_a_look = {cell for cell in paid if paid[cell] + estimate.table[cell] <= call.expected.length}
    needed = frozenset(edge for edge in costs.lengths if worth_a_look.intersection(edge))
    return call.but(expected=call.expected._replace(needed=needed))


def smaller_routes(call: Call) -> Iterator[Call]:
    """With a path if there was one, and with start and goal apart if they were."""
    maze, (start, goal, *more), best = maze_of(call), call.args, call.expected.best or []
    moved = ((simpler, simpler.move(start), simpler.move(goal)) for simpler in simpler_mazes(maze))
    same = Simpler(maze, lambda cell: cell, {edge: edge for edge in maze.edges()})
    nearer = [(same, best[1], goal), (same, start, best[-2])] if len(best) > 2 else []
    for simpler, here, there in chain(nearer, moved):
        if simpler.maze.on_board(here) and simpler.maze.on_board(there) and (here == there) == (start == goal):
            for arguments in _simpler_arguments(more, simpler, there):
                smaller = route(Trip(simpler.maze, here, there), *arguments, seed=call.seed)
                if bool(smaller.expected.best) == bool(best):
                    yield smaller
    if lengths := lengths_of(call):
        ranks = {cost: rank for rank, cost in enumerate(sorted(set(lengths.values())), 1)}
        if any(cost != rank for cost, rank in ranks.items()):
            ranked = Costs({edge: ranks[cost] for edge, cost in lengths.items()})
            for arguments in _simpler_arguments([ranked, *more[1:]], same, goal):
                yield route(Trip(maze, start, goal), *arguments, seed=call.seed)


def _simpler_arguments(old: list[Any], simpler: Simpler, goal: Cell) -> Iterator[list[Any]]:
    """The old estimate may be too high for the new maze, so two safe ones stand in for it."""
    if not old or isinstance(old[0], Picks):
        yield old
        return
    costs = Costs({edge: old[0].lengths[origin] for edge, origin in simpler.origin.items()})
    if len(old) == 1:
        yield [costs]
    else:
        yield [costs, terrain.exact_estimate(simpler.maze, goal, costs.lengths)]
        yield [costs, Lookup({})]
