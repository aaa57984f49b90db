"""Gathers evidence for a failed exercise, the cheapest first, and only as long as more could raise its points."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from operator import attrgetter

from grader.core.options import Options
from grader.core.result import Mend
from grader.course.exercise import Exercise
from grader.judge.asking.examination import Examination
from grader.judge.points.attempt import Attempt, attempt_in, has_begun
from grader.judge.points.scoring import MOST, NEAR_AFTER_EDITS, RIGHT_AFTER_EDITS, Score, score, share_of
from grader.judge.points.whole_work import WholeWork
from grader.judge.slips.editor import Edited
from grader.judge.slips.search import SlipSearch

_MOST_VERSIONS = 6
_SIZE_FOR_A_THIRD_EDIT = 15  # three edits can make much out of one line
_POINTS = attrgetter("points")


def assessed(
    examination: Examination, course: Mapping[str, Exercise], options: Options, may_edit: bool = True
) -> tuple[Score, Mend | None]:
    exercise, written = examination.exercise, _Version(examination, course)
    earned, if_mended = (score(exercise, written.attempt, mended, options.checks_only) for mended in (False, True))
    can_gain = if_mended.points > earned.points
    if not may_edit or (not can_gain and (written.attempt.is_memorised or not options.find_lines)):
        return earned, None
    if edited := written.mended(is_thorough=can_gain):
        return if_mended if can_gain else earned, edited.mend
    if can_gain and written.lacks_evidence(earned):
        earned = score(exercise, written.watched)
        if not written.watched.has_begun and written.may_come_near:
            earned = max(earned, _after_edits(written) or earned, key=_POINTS)
    return earned, None


class _Version:
    """The student's program, as written or after some edits."""

    def __init__(self, examination: Examination, course: Mapping[str, Exercise]) -> None:
        self.examination, self.exercise, self.course = examination, examination.exercise, course
        self.attempt = attempt_in(examination, course)

    @cached_property
    def search(self) -> SlipSearch:
        return SlipSearch(self.examination, self.course)

    @cached_property
    def whole_work(self) -> WholeWork:
        return WholeWork(self.search, self.exercise.params, self.course, self.attempt.structure)

    @cached_property
    def watched(self) -> Attempt:
        structure = self.attempt.structure
        return replace(self.attempt, has_begun=structure.is_complete and has_begun(self.examination, structure))

    def mended(self, is_thorough: bool = True) -> Edited | None:
        edited = self.search.mended(is_thorough)
        return edited if edited and not self.whole_work.is_done_by(edited) else None

    def lacks_evidence(self, earned: Score) -> bool:
        is_low = earned.points < share_of(self.exercise, NEAR_AFTER_EDITS, "").points
        return is_low and "basic" in self.attempt.faults and not self.attempt.structure.leans_on

    @property
    def may_come_near(self) -> bool:
        """An edit adds no loop. But the loops of code that crashes, or returns nothing, may not have been counted."""
        structure = self.attempt.structure
        return bool(self.search.accidents) or (
            structure.has_substance and (structure.is_complete or not structure.size)
        )

    @property
    def is_near(self) -> bool:
        """Of so many edits, one is right on some cases by luck. So after edits it takes most of them."""
        attempt = self.attempt
        is_mostly_right = "basic" not in attempt.faults or max(attempt.right_overall, attempt.near**2) >= MOST
        return is_mostly_right or self.watched.has_begun

    def steps(self, edits: int) -> list[tuple[Edited, int]]:
        return [(step, edits + 1) for step in self.search.steps() if not self.whole_work.is_done_by(step)]


def _after_edits(written: _Version) -> Score | None:
    exercise, waiting = written.exercise, deque(written.steps(0))
    for _ in range(_MOST_VERSIONS):
        if not waiting:
            break
        edited, edits = waiting.popleft()
        examination = written.search.examined(edited.program)
        if not examination.failures:
            return share_of(exercise, RIGHT_AFTER_EDITS, "edits")
        attempt = (version := _Version(examination, written.course)).attempt
        if attempt.is_memorised or "condition" in attempt.faults or attempt.structure.leans_on:
            continue
        is_large = attempt.structure.size >= _SIZE_FOR_A_THIRD_EDIT or bool(examination.session.runner.syntax_errors)
        has_room = edits < 2 + is_large
        if has_room and "algorithm" not in attempt.faults and version.mended():
            return share_of(exercise, RIGHT_AFTER_EDITS, "edits")
        if not written.attempt.is_constant and version.is_near:
            return min(
                share_of(exercise, NEAR_AFTER_EDITS, "edits_near"), score(exercise, version.watched), key=_POINTS
            )
        if has_room and version.search.accidents:  # it is still on its way to a first answer
            waiting.extendleft(version.steps(edits)[1::-1])
        elif has_room:
            waiting.extend(version.steps(edits)[:1])
    return None
