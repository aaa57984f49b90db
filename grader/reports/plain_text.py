"""Pieces of plain text for the formats that list tests: the CI reports and pytest."""

from grader.core.result import CheckResult, ExerciseResult, Result
from grader.course import GIVEN
from grader.reports.terminal import explanation, notes, paragraph, reason
from grader.reports.wording import Wording


def total(result: Result, words: Wording) -> str:
    return words.total(result)


def preface(result: Result, words: Wording) -> list[str]:
    """What concerns the file as a whole, a paragraph each. A broken given method comes before all else."""
    return list(filter(None, [*broken_given(result, words), notes(result, words)]))


def broken_given(result: Result, words: Wording) -> list[str]:
    return [f"{paragraph(headline(method, words))}\n\n{first_problem(method, words)}" for method in result.broken_given]


def headline(exercise: ExerciseResult, words: Wording) -> str:
    if exercise.unit == GIVEN:
        return words("report.given_first", method=exercise.name)
    status, points = words.outcome(exercise), words.points(exercise.points)
    return words("ci.headline", name=exercise.name, status=status, points=points, of=exercise.max_points)


def first_problem(exercise: ExerciseResult, words: Wording) -> str:
    check = exercise.first_problem
    return f"{reason(exercise, words)}\n\n{explanation(exercise, check, words)}".strip() if check else ""


def check_text(exercise: ExerciseResult, check: CheckResult, words: Wording) -> str:
    """Why a check did not pass."""
    if exercise.status == "not-started":
        return _not_started(exercise, words)
    if exercise.is_unchecked:
        return words("exam.no_example", name=exercise.name)
    if check.status == "skipped":
        return words("ci.waiting", name=exercise.name)
    return f"{_verdict(exercise, check, words)}\n\n{explanation(exercise, check, words)}".rstrip()


def exercise_text(exercise: ExerciseResult, words: Wording) -> str:
    """Each check with its points, then the first thing to fix."""
    if exercise.status == "not-started":
        return _not_started(exercise, words)
    if exercise.is_unchecked:
        return words("exam.no_example", name=exercise.name)
    checks = "\n".join(_verdict(exercise, check, words) for check in exercise.checks)
    return f"{checks}\n\n{first_problem(exercise, words)}".rstrip()


def _verdict(exercise: ExerciseResult, check: CheckResult, words: Wording) -> str:
    title, status = words.title(exercise, check), words.status(check.status)
    if check.status == "passed" and words.overlooks(exercise):
        title = words("report.but_for_the_slip", title=title)
    points = f" ({words.points(check.points)}/{check.max_points})" if words.shows_points(exercise, check) else ""
    return paragraph(f"{title}: {status}{points}")


def _not_started(exercise: ExerciseResult, words: Wording) -> str:
    """With the likely cause, if there is one, such as a misspelt name."""
    feedback = exercise.first_problem and exercise.first_problem.feedback
    cause = f" {words.say(feedback.diagnosis)}" if feedback and feedback.diagnosis else ""
    return words("ci.not_started", name=exercise.name) + cause
