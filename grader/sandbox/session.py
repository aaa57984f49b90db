"""Many cases on one instance, in batches, each case within its own step budget."""

from collections.abc import Iterator, Sequence

from grader.course.exercise import Exercise
from grader.model.call import Case
from grader.sandbox.instance import Instance, Stopped
from grader.sandbox.runner import Runner, StandIns
from grader.sandbox.wire import Accident, Outcome

_USUAL_STEPS_PER_CELL = 250_000  # generous, so that few batches have to be split
_TOO_DEAR_TO_REPEAT = 4 * 10**9


class Session:
    """A batch gets the budget of its cheapest case: if it ends, every case kept to its own. If not, it is split."""

    def __init__(self, runner: Runner, stand_ins: StandIns | None = None) -> None:
        self.runner, self.stand_ins = runner, stand_ins
        self.history: list[Case] = []
        self.steps = 0  # in all
        self.steps_of: dict[int, int] = {}  # by `id`, for the cases that ran alone
        self._instance: Instance | None = None
        self._is_slow = False

    def run(
        self, exercise: Exercise, cases: Sequence[Case], afresh: bool = False, most: int = 0
    ) -> Iterator[list[Outcome]]:
        """The outcomes of each case, worked out as they are read. `afresh` loads the program anew for each."""
        position = 0
        while position < len(cases):
            batch = self._batch(exercise, cases, position, most or len(cases))
            is_clean = self._instance is None
            reload = afresh or (
                not is_clean and self.runner.budget(exercise, batch[0]) > _TOO_DEAR_TO_REPEAT and len(batch) == 1
            )
            try:
                found = self._ask(exercise, batch, reload)
            except Stopped as stop:
                self._instance = None
                if len(batch) > 1:
                    self._is_slow = True
                if len(batch) > 1 or not (is_clean or reload):
                    continue  # a stop counts only for a case alone, on a freshly loaded program
                found = [[Accident(stop.reason, stopped=True)]]
            self.history += batch
            position += len(batch)
            yield from found

    def close(self) -> None:
        """Give the instance's memory back."""
        self._instance = None

    def _batch(self, exercise: Exercise, cases: Sequence[Case], start: int, most: int) -> list[Case]:
        batch = [cases[start]]
        if self._instance is None or self._is_slow:
            return batch
        budget, cells = self.runner.budget(exercise, batch[0]), _cells(batch[0])
        for case in cases[start + 1 : start + most]:
            budget, cells = min(budget, self.runner.budget(exercise, case)), cells + _cells(case)
            if cells * _USUAL_STEPS_PER_CELL > budget or _cells(case) > 4 * _cells(batch[0]) + 100:
                break
            batch.append(case)
        return batch

    def _ask(self, exercise: Exercise, batch: list[Case], afresh: bool) -> list[list[Outcome]]:
        instance = self._instance = self._instance or self.runner.loaded(self.stand_ins)
        budget = min(self.runner.budget(exercise, case) for case in batch)
        try:
            if afresh and len(batch) == 1:  # apart, so that the case's own steps are counted
                self.runner.reload(instance, batch[0])
                self.steps += instance.steps
                afresh = False
            return self.runner.ask(
                instance, exercise, batch, budget + self.runner.loading_steps * len(batch) * afresh, afresh
            )
        finally:
            self.steps += instance.steps
            if len(batch) == 1:
                self.steps_of[id(batch[0])] = instance.steps


def _cells(case: Case) -> int:
    return sum(call.size + 2 for call in case)
