import gc
import os
import random
import re
import subprocess
import sys
from itertools import filterfalse, groupby
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from grader.core.install.package import PACKAGE
from grader.core.texts import Texts

TOPICS = {path.stem for path in PACKAGE.glob("*/texts/en/*.toml")}

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(100_000)  # as the command line does
os.environ.setdefault("LABY_CACHE", str(Path(__file__).parent.parent / ".test-cache"))  # never the user's own


def pytest_sessionstart(session):
    """Build the sandbox and draw the cases once, before the workers would all wait for that."""
    if not hasattr(session.config, "workerinput") and session.config.getoption("numprocesses", None):
        subprocess.run([sys.executable, "-P", "-m", "grader", "prepare"], check=True)


def pytest_collection_modifyitems(config, items):
    # The first worker then has the workbench to itself, and the others need not start a Python in a page.
    items.sort(key=lambda item: item.path.parent.name != "web")
    if "LABY_LONG" not in os.environ:
        config.hook.pytest_deselected(items=(left_out := list(only_in_a_long_run(items))))
        items[:] = filterfalse(set(left_out).__contains__, items)


def only_in_a_long_run(items):
    for _, group in groupby(items, key=lambda item: (item.parent, item.originalname)):
        cases = list(group)
        if marker := cases[0].get_closest_marker("long"):
            kept = random.Random(0).sample(cases, marker.kwargs.get("but", 0))
            yield from (case for case in cases if case not in kept)


@pytest.fixture(scope="session")
def browser():
    from workbench_kit import installed_chromium

    if not (program := installed_chromium()):
        pytest.skip("no browser: install Chromium, or name one in LABY_BROWSER")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """An offline page; a script error on it fails the test."""
    context = browser.new_context(offline=True)
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert not errors


@pytest.fixture(autouse=True)
def no_text_is_missing(monkeypatch):
    """A key that is computed shows its lack only when it is asked for, and would then be said as it is."""
    usual, missing = Texts.__call__, []

    def watched(texts, key, /, **values):
        if re.fullmatch(r"(\w+\.)+[\w-]+", key) and key.partition(".")[0] in TOPICS and texts.entry(key) is None:
            missing.append(key)
        return usual(texts, key, **values)

    monkeypatch.setattr(Texts, "__call__", watched)
    yield
    assert not missing
