"""What the page asks of Python. The other side is scripts/messages.ts in the builder."""

import base64
import gc
import json
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from typing import Any

from grader.core.errors import GraderError, UsageError
from grader.core.install.package import PACKAGE
from grader.core.options import Options
from grader.core.program import Program
from grader.core.texts import run_language
from grader.course.folder.edition import edition
from grader.course.loading import load_course
from grader.intake.source import program_from
from grader.judge.judge import Judge
from grader.reports.pages.rendering import use_template_modules
from grader.reports.stepper import stepper_html
from grader.reports.wording import Wording
from grader.sandbox.protocol import MOST_CHARACTERS, MOST_HOST_CALLS
from grader.sandbox.runner import Runner
from grader.student.workbench.cases import DrawnCases, do_without_hypothesis
from grader.student.workbench.checking import Checker
from grader.student.workbench.opening import opened
from grader.student.workbench.sandbox import PageInstance
from grader.student.workbench.terminal import Terminal, as_saved

Files = dict[str, str]


class Service:
    """Each operation yields its replies. Between two of them, the page may cancel it or ask for something else."""

    def __init__(self, judge: Judge, words: Wording) -> None:
        self._judge, self._words, self._checker = judge, words, Checker(judge, words)
        self._terminal = Terminal(judge.sandbox, words)

    def serve(self, request: str, screen: Any) -> Iterator[str]:
        asked = json.loads(request)
        if asked["operation"] in ("run", "command"):
            asked["values"]["screen"] = screen
        try:
            for reply in getattr(self, asked["operation"])(**asked["values"]):
                yield json.dumps({"reply": reply})
        except (UsageError, GraderError) as error:
            yield json.dumps({"refusal": str(error)})
        except Exception as error:
            traceback.print_exc()
            yield json.dumps({"refusal": self._words("workbench.fault", problem=repr(error))})
        finally:
            gc.collect()  # an instance that is left in a cycle holds its part of the guest's memory

    def check(self, files: Files, first: str, everything: bool) -> Iterator[dict[str, Any]]:
        return self._checker.check(self._program(files), first, everything)

    def run(self, **values: Any) -> Iterator[dict[str, Any]]:
        return self._terminal.run(**values)

    def command(self, **values: Any) -> Iterator[dict[str, Any]]:
        return self._terminal.command(**values)

    def step(self, files: Files, name: str) -> Iterator[str]:
        program, exercise = self._program(files), self._judge.course[name]
        if case := self._checker.failed_case(program, name):
            runner = Runner(self._judge.course.seen_by(exercise, program), self._judge.sandbox)
            yield stepper_html(runner, exercise, case, self._words, with_code=False)
        else:
            yield f"<p>{escape(self._words('workbench.no_steps'))}</p>"

    def ask_course(self, files: Files, request: Any) -> Iterator[Any]:
        answer, runner = self._judge.course.hook("workbench_answer"), Runner(self._program(files), self._judge.sandbox)
        yield answer(runner, self._judge.exercises, request, self._words)

    def open_files(self, given: dict[str, str], files: Files, skeleton: Files) -> Iterator[dict[str, Any]]:
        decoded = {name: base64.b64decode(data) for name, data in given.items()}
        yield opened(decoded, files, skeleton, self._judge.exercises, self._words)

    def _program(self, files: Files) -> Program:
        """The page's first file may hold only given or earlier exercises, which its course does not know."""
        course, others = self._judge.course, as_saved(files)
        main = next(name for name in course.student_files if name in files)
        return program_from(main, others.pop(main), others, course)


def start(guest: Any) -> Callable[[str, Any], Iterator[str]]:
    """`guest` is the worker's object that runs students' code."""
    gc.set_threshold(100_000)  # cases and answers are many small objects, and hold no cycles to collect
    do_without_hypothesis()
    use_template_modules(PACKAGE.parent / "templates")
    lang, only, folder = edition().lang, edition().only, edition().course
    run_language.set(lang)
    course, options = load_course(folder), Options(folder, only, find_lines=True)
    guest.limit(options.limits.memory_mb << 20, MOST_HOST_CALLS, MOST_CHARACTERS)
    judge = Judge(course, options, DrawnCases(PACKAGE.parent / "cases"), partial(PageInstance, guest), lang)
    gc.freeze()
    return Service(judge, Wording(course, lang)).serve
