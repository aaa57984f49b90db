"""Which sign a score gets."""

from grader.core.result import ExerciseResult
from grader.reports.pages.rendering import state_of
from grader.teacher.gradebook.model import Score


def state_of_score(score: Score, exercise: ExerciseResult | None, handed_in: bool = True) -> str:
    """An exercise's status, or "partial", "follows", "open" or "none"."""
    points, status = score.points, state_of(exercise) if exercise else None
    if score.mark.excused:
        return "none"
    if points is None:
        return status if status == "grader-error" else "open" if handed_in else "none"
    if not score.set_by_hand and status == "not-started":
        return status
    if points >= score.task.max_points and (score.set_by_hand or status != "failed"):
        return "follows" if status == "follows" and not score.set_by_hand else "passed"
    return "partial" if points else "failed"
