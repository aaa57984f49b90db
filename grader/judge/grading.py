"""One program, being graded."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Generic, TypeVar

from grader.core.message import Message
from grader.core.options import Options
from grader.core.program import Program
from grader.core.result import ExerciseResult, Note
from grader.course.exercise import GIVEN, Exercise
from grader.course.loading import Course
from grader.course.student_files import as_program
from grader.course.tested.suites import Tested
from grader.judge.asking.case_set import CaseSource
from grader.judge.asking.examination import Examination
from grader.judge.asking.failure import CheckFault
from grader.judge.follow_on.callees import Callees, Judged
from grader.judge.starters import beyond_starter, is_unchanged
from grader.judge.verdict import Verdict, unchanged_result, verdict
from grader.sandbox.protocol import Sandbox
from grader.sandbox.runner import Runner
from grader.sandbox.session import Session

T = TypeVar("T")


class _Once(Generic[T]):
    """Works a thing out once for each exercise, however many threads ask."""

    def __init__(self, work: Callable[[Exercise], T]) -> None:
        self.found: dict[Exercise, T] = {}
        self._work, self._locks = work, dict[Exercise, threading.Lock]()

    def __call__(self, exercise: Exercise) -> T:
        with self._locks.setdefault(exercise, threading.Lock()):
            if exercise not in self.found:
                self.found[exercise] = self._work(exercise)
            return self.found[exercise]


class Grading:
    def __init__(self, program: Program, course: Course, cases: CaseSource, sandbox: Sandbox, options: Options) -> None:
        """Each exercise has an instance of its own. A given method that passes hands its instance on to the next."""
        self.runner = Runner(program, sandbox)
        self._cases, self._options, self._assignment = cases, options, course.select(options.only)
        self._names = {exercise.name: exercise for exercise in (*course.given, *course.exercises)}
        self._first = next(iter(course.given or self._assignment), None)
        self._before = {later: earlier for earlier, later in pairwise(course.given)}
        self._handed_on: dict[Exercise, Session] = {}
        self._own, self._judged = _Once(self._examine), _Once(self._judge)
        self._callees = Callees(program, course, self._own)
        self._mended = _Once(self._mend)
        self._starter, self._starting = (
            course.starters.get(sandbox.file),
            partial(as_program, course.starters, sandbox.file),
        )
        here = (one for one in self._assignment if isinstance(one, Tested) and course.student_file(one) == sandbox.file)
        if any(isinstance(one, Tested) for one in course.exercises):
            from grader.judge.suites.verdict import TestedExercises  # late, as most courses have no tests

            self._tested = TestedExercises(self.runner, list(here), options)

    def graded(self, exercise: Exercise) -> list[ExerciseResult]:
        return [self._judged(exercise).result]

    def points(self, exercise: Exercise) -> ExerciseResult:
        """What the exercise earns by itself, without the cost of explaining it."""
        return self._verdict(exercise, Session(self.runner))[0]

    def examined(self, exercise: Exercise) -> Examination:
        """Only up to its first failure. Raises CheckFault if a check breaks."""
        return Examination(exercise, self._cases[exercise], Session(self.runner)).run(until_failure=True)

    def passes(self, exercise: Exercise) -> bool:
        if not isinstance(exercise, Tested):
            return not self.examined(exercise).failures
        from grader.judge.suites.verdict import passes

        return passes(self.runner, exercise)

    def broken(self, given: tuple[Exercise, ...]) -> list[ExerciseResult]:
        """One broken method often takes others with it, so each fault is told once."""
        broken: dict[object, ExerciseResult] = {}
        failed = [method for method in given if self.runner.methods is not None and self._own(method)[0].first_problem]
        for method in failed:
            result, _ = self._own(method)
            if (problem := result.first_problem) and problem.feedback and not self._callees.is_victim(method, failed):
                fault = problem.feedback.place or method.name
                broken.setdefault(fault, replace(result, status="failed") if result.status == "not-started" else result)
        return list(broken.values())

    def warnings(self) -> tuple[Note, ...]:
        """About the first of the examined tools that is right, but will trip up its callers."""
        for tool in self._names.values():
            if tool in self._own.found and (pair := self._callees.listed_pair(tool)):
                message = Message("follow_on.lists", name=tool.name, listed=repr(pair), meant=repr(tuple(pair)))
                return (Note(message, self._own(tool)[0].place),)
        return ()

    def close(self) -> None:
        """Give the instances' memory back now. This object is in cycles, which are collected late."""
        for _, examination in self._own.found.values():
            if examination:
                examination.session.close()

    def _judge(self, exercise: Exercise) -> Judged:
        result, examination = self._own(exercise)
        if examination and examination.failures and exercise.unit != GIVEN:
            with suppress(CheckFault):
                return self._follow_on(result, examination)
        return Judged(result, self._callees.fails(exercise))

    def _follow_on(self, result: ExerciseResult, examination: Examination) -> Judged:
        from grader.judge.follow_on.blame import Blame
        from grader.judge.follow_on.credit import Credit

        if self._options.follow_on and not self.runner.prying:  # code that pries could reach the reference's helpers
            return Credit(self._callees, self._assignment, self._judged, self._verdict)(result, examination)
        return Blame(self._callees, self._judged, self._mended)(result, examination)

    def _examine(self, exercise: Exercise) -> Verdict:
        session = Session(self.runner, is_first=exercise is self._first)
        if before := self._before.get(exercise):
            self._own(before)
            session.take_over(self._handed_on.pop(before, session))
        found = self._verdict(exercise, session, explain=exercise in self._assignment or exercise.unit == GIVEN)
        if found[0].status == "passed" and exercise in self._before.values():
            self._handed_on[exercise] = session
        else:
            session.close()
        return found

    def _verdict(self, exercise: Exercise, session: Session, explain: bool = False) -> Verdict:
        if isinstance(exercise, Tested):
            return self._tested.result(exercise, explain), None
        is_provisional = partial(self._gets_other_tools, exercise, session)
        result, examination = verdict(
            exercise, self._cases, session, self._names, self._options, explain, is_provisional
        )
        if self._starter is None or not result.points:
            return result, examination
        if result.status == "passed" and is_unchanged(self.runner.program.source, self._starter, exercise.name):
            return unchanged_result(exercise, result.place), None
        if result.status == "failed":
            result = beyond_starter(result, exercise, self._options, partial(self._points_of_starter, exercise))
        return result, examination

    def _gets_other_tools(self, exercise: Exercise, session: Session) -> bool:
        if session.stand_ins or not self._options.follow_on or self.runner.prying or exercise.unit == GIVEN:
            return False
        return any(other.tool and self._callees.is_bad(other) for other in self._callees.of(exercise))

    def _points_of_starter(self, exercise: Exercise) -> float:
        runner = Runner(self._starting(), self.runner.sandbox)
        return verdict(exercise, self._cases, Session(runner), self._names, self._options, explain=False)[0].points

    def _mend(self, exercise: Exercise) -> Runner | None:
        from grader.judge.slips.search import SlipSearch

        examination = self._own(exercise)[1]
        edited = examination and SlipSearch(examination, self._names).mended()
        return Runner(edited.program, self.runner.sandbox) if edited else None
