"""How many answers are right, beyond those that need no work: a constant, or an argument that is handed back."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from statistics import fmean

from grader.core.call import Answer, Call, Case, Seen
from grader.course.exercise import Check, Exercise
from grader.judge.asking.examination import Examination, Judged
from grader.judge.asking.failure import CheckFault, applied

_MOST_CASES = 80  # of one family
_FEWEST = 2  # one more hit than a constant's is no evidence


def right_beyond_luck(examination: Examination, checks: list[Check], secret: bool = False) -> float:
    """The share of the cases that the best constant misses, by which the attempt beats it."""
    exercise, cases = examination.exercise, list[tuple[Judged, list[Check]]]()
    for family in dict.fromkeys(family for check in checks if not check.is_sample for family in check.cases):
        judges = [check for check in checks if family in check.cases and not check.is_sample]
        found = examination.judged([replace(check, cases=(family,)) for check in judges], secret, sample_of)
        cases += [(one, judges) for one in found if not _is_echo(one.call)]
    if (share := _in_both_classes([one for one, _ in cases])) is not None:
        return share
    right = {gist(exercise, one.right): one.right for one, _ in cases if one.right}
    counts = Counter(gist(exercise, one.right) for one, _ in cases if one.right)
    lucky = max(counts.values(), default=0)
    solutions = Counter(gist(exercise, one.call.reference) for one, _ in cases if one.call.reference)
    lucky = max(lucky, *solutions.values(), 0)
    for usual, count in counts.most_common(2):
        if count > 1 and exercise.result == "value" and not solutions:
            lucky = max(lucky, sum(_would_pass(right[usual], one, judges) for one, judges in cases))
    beyond = counts.total() - lucky
    return beyond / (len(cases) - lucky) if beyond >= _FEWEST else 0


def sample_of(cases: list[Case]) -> list[Case]:
    """Enough to tell a share, since a rule can be dear. But yes or no is cheap, and one of them may be rare."""
    is_yes_or_no = all(call.reference and isinstance(call.reference.value, bool) for *_, call in cases)
    return cases if is_yes_or_no else cases[:: len(cases) // _MOST_CASES + 1]


def _in_both_classes(cases: list[Judged]) -> float | None:
    """Where the solution says yes or no, both weigh alike, however rare one is. A standard error is taken off."""
    said = [one.call.reference and one.call.reference.value for one in cases]
    classes = [
        [bool(one.right) for one, its in zip(cases, said, strict=True) if its is truth] for truth in (True, False)
    ]
    if not all(classes) or sum(map(len, classes)) < len(cases):
        return None
    return max(sum(map(fmean, classes)) - 1 - min(map(len, classes)) ** -0.5, 0)


def gist(exercise: Exercise, answer: Answer) -> str:
    """The same for answers that say the same."""
    state, printed = {} if exercise.result == "value" else answer.state, answer.printed * (answer.value is None)
    return repr(answer.but(state=state, printed=printed, logs={}, seen=Seen()))


def _is_echo(call: Call) -> bool:
    right = call.reference
    if right is None or call.method or right.but(value=None, is_new=True, seen=Seen()) != Answer():
        return False
    return right.value is None or any(type(arg) is type(right.value) and arg == right.value for arg in call.args)


def _would_pass(constant: Answer, case: Judged, checks: list[Check]) -> bool:
    if case.right and case.right.value is not None and case.right.value == constant.value:
        return True
    with suppress(CheckFault):  # no rule has to be ready for the answer to another call
        return not any(applied(check, case.call, constant) for check in checks)
    return False
