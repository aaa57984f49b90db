"""Cases for both sides of each comparison in a solution. By chance, a sum is hardly ever exactly at its limit."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from grader.core.call import Case, Watch
from grader.course.one_file.comparisons import Boundary, Comparisons
from grader.host.cases.reference_answers import Effects
from grader.host.cases.steering import Dial, Steering
from grader.judge.asking.reference import Reference
from grader.judge.asking.shrinking import weight
from grader.sandbox.session import Session

_MEASURED = Watch(output=True, exception=True)
_MOST_STEPS = 10**10  # in the search for one boundary, which may lead a solution into endless loops
_ROUNDS, _ROUNDS_WITHOUT_GAIN = 20, 8
_KEPT, _VARIED, _DIALS_TURNED = 5, 4, 3  # in each round: the nearest questions, and what is tried for each
_MOST_TRIED = 40  # if so many are on the boundary and give the same answer on its other side, it makes no difference


class _Try(NamedTuple):
    question: Any  # for a class, up to the call that comes nearest
    miss: float


class Boundaries:
    def __init__(self, reference: Reference, steering: Steering, effects: Effects, chance: Random) -> None:
        self._reference, self._steering, self._effects, self._chance = reference, steering, effects, chance
        self._comparisons = Comparisons(reference.solution.program().source)

    @cached_property
    def _session(self) -> Session:
        return Session(self._reference.runner_of(self._comparisons.measuring()))

    def missing_from(self, chosen: Sequence[Case]) -> list[Case]:
        """One more case for each boundary at which a program could be one off, and yet pass all the `chosen`."""
        known, found = sorted(filter(self._reference.solution.signature.is_drawn, chosen), key=weight), list[Case]()
        printed = self._measured(known) if self._comparisons.boundaries else []
        for boundary in self._comparisons.boundaries:
            self._session = Session(self._session.runner)  # with all its steps
            pairs = zip(known, printed, strict=True)
            tries = [(case, nearest) for case, told in pairs if (nearest := self._nearest(boundary, case, told))]
            if more := self._for(boundary, tries) if tries else []:
                found, known, printed = found + more, known + more, printed + self._measured(more)
        return found

    def _for(self, boundary: Boundary, tries: list[tuple[Case, _Try]]) -> list[Case]:
        reference, steering = self._reference, self._steering
        wrong = Session(reference.runner_of(self._comparisons.off_by_one(boundary)))

        def first_failed(cases: Sequence[Case]) -> list[Case]:
            return next(([one] for one in cases if not reference.is_passed(wrong, self._effects.watched(one))), [])

        on_it = [(case, nearest.question) for case, nearest in tries if not nearest.miss]
        if first_failed([case for case, _ in on_it]):
            return steering.across(on_it[0][1])
        tried = 0 if reference.solution.signature.is_class else len(on_it)
        for hits in self._approach(boundary, [nearest for _, nearest in tries]):
            if tried >= _MOST_TRIED:
                break
            cases = sorted(steering.admitted(hits), key=weight)
            if telling := first_failed(reference.steady(cases)):
                return telling + steering.across(hits[0])
            tried += len(cases)
        return []

    def _approach(self, boundary: Boundary, tries: list[_Try]) -> Iterator[list[Any]]:
        """For each round, its new questions that are on the boundary."""
        known, best, idle = set[str](), list[_Try](), 0
        for _ in range(_ROUNDS):
            new = {key: one for one in tries if (key := repr(one.question)) not in known}
            known |= new.keys()
            yield [new[key].question for key in sorted(new, key=len) if not new[key].miss][:_KEPT]
            before, best = best, sorted([*new.values(), *best], key=lambda one: abs(one.miss))[:_KEPT]
            idle = 0 if not before or abs(best[0].miss) < abs(before[0].miss) else idle + 1
            if idle == _ROUNDS_WITHOUT_GAIN:
                return
            varied = [self._steering.varied(one.question) for one in best for _ in range(_VARIED)]
            tries = [*filter(None, self._tries(boundary, varied))]
            tries += filter(None, self._tries(boundary, [*self._aimed(boundary, [*best, *tries[::2]])]))

    def _aimed(self, boundary: Boundary, starts: list[_Try]) -> Iterator[Any]:
        """One step shows how far a dial has to be turned. An assert may allow only a part of that."""
        turns: list[tuple[Dial, int, float]] = []
        for question, miss in (one for one in starts if one.miss):
            dials = self._steering.dials(question)
            some = self._chance.sample(dials, min(len(dials), _DIALS_TURNED))
            turns += [(dial, self._chance.choice(dial.steps), miss) for dial in some]
        turned = self._tries(boundary, [dial.turned(step) for dial, step, _ in turns])
        for (dial, step, miss), after in zip(turns, turned, strict=True):
            if after and after.miss != miss:
                way = step * miss / (miss - after.miss)
                yield from map(dial.turned, (way, way / 3))

    def _tries(self, boundary: Boundary, questions: list[Any]) -> list[_Try | None]:
        cases = [*map(self._steering.case, questions)]
        every = zip(cases, self._measured(cases), questions, strict=True)
        return [self._nearest(boundary, case, printed, question) for case, printed, question in every]

    def _nearest(self, boundary: Boundary, case: Case, printed: list[str], question: Any = None) -> _Try | None:
        misses = [(miss, n) for n, miss in enumerate(map(boundary.missed_by, printed), 1) if miss is not None]
        if not misses:
            return None
        miss, calls = min(misses, key=lambda pair: abs(pair[0]))
        return _Try(question if question and calls == len(case) else self._steering.question(case[:calls]), miss)

    def _measured(self, cases: Sequence[Case]) -> list[list[str]]:
        """What the measuring program prints in each call. Nothing, once its steps are used up."""
        asked = [tuple(call.but(watch=_MEASURED) for call in case) for case in cases]
        runs = self._session.run(self._reference.exercise, asked, afresh=True)
        return [[one.printed for one in next(runs)] if self._session.steps < _MOST_STEPS else [] for _ in cases]
