"""Without the reference: whether an exercise fails only through another function. No points change.

The other one is put right, by a table of right answers or by mending its slip, and the exercise is asked again.
"""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace

from grader.core.call import Case
from grader.core.message import Message
from grader.core.result import CheckResult, ExerciseResult
from grader.course.exercise import Exercise
from grader.judge.asking.case_set import CaseSet
from grader.judge.asking.examination import Examination
from grader.judge.asking.failure import Failure
from grader.judge.explaining.explanation import called_in
from grader.judge.follow_on.callees import Callees, Judged, fails_alike
from grader.judge.follow_on.own_fault import fewest, own_faults, shown_cases
from grader.sandbox.runner import Runner
from grader.sandbox.session import Session
from grader.sandbox.wire import Accident

_LARGEST_TABLED = 50
_NEVER_RUNS = ("Unreadable", "NotImplementedError")


class Blame:
    def __init__(
        self, callees: Callees, judged: Callable[[Exercise], Judged], mended: Callable[[Exercise], Runner | None]
    ) -> None:
        """`mended` gives the program with an exercise's slip put right, if it has one."""
        self.callees, self.judged, self.mended = callees, judged, mended

    def __call__(self, own: ExerciseResult, examination: Examination) -> Judged:
        exercise, callees = examination.exercise, self.callees
        called, given = callees.of(exercise), callees.broken_given(exercise)
        suspects = [method for method in given if not callees.is_victim(method, given)]
        suspects += [other for other in called if other not in given and self.judged(other).is_at_fault]
        if listing := [tool for tool in called if callees.listed_pair(tool)]:
            with_tuples = Session(examination.session.runner, ("", [tool.name for tool in listing]))
            if not fails_alike(examination, with_tuples):
                tried = Examination(exercise, examination.case_set, with_tuples).run()
                if not tried.failures or not suspects:
                    return _judged(own, examination, tried, listing[:1])
        if not suspects:
            return Judged(own, True)

        def put_right(some: Sequence[Exercise]) -> Examination | None:
            return self._with_tables(own, examination, some) or self._with_mend(examination, some)

        def is_enough(some: Sequence[Exercise]) -> bool:
            return (again := put_right(some)) is not None and not again.failures

        if again := put_right(suspects):
            return _judged(own, examination, again, suspects if again.failures else fewest(suspects, is_enough))
        if single := next((other for other in suspects if len(suspects) > 1 and is_enough([other])), None):
            return _through(own, [single])
        return self._untried(own, examination, suspects)

    def _with_tables(
        self, own: ExerciseResult, examination: Examination, some: Sequence[Exercise]
    ) -> Examination | None:
        """On the small cases, if all its failures are among them."""
        exercise, names = copy(examination.exercise), [other.name for other in some]
        failures = examination.failures.values()
        is_small = all(_is_small(failure.case) and not failure.check.is_sample for failure in failures)
        if not is_small or exercise.result == "walls" or not set(names) <= set(exercise.subject.tabled):
            return None
        public, secret = (
            {family: [*filter(_is_small, cases)] for family, cases in part.items()}
            for part in (examination.case_set.public, examination.case_set.secret)
        )
        exercise.checks = [check for check in exercise.checks if not check.is_sample]
        cases = [case for part in (public, secret) for cases in part.values() for case in cases]
        source = exercise.subject.right_answers(names, [*cases, *shown_cases(own), *(one.case for one in failures)])
        again = Examination(
            exercise, CaseSet(public, secret), Session(examination.session.runner, (source, names))
        ).run()
        is_known = all(getattr(failure.outcome, "kind", "") != "NotInTable" for failure in again.failures.values())
        return again if is_known else None

    def _with_mend(self, examination: Examination, some: Sequence[Exercise]) -> Examination | None:
        runner = self.mended(some[0]) if len(some) == 1 else None
        return Examination(examination.exercise, examination.case_set, Session(runner)).run() if runner else None

    def _untried(self, own: ExerciseResult, examination: Examination, suspects: list[Exercise]) -> Judged:
        """They could not be put right. It is certain only if the call ends in an error that one of them has anyway."""
        failure = next(iter(examination.failures.values()))
        if ending := [other for other in suspects if self._ends_in(other, failure)]:
            return _through(own, ending)
        if own.mend or not (problem := own.first_problem) or not (feedback := problem.feedback):
            return Judged(own, True)
        is_placed = feedback.diagnosis and "code" in feedback.diagnosis.values
        ran = set() if is_placed else _ran_in(failure, examination)
        if names := [other.name for other in suspects if other.name in ran and self._could_cause(other, failure)]:
            unsure = replace(feedback, diagnosis=Message("follow_on.unsure", causes=", ".join(names)))
            own = replace(own, checks=tuple(replace(c, feedback=unsure) if c is problem else c for c in own.checks))
        return Judged(own, True)

    def _ends_in(self, suspect: Exercise, failure: Failure) -> bool:
        if not isinstance(end := failure.outcome, Accident):
            return False
        examination = self.callees.own(suspect)[1]
        uncalled = end.text.partition("(")[0].rpartition(".")[2]  # as in "Class.name() takes 1 positional argument"
        inside = [name for *_, name in end.frames]
        if examination is None:  # it is missing, or not started
            return suspect.name == end.missing or (end.kind in _NEVER_RUNS and suspect.name in inside)
        ends = [other.outcome for other in examination.failures.values() if isinstance(other.outcome, Accident)]
        return any(
            (other.kind, other.frames[-1:]) == (end.kind, end.frames[-1:]) and suspect.name in inside
            if other.frames
            else uncalled == suspect.name and other.text == end.text
            for other in ends
        )

    def _could_cause(self, suspect: Exercise, failure: Failure) -> bool:
        """What is wrong only in a corner does not spoil an ordinary case."""
        examination = self.callees.own(suspect)[1]
        is_ordinary = examination is None or any(check.kind != "corner" for check in examination.failures)
        return is_ordinary or failure.check.kind == "corner"


def _is_small(case: Case) -> bool:
    return all(call.size <= _LARGEST_TABLED for call in case)


def _judged(own: ExerciseResult, examination: Examination, again: Examination, causes: Sequence[Exercise]) -> Judged:
    if not again.failures:
        return _through(own, causes)
    names = tuple(cause.name for cause in causes)
    feedback = own_faults(own, examination, again, ", ".join(names))

    def shown(check: CheckResult) -> CheckResult:
        if check.name in feedback:
            return replace(check, status="failed", points=0, feedback=feedback[check.name])
        return check if check.status == "passed" else replace(check, status="skipped", feedback=None)

    # Where the others made no difference, they are not worth a word.
    with_them = () if fails_alike(examination, Session(again.session.runner, again.session.stand_ins)) else names
    return Judged(replace(own, checks=tuple(map(shown, own.checks)), judged_with=with_them), True)


def _through(own: ExerciseResult, causes: Sequence[Exercise]) -> Judged:
    """An edit that makes up for another function's fault is no advice to give."""
    return Judged(replace(own, follows_from=tuple(cause.name for cause in causes), mend=None), False)


def _ran_in(failure: Failure, examination: Examination) -> set[str]:
    case = failure.case or examination.case_set.public[failure.family][0]
    return called_in(replace(failure, case=case), examination)
