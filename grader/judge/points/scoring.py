"""Points for a failed exercise, as a teacher would give them. The first rule that applies is the reason.

More than a tenth needs something that was seen in a run. The build of the code can only hold a score down.
"""

from typing import NamedTuple

from grader.core.message import Message
from grader.course.exercise import Exercise
from grader.judge.points.attempt import CENTRAL, Attempt

MEMORISED = Message("points.memorised")

UNSEEN = 5
OTHER_JOB = 10
FRAGMENT = 15
OTHER_ALGORITHM = 35
NO_CHANCE = 40
NEAR_AFTER_EDITS = 45
RIGHT_AFTER_EDITS = 50
ONE_SLIP = 70
FURTHER_SLIP = 5
SEVERAL_SLIPS = 55
# From an attempt that gets no ordinary case right to one that gets nearly all of them right:
IDEA_MISSING = 40, 55
IDEA_ONE_EDIT_AWAY = 50, 60
RIGHT_STRUCTURE = 45, ONE_SLIP
ONE_EDIT_AWAY = 55, ONE_SLIP
PARTLY_RIGHT = 20, 75  # from MANY to NEARLY_ALL
ONE_EDIT_IN_ANY_CODE = 65
# Shares of the ordinary cases, beyond a constant's:
SOME, MANY, MOST, NEARLY_ALL = 0.1, 0.3, 0.5, 0.9


class Score(NamedTuple):
    points: float
    reason: Message
    needs_review: bool = False


def in_quarters(share: float, max_points: int) -> float:
    """A tenth or less is never rounded up past a tenth."""
    quarters = int(4 * share * max_points + 0.5)
    quarters = min(quarters, 4 * max_points // 10) if share <= 0.1 else quarters
    return quarters / 4 if quarters % 4 else quarters // 4


def share_of(exercise: Exercise, percent: int, key: str, **values: object) -> Score:
    return Score(in_quarters(percent / 100, exercise.max_points), Message(f"points.{key}", percent=percent, **values))


def score(exercise: Exercise, attempt: Attempt, is_mended: bool = False, checks_only: bool = False) -> Score:
    """`is_mended` says that one small edit makes the attempt pass."""
    if attempt.is_memorised:
        return Score(0, MEMORISED)
    if "condition" in attempt.faults:
        return Score(0, Message("points.condition"))
    if attempt.is_constant and (checks_only or not (is_mended or attempt.has_begun)):
        return Score(0, Message("points.constant"), attempt.structure.has_substance and not checks_only)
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
    most, faults, structure = exercise.max_points, attempt.faults, attempt.structure
    if set(faults) == {"corner"}:
        points = max(attempt.passed_points, in_quarters(ONE_SLIP / 100, most))
        return Score(min(points, max(most - 0.25, 0)), Message("points.corner"))
    if any(kind in CENTRAL for kind in faults):
        percent, key = _when_ordinary_cases_fail(exercise, attempt, is_mended)
    elif len(faults) == 1:
        percent, key = ONE_SLIP, faults[0]
    else:
        percent, key = max(ONE_SLIP - FURTHER_SLIP * (len(faults) - 1), SEVERAL_SLIPS), "details"
    if structure.lacks_chance and percent > NO_CHANCE:
        percent, key = NO_CHANCE, "no_chance"
    return share_of(exercise, percent, key, other=structure.leans_on)._replace(needs_review=key in ("unseen", "few"))


def _when_ordinary_cases_fail(exercise: Exercise, attempt: Attempt, is_mended: bool) -> tuple[int, str]:
    structure, is_other_algorithm = attempt.structure, "algorithm" in attempt.faults
    has_basics, seen = "basic" not in attempt.faults, max(attempt.right, attempt.near)
    by_share = _within(PARTLY_RIGHT, min(max(seen - MANY, 0) / (NEARLY_ALL - MANY), 1))
    if is_mended and not is_other_algorithm:
        band = IDEA_ONE_EDIT_AWAY if has_basics else ONE_EDIT_AWAY
        return _within(band, seen**2) if exercise.loops or has_basics else max(ONE_EDIT_IN_ANY_CODE, by_share), "mended"
    if structure.leans_on:
        return OTHER_JOB, "other_job"
    if structure.lacks_chance and not structure.is_complete:  # a pattern may be right by itself
        has_basics, seen = False, 0
    # Where a solution needs loops, the easiest cases can be had without them.
    if not (has_basics or attempt.has_begun or seen >= (MANY if exercise.loops else SOME)):
        return (UNSEEN * structure.is_built, "unseen") if structure.has_substance else (0, "guess")
    if not structure.is_complete:
        return FRAGMENT, "fragment"
    if is_other_algorithm:
        return OTHER_ALGORITHM, "other_algorithm"
    # Half of the cases are often easy ones, so they lift an attempt by only a quarter of a band.
    if has_basics:
        return _within(IDEA_MISSING, seen**2), "idea"
    if attempt.has_begun or (exercise.loops and attempt.right_overall >= MANY):
        return _within(RIGHT_STRUCTURE, seen**2), "begun" if attempt.has_begun else "structure"
    if exercise.loops:
        return FRAGMENT, "few"
    return by_share, "partly" if attempt.right >= min(seen, MOST) else "nearly" if attempt.near == 1 else "parts"


def _within(band: tuple[int, int], share: float) -> int:
    """In steps of 5."""
    low, high = band
    return 5 * round((low + (high - low) * share) / 5)
