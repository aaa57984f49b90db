"""All that was seen of a failed exercise, as plain facts to give points by."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from grader.core.call import EXAMPLE, Answer, Call
from grader.core.recording import Held
from grader.course.exercise import Cases, Check, Exercise, Kind
from grader.course.loading import describe_fault
from grader.course.observed import Observed
from grader.judge.asking.examination import Examination, Judged
from grader.judge.asking.failure import CheckFault
from grader.judge.points.likeness import nearness
from grader.judge.points.luck import gist, right_beyond_luck, sample_of
from grader.judge.points.structure import Structure, structure_of
from grader.sandbox.protocol import Stopped
from grader.sandbox.recording import record
from grader.sandbox.wire import Accident

CENTRAL: tuple[Kind, ...] = ("basic", "idea", "algorithm")
_MANY_MISSES = 3
_OFTEN = 0.2
_STEPS_FOR_A_START = 4 * 10**8  # enough to record a few hundred lines


@dataclass(frozen=True)
class Attempt:
    faults: tuple[Kind, ...]  # one for each failed check
    passed_points: int
    right: float  # the share of ordinary cases that it gets right, beyond those that a constant answer would
    right_overall: float  # likewise of the cases of all central checks, where the easy ones weigh less
    near: float  # likewise, how much of each answer is right
    is_constant: bool  # it gave one and the same answer to everything
    is_memorised: bool
    structure: Structure
    has_begun: bool = False  # a run was seen to do the first part of the work


def attempt_in(examination: Examination, course: Mapping[str, Exercise]) -> Attempt:
    exercise, runner = examination.exercise, examination.session.runner
    structure = structure_of(runner.program, exercise, course, runner.sandbox)
    stray = [check for check in examination.missed_in_secret if not _misses_many(examination, check)]
    faults = {check: kind for check, kind in examination.kinds.items() if check not in stray}
    # Stray misses among the secret cases are one rare fault. Beside a graver one it leaves the score to that.
    if stray and set(faults.values()) <= {"corner"}:
        faults[stray[0]] = "corner" if all(check.kind == "corner" for check in stray) else "detail"
    central = [check for check, kind in faults.items() if kind in CENTRAL]
    is_doubted = any(check in examination.missed_in_secret for check in central)
    if central and structure.is_complete and not is_doubted and _is_wrong_only_in_niche(examination):
        faults, central = {central[0]: "detail"}, []
    ordinary = _ordinary(exercise)
    counted = ordinary if any(check.kind == "basic" for check in central) else central
    right = min(right_beyond_luck(examination, counted, secret) for secret in (False, True)[: 1 + is_doubted])
    all_central = [check for check in exercise.checks if check.kind in CENTRAL]
    cases = [case for family in _families(counted) for case in sample_of(examination.case_set.public[family])]
    told = [examination.failures[check].finding.values.get("likeness") for check in counted if check in faults]
    likeness = min((share for share in told if share is not None), default=None)
    return Attempt(
        faults=tuple(faults.values()),
        passed_points=sum(check.points for check in examination.passed),
        right=right if central else 1,
        right_overall=right_beyond_luck(examination, all_central)
        if right and counted == ordinary != all_central
        else right,
        near=0 if is_doubted else nearness(cases, examination.trials()) if likeness is None else likeness,
        is_constant=bool(central) and _is_constant(examination),
        is_memorised=examination.is_memorised,
        structure=structure,
    )


def has_begun(examination: Examination, structure: Structure) -> bool:
    """Asks the exercise's own rule. It sees only the variables that the result depends on."""
    exercise = examination.exercise
    if exercise.first_part is None:
        return False

    def answer(call: Call) -> Answer | None:
        (outcome,) = next(examination.session.run(exercise, [(call,)], afresh=True))
        return examination.readings.meant(call, outcome) if isinstance(outcome, Answer) else None

    def variables(call: Call) -> list[dict[str, Held]]:
        with suppress(Stopped):
            steps = record(examination.session.runner, exercise, (call,), budget=_STEPS_FOR_A_START).steps
            return [{name: held for name, held in step.variables.items() if structure.uses(name)} for step in steps]
        return []

    public = examination.case_set.public
    calls = {id(case[0]): case[0] for family in _families(_ordinary(exercise)) for case in public[family]}
    trials = [trial for trial in examination.trials() if id(trial.call) in calls]
    try:
        return exercise.first_part(Observed(list(calls.values()), trials, answer, variables))
    except Exception as error:
        raise CheckFault(describe_fault(error)) from error


def _ordinary(exercise: Exercise) -> list[Check]:
    return [check for check in exercise.checks if check.kind == "basic"]


def _families(checks: list[Check]) -> list[Cases]:
    return list(dict.fromkeys(family for check in checks for family in check.cases))


def _count_wrong(answers: list[Judged]) -> int:
    return sum(answer is None for _, answer in answers)


def _misses_many(examination: Examination, check: Check) -> bool:
    return _count_wrong(examination.judged([check], secret=True)) >= _MANY_MISSES


def _is_wrong_only_in_niche(examination: Examination) -> bool:
    exercise = examination.exercise
    central = [check for check in exercise.checks if check.kind in CENTRAL]
    if not exercise.niche or any(check.is_sample for check in examination.failures):
        return False
    answers = examination.judged(central, secret=False)
    inside = [one for one in answers if exercise.niche(one.call)]
    return _count_wrong(answers) == _count_wrong(inside) >= _OFTEN * len(inside)


def _is_constant(examination: Examination) -> bool:
    # What an example shows may be made of the answer, as in `sorted(f(2))`.
    exercise, trials = examination.exercise, [one for one in examination.trials() if one.call.method != EXAMPLE]
    if len(trials) < 2 or any(isinstance(failure.outcome, Accident) for failure in examination.failures.values()):
        return False
    if any(len(answer.seen.tally) > 1 for _, answer in trials):
        return False
    if exercise.does_nothing:
        return all(exercise.does_nothing(*trial) for trial in trials)
    if len({call.reference and gist(exercise, call.reference) for call, _ in trials} - {None}) == 1:
        return False  # so is the solution
    return len({gist(exercise, answer) for _, answer in trials}) == 1
