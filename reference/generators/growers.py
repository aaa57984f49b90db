"""Variants of generateSearch and generateGrowing."""

import heapq
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from grader.reference.generators.boards import Generator, Grid, Wall, Way

Pick = Callable[[int], int]  # from the length of the to-do list to an index
Turn = Callable[[list[Way]], Way]


def _clockwise(ways: list[Way]) -> Way:
    first = random.randrange(4)
    return min(ways, key=lambda way: (way[0] - first) % 4)


def _anticlockwise(ways: list[Way]) -> Way:
    first = random.randrange(4)
    return min(ways, key=lambda way: (first - way[0]) % 4)


def _in_one_shuffled_order() -> Turn:
    order = random.sample(range(4), 4)
    return lambda ways: min(ways, key=lambda way: order[way[0]])


def _weighted(*weights: float) -> Callable[[], Turn]:
    return lambda: lambda ways: random.choices(ways, [weights[d] for d, _ in ways])[0]


@dataclass(frozen=True)
class Searching:
    pick: Pick = random.randrange
    shuffles_neighbours: bool = False

    def __call__(self, grid: Grid, start: int, _: float) -> list[Wall]:
        joined, todo, opened = {start}, [start], []
        while todo:
            cell = todo.pop(self.pick(len(todo)))
            free = [other for _, other in grid.ways[cell] if other not in joined]
            if self.shuffles_neighbours:
                random.shuffle(free)
            joined.update(free)
            todo += free
            opened += [(cell, other) for other in free]
        return opened


def _by_random_priority(grid: Grid, start: int, _: float) -> list[Wall]:
    joined, todo, opened = {start}, [(0.0, start)], []
    while todo:
        cell = heapq.heappop(todo)[1]
        for _, other in grid.ways[cell]:
            if other not in joined:
                joined.add(other)
                opened.append((cell, other))
                heapq.heappush(todo, (random.random(), other))
    return opened


@dataclass(frozen=True)
class Growing:
    chance: Callable[[float], float] = float  # what it makes of `newest`, once for each maze
    pick: Pick = random.randrange
    turn: Callable[[], Turn] = lambda: random.choice
    drops: Literal["when picked", "after its last wall", "all at once", "behind the newest"] = "when picked"
    disorder: Literal["", "shuffle", "swap-remove", "swap to end", "move to end"] = ""

    def __call__(self, grid: Grid, start: int, newest: float) -> list[Wall]:
        chance, turn = self.chance(newest), self.turn()
        joined, todo, opened = {start}, [start], []

        def free(cell: int) -> list[Way]:
            return [way for way in grid.ways[cell] if way[1] not in joined]

        while len(joined) < len(grid.cells):
            if random.random() >= chance:
                index = self._random_index(todo)
            else:
                while self.drops == "behind the newest" and not free(todo[-1]):
                    todo.pop()
                index = len(todo) - 1
            cell = todo[index]
            if not (ways := free(cell)):
                if self.disorder == "swap-remove":
                    todo[index], index = todo[-1], -1
                del todo[index]
                continue
            other = turn(ways)[1]
            joined.add(other)
            todo.append(other)
            opened.append((cell, other))
            if self.drops == "after its last wall" and len(ways) == 1:
                del todo[index]
            elif self.drops == "all at once":
                for near in (other, *(way[1] for way in grid.ways[other])):
                    if near in joined and not free(near):
                        todo.remove(near)
        return opened

    def _random_index(self, todo: list[int]) -> int:
        index = self.pick(len(todo))
        if self.disorder == "shuffle":
            random.shuffle(todo)
        elif self.disorder == "swap to end":
            todo[index], todo[-1] = todo[-1], todo[index]
        elif self.disorder == "move to end":
            todo.append(todo.pop(index))
        else:
            return index
        return len(todo) - 1


def prim(grid: Grid, start: int, _: float) -> list[Wall]:
    """Each wall around the part grown so far is equally likely."""
    joined, walls, opened = {start}, [(start, other) for _, other in grid.ways[start]], []
    while walls:
        cell, other = walls.pop(random.randrange(len(walls)))
        if other not in joined:
            joined.add(other)
            opened.append((cell, other))
            walls += [(other, beyond) for _, beyond in grid.ways[other] if beyond not in joined]
    return opened


def _never_last(n: int) -> int:
    return random.randrange(max(n - 1, 1))


