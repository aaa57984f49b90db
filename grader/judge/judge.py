"""Grades programs under one set of options. Every way of checking comes through here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from grader.core.message import Message
from grader.core.options import Options
from grader.core.program import Program
from grader.core.result import ExerciseResult, Note, Result
from grader.course.exam import ExamExercise
from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.judge.asking.case_set import CaseSource
from grader.judge.exam import exam_results
from grader.judge.grading import Grading
from grader.judge.notes import notes, suspicions
from grader.sandbox.protocol import Instance, Sandbox

Task = Callable[[], list[ExerciseResult]]


class Judge:
    def __init__(
        self, course: Course, options: Options, cases: CaseSource, start: Callable[[], Instance], lang: str = ""
    ) -> None:
        """`lang` is for the message about a name in `options.only` that the course does not have."""
        self.course, self.options, self.cases = course, options, cases
        self.sandbox = Sandbox(start, options.limits, course.file, course.subject.class_name, course.data())
        self.exercises = course.select(options.only, lang)
        self.given = course.given if any(exercise.method for exercise in self.exercises) else ()

    def grading(self, program: Program) -> Grading:
        """For the first exercise's file."""
        return self._grading(program, self.exercises[0])

    def _grading(self, program: Program, exercise: Exercise) -> Grading:
        sandbox = replace(self.sandbox, file=self.course.student_file(exercise))
        return Grading(self.course.seen_by(exercise, program), self.course, self.cases, sandbox, self.options)

    def grade(self, program: Program, jobs: int | None = None) -> Result:
        *_, result = self.stream(program, jobs=jobs)
        assert isinstance(result, Result)
        return result

    def stream(
        self, program: Program, first: Sequence[str] = (), jobs: int | None = None
    ) -> Iterator[ExerciseResult | Result]:
        """Each exercise as it is finished, those named in `first` before all others, and then the whole result."""
        file_of = self.course.student_file
        in_files = {file_of(one): one for one in (*self.exercises, *self.given)}
        gradings = {file: self._grading(program, one) for file, one in in_files.items()}
        graded: dict[str, Task] = {one.name: self._task(one, gradings[file_of(one)]) for one in self.exercises}
        urgent = [task for name, task in graded.items() if name in first]
        others: list[Task] = [partial(gradings[file_of(one)].broken, self.given) for one in self.given[:1]]
        others += [task for name, task in graded.items() if name not in first]
        done: dict[str, ExerciseResult] = {}
        for tasks in (urgent, others):
            for results in self.work_off(tasks, jobs):
                done |= {result.name: result for result in results}
                yield from (result for result in results if self.course[result.name] in self.exercises)
        scripts = {file_of(exercise) for exercise in self.exercises if exercise.is_whole_file}
        noted, suspected = list[Note](), list[Note]()
        for file, grading in gradings.items():
            needs_class = any(file_of(method) == file for method in self.given)
            noted += (*notes(grading.runner, needs_class, is_script=file in scripts), *grading.warnings())
            suspected += suspicions(grading.runner)
            grading.close()
        whole = Result(
            program.file,
            tuple(done[exercise.name] for exercise in self.exercises),
            tuple(done[method.name] for method in self.given if method.name in done),
            _each_once(noted),
            (*_each_once(suspected), *_memorised(done.values())),
        )
        yield whole

    def _task(self, exercise: Exercise, grading: Grading) -> Task:
        if isinstance(exercise, ExamExercise):
            return partial(exam_results, exercise, grading.runner, {one.name: one for one in self.course.exercises})
        return partial(grading.graded, exercise)

    def work_off(self, tasks: Sequence[Task], jobs: int | None) -> Iterable[list[ExerciseResult]]:
        """One after another. A host that has threads does them in any order."""
        return (task() for task in tasks)


def _each_once(found: list[Note]) -> tuple[Note, ...]:
    """A file that another imports is loaded twice."""
    return tuple(note for position, note in enumerate(found) if note not in found[:position])


def _memorised(results: Iterable[ExerciseResult]) -> list[Note]:
    found = sorted((one for one in results if one.reason == Message("points.memorised")), key=lambda one: one.name)
    names = ", ".join(one.name for one in found)
    return [Note(Message("points.suspicion", names=names), found[0].place)] if found else []
