"""From a failure to feedback: the smallest case, the student's line, the likely misconception, a replay."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace

from grader.core.call import Answer
from grader.core.message import Message
from grader.core.program import Place
from grader.core.result import Feedback, Finding, Picture
from grader.core.texts import brief
from grader.course.channels.screen import Screen
from grader.course.evidence import Cause
from grader.course.loading import describe_fault
from grader.judge.asking.examination import Examination
from grader.judge.asking.failure import CheckFault, Failure, applied, failure_in, is_stop
from grader.judge.asking.shrinking import shrunk
from grader.judge.explaining.diagnosis import diagnosed
from grader.judge.explaining.failed_call import FailedCall, called_by
from grader.judge.explaining.own_code import function_at, trying_out
from grader.judge.explaining.places import watching
from grader.judge.explaining.syntax import why_unreadable
from grader.judge.replay import call_text, replay
from grader.sandbox.wire import Accident

_MOST_PRINTED_LINES = 12


def explained(
    failure: Failure, examination: Examination, definition: Place | None, shrink: bool = True, diagnose: bool = True
) -> Feedback:
    """Without `shrink`, the failure is one of the program as it is, seen alone."""
    exercise, runner = examination.exercise, examination.session.runner
    if "module" in (values := failure.finding.values) and "line" in values:
        definition = runner.program.place(values["line"], values["module"])
    if not failure.case:
        return Feedback(failure.finding, place=definition)
    if isinstance(end := failure.outcome, Accident) and end.kind == "Unreadable" and end.frames:
        module, line, function = end.frames[-1]  # no case has anything to do with it
        why = why_unreadable(runner, (module, line), end.text)
        place = why.place and replace(why.place, function=function)
        return Feedback(Finding("run.syntax", function=function, text=why.message), place=place)
    failure = _smallest(failure, examination) if shrink else failure
    case, outcome = failure.case, failure.outcome
    failed = FailedCall(runner, exercise, case, outcome, _told(failure, examination), trying_out(failure, examination))
    place = failed.places[-1] if failed.places else _printer(failure.finding, failed) or definition
    diagnosis, faults = diagnosed(failure, examination, failed) if diagnose else (None, ())
    if isinstance(diagnosis, Cause):
        place = runner.program.place(diagnosis.line, "", function_at(runner.program.source, diagnosis.line))
    answer = outcome if isinstance(outcome, Answer) else None
    uses_chance = failure.check.is_sample or "random" in failed.called
    hidden = outcome.missing if isinstance(outcome, Accident) and outcome.kind == "NameError" else ""
    feedback = Feedback(
        finding=_pictured(_as_given(failure, examination), exercise.subject.pictures(case[-1])),
        case=case,
        call=call_text(exercise, case[-1]),
        diagnosis=diagnosis and Message(diagnosis.key, **diagnosis.values),  # plain data, to be stored
        place=place,
        frames=failed.places,
        printed="" if _shows_output(failure.finding) else _clipped(outcome.printed),
        replay=replay(exercise, case, answer, uses_chance, hidden),
        broken_diagnoses=faults,
    )
    return _with_values(feedback, failed, diagnosis)


def called_in(failure: Failure, examination: Examination) -> set[str]:
    return called_by(_told(failure, examination))


def _told(failure: Failure, examination: Examination) -> list[str]:
    if isinstance(stop := failure.outcome, Accident) and stop.stopped:
        how = watching(stop, examination.session.runner, examination.exercise, failure.case)
        return examination.alone(failure.case, *how).told
    return examination.alone(failure.case).told if failure.case else []


def _smallest(failure: Failure, examination: Examination) -> Failure:
    """Shrunk, and seen once more in a new instance, which also gives what the call printed."""
    small = failure
    with suppress(Exception):  # a fault in a course's `smaller` must not cost the student the feedback
        small = shrunk(failure, examination.exercise, examination.session.runner)
    if is_stop(small.outcome):
        return small
    with suppress(CheckFault):
        return failure_in(small.check, small.family, small.case, examination.alone(small.case).outcomes) or failure
    return failure


def _with_values(feedback: Feedback, failed: FailedCall, diagnosis: Message | None) -> Feedback:
    """What only a recording of the accident shows."""
    try:
        if not failed.crash:
            return feedback
        if text := failed.crash.error_text():
            feedback.finding.values = {**feedback.finding.values, "text": text}
        name = str(diagnosis.values.get("name")) if diagnosis else ""
        values = failed.shown_values(diagnosis.line if isinstance(diagnosis, Cause) else 0, name)
        return replace(feedback, values=values, printed=_clipped(failed.printed()))
    except Exception as error:  # as with a diagnosis, the verdict stands without it
        return replace(feedback, broken_diagnoses=(*feedback.broken_diagnoses, describe_fault(error)))


def _as_given(failure: Failure, examination: Examination) -> Finding:
    """After a slip that runs through all answers, checks judge them as they were meant. Only the real one is quoted."""
    call, answer, readings = failure.case[-1], failure.outcome, examination.readings
    if failure.check.is_sample or not isinstance(answer, Answer) or not readings.fault:
        return failure.finding
    strict = next(check for check in examination.exercise.checks if check.name == failure.check.name)
    meant, plain = readings.meant(call, answer), applied(strict, call, answer)
    if not plain or failure.check is strict or meant is answer:
        return failure.finding
    if plain.key != readings.fault.finding.key or meant.value is answer.value or plain.key == failure.finding.key:
        return plain
    first = Message(plain.key, **plain.values)
    return Finding("run.also_as_meant", pictures=plain.pictures, first=first, meant=brief(meant.value))


def _pictured(finding: Finding, usual: Sequence[Picture]) -> Finding:
    pictured = copy(finding)
    pictured.pictures = finding.pictures or usual
    return pictured


def _printer(finding: Finding, failed: FailedCall) -> Place | None:
    """Where the output differs, the line that printed it."""
    screen = finding.pictures[0] if _shows_output(finding) and "yours" in finding.values else None
    return (
        failed.printer_of(screen.rows[screen.mark[0]][0].rstrip())
        if isinstance(screen, Screen) and screen.mark
        else None
    )


def _shows_output(finding: Finding) -> bool:
    return any(isinstance(one, Screen) and one.title.key == "compare.screen.yours" for one in finding.pictures)


def _clipped(printed: str) -> str:
    lines = printed.rstrip("\n").split("\n")
    kept = [line if len(line) <= 100 else line[:100] + "..." for line in lines[:_MOST_PRINTED_LINES]]
    return "\n".join(kept + ["..."] * (len(lines) > len(kept)))
