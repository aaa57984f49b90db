"""All that is known of a failed exercise, as plain facts to give points by."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import comb

from grader.core.call import Answer
from grader.course.exercise import Check, Exercise, Kind
from grader.judge.asking.examination import Examination, Judged
from grader.judge.points.structure import Structure, structure_of
from grader.sandbox.wire import Accident

CENTRAL: tuple[Kind, ...] = ("basic", "idea", "algorithm")
_MANY_MISSES = 3
_OFTEN, _NEARLY_ALL = 0.2, 0.9
_ODDS = 1e-7


@dataclass(frozen=True)
class Attempt:
    faults: tuple[Kind, ...]  # one for each failed check
    passed_points: int
    passes_first: bool  # the easiest of several basic checks
    right: float  # the share of ordinary cases that it gets right, beyond those that a constant answer would
    is_constant: bool  # it gave one and the same answer to everything
    is_memorised: bool
    structure: Structure


def attempt_in(examination: Examination, course: Mapping[str, Exercise]) -> Attempt:
    exercise = examination.exercise
    structure = structure_of(examination.session.runner.program, exercise, course)
    stray = [check for check in examination.missed_in_secret if not _misses_many(examination, check)]
    faults = {check: kind for check, kind in examination.kinds.items() if check not in stray}
    # Stray misses among the secret cases are one rare fault. Beside a graver one it leaves the score to that.
    if stray and set(faults.values()) <= {"corner"}:
        faults[stray[0]] = "corner" if all(check.kind == "corner" for check in stray) else "detail"
    central = [check for check, kind in faults.items() if kind in CENTRAL]
    is_doubted = any(check in examination.missed_in_secret for check in central)
    if central and structure.is_complete and not is_doubted and _is_wrong_only_in_niche(examination):
        faults, central = {central[0]: "detail"}, []
    ordinary = [check for check in exercise.checks if check.kind == "basic"]
    counted = ordinary if any(check.kind == "basic" for check in central) else central
    shares = [_beyond_luck(exercise, examination.judged(counted, secret)) for secret in (False, True)[: 1 + is_doubted]]
    return Attempt(
        faults=tuple(faults.values()),
        passed_points=sum(check.points for check in examination.passed),
        passes_first=len(ordinary) > 1 and ordinary[0] in (*examination.passed, *stray),
        right=min(shares) if central else 1,
        is_constant=bool(central) and _is_constant(examination),
        is_memorised=_is_memorised(examination),
        structure=structure,
    )


def _misses_many(examination: Examination, check: Check) -> bool:
    return _wrong(examination.judged([check], secret=True)) >= _MANY_MISSES


def _wrong(answers: list[Judged]) -> int:
    return sum(answer is None for _, answer in answers)


def _is_wrong_only_in_niche(examination: Examination) -> bool:
    exercise = examination.exercise
    central = [check for check in exercise.checks if check.kind in CENTRAL]
    if not exercise.niche or any(check.is_sample for check in examination.failures):
        return False
    answers = examination.judged(central, secret=False)
    inside = [one for one in answers if exercise.niche(one.call)]
    return _wrong(answers) == _wrong(inside) >= _OFTEN * len(inside)


def _beyond_luck(exercise: Exercise, answers: list[Judged]) -> float:
    right = Counter(_gist(exercise, answer) for _, answer in answers if answer)
    lucky = max(right.values(), default=0)
    return (right.total() - lucky) / max(len(answers) - lucky, 1)


def _gist(exercise: Exercise, answer: Answer) -> str:
    state, printed = {} if exercise.result == "value" else answer.state, answer.printed * (answer.value is None)
    return repr(answer.but(state=state, printed=printed, logs={}))


def _is_constant(examination: Examination) -> bool:
    exercise, trials = examination.exercise, examination.trials()
    if len(trials) < 2 or any(isinstance(failure.outcome, Accident) for failure in examination.failures.values()):
        return False
    if exercise.does_nothing:
        return all(exercise.does_nothing(*trial) for trial in trials)
    return len({_gist(exercise, answer) for _, answer in trials}) == 1


def _is_memorised(examination: Examination) -> bool:
    """It does so much worse on new cases than on known ones that chance cannot be the reason."""
    if not examination.missed_in_secret:
        return False
    passed = (*examination.passed, *examination.missed_in_secret)
    groups = [[check for check in passed if not _wrong(examination.judged([check], secret=False))]]
    groups.append([check for check in examination.exercise.checks if not check.growth])
    for checks in groups:
        known, new = (examination.judged(checks, secret) for secret in (False, True))
        chance = _chance_of(_wrong(new), len(new), _wrong(known), len(known))
        if _wrong(known) <= (1 - _NEARLY_ALL) * len(known) and chance < _ODDS:
            return True
    return False


def _chance_of(missed: int, new: int, also_missed: int, known: int) -> float:
    """That so many of all the misses fall on the new cases: Fisher's exact test."""
    misses = missed + also_missed
    ways = sum(comb(new, some) * comb(known, misses - some) for some in range(missed, min(misses, new) + 1))
    return ways / comb(new + known, misses)
