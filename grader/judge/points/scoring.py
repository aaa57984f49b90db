"""Points for a failed exercise, as a teacher would give them. The first rule that applies is the reason."""

from typing import NamedTuple

from grader.core.message import Message
from grader.course.exercise import Exercise
from grader.judge.points.attempt import CENTRAL, Attempt

MEMORISED = Message("points.memorised")

OTHER_JOB = 10
FRAGMENT = 15
OTHER_ALGORITHM = 35
NO_CHANCE = 40
ONE_SLIP = 70
FURTHER_SLIP = 5
SEVERAL_SLIPS = 55
# From an attempt that gets no ordinary case right to one that gets nearly all of them right:
IDEA_MISSING = 40, 55
IDEA_ONE_EDIT_AWAY = 50, 60
RIGHT_STRUCTURE = 45, ONE_SLIP
ONE_EDIT_AWAY = 55, ONE_SLIP
OWN_WORK = 30, ONE_SLIP
PARTLY_RIGHT = 0, ONE_SLIP


class Score(NamedTuple):
    points: float
    reason: Message


def in_quarters(share: float, max_points: int) -> float:
    quarters = int(4 * share * max_points + 0.5)
    return quarters / 4 if quarters % 4 else quarters // 4


def score(exercise: Exercise, attempt: Attempt, is_mended: bool, checks_only: bool = False) -> Score:
    """`is_mended` says that one small edit makes the attempt pass."""
    if attempt.is_memorised:
        return Score(0, MEMORISED)
    if "condition" in attempt.faults:
        return Score(0, Message("points.condition"))
    if attempt.is_constant and (checks_only or not is_mended):
        return Score(0, Message("points.constant"))
    by_checks = Score(attempt.passed_points, Message("points.checks"))
    if checks_only:
        return by_checks
    by_rule = _by_rule(exercise, attempt, is_mended)
    # An author who has not said what the checks measure has still said what they are worth.
    has_kinds = any(check.kind not in ("basic", "condition") for check in exercise.checks)
    if not has_kinds and not attempt.structure.leans_on and by_checks.points > by_rule.points:
        return by_checks
    return by_rule


def _by_rule(exercise: Exercise, attempt: Attempt, is_mended: bool) -> Score:
    most, faults = exercise.max_points, attempt.faults
    if set(faults) == {"corner"}:
        points = max(attempt.passed_points, in_quarters(ONE_SLIP / 100, most))
        return Score(min(points, max(most - 0.25, 0)), Message("points.corner"))
    if any(kind in CENTRAL for kind in faults):
        percent, key = _when_ordinary_cases_fail(exercise, attempt, is_mended)
    elif len(faults) == 1:
        percent, key = ONE_SLIP, faults[0]
    else:
        percent, key = max(ONE_SLIP - FURTHER_SLIP * (len(faults) - 1), SEVERAL_SLIPS), "details"
    if attempt.structure.lacks_chance and percent > NO_CHANCE:
        percent, key = NO_CHANCE, "no_chance"
    reason = Message(f"points.{key}", percent=percent, other=attempt.structure.leans_on)
    return Score(in_quarters(percent / 100, most), reason)


def _when_ordinary_cases_fail(exercise: Exercise, attempt: Attempt, is_mended: bool) -> tuple[int, str]:
    structure, is_other_algorithm = attempt.structure, "algorithm" in attempt.faults
    if is_mended and not is_other_algorithm:
        return _within(ONE_EDIT_AWAY if "basic" in attempt.faults else IDEA_ONE_EDIT_AWAY, attempt), "mended"
    if structure.leans_on:
        return OTHER_JOB, "other_job"
    if not structure.is_complete:
        return (FRAGMENT, "fragment") if attempt.passes_first else (0, "guess")
    if is_other_algorithm:
        return OTHER_ALGORITHM, "other_algorithm"
    if "basic" not in attempt.faults:
        return _within(IDEA_MISSING, attempt), "idea"
    if exercise.loops or attempt.passes_first:
        return _within(RIGHT_STRUCTURE, attempt), "structure"
    if structure.is_own_work:
        return _within(OWN_WORK, attempt, steepness=1), "own_work"
    percent = _within(PARTLY_RIGHT, attempt, steepness=1)
    return percent, "partly" if percent else "guess"


def _within(band: tuple[int, int], attempt: Attempt, steepness: int = 2) -> int:
    """In steps of 5. Half of the cases are often easy ones, so they lift an attempt by only a quarter of the band."""
    low, high = band
    return 5 * round((low + (high - low) * attempt.right**steepness) / 5)
