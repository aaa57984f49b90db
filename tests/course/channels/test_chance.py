"""Counts of results, from programs that run right here."""

from collections import Counter
from random import Random

import pytest

from grader.core.call import Answer, Call, Comparison, Seen, Watch
from grader.course.channels.chance import frequencies, other_frequencies

RUNS = 400


def finding(solution, attempt, seed, numbers=False):
    def answer(program, runs):
        results = Counter(program(chance) for _ in range(runs)).most_common()
        made = (Answer(printed=one) if isinstance(one, str) else Answer(list(one)) for one, _ in results)
        return Answer(seen=Seen(tally=tuple(zip(made, (count for _, count in results), strict=True))))

    chance = Random(seed)
    call = Call(watch=Watch(output=True, repeats=RUNS, comparison=Comparison(numbers=numbers)))
    return other_frequencies(call.but(expected=frequencies(call, answer(solution, 5 * RUNS))), answer(attempt, RUNS))


def lotto(chance):
    return tuple(sorted(chance.sample(range(1, 21), 6)))


def dice(chance, count=30):
    return " ".join(str(chance.randint(1, 6)) for _ in range(count))


@pytest.mark.parametrize("seed", range(2))
def test_another_way_to_the_same_results_passes(seed):
    def by_weights(chance):
        return tuple(sorted(sorted(range(1, 21), key=lambda _: chance.random())[:6]))

    assert finding(lotto, by_weights, seed) is None
    assert finding(dice, lambda chance: f"30 dice with 6 sides: {dice(chance)}", seed, numbers=True) is None


@pytest.mark.parametrize(
    ("attempt", "feature"),
    [
        (lambda chance: tuple(sorted(chance.choices(range(1, 21), k=6))), "distinct"),
        (lambda chance: tuple(sorted(chance.sample(range(1, 20), 6))), "last"),
        (lambda chance: tuple(chance.sample(range(1, 21), 6)), "rises"),
    ],
)
def test_results_that_seldom_repeat_are_told_apart_by_their_features(attempt, feature):
    assert f"compare.feature.{feature}" in repr(finding(lotto, attempt, 0))
