"""Many cases on one instance, in batches, each case within its own step budget."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from grader.core.call import Case
from grader.course.exercise import Exercise
from grader.sandbox.protocol import Instance, Stopped
from grader.sandbox.runner import Runner, StandIns
from grader.sandbox.wire import Accident, Outcome

_USUAL_STEPS_PER_ITEM = 250_000  # generous, so that few batches have to be split
_TOO_DEAR_TO_REPEAT = 4 * 10**9


class Session:
    """A batch gets the budget of its cheapest case: if it ends, every case kept to its own. If not, it is split."""

    def __init__(self, runner: Runner, stand_ins: StandIns | None = None, is_first: bool = False) -> None:
        """One session of a runner `is_first`, and needs no new instance to begin with."""
        self.runner, self.stand_ins = runner, stand_ins
        self.history: list[Case] = []
        self.steps = 0  # in all
        self._steps_of: dict[int, tuple[Case, int]] = {}  # by `id`, for the cases that ran alone
        self._instance: Instance | None = None
        self._ready = runner.take_trial() if is_first and not stand_ins else None
        self._is_slow = False

    def run(
        self, exercise: Exercise, cases: Sequence[Case], afresh: bool = False, most: int = 0
    ) -> Iterator[list[Outcome]]:
        """The outcomes of each case, worked out as they are read. `afresh` loads the program anew for each."""
        position, sizes = 0, _sizes(cases)
        while position < len(cases):
            batch, budget = self._batch(exercise, cases, sizes, position, most or len(cases))
            if found := self._outcomes(exercise, batch, budget, afresh):
                self.history += batch
                position += len(batch)
                yield from found

    def steps_for(self, exercise: Exercise, case: Case, budget: int = 0) -> int:
        """It is run again unless it has run alone."""
        if id(case) not in self._steps_of:
            self._outcomes(exercise, [case], budget or self.runner.budget(exercise, case), afresh=False)
        return max(self._steps_of[id(case)][1], 1)

    def take_over(self, other: "Session") -> None:
        """Go on with the other's instance, on the program loaded anew."""
        instance, other._instance = other._instance, None
        if instance and other.steps < _TOO_DEAR_TO_REPEAT:  # more work may have left much garbage
            with suppress(Stopped):
                self.runner.reload(instance)
                self._instance = instance

    def close(self) -> None:
        """Give the instance's memory back."""
        self._instance = self._ready = None

    def _outcomes(self, exercise: Exercise, batch: list[Case], budget: int, afresh: bool) -> list[list[Outcome]]:
        """Empty if the cases have to be asked again: a stop counts only for one alone, on a freshly loaded program."""
        is_clean = self._instance is None
        reload = afresh or (not is_clean and budget > _TOO_DEAR_TO_REPEAT and len(batch) == 1)
        try:
            return self._ask(exercise, batch, budget, reload)
        except Stopped as stop:
            self._instance = None
            self._is_slow = self._is_slow or len(batch) > 1
            return [[Accident(stop.reason, stopped=True)]] if len(batch) == 1 and (is_clean or reload) else []

    def _batch(
        self, exercise: Exercise, cases: Sequence[Case], sizes: list[int], start: int, most: int
    ) -> tuple[list[Case], int]:
        """Cases of about one size, and their budget."""
        budget, total, stop = self.runner.budget(exercise, cases[start]), sizes[start], start + 1
        last = start + 1 if self._instance is None or self._is_slow else min(start + most, len(cases))
        while stop < last and sizes[stop] <= 4 * sizes[start] + 100:
            is_alike = sizes[stop] == sizes[stop - 1] and len(cases[stop]) == len(cases[stop - 1]) == 1
            lower = budget if is_alike else min(budget, self.runner.budget(exercise, cases[stop]))
            if (total := total + sizes[stop]) * _USUAL_STEPS_PER_ITEM > lower:
                break
            budget, stop = lower, stop + 1
        return list(cases[start:stop]), budget

    def _ask(self, exercise: Exercise, batch: list[Case], budget: int, afresh: bool) -> list[list[Outcome]]:
        instance = self._instance = self._instance or self._ready or self.runner.loaded(self.stand_ins)
        self._ready = None
        try:
            if afresh and len(batch) == 1:  # apart, so that the case's own steps are counted
                self.runner.reload(instance)
                self.steps += instance.steps
                afresh = False
            return self.runner.ask(
                instance, exercise, batch, budget + self.runner.loading_steps * len(batch) * afresh, afresh
            )
        finally:
            self.steps += instance.steps
            if len(batch) == 1:
                self._steps_of[id(batch[0])] = batch[0], instance.steps


def _sizes(cases: Sequence[Case]) -> list[int]:
    return [case[0].size + 2 if len(case) == 1 else sum(call.size + 2 for call in case) for case in cases]
