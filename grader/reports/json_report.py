"""One submission as the public JSON."""

from typing import Any

from grader.core.program import Place
from grader.core.result import CheckResult, ExerciseResult, Feedback, Note, Result
from grader.reports.wording import Mends, Wording


def submission_json(student: str, result: Result, words: Wording, mends: Mends = "hidden") -> dict[str, Any]:
    given = [
        words("report.given_broken", method=method.name, problem=check.feedback.finding)
        for method in result.broken_given
        if (check := method.first_problem) and check.feedback
    ]
    return {
        "student": student,
        "file": result.file,
        "points": result.points,
        "max_points": result.max_points,
        "notes": [*given, *map(words.note, result.notes)],
        "given": [_exercise(method, words, mends) for method in result.broken_given],
        "exercises": [_exercise(exercise, words, mends) for exercise in result.exercises],
    }


def _exercise(exercise: ExerciseResult, words: Wording, mends: Mends) -> dict[str, Any]:
    mend = None if mends == "hidden" else exercise.mend
    edit = {"before": mend.before, "after": mend.after} if mend and mends == "edit" else {}
    return {
        "name": exercise.name,
        "unit": exercise.unit,
        "status": exercise.status,
        "points": exercise.points,
        "max_points": exercise.max_points,
        "reason": exercise.reason and words.say(exercise.reason),
        "slip": mend and _place(mend.place) | edit,
        "follows_from": list(exercise.follows_from),
        "judged_with": list(exercise.judged_with),
        "growth": exercise.growth and words.say(exercise.growth),
        "growth_place": exercise.growth_place and _place(exercise.growth_place),
        "checks": [_check(exercise, check, words, mend.place if mend else None) for check in exercise.checks],
    }


def _check(exercise: ExerciseResult, check: CheckResult, words: Wording, slip: Place | None) -> dict[str, Any]:
    return {
        "name": check.name,
        "title": words.title(exercise, check),
        "status": check.status,
        "points": check.points,
        "max_points": check.max_points,
        "finding": check.feedback and _finding(exercise, check.feedback, words, slip),
    }


def _finding(exercise: ExerciseResult, feedback: Feedback, words: Wording, slip: Place | None) -> dict[str, Any]:
    diagnosis = words.diagnosis(exercise, feedback)
    place, met_at = slip or feedback.place, feedback.met_at
    is_elsewhere = feedback.frames and _place(place) != _place(met_at)  # the finding may say "here"
    return {
        "key": feedback.finding.key,
        "message": words.note(Note(feedback.finding, met_at if is_elsewhere else None)),
        "diagnosis": diagnosis
        and {"key": diagnosis.key, "message": " ".join(words.causes(exercise, feedback).values())},
        **_place(place),
        "values": [words.say(value) for value in feedback.values],
        "call": feedback.call or None,
        **words.course.subject.described(feedback.case[-1] if feedback.case else None),
        "printed": feedback.printed,
        "replay": feedback.replay,
    }


def _place(place: Place | None) -> dict[str, Any]:
    return {"file": place and place.file, "cell": place and place.cell, "line": place and place.line}
