"""Which runs of a student's code are asked about."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from grader.core.call import Case, size_of
from grader.core.options import HOME_SEED
from grader.core.program import Program
from grader.course.exam import ExamExercise
from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.course.tested.suites import Tested
from grader.host.cases.case_bank import CaseBank
from grader.host.wasm import sandbox_for
from grader.sandbox.runner import Runner
from grader.teacher.material.exam import task_of
from grader.teacher.oral.questions import WANTED, Asker, Question, chosen_from, telling_count

_TRIED = 6
_MOST_CALLS, _MOST_TYPED, _LARGEST = 5, 6, 24


class Runs:
    def __init__(self, course: Course, exercises: Sequence[Exercise]) -> None:
        self._course, self._exercises, self._bank = course, exercises, CaseBank(course, HOME_SEED)
        self._sandbox = replace(sandbox_for(course), files=course.data())
        self._cases = cache(self._small_cases)
        given = (name for part in course.parts for file in part.given for name in file.definitions())
        self._left_out = {*given, *(exercise.name for exercise in course.exercises if exercise not in exercises)}

    def questions(self, program: Program, chance: random.Random) -> list[Question]:
        return chosen_from(self._askers(program, chance))

    def _askers(self, program: Program, chance: random.Random) -> Iterator[Asker]:
        """The course knows how to call the methods of its object. Any other exercise is run on its own cases."""
        methods = [exercise for exercise in self._exercises if exercise.method]
        if methods and (askers := self._course.hook("oral_askers")):
            yield from askers(self._runner(methods[0], program), self._course, methods, chance)
        others = [exercise for exercise in self._exercises if not exercise.method]
        spare: list[Asker] = []
        for exercise in chance.sample(others, len(others)):
            runner, (asked, cases) = self._runner(exercise, program), self._cases(exercise)
            definition = runner.defined(asked).get(exercise.name)
            tried: list[Asker] = []
            for case in chance.sample(cases, min(len(cases), _TRIED)) if definition and not definition.is_stub else ():
                tried.append(Asker(runner, asked, case, self._left_out, chance))
                if telling_count(tried[-1].questions) == WANTED:
                    break
            tried.sort(key=lambda one: (telling_count(one.questions), len(one.questions)), reverse=True)
            yield from tried[:1]
            spare += tried[1:]
        yield from spare

    def _runner(self, exercise: Exercise, program: Program) -> Runner:
        sandbox = replace(self._sandbox, file=self._course.student_file(exercise))
        return Runner(self._course.seen_by(exercise, program), sandbox)

    def _small_cases(self, exercise: Exercise) -> tuple[Exercise, list[Case]]:
        """Those that can be followed in the head. Where tests judge, only the statement's examples are cases."""
        if isinstance(exercise, Tested):
            exercise = asked = ExamExercise(task_of(self._course, exercise))
            cases = asked.examples
        else:
            cases = [case for family in self._bank[exercise].public.values() for case in family]
        cases = [_once(case[:_MOST_CALLS]) for case in cases if not (case[0].watch and case[0].watch.must_recurse)]
        small = [case for case in cases if size_of(case) <= _LARGEST and len(case[-1].typed or ()) <= _MOST_TYPED]
        return exercise, small or sorted(cases, key=size_of)[:_TRIED]


def _once(case: Case) -> Case:
    """As a plain run, without repeats or bans."""
    watches = (call.watch and call.watch._replace(repeats=0, forbidden=()) for call in case)
    return tuple(call.but(watch=watch) for call, watch in zip(case, watches, strict=True))
