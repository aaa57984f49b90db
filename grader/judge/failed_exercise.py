"""The result of an exercise that failed: its points, its slip and its feedback."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from grader.core.message import Message
from grader.core.options import Options
from grader.core.program import Place
from grader.core.result import CheckResult, ExerciseResult, Feedback
from grader.course.exercise import Check, Exercise
from grader.judge.asking.examination import Examination
from grader.judge.explaining.explanation import explained
from grader.judge.points.assessing import assessed
from grader.judge.points.scoring import MEMORISED
from grader.sandbox.wire import Accident


def failed_result(
    examination: Examination,
    place: Place | None,
    course: Mapping[str, Exercise],
    options: Options,
    explain: bool,
    may_edit: bool = True,
) -> ExerciseResult:
    exercise = examination.exercise
    earned, mend = assessed(examination, course, options, may_edit)
    is_memorised = earned.reason == MEMORISED
    feedback = _feedback(examination, place, explain)
    if is_memorised:
        first = next(iter(feedback))
        feedback[first] = replace(feedback[first], diagnosis=Message("run.only_known"))
    checks = []
    for check in exercise.checks:
        is_passed = check in examination.passed
        status: Literal["passed", "failed", "skipped"]
        status = "passed" if is_passed else "failed" if check in feedback else "skipped"
        points = check.points if is_passed and not is_memorised else 0
        checks.append(CheckResult(check.name, status, points, check.points, feedback.get(check)))
    result = ExerciseResult(exercise.name, exercise.unit, "failed", earned.points, exercise.max_points, tuple(checks))
    return replace(result, place=place, reason=earned.reason, mend=mend, needs_review=earned.needs_review)


def _feedback(examination: Examination, place: Place | None, explain: bool) -> dict[Check, Feedback]:
    """For each failed check, in their order. An accident fails every check that meets it, and is looked into once."""
    found: dict[object, Feedback] = {}
    feedback = {}
    for check in examination.exercise.checks:
        if failure := examination.failures.get(check):
            key = failure.sign if isinstance(failure.outcome, Accident) else check
            if key not in found:
                found[key] = explained(failure, examination, place) if explain else Feedback(failure.finding)
            feedback[check] = found[key]
    return feedback
