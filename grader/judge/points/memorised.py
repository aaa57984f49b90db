"""Whether an attempt does so much worse on new cases than on known ones that chance cannot be the reason."""

from math import comb

from grader.judge.asking.examination import Examination, Judged

_MOST_MISSED = 0.1  # of the known cases
_ODDS = 1e-7


def count_wrong(answers: list[Judged]) -> int:
    return sum(answer is None for _, answer in answers)


def is_memorised(examination: Examination) -> bool:
    if not examination.missed_in_secret:
        return False
    passed = (*examination.passed, *examination.missed_in_secret)
    groups = [[check for check in passed if not count_wrong(examination.judged([check], secret=False))]]
    groups.append([check for check in examination.exercise.checks if not check.growth])
    for checks in groups:
        known, new = (examination.judged(checks, secret) for secret in (False, True))
        chance = _chance_of(count_wrong(new), len(new), count_wrong(known), len(known))
        if count_wrong(known) <= _MOST_MISSED * len(known) and chance < _ODDS:
            return True
    return False


def _chance_of(missed: int, new: int, also_missed: int, known: int) -> float:
    """That so many of all the misses fall on the new cases: Fisher's exact test."""
    misses = missed + also_missed
    ways = sum(comb(new, some) * comb(known, misses - some) for some in range(missed, min(misses, new) + 1))
    return ways / comb(new + known, misses)
