"""`grader check --watch`: on each save, the edited exercise first, then progress and the one thing to do next."""

import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby, takewhile
from pathlib import Path
from queue import Empty, SimpleQueue

from grader.core.errors import UsageError
from grader.core.program import Program
from grader.core.result import ExerciseResult, Result
from grader.core.source import Index
from grader.course.loading import Course
from grader.host.local_judge import LocalJudge
from grader.intake.source import read_program
from grader.reports import terminal
from grader.reports.advice import OpenProofs
from grader.reports.wording import Wording
from grader.student.at_home import open_proofs, with_line
from grader.student.keys import Keys, keyboard
from grader.student.updating import again, is_replaced

_POLL_SECONDS = 0.02
_BOXES = {"passed": "#", "not-started": "."}
_HINT_KEY = "h"


def watch(path: Path, judge: LocalJudge, words: Wording, hints: int) -> int:
    """Runs until Ctrl-C."""
    with suppress(KeyboardInterrupt):
        with keyboard() as keys:
            judge.prepare()
            follow(takewhile(lambda _: not is_replaced(), saves(path, judge.course)), judge, words, hints, keys, path)
        return again(*sys.argv[1:]) if is_replaced() else 0
    return 0


def follow(
    saved: Iterator[Program | None],
    judge: LocalJudge,
    words: Wording,
    hints: int,
    keys: Keys | None = None,
    path: Path = Path(),
) -> None:
    """Grade each new program and show its results as they come. A newer one takes over at once."""
    names = [exercise.name for exercise in judge.exercises]
    graded: list[Program] = []
    run: _Run | None = None
    first: list[str] = []
    screen = _Screen(words, hints, has_keys=keys is not None)
    for program in saved:
        if program:
            if run:
                run.is_outdated = True
            # The last program may have been half written, and then the one before it tells what was edited.
            edits = (edited(earlier, program, names) for earlier in graded)
            first = min(filter(None, edits), key=len, default=[])[:1]
            run = _Run(program, partial(judge.stream, program, first))
            screen.begin(program)
        if run is None:
            time.sleep(_POLL_SECONDS)
            if keys and _HINT_KEY in keys().lower():
                screen.one_more_hint()
        elif isinstance(news := run.news(), Result):
            screen.progress(news, first, partial(open_proofs, path, run.program, words))
            graded, run = [run.program, *graded[:1]], None
        elif news and screen.awaits_line:
            screen.line(news)
            run = None
        elif news and news.name in first:
            screen.exercise(news, run.program.file)
        if run is None and screen.awaits_line and screen.current:
            run = _Run(graded[0], partial(_search_for_line, screen.current, graded[0], judge))


def _search_for_line(exercise: ExerciseResult, program: Program, judge: LocalJudge) -> Iterator[ExerciseResult]:
    yield with_line(exercise, program, judge)


def saves(path: Path, course: Course) -> Iterator[Program | None]:
    """The program whenever it has changed and its files have come to rest, else None. It never waits."""
    program, before, read = None, None, None
    while True:
        now, changed = _stamps(path, course.file, program), None
        if now == before != read:
            with suppress(UsageError, OSError):  # an editor has moved or locked the file, and is about to put it back
                fresh, read = read_program(path, course=course), now
                changed = fresh if fresh != program else None
                program = fresh
        before = now
        yield changed


def _stamps(path: Path, usual: str, program: Program | None) -> list[object]:
    """The folder's own stamp tells of a new file, such as a module that was missing."""
    folder = path if path.is_dir() else path.parent
    names = [program.file, *(f"{name.replace('.', '/')}.py" for name in program.modules)] if program else []
    stamps: list[object] = []
    for file in (path, folder, *(folder / name for name in (usual, f"{Path(usual).stem}.ipynb", *names))):
        with suppress(OSError):
            status = file.stat()
            stamps.append((file, status.st_mtime_ns, status.st_size, status.st_ino))
    return stamps


def edited(old: Program, new: Program, names: Sequence[str]) -> list[str]:
    """The exercises whose text changed; failing that, those that call a helper that did."""
    before, after = (Index("\n".join([*program.modules.values(), program.source])) for program in (old, new))

    def text(index: Index, name: str) -> str | None:
        return index.text(found) if (found := index.find(name)) else None

    functions = (found.name for found in after.definitions if not found.is_class and not found.is_local)
    changed = {name for name in functions if text(after, name) != text(before, name)}
    return [name for name in names if name in changed] or [name for name in names if changed & after.calls(name)]


