"""Hypothesis in a teacher's tests. It draws the same for every student, and a browser gets what it drew."""

import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from inspect import signature
from pathlib import Path
from typing import Any

import pytest

from grader.course.tested.suites import Suite
from grader.sandbox.test_runs import Report

_running: list[str] = []


def steady(suite: Suite, root: Path, patch: pytest.MonkeyPatch) -> None:
    import hypothesis

    if sys.platform == "emscripten":  # there the module only takes the strategies' description
        patch.setattr(hypothesis, "given", lambda *unnamed, **named: _given(suite, len(unnamed), named))
        for name in ("settings", "example", "seed"):
            patch.setattr(hypothesis, name, lambda *args, **options: lambda test: test)
        return
    from hypothesis.configuration import set_hypothesis_home_dir
    from hypothesis.internal.conjecture import providers
    from hypothesis.internal.constants_ast import Constants

    set_hypothesis_home_dir(root / "hypothesis")
    patch.setattr(providers, "_get_local_constants", Constants)  # they would depend on what else is imported
    steady = {"derandomize": True, "database": None, "deadline": None, "report_multiple_bugs": False}
    phases = [hypothesis.Phase.explicit, hypothesis.Phase.generate, hypothesis.Phase.shrink]
    checks = list(hypothesis.HealthCheck)
    hypothesis.settings.register_profile("grader", phases=phases, suppress_health_check=checks, **steady)  # type: ignore[arg-type]
    hypothesis.settings.load_profile("grader")


@contextmanager
def recorded(item: pytest.Item, report: Report) -> Iterator[None]:
    """The drawn arguments of each call that passed go into the report."""
    function = getattr(item, "function", None)
    if not (handle := getattr(function, "hypothesis", None)):
        yield
        return
    inner, examples = handle.inner_test, list[bytes | None]()
    outer = signature(function).parameters  # type: ignore[arg-type]

    @wraps(inner)
    def watched(*args: Any, **keywords: Any) -> Any:
        bound = signature(inner).bind(*args, **keywords).arguments
        example = _pickled({name: value for name, value in bound.items() if name not in outer and name != "self"})
        inner(*args, **keywords)
        examples.append(example)

    handle.inner_test = watched
    yield
    handle.inner_test = inner
    report.drawn = b"" if None in examples else pickle.dumps(examples)


@contextmanager
def replayed(key: str) -> Iterator[None]:
    _running[:] = [key]
    yield


def _pickled(example: dict[str, Any]) -> bytes | None:
    try:
        data = pickle.dumps(example)
    except Exception:
        return None
    return None if b"hypothesis" in data else data


def _given(suite: Suite, unnamed: int, named: dict[str, Any]) -> Callable[[Any], Any]:
    def decorate(test: Any) -> Any:
        @wraps(test)
        def with_examples(*args: Any, **keywords: Any) -> None:
            for example in pickle.loads(suite.drawn[_running[0]]):
                test(*args, **keywords, **pickle.loads(example))

        kept = [parameter for name, parameter in signature(test).parameters.items() if name not in named]
        with_examples.__signature__ = signature(test).replace(parameters=kept[: len(kept) - unnamed])  # type: ignore[attr-defined]
        return with_examples

    return decorate
