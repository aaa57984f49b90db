"""One program, being graded."""

from dataclasses import replace

from grader.cache import recall, remember
from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.files import digest
from grader.judge.footprint import Footprints
from grader.judge.papers import Papers
from grader.judge.terms import Terms
from grader.judge.verdict import Verdict, defined_at, passing, verdict
from grader.model.program import Program
from grader.model.result import ExerciseResult
from grader.sandbox.runner import Runner
from grader.sandbox.session import Session

_MOST_FAILED_LOOKS = 3


class Sitting:
    def __init__(self, program: Program, course: Course, papers: Papers, terms: Terms) -> None:
        self.runner = Runner(program, terms.limits)
        self._course, self._papers, self._terms = course, papers, terms
        self._names = {exercise.name for exercise in (*course.given, *course.exercises)}
        self._footprints = Footprints(program, may_parse=self.runner.is_loaded and not self.runner.syntax_errors)
        # Own tests at the top level would run again at every load. What passes without them has passed.
        self._hasty = self.runner.without_test_code() or self.runner
        self._failed_looks = 0
        self._verdicts: dict[str, Verdict] = {}

    def graded(self, exercise: Exercise) -> list[ExerciseResult]:
        result, examination = self._own(exercise)
        # Code that pries could reach the reference's helpers.
        if self._terms.follow_on and examination and examination.failures and not self.runner.prying:
            from grader.judge.follow_on import credited

            return [credited(result, examination, self._course, lambda name: self._own(self._course[name])[0])]
        return [result]

    def broken(self, given: tuple[Exercise, ...]) -> list[ExerciseResult]:
        """One broken method often takes others with it, so each fault is told once."""
        session = Session(self.runner)
        broken: dict[object, ExerciseResult] = {}
        for method in given if self.runner.methods is not None else ():
            result, _ = self._verdict(method, session)
            if (problem := result.first_problem) and problem.feedback:
                fault = problem.feedback.place or method.name
                broken.setdefault(fault, replace(result, status="failed") if result.status == "not-started" else result)
        return list(broken.values())

    def _own(self, exercise: Exercise) -> Verdict:
        """Without follow-on credit. Two threads may both work it out, and come to the same."""
        if exercise.name not in self._verdicts:
            result, examination = self._verdict(exercise, Session(self.runner))
            if examination:
                examination.session.close()
            self._verdicts[exercise.name] = result, examination
        return self._verdicts[exercise.name]

    def _first_look(self, exercise: Exercise) -> ExerciseResult | None:
        """A short cut to a pass. Taking it or not changes no verdict, so it is given up once it stops paying."""
        if self._failed_looks >= _MOST_FAILED_LOOKS:
            return None
        spares = self._hasty.spares if self._footprints.keeps_to_itself else []
        result = passing(exercise, self._papers, self._hasty, spares)
        self._failed_looks += result is None and self._hasty is self.runner
        return result

    def _verdict(self, exercise: Exercise, session: Session) -> Verdict:
        definition = self.runner.defined(exercise).get(exercise.name)
        if definition is None or definition.is_stub:
            return verdict(exercise, self._papers, session, self._names)
        terms = self._course.digest, self._papers.digest(exercise), self._terms.limits
        key = digest(exercise.name, terms, self._footprints.of(exercise.name))
        if known := recall("passes", key):
            return replace(known, place=defined_at(exercise, self.runner)), None
        result, examination = self._first_look(exercise), None
        if not result:
            result, examination = verdict(exercise, self._papers, session, self._names)
        if result.status == "passed":
            remember("passes", key, replace(result, place=None))
        return result, examination
