"""Runs pytest on a suite. It changes this process for as long as that takes, so a desktop gives it one of its own."""

import builtins
import contextlib
import io
import os
import random
import runpy
import shutil
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping
from inspect import isfunction, unwrap
from pathlib import Path
from typing import Any

import pytest

from grader.core.digest import digest
from grader.course.tested.suites import Suite, holds_tests, is_secret
from grader.judge.suites import drawing
from grader.judge.suites.conversation import Conversation, Halted
from grader.judge.suites.failures import failure_of, place
from grader.judge.suites.missing import Missing
from grader.judge.suites.modules import Importer
from grader.judge.suites.surroundings import Surroundings
from grader.sandbox.protocol import Instance, Stopped
from grader.sandbox.test_runs import COLLECTING, Failure, Job, Report
from grader.sandbox.wire import Accident

_LOADING_STEPS = 8 * 10**9
_FOR_A_SOLUTION = 10**12
_AMPLE = 36 * 10**9  # three seconds, since a right beginner may be far slower than the teacher
_PATIENCE = 2  # after so many stops, a test gets little more than the solution took
_UNWANTED = (
    "cacheprovider faulthandler junitxml logging pastebin setuponly setupplan stepwise threadexception "
    "unraisableexception warnings"
)
# Each plugin costs a student's run a fiftieth, so these are loaded only for files that have the word.
_IF_NAMED = {
    "doctest": b">>>",
    "legacypath": b"tmpdir",
    "monkeypatch": b"monkeypatch",
    "recwarn": b"recwarn",
    "subtests": b"subtest",
    "tmpdir": b"tmp",
}
_OPTIONS = [
    *("--disable-plugin-autoload", "--capture=sys", "--tb=no", "-qq", "--no-header", "--no-summary"),
    "--continue-on-collection-errors",
    *(f"-pno:{name}" for name in _UNWANTED.split()),
]

Telling = Callable[[Report, int], None]
"""Hears of each test as it begins, with its budget, and as it ends, with 0."""


def run_tests(job: Job, instance: Instance, scratch: Path, tell: Telling = lambda report, budget: None) -> list[Report]:
    """Up to the first test that is stopped. What went wrong in importing the test files comes first."""
    try:
        instance.ask(_LOADING_STEPS, "load", **job.load)
    except Stopped as stop:
        return [Report(COLLECTING, failure=Failure(accident=Accident(stop.reason, stopped=True)))]
    root = _laid_out(job.suite, job.load["files"], root_of(job.suite, scratch))
    tests, wanted = root / "tests", None if job.keys is None else {key.partition("::")[0] for key in job.keys}
    chosen = [name for name in _test_files(job.suite) if wanted is None or name in wanted]
    with _own_process(root, job.suite), pytest.MonkeyPatch.context() as patch:
        surroundings = Surroundings(root)
        conversation = Conversation(instance, job.suite, surroundings, job.keys is None)
        plugin, importer = _Plugin(job, conversation, tell), Importer(conversation)
        patch.setattr(random, "seed", surroundings.seeding(random.seed))
        patch.setattr(sys, "meta_path", [importer, *sys.meta_path])
        patch.setattr(runpy, "run_path", importer.run_path)
        for how in ("eval", "exec"):
            patch.setattr(builtins, how, importer.evaluating(how, tests))
        if any(b"hypothesis" in data for data in job.suite.files.values()):
            drawing.steady(job.suite, root, patch)
        surroundings.take_as_usual()
        plugin.begin(Report(COLLECTING))
        places = [f"--rootdir={tests}", f"--confcutdir={tests}", f"--basetemp={root / 'open' / 'tmp'}"]
        arguments = [
            *_OPTIONS,
            *_plugins(job.suite),
            *places,
            "-c",
            str(root / "pytest.ini"),
            *(str(tests / name) for name in chosen),
        ]
        with contextlib.suppress(Halted):
            pytest.main(arguments, [plugin])
    return plugin.reports


def root_of(suite: Suite, scratch: Path) -> Path:
    return scratch.resolve() / digest(dict(suite.files), suite.is_secret)[:10]


def _plugins(suite: Suite) -> list[str]:
    text = b" ".join(suite.files.values()).lower()
    unnamed = [f"-pno:{name}" for name, word in _IF_NAMED.items() if word not in text]
    return unnamed + ["--doctest-modules", "--doctest-glob=*"] * (_IF_NAMED["doctest"] in text)


def _test_files(suite: Suite) -> list[str]:
    return [
        name
        for name, data in suite.files.items()
        if holds_tests(name, data) and is_secret(name, suite.modules) == suite.is_secret
    ]


def _laid_out(suite: Suite, data: Mapping[str, bytes], root: Path) -> Path:
    """The tests stay from run to run, with their bytecode. The working folder is new each time."""
    shutil.rmtree(root / "open", ignore_errors=True)
    (root / "open" / "work").mkdir(parents=True)
    beside = {name: contents for name, contents in suite.files.items() if not name.endswith(".py")}
    files = {
        f"open/work/{name}": contents
        for name, contents in {**data, **beside}.items()
        if not holds_tests(name, contents)
    }
    files |= {f"tests/{name}": contents for name, contents in {**data, **suite.files}.items()}
    files["pytest.ini"] = b"[pytest]\npython_files = test*.py Test*.py *_test.py *_tests.py\n"
    for name, contents in files.items():
        if not (path := root / name).is_file() or path.read_bytes() != contents:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents)
    return root


