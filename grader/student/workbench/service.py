"""What the page asks of Python. The other side is scripts/messages.ts in the builder."""

import base64
import gc
import json
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from grader.core.errors import GraderError, UsageError
from grader.core.options import Options
from grader.core.package import PACKAGE
from grader.core.program import Program
from grader.core.texts import run_language
from grader.course.edition import edition
from grader.course.loading import load_course
from grader.intake.source import program_from
from grader.judge.judge import Judge
from grader.reports.stepper import stepper_html
from grader.reports.wording import Wording
from grader.sandbox.protocol import MOST_CHARACTERS, MOST_HOST_CALLS
from grader.sandbox.runner import Runner
from grader.student.workbench.cases import DrawnCases, do_without_hypothesis
from grader.student.workbench.checking import Checker
from grader.student.workbench.opening import opened
from grader.student.workbench.running import run
from grader.student.workbench.sandbox import PageInstance


class Service:
    """Each operation yields its replies. Between two of them, the page may cancel it or ask for something else."""

    def __init__(self, judge: Judge, words: Wording) -> None:
        self._judge, self._words, self._checker = judge, words, Checker(judge, words)

    def serve(self, request: str) -> Iterator[str]:
        asked = json.loads(request)
        try:
            for reply in getattr(self, asked["operation"])(**asked["values"]):
                yield json.dumps({"reply": reply})
        except (UsageError, GraderError) as error:
            yield json.dumps({"refusal": str(error)})
        except Exception as error:
            traceback.print_exc()
            yield json.dumps({"refusal": self._words("workbench.fault", problem=repr(error))})
        finally:
            gc.collect()  # an instance that is left in a cycle holds a copy of the guest's memory

    def check(self, code: str, first: str, everything: bool) -> Iterator[dict[str, Any]]:
        return self._checker.check(self._program(code), first, everything)

    def run(self, code: str, typed: list[str], seed: int) -> Iterator[dict[str, Any]]:
        yield run(self._program(code), self._judge.sandbox, typed, seed, self._words)

    def step(self, code: str, name: str) -> Iterator[str]:
        if failure := self._checker.failures.get(name):
            yield stepper_html(self._runner(code), self._judge.course[name], failure.case, self._words, with_code=False)

    def ask_course(self, code: str, request: Any) -> Iterator[Any]:
        answer = self._judge.course.hook("workbench_answer")
        yield answer(self._runner(code), self._judge.exercises, request, self._words)

    def open_file(self, name: str, data: str, code: str, skeleton: str) -> Iterator[dict[str, Any]]:
        yield opened(name, base64.b64decode(data), code, skeleton, self._judge.exercises, self._words)

    def _program(self, code: str) -> Program:
        return program_from(self._judge.course.file, code.encode(errors="replace"), {}, self._judge.course)

    def _runner(self, code: str) -> Runner:
        return Runner(self._program(code), self._judge.sandbox)


def start(guest: Any) -> Callable[[str], Iterator[str]]:
    """`guest` is the worker's object that runs students' code."""
    gc.set_threshold(100_000)  # cases and answers are many small objects, and hold no cycles to collect
    do_without_hypothesis()
    lang, only, folder = edition().lang, edition().only, edition().course
    run_language.set(lang)
    course, options = load_course(folder), Options(folder, only, find_lines=True)
    guest.limit(options.limits.memory_mb << 20, MOST_HOST_CALLS, MOST_CHARACTERS)
    judge = Judge(course, options, DrawnCases(PACKAGE.parent / "cases"), partial(PageInstance, guest), lang)
    gc.freeze()
    return Service(judge, Wording(course, lang)).serve
