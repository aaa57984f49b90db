"""Puts automatic points, marks and lateness together."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from grader.gradebook.marks import Marks
from grader.gradebook.model import OVERALL, Entry, Mark, Score, Student, Task
from grader.gradebook.plan import Plan
from grader.gradebook.roster import keys_of
from grader.gradebook.settings import Lateness, Settings
from grader.model.result import Result


def entries(
    students: Sequence[Student], results: Mapping[str, Result], marks: Marks, plan: Plan, settings: Settings
) -> Iterator[Entry]:
    late = keys_of(settings.late.students, students, f"{settings.path}, late.students")
    extended = keys_of(settings.late.extensions, students, f"{settings.path}, late.extensions")
    for student in students:
        result = results.get(student.key)
        scores = {
            task.name: Score(task, _automatic(result, task), marks.mark(student, task.name)) for task in plan.tasks
        }
        overall = marks.mark(student, OVERALL)
        yield _entry(
            replace(student, late=student.late or student.key in late),
            result,
            scores,
            replace(overall, points=None) if plan.is_partial else overall,
            student.key in extended or marks.has_extension(student),
            settings,
        )


def _automatic(result: Result | None, task: Task) -> Fraction | None:
    exercise = next((e for e in result.exercises if e.name == task.name), None) if result else None
    if exercise is None or exercise.status == "grader-error":
        return None
    share = Fraction(exercise.points, exercise.max_points) if exercise.max_points else exercise.status == "passed"
    return share * task.max_points


def _entry(
    student: Student,
    result: Result | None,
    scores: Mapping[str, Score],
    overall: Mark,
    extension: bool,
    settings: Settings,
) -> Entry:
    max_points = sum((score.task.max_points for score in scores.values()), Fraction(0))
    penalty = open_points = Fraction(0)
    if overall.points is not None:
        total, provisional = overall.points, overall.changed
    else:
        open_points = sum((score.task.max_points for score in scores.values() if score.points is None), Fraction(0))
        if open_points == max_points:
            return Entry(
                student,
                result,
                scores,
                overall,
                extension,
                penalty,
                None,
                max_points,
                open_points,
                None,
                student.handed_in,
            )
        earned = sum((score.points or Fraction(0) for score in scores.values()), Fraction(0))
        if student.late and not extension:
            penalty = _penalty(earned, settings.late)
        outdated = any(score.mark.changed and score.mark.points is not None for score in scores.values())
        total, provisional = earned - penalty, bool(open_points) or outdated or student.undecided
    grade = settings.scale.grade(total / (max_points - open_points))
    return Entry(
        student, result, scores, overall, extension, penalty, total, max_points, open_points, grade, provisional
    )


def _penalty(earned: Fraction, late: Lateness) -> Fraction:
    return min(earned, earned * late.penalty_percent / 100 + late.penalty_points)
