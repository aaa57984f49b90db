"""A smaller case with the same fault. It is bounded by steps and tries, and never changes a score."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from grader.core.call import CONSTRUCTOR, Case
from grader.course.exercise import Cases, Exercise
from grader.course.one_file.exercises import Drawn
from grader.course.subject import Subject
from grader.judge.asking.case_set import families
from grader.judge.asking.failure import Failure, failure_in, is_stop
from grader.judge.asking.reference import Reference
from grader.sandbox.protocol import Sandbox
from grader.sandbox.runner import Runner
from grader.sandbox.session import Session

_MOST_TRIES = 400
_MOST_STEPS = 8 * 10**8
_AT_ONCE = 6
_SMALL_ENOUGH = 6
_TINY = 2


def shrunk(failure: Failure, exercise: Exercise, runner: Runner) -> Failure:
    session, tries = Session(runner), 0
    if failure.check.is_sample:
        return failure
    if is_stop(failure.outcome):  # each try that succeeds uses up a whole budget
        is_small = len(failure.case) == 1 and failure.case[0].size <= _SMALL_ENOUGH
        if is_small or runner.budget(exercise, failure.case) > 4 * _MOST_STEPS:
            return failure
    simpler = Simpler(exercise, failure.family, runner.sandbox)

    def simpler_than(case: Case, check: str = failure.check.name) -> Iterator[Case]:
        return (other for other in simpler.than(case) if exercise.subject.fits_title(check, other[-1]))

    candidates = simpler_than(failure.case)
    while tries < _MOST_TRIES and (batch := list(islice(candidates, _AT_ONCE))):
        for case, outcomes in zip(batch, session.run(exercise, batch, afresh=True), strict=True):
            tries += 1
            found = failure_in(failure.check, failure.family, case, outcomes)
            if found and _kind(found) == _kind(failure):
                failure, candidates = found, simpler_than(found.case)
                break
            if session.steps > _MOST_STEPS:
                break
        if session.steps > _MOST_STEPS:
            break
    return failure


def weight(case: Case) -> int:
    """A finer measure than a call's size."""
    return sum(4 * call.size + len(repr(call.args)) + len("".join(call.typed or ())) for call in case)


class Simpler:
    """The simpler cases of one family. Where its answers are the solution's, they have to be asked for anew."""

    def __init__(self, exercise: Exercise, family: Cases, sandbox: Sandbox) -> None:
        self.exercise, self.family = exercise, family
        solution = exercise.solution if family.from_reference else None
        self._reference = Reference(exercise, sandbox) if solution and solution.file else None
        self._asked = 0
        self._spare: list[Case] = []  # a handout cannot ask, and has these instead
        if solution and not solution.file:
            self._spare = solution.stored[families(exercise).index(family)].spare

    def than(self, case: Case) -> Iterator[Case]:
        if case[-1].comparison.is_random:
            return
        subject, is_sequence = self.exercise.subject, bool(case[0].method)
        shorter = (
            _mended(one, subject) for one in _fewer_calls(case) if one[0].method in ("", CONSTRUCTOR) and not one[0].on
        )
        if not (is_sequence and self.family.from_reference):
            yield from shorter
        yield from (_mended(one, subject) for one in subject.plainer(case))
        if not self.family.from_reference:
            yield from self._smaller(case)
        elif self._reference:
            yield from self._answered(shorter, case)
            yield from self._answered(self._smaller(case), case)
        else:
            spare, self._spare = self._spare, []  # from small to large, so the first that fails is the best
            yield from (other for other in spare if weight(other) < weight(case))

    def _smaller(self, case: Case) -> Iterator[Case]:
        if isinstance(self.family, Drawn) and self.exercise.solution:
            if self.family.part != "allowed" and (len(case) > 1 or case[0].size > _TINY):
                yield from self.exercise.solution.signature.smaller(case)
        elif (smaller := self.family.smaller) and len(case) <= 3:
            for other in zip(*map(smaller, case), strict=False):
                yield _mended(other, self.exercise.subject)
            for position, call in enumerate(case if len(case) > 1 else ()):
                for other_call in smaller(call):
                    yield _mended((*case[:position], other_call, *case[position + 1 :]), self.exercise.subject)

    def _answered(self, cases: Iterator[Case], before: Case) -> Iterable[Case]:
        assert self._reference
        watches = {call.method: call.watch for call in before}  # a course's `smaller` need not keep them
        while self._asked < 5 * _MOST_TRIES and (batch := list(islice(cases, _AT_ONCE))):
            self._asked += len(batch)
            batch = [tuple(call.but(watch=call.watch or watches.get(call.method)) for call in case) for case in batch]
            answered = [case for case in self._reference.answered(batch) if isinstance(case, tuple)]
            yield from self._reference.steady(answered) if isinstance(self.family, Drawn) else answered


def _kind(failure: Failure) -> tuple[str, object]:
    return failure.finding.key, getattr(failure.outcome, "kind", None)


def _fewer_calls(case: Case) -> Iterator[Case]:
    if len(case) > 1:
        yield case[-1:]
        yield case[:-1]  # a stop may have happened in an earlier call
    span = (len(case) - 1) // 2 or int(len(case) > 2)
    while span:
        yield from (case[:start] + case[min(start + span, len(case) - 1) :] for start in range(0, len(case) - 1, span))
        span //= 2


def _mended(case: Case, subject: Subject) -> Case:
    """A call can only use the object before it if there is one that fits."""
    fits = [False] + [subject.can_follow(before, call) for before, call in pairwise(case)]
    return tuple(
        call if fit or not call.same_object else call.but(same_object=False)
        for call, fit in zip(case, fits, strict=True)
    )
