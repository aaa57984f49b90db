"""Without the reference: which other function an exercise's first failure goes back to. No points change."""

from collections.abc import Callable
from dataclasses import replace

from grader.core.result import CheckResult, ExerciseResult
from grader.course.exercise import Exercise
from grader.judge.asking.examination import Examination
from grader.judge.asking.failure import Failure
from grader.judge.explaining.explanation import called_in
from grader.judge.follow_on.callees import Callees, Judged, fails_alike
from grader.sandbox.runner import Runner
from grader.sandbox.session import Session
from grader.sandbox.wire import Accident


class Blame:
    def __init__(
        self, callees: Callees, judged: Callable[[Exercise], Judged], mended: Callable[[Exercise], Runner | None]
    ) -> None:
        """`mended` gives the program with an exercise's slip put right, if it has one."""
        self.callees, self.judged, self.mended = callees, judged, mended

    def __call__(self, own: ExerciseResult, examination: Examination) -> Judged:
        causes = tuple(cause.name for cause in self._causes(examination))
        if not causes:
            return Judged(own, True)
        # An edit that makes up for another function's fault is no advice to give.
        checks = tuple(_without_mend(check, own) for check in own.checks)
        return Judged(replace(own, follows_from=causes, mend=None, checks=checks), False)

    def _causes(self, examination: Examination) -> list[Exercise]:
        exercise, callees = examination.exercise, self.callees
        called, failure = callees.of(exercise), next(iter(examination.failures.values()))
        if listing := [tool for tool in called if callees.listed_pair(tool)]:
            with_tuples = Session(examination.session.runner, ("", [tool.name for tool in listing]))
            if not fails_alike(examination, with_tuples, first_only=True):
                return listing[:1]
        given = callees.broken_given(exercise)
        suspects = [method for method in given if not callees.is_victim(method, given)]
        suspects += [other for other in called if other not in given and self.judged(other).is_at_fault]
        if not suspects:
            return []
        involved = _involved(failure, examination)
        suspects = [other for other in suspects if other.name in involved]
        if len(suspects) == 1 and (runner := self.mended(suspects[0])):
            return [] if fails_alike(examination, Session(runner), first_only=True) else suspects
        return [other for other in suspects if self._could_cause(other, failure)]

    def _could_cause(self, suspect: Exercise, failure: Failure) -> bool:
        """What is wrong only in a corner does not spoil an ordinary case."""
        examination = self.callees.own(suspect)[1]
        if examination is None or suspect.name in _in_accident(failure):
            return True
        return failure.check.kind == "corner" or any(check.kind != "corner" for check in examination.failures)


def _involved(failure: Failure, examination: Examination) -> set[str]:
    """The functions that ran in the failing call, or could not even begin."""
    if failure.case:
        return called_in(failure, examination) | _in_accident(failure)
    first = examination.case_set.public[failure.family][0]
    return called_in(replace(failure, case=first), examination)


def _in_accident(failure: Failure) -> set[str]:
    outcome = failure.outcome
    if not isinstance(outcome, Accident):
        return set()
    uncalled = outcome.text.partition("(")[0].rpartition(".")[2]  # as in "Class.name() takes 1 positional argument"
    return {outcome.missing, uncalled, *(name for *_, name in outcome.frames)}


def _without_mend(check: CheckResult, result: ExerciseResult) -> CheckResult:
    if check.feedback and result.mend and check.feedback.place == result.mend.place:
        return replace(check, feedback=replace(check.feedback, place=result.place))
    return check
