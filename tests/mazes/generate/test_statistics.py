"""A quick part of `python -m grader.reference.generators.calibrate`."""

import pytest
from grader.reference.generators.calibrate import RIGHT, WRONG, growth, measured, surveys
from grader.reference.generators.native import Run

NOT_ALWAYS_TOLD_APART = {"moves the pick to the end", "two draws must both agree"}


def variants(kinds):
    return [
        pytest.param(exercise, generator, id=f"{exercise.name}: {name}")
        for exercise, generators in kinds.items()
        for name, generator in generators.items()
        if name not in NOT_ALWAYS_TOLD_APART
    ]


@pytest.mark.parametrize(("exercise", "generator"), variants(RIGHT))
def test_right_variants_pass_within_a_few_thousand_cells(exercise, generator):
    run = Run(generator)
    assert run.first_failure(exercise) is None
    assert sum(call.size for call, _ in run.trials) < 9000


@pytest.mark.parametrize(("exercise", "generator"), variants(WRONG))
def test_wrong_variants_fail(exercise, generator):
    assert Run(generator).first_failure(exercise)


@pytest.mark.parametrize("exercise", RIGHT, ids=lambda exercise: exercise.name)
def test_no_scale_is_plainly_too_small(exercise):
    for probe in (probe for probes in surveys(exercise).values() for probe in probes):
        for name, generator in RIGHT[exercise].items():
            for limit, values in measured(generator, probe, 100).items():
                mean, error = growth(limit, values)
                assert mean - 3 * error < 1, (name, limit)
