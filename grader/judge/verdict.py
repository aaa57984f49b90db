"""One exercise of one program, from questions to result."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from grader.core.message import Message
from grader.core.options import Options
from grader.core.program import Place
from grader.core.result import CheckResult, ExerciseResult, Feedback, Finding, Status
from grader.course.exercise import Exercise
from grader.judge.asking.absence import why_absent
from grader.judge.asking.case_set import CaseSource
from grader.judge.asking.examination import Examination
from grader.judge.asking.failure import CheckFault
from grader.judge.asking.growth import growth
from grader.judge.asking.seals import breaks_every_seal
from grader.sandbox.runner import Runner
from grader.sandbox.session import Session
from grader.sandbox.wire import Accident

Verdict = tuple[ExerciseResult, Examination | None]


def verdict(
    exercise: Exercise,
    cases: CaseSource,
    session: Session,
    course: Mapping[str, Exercise],
    options: Options,
    explain: bool = True,
    is_provisional: Callable[[], bool] = bool,
) -> Verdict:
    """`course` has every exercise and given method by its name. Without `explain`, only the points are of use.

    A failure that `is_provisional` will be judged again, so no slip is looked for.
    """
    runner = session.runner
    definition = runner.defined(exercise).get(exercise.name)
    place = defined_at(exercise, runner)
    if definition is None or definition.is_stub:
        return absent_result(exercise, runner, place, course), None
    try:
        examination = Examination(exercise, cases[exercise], session).run()
        if breaks_every_seal(examination):
            result = _unexamined(exercise, "failed", Feedback(Finding("points.memorised")), place)
            return replace(result, reason=Message("points.memorised")), None
        if not examination.failures:
            return _passed(examination, place, explain), examination
        from grader.judge.failed_exercise import failed_result  # late, since it brings most of the judge with it

        if _only_raises(examination):
            return _unfinished(examination, failed_result(examination, place, course, options, explain=False), course)
        return failed_result(examination, place, course, options, explain, not is_provisional()), examination
    except CheckFault as fault:
        feedback = Feedback(Finding("run.grader_error", problem=str(fault)))
        return _unexamined(exercise, "grader-error", feedback, place), None


def defined_at(exercise: Exercise, runner: Runner) -> Place | None:
    definition = runner.defined(exercise).get(exercise.name)
    line = definition and definition.line
    return runner.program.place(line[1], line[0], exercise.name) if line else None


def _passed(examination: Examination, place: Place | None, explain: bool) -> ExerciseResult:
    exercise, most = examination.exercise, examination.exercise.max_points
    checks = tuple(CheckResult(check.name, "passed", check.points, check.points) for check in exercise.checks)
    note, where = growth(examination) if explain else (None, None)
    return ExerciseResult(
        exercise.name, exercise.unit, "passed", most, most, checks, place, growth=note, growth_place=where
    )


def _only_raises(examination: Examination) -> bool:
    """Some lines were written, but every call still ends in the exercise's own `raise NotImplementedError`."""
    ends = [failure.outcome for failure in examination.failures.values()]
    own = [
        isinstance(end, Accident)
        and end.kind == "NotImplementedError"
        and [name for *_, name in end.frames] == [examination.exercise.name]
        for end in ends
    ]
    return all(own) and not examination.trials()


def _unfinished(examination: Examination, result: ExerciseResult, course: Mapping[str, Exercise]) -> Verdict:
    """It is not started, unless the code above the `raise` is finished."""
    absent = absent_result(examination.exercise, examination.session.runner, result.place, course)
    if not result.mend:
        return absent, None
    told = absent.checks[0].feedback
    checks = tuple(replace(check, feedback=told) if check.feedback else check for check in result.checks)
    return replace(result, checks=checks), examination


def absent_result(
    exercise: Exercise, runner: Runner, place: Place | None, course: Mapping[str, Exercise]
) -> ExerciseResult:
    feedback = why_absent(exercise, runner, place, set(course))
    status: Status = "failed" if feedback.finding.key == "run.no_class" else "not-started"
    return _unexamined(exercise, status, feedback, feedback.place)


def unchanged_result(exercise: Exercise, place: Place | None) -> ExerciseResult:
    """Its code is the starter's."""
    feedback = Feedback(Finding("suite.unchanged", name=exercise.name), place=place)
    return _unexamined(exercise, "not-started", feedback, place)


def _unexamined(exercise: Exercise, status: Status, feedback: Feedback, place: Place | None) -> ExerciseResult:
    first, *others = exercise.checks
    checks = [CheckResult(first.name, status, 0, first.points, feedback)]
    checks += [
        CheckResult(check.name, "skipped" if status == "failed" else status, 0, check.points) for check in others
    ]
    return ExerciseResult(exercise.name, exercise.unit, status, 0, exercise.max_points, tuple(checks), place)
