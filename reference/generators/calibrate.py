"""Verify the bounds of the generators' statistical checks, and measure what they catch.

    python -m grader.reference.generators.calibrate [--mazes N] [--runs N]

Exits with 1 if a bound is not safe for some right variant, or a right variant fails. Everything is seeded.
"""

import argparse
import math
import random
import sys
from collections import Counter
from statistics import fmean, stdev

from grader.reference.generators import growers, joiners
from grader.reference.generators.boards import Generator
from grader.reference.generators.native import Run, maze_by

from grader.course import Exercise
from grader.course.statistics import CONVICTED
from grader.mazes.generate.chance import MOST_TRIES, TINY_BOARDS, spanning_trees
from grader.mazes.generate.exercises import generateGrowing, generateKruskal, generateSearch
from grader.mazes.generate.statistics import Limit, Probe, Survey
from grader.mazes.generate.trees import tree_of

RIGHT = {
    generateSearch: growers.RIGHT_SEARCHES,
    generateGrowing: growers.RIGHT_GROWINGS,
    generateKruskal: joiners.RIGHT_KRUSKALS,
}
WRONG = {
    generateSearch: growers.WRONG_SEARCHES,
    generateGrowing: growers.WRONG_GROWINGS,
    generateKruskal: joiners.WRONG_KRUSKALS,
}
_STANDARD_ERRORS = 3
_RAREST_TREE = 1 / 35


def surveys(exercise: Exercise) -> dict[str, list[Probe]]:
    rules = {check.name: check.rule for check in exercise.checks}
    return {name: list(dict.fromkeys(rule.probes)) for name, rule in rules.items() if isinstance(rule, Survey)}


def measured(generator: Generator, probe: Probe, mazes: int) -> dict[Limit, list[float]]:
    random.seed(repr(probe.board))
    values: dict[Limit, list[float]] = {limit: [] for limit in probe.limits}
    for _ in range(mazes):
        tree = tree_of(maze_by(generator, probe.board), probe.board.start)
        assert tree
        for limit in probe.limits:
            values[limit].append(limit.measure(tree))
    return values


def growth(limit: Limit, values: list[float]) -> tuple[float, float]:
    """The mean of exp(step), which must not pass 1, and its standard error."""
    factors = [math.exp(limit.step(value)) for value in values]
    return fmean(factors), stdev(factors) / math.sqrt(len(factors))


def _bounds_hold(exercise: Exercise, mazes: int) -> bool:
    worst = 0.0
    for name, probes in surveys(exercise).items():
        count = sum(len(probe.limits) for probe in probes)
        print(f"{name}: {count} limits, so it fails a right solution at most {count * math.exp(-CONVICTED):.1e}")
        for probe in probes:
            samples = [measured(generator, probe, mazes) for generator in RIGHT[exercise].values()]
            for limit in probe.limits:
                means = [fmean(sample[limit]) for sample in samples]
                growths = [growth(limit, sample[limit]) for sample in samples]
                most = max(mean + _STANDARD_ERRORS * error for mean, error in growths)
                worst = max(worst, most)
                print(
                    f"  {tuple(probe.board)!s:22} {limit.measure.__name__:12} {'<' if limit.scale > 0 else '>'}"
                    f" {limit.bound:5}  right {min(means):.2f} to {max(means):.2f}  exp(step) {most:.3f}"
                )
    return worst <= 1


def _no_tree_is_rare(mazes: int) -> bool:
    rarest = 1.0
    for generator in RIGHT[generateKruskal].values():
        for board in TINY_BOARDS:
            random.seed(repr(board))
            counts = Counter(maze_by(generator, board) for _ in range(mazes))
            rarest = min(rarest, *(counts[tree] / mazes for tree in spanning_trees(board)))
    chance = sum(len(spanning_trees(board)) for board in TINY_BOARDS) * (1 - _RAREST_TREE) ** MOST_TRIES
    print(f"every_tree: the rarest tree is 1 in {1 / rarest:.0f}; at 1 in {1 / _RAREST_TREE:.0f} it fails {chance:.1e}")
    return rarest >= _RAREST_TREE


def _failures(exercise: Exercise, name: str, generator: Generator, runs: int) -> int:
    failed: Counter[str] = Counter()
    cells = 0
    for salt in range(1, runs + 1):
        run = Run(generator, salt)
        if failure := run.first_failure(exercise, skip="large"):
            failed[failure[0].name] += 1
        cells += sum(call.size for call, _ in run.trials)
    print(f"  {name:44} fails {failed.total():3} of {runs}  {cells // runs:6} cells ", *failed)
    return failed.total()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--mazes", type=int, default=5000, help="for each probe and right variant; 0 for none")
    parser.add_argument("--runs", type=int, default=20, help="of all checks, for each variant; 0 for none")
    options = parser.parse_args()
    sound = not options.mazes or _no_tree_is_rare(options.mazes)
    for exercise in RIGHT:
        print(f"\n{exercise.name}")
        if options.mazes:
            sound &= _bounds_hold(exercise, options.mazes)
        if options.runs:
            print("right:")
            sound &= not sum(_failures(exercise, *variant, options.runs) for variant in RIGHT[exercise].items())
            print("wrong:")
            for variant in WRONG[exercise].items():
                _failures(exercise, *variant, options.runs)
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
