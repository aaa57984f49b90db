"""Cases for both sides of each comparison in a solution. By chance, a sum is hardly ever exactly at its limit."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from grader.core.call import Case, Watch
from grader.course.one_file.comparisons import Boundary, Comparisons
from grader.course.one_file.shapes import Spot, spots
from grader.host.cases.candidates import Pool
from grader.host.cases.reference_answers import Effects
from grader.judge.asking.reference import Reference
from grader.judge.asking.shrinking import weight
from grader.sandbox.session import Session

_MEASURED = Watch(output=True, exception=True)
_ROUNDS, _ROUNDS_WITHOUT_GAIN = 20, 8
_KEPT, _VARIED, _NUMBERS_MOVED = 5, 4, 3  # in each round: the nearest questions, and what is tried for each
_MOST_TRIED = 40  # if so many are on the boundary and give the same answer on its other side, it makes no difference
_REPEATS = 20  # a count that is one off may show only when it has run out

Measured = tuple[Case, list[str]]
"""With what the measuring program printed in each call."""


class _Try(NamedTuple):
    question: Any  # for a class, up to the call that comes nearest
    miss: float


class Boundaries:
    def __init__(self, reference: Reference, pool: Pool, effects: Effects, chance: Random) -> None:
        self._reference, self._pool, self._effects, self._chance = reference, pool, effects, chance
        self._signature = reference.solution.signature
        self._comparisons = Comparisons(reference.solution.program().source)
        self._session = Session(reference.runner_of(self._comparisons.measuring()))

    def missing_from(self, chosen: Sequence[Case]) -> list[Case]:
        """One more case for each boundary at which a program could be one off, and yet pass all the `chosen`."""
        drawn, found = sorted(filter(self._signature.is_drawn, chosen), key=weight), list[Case]()
        measured = self._measured(drawn) if self._comparisons.boundaries else []
        for boundary in self._comparisons.boundaries:
            tries = [(one[0], nearest) for one in measured if (nearest := self._nearest(boundary, one))]
            if tries and (case := self._telling(boundary, tries, found)):
                found.append(case)
                measured += self._measured([case])  # it may be the first to reach a later comparison
        return found

    def _telling(self, boundary: Boundary, tries: list[tuple[Case, _Try]], found: list[Case]) -> Case | None:
        """None if there is such a case already, or none is found."""
        reference, signature = self._reference, self._signature
        wrong = Session(reference.runner_of(self._comparisons.off_by_one(boundary)))

        def first_failed(cases: Sequence[Case]) -> Case | None:
            return next((case for case in cases if not reference.is_passed(wrong, self._effects.watched(case))), None)

        on_it = [case for case, nearest in tries if not nearest.miss]
        if first_failed([*found, *on_it]):
            return None
        tried = 0 if signature.is_class else len(on_it)
        for hits in self._approach(boundary, [nearest for _, nearest in tries]):
            if tried >= _MOST_TRIED:
                break
            cases = [signature.case(question) for hit in hits for question in (hit, *self._looked_into(hit))]
            if case := first_failed(reference.steady(sorted(self._pool.admitted(cases), key=weight))):
                return case
            tried += len(cases)
        return None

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
            varied = [self._pool.variation.of(one.question) for one in best for _ in range(_VARIED)]
            tries = [*filter(None, self._tries(boundary, varied))]
            tries += filter(None, self._tries(boundary, [*self._aimed(boundary, [*best, *tries[::2]])]))

    def _aimed(self, boundary: Boundary, starts: list[_Try]) -> Iterator[Any]:
        """One number moves by 1, which shows how far it has to go. An assert may allow only a part of that."""
        moves: list[tuple[Spot, int, float]] = []
        for question, miss in (one for one in starts if one.miss):
            numbers = [spot for spot in spots(question, self._signature.shape) if spot.shape.kind in (int, float)]
            some = self._chance.sample(numbers, min(len(numbers), _NUMBERS_MOVED))
            moves += [(spot, self._chance.choice((-1, 1)), miss) for spot in some]
        moved = self._tries(boundary, [spot.put(spot.value + step) for spot, step, _ in moves])
        for (spot, step, miss), after in zip(moves, moved, strict=True):
            if after and after.miss != miss:
                way = step * miss / (miss - after.miss)
                yield from (spot.put(self._pool.variation.moved(spot, part)) for part in (way, way / 3))

    def _looked_into(self, question: Any) -> Iterator[Any]:
        """For a class: with more calls at the end, since the state may be wrong and no answer yet."""
        if self._signature.is_class:
            first, steps, second = question
            entries = self._chance.choices(self._pool.entries, k=4)
            others = (self._signature.question(entry.case)[1] for entry in entries)
            of_each = [*{step[0]: step for some in (*others, steps) for step in some if not step[2]}.values()]
            for step in of_each:
                yield first, [*steps, *of_each, *[step] * _REPEATS, *of_each], second

    def _tries(self, boundary: Boundary, questions: list[Any]) -> list[_Try | None]:
        return [self._nearest(boundary, one) for one in self._measured([*map(self._signature.case, questions)])]

    def _nearest(self, boundary: Boundary, measured: Measured) -> _Try | None:
        case, printed = measured
        misses = [(miss, n) for n, miss in enumerate(map(boundary.missed_by, printed), 1) if miss is not None]
        if not misses:
            return None
        miss, calls = min(misses, key=lambda pair: abs(pair[0]))
        return _Try(self._signature.question(case[:calls]), miss)

    def _measured(self, cases: Sequence[Case]) -> list[Measured]:
        asked = [tuple(call.but(watch=_MEASURED) for call in case) for case in cases]
        runs = self._session.run(self._reference.exercise, asked, afresh=True)
        return [(case, [outcome.printed for outcome in run]) for case, run in zip(cases, runs, strict=True)]
