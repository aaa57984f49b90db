"""When a sample speaks against a program that uses chance.

Evidence is measured so that a right program reaches `CONVICTED` with a chance of at most `exp(-CONVICTED)`, which is
1.5 in a hundred million. So sixty such tests together fail it less than once in a million runs.
"""

from math import exp, lgamma, log

CONVICTED = 18
CLEARED = -4
LARGEST_STEP = 4


def step(value: float, bound: float, scale: float) -> float:
    """What one more measured value adds to a tally of evidence that the mean is beyond `bound`.

    The scale must be chosen so that `exp(step)` averages at most 1 for every right program. By Ville's inequality the
    tally then keeps to the bound above, however long the sample is.
    """
    return min((value - bound) / scale, LARGEST_STEP)


def evidence_of_difference(hits: int, runs: int, other_hits: int, other_runs: int) -> float:
    """That an event is not equally likely in two samples: Fisher's exact test, for both sides."""
    if hits * other_runs < other_hits * runs:
        hits, other_hits = runs - hits, other_runs - other_hits
    every = hits + other_hits

    def log_chance(some: int) -> float:
        return _log_ways(runs, some) + _log_ways(other_runs, every - some) - _log_ways(runs + other_runs, every)

    if hits == min(runs, every):
        return -log_chance(hits) - log(2)
    # The terms of the tail fall at least as fast as its first two.
    ratio = exp(log_chance(hits + 1) - log_chance(hits))
    return -log_chance(hits) + log(1 - ratio) - log(2) if ratio < 1 else 0


def _log_ways(count: int, chosen: int) -> float:
    return lgamma(count + 1) - lgamma(chosen + 1) - lgamma(count - chosen + 1)