@contextlib.contextmanager
def _own_process(root: Path, suite: Suite) -> Iterator[None]:
    """Nothing that one student's run leaves in a test's module meets the next."""
    own = {*suite.modules, *(Path(name).parts[0].removesuffix(".py") for name in suite.files if name.endswith(".py"))}
    hidden = {name: sys.modules.pop(name) for name in own if name in sys.modules}
    interval, environment = sys.getswitchinterval(), dict(os.environ)
    with (
        pytest.MonkeyPatch.context() as patch,
        contextlib.chdir(root / "open" / "work"),
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
    ):
        patch.setattr(sys, "path", [str(root / "tests"), *filter(None, sys.path)])
        patch.setattr(tempfile, "tempdir", str(root / "open"))
        for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
            patch.delenv(name, raising=False)
        if sys.platform == "emscripten":  # a browser has no threads
            patch.setattr(threading.Thread, "start", lambda thread: thread.run())
            patch.setattr(threading.Thread, "join", lambda thread, timeout=None: None)
        try:
            yield
        finally:
            for name, module in list(sys.modules.items()):
                if name in own or str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(root)):
                    del sys.modules[name]
            sys.modules.update(hidden)
            vars(builtins).pop("_", None)  # a doctest's last value
            sys.setswitchinterval(interval)
            if os.environ != environment:
                os.environ.clear()
                os.environ.update(environment)


class _Plugin:
    def __init__(self, job: Job, conversation: Conversation, tell: Telling) -> None:
        self.conversation, self.reports = conversation, list[Report]()
        self._job, self._tell = job, tell
        self._tests = {test.key: test for test in job.suite.tests}
        self._keys: dict[pytest.Item, str] = {}
        self._compared: tuple[Any, Any] | None = None

    def begin(self, report: Report) -> None:
        job, test = self._job, self._tests.get(report.key)
        usual = test.steps if test else 0
        budget = _AMPLE // (1 + 2 * job.stops) + 10 * usual if job.stops < _PATIENCE else 3 * 10**8 + 30 * usual
        budget = _FOR_A_SOLUTION if job.keys is None else int(job.steps * (budget if test else _AMPLE))
        self.reports.append(report)
        self.conversation.begin(report, test if job.keys is not None else None, budget)
        self.conversation.surroundings.again()
        random.seed(report.key)
        self.conversation.surroundings.seed.clear()
        self._tell(report, budget)

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self) -> Generator[None, Any, Any]:
        collected = yield
        if collected.failed and not self.reports[0].failure:
            error = collected.call.excinfo.value
            self.reports[0].failure = failure_of(error.__cause__ or error, None, self.conversation)
        return collected

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """A variant is known by its number, since its name may come from a student's value."""
        variants = Counter[str]()
        for item in items:
            name, bracket, _ = item.nodeid.partition("[")
            variants[name] += 1
            self._keys[item] = f"{name}[{variants[name]}]" if bracket else name
        items[:] = [item for item in items if self._job.keys is None or self._keys[item] in self._job.keys]
        self._tell(self.reports[0], 0)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, Any]:
        self._compared = None
        self.begin(report := Report(self._keys[item], _title(item)))
        with drawing.recorded(item, report) if self._job.keys is None else drawing.replayed(report.key):
            ending = yield
        if report.is_passed and self._job.keys is not None:
            report.messages = []
        self._tell(report, 0)
        if self.conversation.is_over or (self._job.until_failure and not report.is_passed):
            item.session.shouldfail = "stopped"
        return ending

    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        """A test could pass with a name that is missing, if it only compares it with None."""
        function = unwrap(getattr(item, "function", print))
        used = [function.__globals__.get(name) for name in function.__code__.co_names] if isfunction(function) else []
        for value in (*used, *getattr(getattr(item, "callspec", None), "params", {}).values()):
            if type(value) is Missing:
                value.fail()

    def pytest_assertrepr_compare(self, op: str, left: Any, right: Any) -> None:
        self._compared = (left, right) if op in ("==", "is") else None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report, said = self.reports[-1], len(self.reports[-1].messages)
        made = yield
        del report.messages[said:]  # pytest has looked at the objects, to word its own report
        if call.excinfo and made.failed and not report.failure:
            with contextlib.suppress(Halted):
                report.failure = failure_of(call.excinfo.value, self._compared, self.conversation)
        elif made.failed and not report.failure:
            report.failure = Failure(error=str(made.longrepr)[:300], end=said)
        elif call.excinfo and report.failure and not report.failure.line:
            place(report.failure, call.excinfo.value, self.conversation.surroundings.tests)
        report.is_skipped |= made.skipped
        return made


def _title(item: pytest.Item) -> str:
    """The first line of its docstring, or else its name in words."""
    doc = getattr(getattr(item, "function", None), "__doc__", None)
    name, bracket, variant = item.name.partition("[")
    title = doc.strip().split("\n")[0] if doc else name.removeprefix("test").replace("_", " ").strip() or name
    return f"{title} {bracket}{variant}".strip()[:120]
