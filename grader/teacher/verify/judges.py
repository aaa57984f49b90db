"""The judges that a student's program would meet: one for each exercise and seed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from tqdm import tqdm

from grader.core.options import HOME_SEED, Options
from grader.core.program import Program
from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.host.cases.case_bank import CaseBank
from grader.host.drawing_ahead import draw_ahead
from grader.host.threads import as_finished
from grader.host.wasm import build_image, new_instance
from grader.judge.judge import Judge
from grader.reports.wording import Wording

Item = TypeVar("Item")
Value = TypeVar("Value")


class Judges:
    def __init__(self, course: Course, seeds: int = 1, jobs: int = 1, lang: str = "en") -> None:
        self.course, self.words, self._jobs = course, Wording(course, lang), jobs
        self.seeds = range(HOME_SEED, HOME_SEED + seeds)
        self._cases = {seed: CaseBank(course, seed) for seed in self.seeds}

    def prepare(self, exercises: Sequence[Exercise]) -> None:
        """Build the sandbox and make the cases before the threads start, which would all wait for them."""
        draw_ahead(self.course, exercises, self.seeds, self._jobs)
        build_image(self.course)
        for cases in self._cases.values():
            for exercise in exercises:
                cases[exercise]

    def of(self, exercise: Exercise, seed: int = HOME_SEED) -> Judge:
        options = Options(self.course.folder, (f"exercise:{exercise.name}",), seed)
        return Judge(self.course, options, self._cases[seed], partial(new_instance, self.course, options.limits))

    def program(self, source: str, exercise: Exercise | None = None) -> Program:
        """With `source` as the exercise's file, beside the reference's others."""
        return self.course.reference_program(self.course.student_file(exercise) if exercise else "", source)

    def each(self, work: Callable[[Item], Value], items: Sequence[Item], title: str = "") -> list[Value]:
        """The value of `work` for each item, in order, made on all cores."""

        def numbered(number: int) -> tuple[int, Value]:
            return number, work(items[number])

        finished = as_finished([partial(numbered, number) for number in range(len(items))], self._jobs)
        values = dict(iter(tqdm(finished, title, len(items), leave=False, disable=None)))
        return [values[number] for number in range(len(items))]
