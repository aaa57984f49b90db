"""Gathers evidence for a failed exercise, the cheapest first, and only as long as more could raise its points."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace

from grader.core.options import Options
from grader.core.result import Mend
from grader.course.exercise import Exercise
from grader.judge.asking.examination import Examination
from grader.judge.points.attempt import Attempt, attempt_in, has_begun
from grader.judge.points.scoring import MOST, NEAR_AFTER_EDITS, RIGHT_AFTER_EDITS, Score, score, share_of
from grader.judge.points.structure import structure_of
from grader.judge.slips.search import SlipSearch
from grader.sandbox.wire import Accident

_MOST_VERSIONS = 5
_ONE_STEP = 3  # the size of `return sorted(items)[0]`
_SIZE_FOR_A_THIRD_EDIT = 15  # three edits can make much out of one line


def assessed(examination: Examination, course: Mapping[str, Exercise], options: Options) -> tuple[Score, Mend | None]:
    exercise, attempt = examination.exercise, attempt_in(examination, course)
    earned, if_mended = (score(exercise, attempt, is_mended, options.checks_only) for is_mended in (False, True))
    can_gain = if_mended.points > earned.points
    if not can_gain and (attempt.is_memorised or not options.find_lines):
        return earned, None
    search = SlipSearch(examination, course)
    if edited := search.mended(is_thorough=can_gain):
        if can_gain and attempt.structure.is_bare:  # the edit must not be all of the work
            can_gain = (
                structure_of(edited.program, exercise, course, examination.session.runner.sandbox).size > _ONE_STEP
            )
        return if_mended if can_gain else earned, edited.mend
    if can_gain and _lacks_evidence(exercise, attempt, earned):
        earned = score(exercise, attempt := _watched(attempt, examination))
        if _lacks_evidence(exercise, attempt, earned) and _may_come_near(attempt, examination):
            earned = max(
                earned,
                _after_edits(search, course, must_pass=attempt.is_constant) or earned,
                key=lambda one: one.points,
            )
    return earned, None


def _lacks_evidence(exercise: Exercise, attempt: Attempt, earned: Score) -> bool:
    is_low = earned.points < share_of(exercise, NEAR_AFTER_EDITS, "").points
    return is_low and "basic" in attempt.faults and not attempt.has_begun and not attempt.structure.leans_on


def _may_come_near(attempt: Attempt, examination: Examination) -> bool:
    """An edit adds no loop. But the loops of code that crashes, or returns nothing, may not have been counted."""
    structure = attempt.structure
    has_crashed = any(isinstance(failure.outcome, Accident) for failure in examination.failures.values())
    return structure.has_substance and (structure.is_complete or has_crashed or not structure.size)


def _watched(attempt: Attempt, examination: Examination) -> Attempt:
    return replace(attempt, has_begun=attempt.structure.is_complete and has_begun(examination, attempt.structure))


def _after_edits(search: SlipSearch, course: Mapping[str, Exercise], must_pass: bool) -> Score | None:
    """Of so many edits, one is right on some cases by luck. So here it takes most of them."""
    exercise, waiting = search.examination.exercise, deque((edited, 1) for edited in search.steps())
    for _ in range(_MOST_VERSIONS):
        if not waiting:
            break
        edited, edits = waiting.popleft()
        examination = search.examined(edited)
        if not examination.failures:
            return share_of(exercise, RIGHT_AFTER_EDITS, "edits")
        attempt, further = attempt_in(examination, course), SlipSearch(examination, course)
        if attempt.is_memorised or "condition" in attempt.faults or attempt.structure.leans_on:
            continue
        has_room = edits < 2 + (
            attempt.structure.size >= _SIZE_FOR_A_THIRD_EDIT or bool(further.editor.runner.syntax_errors)
        )
        if has_room and "algorithm" not in attempt.faults and further.mended():
            return share_of(exercise, RIGHT_AFTER_EDITS, "edits")
        attempt = _watched(attempt, examination)
        is_near = (
            attempt.has_begun or "basic" not in attempt.faults or max(attempt.right_overall, attempt.near**2) >= MOST
        )
        if is_near and not must_pass:
            return min(
                share_of(exercise, NEAR_AFTER_EDITS, "edits_near"), score(exercise, attempt), key=lambda s: s.points
            )
        if has_room:
            waiting.extendleft((step, edits + 1) for step in further.steps()[1::-1])
    return None
