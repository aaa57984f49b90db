"""Grades programs on one set of terms."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from grader.course.loading import load_course
from grader.files import digest
from grader.judge.papers import Papers
from grader.judge.terms import Terms
from grader.judge.threads import as_finished, cores
from grader.model.program import Program
from grader.model.result import ExerciseResult, Result


class Judge:
    def __init__(self, terms: Terms, lang: str = "") -> None:
        """`lang` is for the message about a name in `terms.only` that the course does not have."""
        self.terms = terms
        self.course = load_course(terms.course)
        self.exercises = self.course.select(terms.only, lang)
        self.papers = Papers(self.course, terms.seed)
        self._given = self.course.given if any(exercise.method for exercise in self.exercises) else ()

    @property
    def cases_digest(self) -> str:
        return digest(*(self.papers.digest(exercise) for exercise in self.exercises))

    def prepare(self) -> None:
        """Build the sandbox and draw the cases now, side by side, rather than when they are first needed."""
        from grader.sandbox.image import image

        tasks: list[Callable[[], object]] = [
            image,
            lambda: [self.papers.digest(e) for e in (*self._given, *self.exercises)],
        ]
        list(as_finished(tasks, jobs=2))

    def grade(self, program: Program, jobs: int | None = None) -> Result:
        *_, result = self.stream(program, jobs=jobs)
        assert isinstance(result, Result)
        return result

    def stream(
        self, program: Program, first: Sequence[str] = (), jobs: int | None = None
    ) -> Iterator[ExerciseResult | Result]:
        """Each exercise as it is finished, those named in `first` before all others, and then the whole result."""
        # Imported here, since a class whose results are all known needs no sandbox.
        from grader.judge.notes import notes, suspicions
        from grader.judge.sitting import Sitting

        sitting = Sitting(program, self.course, self.papers, self.terms)
        urgent = [partial(sitting.graded, exercise) for exercise in self.exercises if exercise.name in first]
        # The last exercises take longest, so with several threads they start first.
        others = [
            partial(sitting.graded, exercise) for exercise in reversed(self.exercises) if exercise.name not in first
        ]
        done: dict[str, ExerciseResult] = {}
        for tasks in (urgent, [*(others if jobs != 1 else reversed(others)), partial(sitting.broken, self._given)]):
            for results in as_finished(tasks, jobs or cores()):
                done |= {result.name: result for result in results}
                yield from (result for result in results if self.course[result.name] in self.exercises)
        yield Result(
            program.file,
            tuple(done[exercise.name] for exercise in self.exercises),
            tuple(done[method.name] for method in self._given if method.name in done),
            notes(sitting.runner, needs_class=bool(self._given)),
            suspicions(sitting.runner),
        )
