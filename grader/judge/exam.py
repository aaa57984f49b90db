"""The result of an exam's exercise: whether its examples hold. No points, no cause and no search for the slip."""

from grader.core.program import Place
from grader.core.result import CheckResult, ExerciseResult, Feedback, Status
from grader.course.exam import EXAMPLES, ExamExercise
from grader.judge.asking.case_set import CaseSet, families
from grader.judge.asking.examination import Examination
from grader.sandbox.session import Session


def examined(exercise: ExamExercise, session: Session) -> Examination:
    (family,) = families(exercise)
    return Examination(exercise, CaseSet({family: exercise.examples}, {family: []}), session).run()


def exam_result(exercise: ExamExercise, examination: Examination, place: Place | None) -> ExerciseResult:
    feedback: Feedback | None = None
    for failure in examination.failures.values():
        from grader.judge.explaining.explanation import explained  # late, since it brings most of the judge with it

        feedback = explained(failure, examination, None, shrink=False, diagnose=False)
    status: Status = "failed" if feedback else "passed"
    check = CheckResult(EXAMPLES, status if exercise.examples else "skipped", 0, 0, feedback)
    return ExerciseResult(exercise.name, exercise.unit, status, 0, 0, (check,), place)