def _never_first(n: int) -> int:
    return random.randrange(min(1, n - 1), n)


def _one_end(n: int) -> int:
    return random.choice((0, n - 1))


def _among_first_four(n: int) -> int:
    return random.randrange(min(n, 4))


RIGHT_SEARCHES: dict[str, Generator] = {"as stated": Searching()}
WRONG_SEARCHES: dict[str, Generator] = {
    "oldest first": Searching(lambda n: 0, True),
    "newest first": Searching(lambda n: n - 1, True),
    "never the last": Searching(_never_last),
    "never the last, neighbours shuffled": Searching(_never_last, True),
    "never the first": Searching(_never_first),
    "never the first, neighbours shuffled": Searching(_never_first, True),
    "oldest or newest": Searching(_one_end),
    "oldest or newest, neighbours shuffled": Searching(_one_end, True),
    "among the first two": Searching(lambda n: random.randrange(min(n, 2))),
    "among the first four": Searching(_among_first_four),
    "among the last four": Searching(lambda n: n - 1 - _among_first_four(n)),
    "among the older half": Searching(lambda n: random.randint(0, n // 2) % n),
    "among the newer half": Searching(lambda n: random.randrange(n // 2, n)),
    "newest half of the time": Searching(lambda n: random.choice((n - 1, random.randrange(n)))),
    "oldest half of the time": Searching(lambda n: random.choice((0, random.randrange(n)))),
    "a random priority for good": _by_random_priority,
    "growing, 0": Growing(lambda _: 0),
    "Prim": prim,
}

RIGHT_GROWINGS: dict[str, Generator] = {
    "as stated": Growing(),
    "drops a cell after its last wall": Growing(drops="after its last wall"),
    "drops spent cells at once": Growing(drops="all at once"),
    "skips spent cells at the end": Growing(drops="behind the newest"),
    "else any other cell": Growing(pick=_never_last),
    "clockwise from a random direction": Growing(turn=lambda: _clockwise),
    "clockwise, skips spent cells": Growing(turn=lambda: _clockwise, drops="behind the newest"),
    "anticlockwise, drops at once": Growing(turn=lambda: _anticlockwise, drops="all at once"),
}
WRONG_GROWINGS: dict[str, Generator] = {
    "a coin for values between": Growing(lambda p: 0.5 if 0 < p < 1 else p),
    "a threshold at one half": Growing(lambda p: p >= 0.5),
    "a threshold above one half": Growing(lambda p: p > 0.5),
    "newest only at 1": Growing(int),
    "newest unless 0": Growing(bool),
    "always newest": Growing(lambda _: 1),
    "never newest": Growing(lambda _: 0),
    "turned round": Growing(lambda p: 1 - p),
    "decided once a maze": Growing(lambda p: random.random() < p),
    "two draws must both agree": Growing(lambda p: p * p),
    "either of two draws": Growing(lambda p: 1 - (1 - p) ** 2),
    "oldest for random": Growing(pick=lambda n: 0),
    "oldest or newest for random": Growing(pick=_one_end),
    "among the first four": Growing(pick=_among_first_four),
    "among the last four": Growing(pick=lambda n: n - 1 - _among_first_four(n)),
    "never the first": Growing(pick=_never_first),
    "shuffles the list": Growing(disorder="shuffle"),
    "swap-remove": Growing(disorder="swap-remove"),
    "swaps the pick to the end": Growing(disorder="swap to end"),
    "moves the pick to the end": Growing(disorder="move to end"),
    "first free direction": Growing(turn=lambda: min),
    "last free direction": Growing(turn=lambda: max),
    "directions shuffled once": Growing(turn=_in_one_shuffled_order),
    "up only if it must": Growing(turn=_weighted(1, 1, 1, 1e-9)),
    "right only if it must": Growing(turn=_weighted(1e-9, 1, 1, 1)),
    "prefers right and down": Growing(turn=_weighted(1, 1, 1e-9, 1e-9)),
    "prefers across": Growing(turn=_weighted(2, 1, 2, 1)),
    "never the last free direction": Growing(turn=lambda: lambda ways: ways[_never_last(len(ways))]),
    "never the first free direction": Growing(turn=lambda: lambda ways: ways[_never_first(len(ways))]),
    "the search at 0": lambda grid, start, p: (Growing() if p else Searching())(grid, start, p),
}
