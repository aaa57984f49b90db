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
from grader.judge.points.attempt import attempt_in
from grader.judge.points.scoring import score
from grader.judge.slips.search import find_mend
from grader.sandbox.wire import Accident


def failed_result(
    examination: Examination, place: Place | None, course: Mapping[str, Exercise], options: Options, explain: bool
) -> ExerciseResult:
    exercise, attempt = examination.exercise, attempt_in(examination, course)
    without, mended = (score(exercise, attempt, is_mended, options.checks_only) for is_mended in (False, True))
    is_worth_a_search = mended.points > without.points or (options.find_lines and not attempt.is_memorised)
    mend = find_mend(examination, course) if is_worth_a_search else None
    points, reason = mended if mend and mended.points > without.points else without
    feedback = _feedback(examination, place, explain)
    if attempt.is_memorised:
        first = next(iter(feedback))
        feedback[first] = replace(feedback[first], diagnosis=Message("run.only_known"))
    checks = []
    for check in exercise.checks:
        is_passed = check in examination.passed
        status: Literal["passed", "failed", "skipped"]
        status = "passed" if is_passed else "failed" if check in feedback else "skipped"
        earned = check.points if is_passed and not attempt.is_memorised else 0
        checks.append(CheckResult(check.name, status, earned, check.points, feedback.get(check)))
    result = ExerciseResult(exercise.name, exercise.unit, "failed", points, exercise.max_points, tuple(checks), place)
    return replace(result, reason=reason, mend=mend)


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
