"""The judge on this computer: cached cases, wasmtime and a thread for each core."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from grader.core.digest import digest
from grader.core.options import Options
from grader.core.program import Program
from grader.core.result import ExerciseResult, Result
from grader.course.loading import load_course
from grader.host.cases.case_bank import CaseBank
from grader.host.threads import as_finished, cores
from grader.host.wasm import build_image, is_image_built, new_instance
from grader.host.wasm.deep_stack import Stuck, on_deep_stack
from grader.judge.judge import Judge, Task


class LocalJudge(Judge):
    cases: CaseBank

    def __init__(self, options: Options, lang: str = "") -> None:
        course = load_course(options.course)
        start = partial(new_instance, course, options.limits)
        super().__init__(course, options, CaseBank(course, options.seed), start, lang)

    @property
    def cases_digest(self) -> str:
        return digest(*(self.cases.digest(exercise) for exercise in self.exercises))

    def prepare(self) -> None:
        """Build the sandbox and draw the cases now, side by side, rather than when they are first needed."""
        tasks: list[Callable[[], object]] = [
            partial(build_image, self.course),
            lambda: [self.cases.digest(exercise) for exercise in (*self.given, *self.exercises)],
        ]
        list(as_finished(tasks, jobs=2))

    def grade(self, program: Program, jobs: int | None = None) -> Result:
        if not is_image_built(self.course):
            self.prepare()
        try:
            return super().grade(program, jobs)
        except Stuck:  # this judge changes threads for each call, and so loses only the one that is stuck
            return Judge(self.course, self.options, self.cases, self.sandbox.start).grade(program)

    def work_off(self, tasks: Sequence[Task], jobs: int | None) -> Iterable[list[ExerciseResult]]:
        last_first = [partial(on_deep_stack, task) for task in reversed(tasks)]  # the last take longest
        return as_finished(last_first, jobs or cores())
