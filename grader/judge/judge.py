"""Grades programs on one set of terms."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from grader.course.exercise import Exercise
from grader.course.loading import load_course
from grader.files import digest
from grader.judge.notes import notes, suspicions
from grader.judge.papers import Papers
from grader.judge.terms import Terms
from grader.judge.threads import as_finished, cores
from grader.judge.verdict import Verdict, verdict
from grader.model.program import Program
from grader.model.result import ExerciseResult, Result
from grader.sandbox.image import image
from grader.sandbox.runner import Runner
from grader.sandbox.session import Session


class Judge:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.course = load_course(terms.course)
        self.exercises = self.course.select(terms.only)
        self.papers = Papers(self.course, terms.seed)
        self._given = self.course.given if any(exercise.method for exercise in self.exercises) else ()
        self._names = {exercise.name for exercise in (*self.course.given, *self.course.exercises)}

    @property
    def cases_digest(self) -> str:
        return digest(*(self.papers[exercise].digest for exercise in self.exercises))

    def prepare(self) -> None:
        """Build the sandbox and draw the cases now, side by side, rather than when they are first needed."""
        tasks: list[Callable[[], object]] = [image, lambda: [self.papers[e] for e in (*self._given, *self.exercises)]]
        list(as_finished(tasks, jobs=2))

    def grade(self, program: Program, jobs: int | None = None) -> Result:
        *_, result = self.stream(program, jobs=jobs)
        assert isinstance(result, Result)
        return result

    def stream(
        self, program: Program, first: Sequence[str] = (), jobs: int | None = None
    ) -> Iterator[ExerciseResult | Result]:
        """Each exercise as it is finished, those named in `first` before all others, and then the whole result."""
        runner = Runner(program, self.terms.limits)
        verdicts: dict[str, Verdict] = {}

        def own(name: str) -> Verdict:
            if name not in verdicts:  # two threads may both work it out, and come to the same
                verdicts[name] = verdict(self.course[name], self.papers, Session(runner), self._names)
            return verdicts[name]

        def graded(exercise: Exercise) -> list[ExerciseResult]:
            result, examination = own(exercise.name)
            # Code that pries could reach the reference's helpers.
            if self.terms.follow_on and examination and examination.failures and not runner.prying:
                from grader.judge.follow_on import credited

                return [credited(result, examination, self.course, lambda name: own(name)[0])]
            return [result]

        urgent = [partial(graded, exercise) for exercise in self.exercises if exercise.name in first]
        # The last exercises take longest, so with several threads they start first.
        others = [partial(graded, exercise) for exercise in reversed(self.exercises) if exercise.name not in first]
        done: dict[str, ExerciseResult] = {}
        for tasks in (urgent, [*(others if jobs != 1 else reversed(others)), partial(self._broken_given, runner)]):
            for results in as_finished(tasks, jobs or cores()):
                done |= {result.name: result for result in results}
                yield from (result for result in results if self.course[result.name] in self.exercises)
        yield Result(
            program.file,
            tuple(done[exercise.name] for exercise in self.exercises),
            tuple(done[method.name] for method in self._given if method.name in done),
            notes(runner, needs_class=bool(self._given)),
            suspicions(runner),
        )

    def _broken_given(self, runner: Runner) -> list[ExerciseResult]:
        """One broken method often takes others with it, so each fault is told once."""
        session = Session(runner)
        broken: dict[object, ExerciseResult] = {}
        for method in self._given if runner.methods is not None else ():
            result, _ = verdict(method, self.papers, session, self._names)
            if (problem := result.first_problem) and problem.feedback:
                fault = problem.feedback.place or method.name
                broken.setdefault(fault, replace(result, status="failed") if result.status == "not-started" else result)
        return list(broken.values())
