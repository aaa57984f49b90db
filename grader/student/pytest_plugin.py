"""One pytest test for each check. Only a handout's own pyproject.toml loads this plugin, so no other project sees it.

The tests hang on the student's file (`lists.py::top_k[everyday]`), which is read as text and never imported.
"""

import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import pytest

from grader.core.errors import GraderError, UsageError
from grader.core.options import Options
from grader.core.result import Result
from grader.core.source import Index
from grader.core.texts import LANGUAGES, Texts, run_language, spell_out_on_console
from grader.course.folder.edition import edition
from grader.course.loading import load_course
from grader.host.local_judge import LocalJudge
from grader.intake.source import read_program
from grader.reports import terminal as for_terminal
from grader.reports.plain_text import broken_given, check_text, preface, total
from grader.reports.wording import Wording
from grader.student.at_home import hints
from grader.student.updating import catch_up

_GRADED = pytest.StashKey[list["Submission"]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--lang", choices=LANGUAGES, help="the language of the grader's feedback")
    parser.addoption("--hint", nargs="?", type=int, const=1, default=0, metavar="N", help="show the first N hints")


def pytest_configure(config: pytest.Config) -> None:
    spell_out_on_console()  # else one character that the console lacks makes pytest escape every line break too
    run_language.set(config.getoption("lang") or edition(config.rootpath).lang)
    if not hasattr(config, "workerinput"):
        with suppress(UsageError, GraderError):  # collecting meets it again, and reports it
            catch_up(config.rootpath, Texts(run_language.get()))


@pytest.hookimpl(wrapper=True)
def pytest_runtestloop(session: pytest.Session) -> Generator[None, object, object]:
    """Grade before the first test, while what is printed still reaches the student."""
    terminal = session.config.pluginmanager.get_plugin("terminalreporter")
    if terminal and not session.config.getoption("collectonly") and not session.testsfailed:
        files = dict.fromkeys(item.parent for item in session.items if isinstance(item, CheckItem))
        session.config.stash[_GRADED] = list(files)
        for file in files:
            with _ticking(terminal, file.words("update.checking", file=file.name)):
                _ = file.outcome
    return (yield)


@contextmanager
def _ticking(terminal: pytest.TerminalReporter, text: str) -> Iterator[None]:
    """A dot each second."""

    def tick() -> None:
        while not done.wait(1):
            terminal.write(".", flush=True)

    done, clock = threading.Event(), threading.Thread(target=tick, daemon=True)
    terminal.write(text, flush=True)
    clock.start()
    try:
        yield
    finally:
        done.set()
        clock.join()
        terminal.write("\n", flush=True)


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, Any]:
    """Take the student's file away from every other collector, since those would import it."""
    others = yield
    root, named = parent.config.rootpath, parent.session.isinitpath(file_path)
    if file_path.suffix.lower() not in (".py", ".ipynb") or _is_own_test(file_path):
        return others
    if named or (file_path.parent == root and file_path.name == _worked_on(root)):
        return [Submission.from_parent(parent, path=file_path)]
    return []


def _is_own_test(path: Path) -> bool:
    return path.match("test_*.py") or path.match("*_test.py")


@cache
def _worked_on(folder: Path) -> str:
    try:
        return read_program(folder, course=load_course(edition().course)).file
    except (UsageError, GraderError) as error:
        raise pytest.Collector.CollectError(str(error)) from None


class Submission(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            self.edition = edition(self.config.rootpath)
            course = load_course(self.edition.course)
            exercises = course.select(self.edition.only)
            self.program = read_program(self.path, course=course)
        except (UsageError, GraderError) as error:
            raise self.CollectError(str(error)) from None
        self.words = Wording(course, self.config.getoption("lang") or self.edition.lang)
        for exercise in exercises:
            for check in exercise.checks:
                name = f"{exercise.name}[{check.name}]"
                item = CheckItem.from_parent(self, name=name, exercise=exercise.name, check=check.name)
                item.extra_keyword_matches.add(exercise.unit)
                yield item

    @cached_property
    def outcome(self) -> Result | str:
        """Every selected exercise is graded at once. What stopped that is not tried again."""
        selected = (item for item in self.session.items if isinstance(item, CheckItem) and item.parent is self)
        only = tuple(dict.fromkeys(f"exercise:{item.exercise}" for item in selected))
        try:
            self.judge = LocalJudge(Options(self.edition.course, only))
            return self.judge.grade(self.program)
        except (Exception, pytest.fail.Exception) as error:  # the second is pytest-timeout's
            return f"{self.words('ci.unfinished')}\n{type(error).__name__}: {error}"

    def what_next(self, result: Result) -> Iterator[str]:
        """A failure stands above, with its test. An exercise that is not begun has no such place."""
        exercise, count = result.next_step, self.config.getoption("hint")
        if exercise and exercise.status == "failed":
            yield self.words("report.fix_first", exercise=", ".join(exercise.follows_from) or exercise.name)
        else:
            yield for_terminal.next_step(result, self.words)
        if exercise:
            yield from hints(exercise, self.program, self.judge, self.words, count)
            if for_terminal.has_more_hints(exercise, self.words, count):
                yield self.words("update.pytest_hint", number=count + 1).removesuffix(" 1")

    def line_of(self, exercise: str) -> int:
        """Counted from 0, for an editor's test panel."""
        found = self._index.find(exercise)
        return found.line - 1 if found and not self.program.cells else 0

    @cached_property
    def _index(self) -> Index:
        return Index(self.program.source)


class CheckItem(pytest.Item):
    parent: Submission

    def __init__(self, *, exercise: str, check: str, **node: Any) -> None:
        super().__init__(**node)
        self.exercise, self.check = exercise, check

    def runtest(self) -> None:
        if isinstance(result := self.parent.outcome, str):
            pytest.fail(result)
        exercise = next(exercise for exercise in result.exercises if exercise.name == self.exercise)
        check = next(check for check in exercise.checks if check.name == self.check)
        words = self.parent.words
        if check.status in ("not-started", "skipped"):
            pytest.skip(check_text(exercise, check, words))
        if check.status != "passed":  # a test panel shows one failure alone, so each begins with what to mend first
            pytest.fail("\n\n".join([*broken_given(result, words)[:1], check_text(exercise, check, words)]))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: object = None) -> str:
        """The feedback alone, with no frames."""
        return str(excinfo.value)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.parent.line_of(self.exercise), self.name


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """A skip is reported at the student's `def`, not at our line that skipped."""
    report = yield
    if isinstance(item, CheckItem) and isinstance(report.longrepr, tuple):
        report.longrepr = (str(item.path), item.reportinfo()[1] + 1, report.longrepr[2])
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(
    terminalreporter: pytest.TerminalReporter, config: pytest.Config
) -> Generator[None, None, None]:
    """After pytest's own summary, so that it is what a student reads last."""
    yield
    for file in config.stash.get(_GRADED, []):
        if isinstance(result := file.outcome, Result):
            terminalreporter.section(total(result, file.words))
            terminalreporter.line("\n\n".join(filter(None, [*preface(result, file.words), *file.what_next(result)])))
