from fractions import Fraction
from math import comb, exp

import pytest

from grader.course.statistics import evidence_of_difference


@pytest.mark.parametrize(("runs", "other_runs"), [(12, 60), (100, 500)])
@pytest.mark.parametrize("evidence", [2, 8, 18])
def test_two_samples_from_one_source_seldom_give_evidence(runs, other_runs, evidence):
    """However many hits there are in all, each way to share them out is equally likely."""
    for every in range(1, runs + other_runs, 7):
        shares = range(max(0, every - other_runs), min(runs, every) + 1)
        convicted = [n for n in shares if evidence_of_difference(n, runs, every - n, other_runs) >= evidence]
        ways = sum(comb(runs, n) * comb(other_runs, every - n) for n in convicted)
        assert Fraction(ways, comb(runs + other_runs, every)) <= exp(-evidence) * 1.000001


def test_a_die_that_never_shows_a_six_is_convicted():
    assert evidence_of_difference(0, 200, 167, 1000) > 25 > 1 > evidence_of_difference(31, 200, 167, 1000)
