"""The result of an exam's exercise: whether its examples hold. No points, no cause and no search for the slip."""

from collections.abc import Mapping
from contextlib import closing

from grader.core.result import CheckResult, ExerciseResult, Feedback, Status
from grader.course.exam import EXAMPLES, ExamExercise
from grader.course.exercise import Exercise
from grader.judge.asking.case_set import CaseSet, families
from grader.judge.asking.examination import Examination
from grader.judge.verdict import absent_result, defined_at
from grader.sandbox.runner import Runner
from grader.sandbox.session import Session


def exam_results(exercise: ExamExercise, runner: Runner, course: Mapping[str, Exercise]) -> list[ExerciseResult]:
    definition, place = runner.defined(exercise).get(exercise.name), defined_at(exercise, runner)
    if definition is None or definition.is_stub:
        return [absent_result(exercise, runner, place, course)]
    if exercise.examples:
        feedback = _first_failure(exercise, runner)
        status: Status = "failed" if feedback else "passed"
        check = CheckResult(EXAMPLES, status, 0, 0, feedback)
    else:
        status, check = "passed", CheckResult(EXAMPLES, "skipped", 0, 0)
    return [ExerciseResult(exercise.name, exercise.unit, status, 0, 0, (check,), place)]


def _first_failure(exercise: ExamExercise, runner: Runner) -> Feedback | None:
    (family,) = families(exercise)
    with closing(Session(runner)) as session:
        examination = Examination(exercise, CaseSet({family: exercise.examples}, {family: []}), session).run()
        for failure in examination.failures.values():
            from grader.judge.explaining.explanation import explained  # late: it brings most of the judge with it

            return explained(failure, examination, None, shrink=False, diagnose=False)
    return None
