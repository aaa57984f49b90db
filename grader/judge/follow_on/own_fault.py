"""What is left of a failure once the methods that it calls are right.

All that is quoted comes from the program as it is. So it is true at the student's desk, and gives no stand-in away.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from grader.core.call import Answer, Case, size_of
from grader.core.result import ExerciseResult, Feedback, Finding
from grader.course.exercise import Exercise
from grader.judge.asking.examination import Examination
from grader.judge.asking.failure import Failure, failure_in, is_stop
from grader.judge.explaining.explanation import explained
from grader.judge.follow_on.callees import is_same_fault
from grader.judge.replay import call_text
from grader.sandbox.session import Session

_MOST_TRIED, _LARGEST_TRIED = 40, 100
_MOST_SEEN_ALONE = 12


def fewest(causes: Sequence[Exercise], is_enough: Callable[[list[Exercise]], bool]) -> list[Exercise]:
    """Those without which it is not enough to mend the others. The later ones are let go first."""
    needed = list(causes)
    for other in reversed(causes):
        if (rest := [kept for kept in needed if kept is not other]) and is_enough(rest):
            needed = rest
    return needed


def shown_cases(result: ExerciseResult) -> list[Case]:
    return [check.feedback.case for check in result.checks if check.feedback and check.feedback.case]


def own_faults(own: ExerciseResult, examination: Examination, again: Examination, causes: str) -> dict[str, Feedback]:
    """By check. `examination` is of the program as it is, and in `again` the `causes` are right."""
    told: dict[object, Feedback] = {}
    found = {}
    for check, failure in again.failures.items():
        key = check if isinstance(failure.outcome, Answer) else failure.sign
        if key not in told:
            told[key] = _told(check.name, failure, own, examination, again) or _untold(failure, own, again, causes)
        found[check.name] = told[key]
    return found


def _told(
    name: str, failure: Failure, own: ExerciseResult, examination: Examination, again: Examination
) -> Feedback | None:
    if failure.check.is_sample and isinstance(failure.outcome, Answer):
        feedback = next(check.feedback for check in own.checks if check.name == name)
        return feedback if feedback and feedback.finding.key == failure.finding.key else None
    is_edited = again.session.runner is not examination.session.runner  # then its lines are not the student's
    alike = None
    for ours, theirs in islice(_in_both(name, failure, own, examination, again), _MOST_SEEN_ALONE):
        if ours and is_same_fault(ours, theirs):
            # The other fault may give the same wrong answer, but seldom by the same lines.
            is_same = not isinstance(ours.outcome, Answer) or (
                ours.finding.values == theirs.finding.values
                and (is_edited or _lines_run(again, ours.case) <= _lines_run(examination, ours.case))
            )
            alike = ours if is_same or not alike else alike
            if is_same:
                break
    seen_in = examination if is_edited else again
    return explained(alike, seen_in, own.place, shrink=False) if alike else None


def _lines_run(examination: Examination, case: Case) -> set[str]:
    return {text.partition(" ")[2] for text in examination.alone(case, "loops").told if text[:1].isdigit()}


def _in_both(
    name: str, failure: Failure, own: ExerciseResult, examination: Examination, again: Examination
) -> Iterator[tuple[Failure | None, Failure]]:
    """For each small case that has this fault, from the smallest on: how the program as it is does there."""
    cases = [failure.case]
    if not is_stop(failure.outcome):  # else each try may use up a whole budget
        shown = (c.feedback.case for c in own.checks if c.feedback and c.name == failure.check.name and c.feedback.case)
        cases = [*shown, *sorted([*_alike_cases(name, failure, again), *cases], key=size_of)[:_MOST_TRIED]]
    session = Session(again.session.runner, again.session.stand_ins)
    for case, outcomes in zip(cases, session.run(again.exercise, cases, afresh=True), strict=True):
        theirs = failure_in(failure.check, failure.family, case, outcomes)
        if theirs and is_same_fault(theirs, failure):
            ours = examination.alone(theirs.case).outcomes
            yield failure_in(failure.check, failure.family, theirs.case, ours), theirs
            if is_stop(ours[-1]):
                return
        elif is_stop(outcomes[-1]):
            return


def _alike_cases(name: str, failure: Failure, again: Examination) -> list[Case]:
    """The small public ones that the same rule judges, and that the check's title is true of."""
    checks = again.exercise.checks
    rule = next(check.rule for check in checks if check.name == failure.check.name)
    families = dict.fromkeys(family for check in checks if check.rule is rule for family in check.cases)
    cases = (case for family in families for case in again.case_set.public[family] if size_of(case) <= _LARGEST_TRIED)
    return [case for case in cases if again.exercise.subject.fits_title(name, case[-1])]


def _untold(failure: Failure, own: ExerciseResult, again: Examination, causes: str) -> Feedback:
    """The other fault hides this one, so there is no answer to quote."""
    finding, exercise = Finding("follow_on.still_wrong", causes=causes), again.exercise
    if not failure.case or failure.check.is_sample:
        return Feedback(finding, place=own.place)
    finding.pictures = exercise.subject.pictures(failure.case[-1])
    return replace(Feedback(finding, place=own.place), call=call_text(exercise, failure.case[-1]))