class _Run:
    """Work on one program in the background, so that a slow solution never holds up the next save."""

    def __init__(self, program: Program, work: Callable[[], Iterable[ExerciseResult | Result]]) -> None:
        self.program, self.is_outdated = program, False
        self._news: SimpleQueue[ExerciseResult | Result | Exception] = SimpleQueue()
        threading.Thread(target=self._pass_on, args=(work,), daemon=True).start()

    def _pass_on(self, work: Callable[[], Iterable[ExerciseResult | Result]]) -> None:
        try:
            for result in work():
                if self.is_outdated:
                    return
                self._news.put(result)
        except Exception as error:
            self._news.put(error)

    def news(self) -> ExerciseResult | Result | None:
        try:
            news = self._news.get(timeout=_POLL_SECONDS)
        except Empty:
            return None
        if isinstance(news, Exception):
            raise news
        return news


class _Screen:
    def __init__(self, words: Wording, hints: int, has_keys: bool) -> None:
        self.words, self.has_keys, self.colour = words, has_keys, terminal.wants_colour()
        self.current: ExerciseResult | None = None  # the exercise that hints are about
        self.awaits_line = False
        self._hints = defaultdict[str, int](lambda: hints)  # by exercise, so that they outlast a save

    def begin(self, program: Program) -> None:
        self.current, self.awaits_line = None, False
        # A terminal that shows colour can also be cleared.
        divider = "\033[H\033[2J" if self.colour else "-" * terminal.WIDTH + "\n"
        self._show(divider + self.words("watch.checking", file=program.file, time=time.strftime("%H:%M:%S")))

    def exercise(self, exercise: ExerciseResult, file: str) -> None:
        if exercise.status in ("passed", "not-started"):
            self._show(terminal.exercise_line(exercise, self.words, self.colour))
        elif self.current is None:
            self.current = exercise
            self._show(terminal.next_step(Result(file, (exercise,)), self.words, self.colour))

    def progress(self, result: Result, first: Sequence[str], proofs: OpenProofs) -> None:
        """A student who is mending one exercise is not sent to another, unless a given method is broken."""
        self._show(self._bars(result))
        self._show(terminal.notes(result, self.words))
        self._show(terminal.broken_given(result, self.words, self.colour))
        if self.current and not result.broken_given:
            self.current = next(exercise for exercise in result.exercises if exercise.name in first)
            if not self.current.follows_from:
                self._show(self.words("watch.go_on", exercise=self.current.name))
        else:
            self.current = result.next_step
            self._show(terminal.next_step(result, self.words, self.colour))
            self._show(terminal.suggestions(result, self.words, proofs))
        self._show_hints(shown=0)

    def one_more_hint(self) -> None:
        if self.current and terminal.has_more_hints(self.current, self.words, self._hints[self.current.name]):
            self._hints[self.current.name] += 1
            self._show_hints(shown=self._hints[self.current.name] - 1)

    def line(self, exercise: ExerciseResult) -> None:
        self.awaits_line = False
        self._show(terminal.line_of_slip(exercise, self.words))
        self._show_footer()

    def _show_hints(self, shown: int) -> None:
        if exercise := self.current:
            count = self._hints[exercise.name]
            self._show(terminal.hints(exercise, self.words, count, shown))
            self.awaits_line = count > 0 and not shown and terminal.has_line(exercise, self.words)
        if not self.awaits_line:
            self._show_footer()

    def _show_footer(self) -> None:
        if (exercise := self.current) and not self.has_keys:
            self._show(terminal.offer_of_hints(exercise, self.words, self._hints[exercise.name], self.colour))
        elif exercise and terminal.has_more_hints(exercise, self.words, self._hints[exercise.name]):
            print(self.words("watch.hint_key", key=_HINT_KEY))
        print(self.words("watch.waiting"), end="\n\n", flush=True)

    def _bars(self, result: Result) -> str:
        lines = [self.words.total(result)]
        for unit, members in groupby(result.exercises, key=lambda exercise: exercise.unit):
            statuses = ["not-started" if exercise.is_unchecked else exercise.status for exercise in members]
            bar = "[" + "".join(_BOXES.get(status, "x") for status in statuses) + "]"
            count = self.words("watch.passed", passed=statuses.count("passed"), count=len(statuses))
            lines.append(f"  {self.words.unit(unit):<24}{bar:<11}{count}")
        return "\n".join(lines)

    def _show(self, text: str) -> None:
        if text:
            print(text, end="\n\n", flush=True)
