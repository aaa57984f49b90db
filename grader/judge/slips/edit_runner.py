"""Runs edits of a program on cases, and counts the work."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grader.core.call import Answer, Case, Trial
from grader.course.exercise import Check, Exercise
from grader.judge.asking.failure import applied
from grader.judge.slips.editor import Editor
from grader.judge.slips.probes import Probe, usual_ticks
from grader.sandbox import wire
from grader.sandbox.protocol import Instance, Stopped
from grader.sandbox.runner import StandIns
from grader.sandbox.wire import Outcome

_MOST_WORK = 120_000
_WORK_OF_A_RUN = 8  # in ticks, beside the case's size
_WORK_OF_A_STOP = 30_000
_EDITS_AT_ONCE = 64
_TICKS_AT_ONCE = 30_000
_STEPS_AT_LEAST = 5 * 10**8
_STEPS_A_TICK = 3 * 10**5  # far more than a round takes. Only work inside one built-in call ever meets this limit


class Run(NamedTuple):
    outcomes: list[Outcome] | None  # None if it did not end
    ticks: int


class EditRunner:
    def __init__(self, exercise: Exercise, editor: Editor, stand_ins: StandIns | None) -> None:
        self.exercise, self.editor, self.stand_ins = exercise, editor, stand_ins
        self.work = 0  # in ticks: rounds of loops, and calls
        self.most_work = _MOST_WORK
        self.afresh = False  # whether the program is loaded anew for each run
        self.runs: dict[Probe, dict[int, Run]] = {}  # of each edit that has met a probe
        self.hits: dict[int, int] = {}  # how many probes an edit got right
        self._instance: Instance | None = None
        self._code = ""

    @property
    def is_spent(self) -> bool:
        return self.work > self.most_work

    def traced(self, probes: Sequence[Probe], most_lines: list[int]) -> tuple[list[Any], Any]:
        """For each probe the unedited program's outcomes, lines and work. Then what its variables held."""
        where = {"module": self.editor.module, "pieces": [tuple(piece) for piece in self.editor.pieces]}
        steps = _STEPS_A_TICK * sum(most_lines) + len(probes) * 2 * self.editor.runner.loading_steps
        runs, seen = self._ask(steps, "trace_cases", [probe.case for probe in probes], most_lines=most_lines, **where)
        kinds = {str(piece): {str(name): str(kind) for name, kind in held.items()} for piece, held in seen.items()}
        return [
            (self._outcomes(probe.case, replies), set(map(wire.line_number, lines)), int(count))
            for probe, (replies, lines, count) in zip(probes, runs, strict=True)
        ], kinds

    def switch_in(self, numbers: Sequence[int]) -> list[int]:
        """Make these edits ready to run. The result has those that compile."""
        self._code, valid = self.editor.compiled(numbers)
        self._instance = None  # an edit may have spoilt what a new load does not put right
        self.work += 4 * len(numbers)
        return valid

    def accepted(self, numbers: Sequence[int], probe: Probe, ticks: int) -> list[int]:
        """Those of the edits that get this probe right."""
        found, count = list[int](), min(_TICKS_AT_ONCE // ticks + 1, _EDITS_AT_ONCE)
        for start in range(0, len(numbers), count):
            if self.is_spent:
                break
            found += self._accepted(numbers[start : start + count], probe, ticks)
        return found

    def _accepted(self, numbers: Sequence[int], probe: Probe, ticks: int) -> list[int]:
        try:
            replies, rows, used = self._tried(numbers, [probe.case], [ticks])
        except Stopped:
            if len(numbers) <= 8 or self.is_spent:
                return []
            return [n for i in range(0, len(numbers), 8) for n in self._accepted(numbers[i : i + 8], probe, ticks)]
        different = {i: self._outcomes(probe.case, reply) for i, reply in enumerate(replies)}
        right = {i for i, outcomes in different.items() if probe.accepts(outcomes)}
        got = {number: row[0] for number, row in zip(numbers, rows, strict=True)}
        runs = (Run(different.get(i), int(count)) for i, count in zip(got.values(), used, strict=True))
        self.runs.setdefault(probe, {}).update(zip(got, runs, strict=True))
        found = [number for number, i in got.items() if i in right]
        self.hits |= {number: self.hits.get(number, 0) + 1 for number in found}
        return found

    def answers(self, number: int, cases: Sequence[Case], patience: int) -> Iterator[list[Outcome] | None]:
        """The outcomes under one edit, worked out as they are read. None for a run that does not end."""
        start, count = 0, 3
        while some := cases[start : start + count]:
            try:
                replies, (row,), _ = self._tried([number], some, [patience * usual_ticks(case) for case in some])
            except Stopped:
                replies, row = [], [None]
            for case, got in zip(some, row, strict=False):
                yield None if got is None else self._outcomes(case, replies[got])
            start, count = start + count, min(2 * count, 12)

    def ends(self, number: int, case: Case, ticks: int) -> bool:
        return bool(self._tried([number], [case], [ticks])[0])

    def passes_sample(self, number: int, check: Check, cases: list[Case], patience: int) -> bool:
        def trials() -> Iterator[Trial]:
            for case, outcomes in zip(cases, self.answers(number, cases, patience), strict=False):
                if outcomes is None or not all(isinstance(outcome, Answer) for outcome in outcomes):
                    raise Stopped("steps")
                yield from map(Trial, case, outcomes)  # type: ignore[arg-type]

        try:
            return applied(check, trials()) is None
        except Stopped:
            return False

    def _tried(self, numbers: Sequence[int], cases: Sequence[Case], ticks: list[int]) -> tuple[Any, Any, Any]:
        runs = len(numbers) * len(cases)
        steps = (
            _STEPS_A_TICK * sum(ticks) * min(len(numbers), 8) + self.afresh * runs * self.editor.runner.loading_steps
        )
        request = {"numbers": list(numbers), "most_ticks": ticks, "afresh": self.afresh}
        replies, rows, used, work = self._ask(steps, "try_edits", cases, **request)
        sizes = [call.size for case in cases for call in case]
        self.work += max(int(work), 0) + len(numbers) * (_WORK_OF_A_RUN * len(sizes) + sum(sizes))
        return replies, rows, used

    def _ask(self, steps: int, operation: str, cases: Sequence[Case], **arguments: Any) -> Any:
        exercise, runner = self.exercise, self.editor.runner
        packed = [wire.packed(case, exercise.subject) for case in cases]
        try:
            if self._instance is None:
                self._instance = runner.loaded(self.stand_ins)
                if self._code:
                    loading = _STEPS_AT_LEAST + 4 * runner.loading_steps
                    self._instance.ask(loading, "switch_in", code=self._code, module=self.editor.module)
            request = {"name": exercise.name, "result": exercise.result, "cases": packed}
            return self._instance.ask(_STEPS_AT_LEAST + steps, operation, **request, **arguments)
        except Stopped:
            self._instance = None
            self.work += _WORK_OF_A_STOP
            raise

    def _outcomes(self, case: Case, replies: Any) -> list[Outcome] | None:
        return None if replies is None else wire.outcomes(case, replies, self.exercise.subject)
