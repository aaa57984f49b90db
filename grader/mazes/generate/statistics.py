"""A sequential test of whether a generator's mazes look as they should.

Each maze adds a `step` of evidence to each limit's tally, until one is convicted or all are cleared.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from grader.course import Call, Cases, Finding, Message, Trial
from grader.course.statistics import CLEARED, CONVICTED, step
from grader.mazes.generate.cases import Board, sample_of
from grader.mazes.generate.measures import Measure, mean
from grader.mazes.generate.trees import Tree, is_tree, shown, start_of, tree_of

MOST_MAZES = 360


@dataclass(frozen=True, eq=False)
class Limit:
    """A positive scale makes `bound` the most that the measure's mean may be, a negative one the least."""

    measure: Measure
    bound: float
    scale: float

    def step(self, value: float) -> float:
        return step(value, self.bound, self.scale)


@dataclass(frozen=True, eq=False)
class Probe:
    """One question, asked with seed after seed."""

    board: Board
    limits: Sequence[Limit]


@dataclass(frozen=True)
class Survey:
    """A rule for a sample that takes these probes in turn. One that is listed twice is asked twice as often."""

    probes: Sequence[Probe]

    def cases(self) -> Cases:
        return sample_of([probe.board for probe in islice(cycle(self.probes), MOST_MAZES)])

    def __call__(self, trials: Iterator[Trial]) -> Finding | None:
        """After a conviction it reads on only for the smaller boards, where a student sees the fault more easily."""
        undecided = set(self.probes)
        tallies = {limit: 0.0 for probe in self.probes for limit in probe.limits}
        trees: dict[Probe, list[Tree]] = {probe: [] for probe in self.probes}
        finding = None
        for (call, answer), probe in zip(trials, cycle(self.probes)):
            tree = tree_of(answer.maze, start_of(call))
            if tree is None:
                return is_tree(call, answer)
            trees[probe].append(tree)
            values = {measure: measure(tree) for measure in {limit.measure for limit in probe.limits}}
            for limit in probe.limits:
                tallies[limit] += limit.step(values[limit.measure])
                if tallies[limit] >= CONVICTED and probe in undecided:
                    finding = _finding(limit, call, trees[probe])
                    undecided = {other for other in undecided if other.board.size < probe.board.size}
            if all(tallies[limit] <= CLEARED for other in undecided for limit in other.limits):
                break
        return finding


def _finding(limit: Limit, call: Call, trees: Sequence[Tree]) -> Finding:
    maze = trees[-1].maze
    return Finding(
        "generate.mean_too_high" if limit.scale > 0 else "generate.mean_too_low",
        runs=len(trees),
        width=maze.width,
        height=maze.height,
        measure=Message(f"generate.measure.{limit.measure.__name__}"),
        yours=round(mean(limit.measure, trees), 2),
        bound=limit.bound,
        pictures=shown(call, maze),
    )
