"""Cases drawn from a Hypothesis strategy, the same on every machine."""

import warnings
from typing import Any

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants
from hypothesis.strategies import SearchStrategy

from grader.host.cache import cache_folder


def draw(strategy: SearchStrategy[Any], count: int, seed: str) -> list[Any]:
    drawn: list[Any] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=count,
        phases=[hypothesis.Phase.generate],
        derandomize=False,
        database=None,
        deadline=None,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def collect(value: Any) -> None:
        drawn.append(value)

    set_hypothesis_home_dir(cache_folder() / "hypothesis")
    # Hypothesis mixes in constants from whichever local modules are imported, and has no setting against it.
    usual, providers._get_local_constants = providers._get_local_constants, Constants
    try:
        with warnings.catch_warnings(action="ignore"):
            collect()
    finally:
        providers._get_local_constants = usual
    return drawn
