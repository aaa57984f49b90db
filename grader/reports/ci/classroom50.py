"""Classroom 50's result.json: a test for each exercise."""

from grader.core.result import ExerciseResult, Result
from grader.reports.ci import github
from grader.reports.ci.classroom50_record import record
from grader.reports.ci.platform import Autograder, CiPlatform
from grader.reports.plain_text import exercise_text
from grader.reports.wording import Wording


def render(result: Result, words: Wording) -> str:
    return record(
        [
            {
                "test-name": exercise.name,
                "passed": exercise.status == "passed",
                "score": _whole(exercise),
                "max-score": exercise.max_points,
                "output": exercise_text(exercise, words),
            }
            for exercise in result.exercises
        ]
    )


def _whole(exercise: ExerciseResult) -> int:
    """The platform takes only whole points. Halves go up, but never to the maximum."""
    return max(int(exercise.points), min(int(exercise.points + 0.5), exercise.max_points - 1))


PLATFORM = CiPlatform(render, Autograder(".", {"result.json": render, "release-body.md": github.summary}))
