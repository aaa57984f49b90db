"""Tries small edits of the student's own code, the likeliest first, until one passes every check."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice

from grader.core.call import Case
from grader.core.result import Mend
from grader.course.exercise import Check
from grader.judge.asking.examination import Examination
from grader.judge.asking.failure import CheckFault, Failure, is_stop
from grader.judge.slips.clues import traced, unbound_in
from grader.judge.slips.edit_runner import EditRunner
from grader.judge.slips.editor import Clues, Edited, Editor
from grader.judge.slips.probes import Probe, sample_probe, small_probes
from grader.sandbox import wire
from grader.sandbox.protocol import Stopped
from grader.sandbox.runner import Runner
from grader.sandbox.session import Session
from grader.sandbox.wire import Accident

_MOST_CONFIRMED = 5
_LARGEST_COUNTEREXAMPLE = 150
_BATCHES = (30, 150, 300, 500, 500, 500)
_TRACED = 6
_AMPLE = 40  # times the usual ticks


def find_mend(examination: Examination, course_names: Collection[str]) -> Mend | None:
    """The course's other exercises and its given methods, in `course_names`, stay as they are."""
    edited = find_edited(examination, course_names)
    return edited and edited.mend


def find_edited(examination: Examination, course_names: Collection[str]) -> Edited | None:
    """The mend, and the program with it."""
    with suppress(Stopped, CheckFault, *wire.MALFORMED):  # a student's code can forge or stop any reply
        search = _Search(examination, course_names)
        for edited in islice(search.candidates(), _MOST_CONFIRMED):
            runner = Runner(edited.program, examination.session.runner.sandbox)
            session = Session(runner, examination.session.stand_ins, is_first=True)
            failures = Examination(examination.exercise, examination.case_set, session).run(until_failure=True).failures
            if not failures:
                return edited
            failure = next(iter(failures.values()))
            if is_stop(failure.outcome) and Probe.of(failure).size > _LARGEST_COUNTEREXAMPLE:
                break  # that took seconds, and the next edit might too
            search.learn(failure)
    return None


class _Search:
    def __init__(self, examination: Examination, course_names: Collection[str]) -> None:
        self.case_set, self.failures = examination.case_set, list(examination.failures.values())
        self.editor = Editor(examination.exercise, examination.session.runner, course_names)
        self.edit_runner = EditRunner(examination.exercise, self.editor, examination.session.stand_ins)
        self.probes = small_probes(examination.exercise, self.case_set)
        self.killers: list[Probe] = []  # each has refuted the program or an edit
        self.samples: list[Check] = []  # likewise

    def learn(self, failure: Failure) -> None:
        if failure.check.kind == "condition":
            return
        if failure.check.is_sample and not isinstance(failure.outcome, Accident):
            self.samples += [failure.check] * (failure.check not in self.samples)
        elif failure.case:
            self.killers.append(Probe.of(failure))

    def candidates(self) -> Iterator[Edited]:
        """Edits that pass all that is cheap to ask."""
        accidents = [failure.outcome for failure in self.failures if isinstance(failure.outcome, Accident)]
        for (module, line), *_ in self.editor.runner.syntax_errors:
            if piece := self.editor.piece_at(module, line):
                yield from self.editor.rewrites(piece, _MOST_CONFIRMED, error=line)
                break
        if any(self._is_beyond_edits(accident) for accident in accidents):
            return
        if accidents:
            yield from self._for_heads(accidents[0])
        if clues := self._clues():
            yield from map(self.editor.edited, self._quick_ones_first(self._survivors(clues)))

    def _is_beyond_edits(self, accident: Accident) -> bool:
        """Code that cannot be read, or a function that is not to be edited and can never work."""
        is_elsewhere = bool(accident.frames) and not self.editor.piece_at(*accident.frames[-1][:2])
        return accident.kind == "Unreadable" or (is_elsewhere and accident.kind in ("NameError", "NotImplementedError"))

    def _for_heads(self, accident: Accident) -> Iterator[Edited]:
        if (name := unbound_in(accident)) and accident.frames:
            piece = self.editor.piece_at(*accident.frames[-1][:2])
            if piece and re.search(rf"(?m)^\s*{name}\s*=[^=]", self.editor.source):
                yield from self.editor.rewrites(piece, 2, unbound=name)
        elif "positional argument" in accident.text or accident.missing == "self":
            for piece in self.editor.pieces:
                yield from self.editor.rewrites(piece, 1)

    def _clues(self) -> Clues | None:
        """Also chooses the first killers."""
        for failure in self.failures:
            self.learn(failure)
        known = sorted((probe for probe in self.killers if probe.size <= _LARGEST_COUNTEREXAMPLE), key=lambda p: p.size)
        known = known[:2] or [sample_probe(self._cases_of(check), self.probes) for check in self.samples[:1]]
        spread = self.probes[:: max(len(self.probes) // (2 * _TRACED), 1)][:_TRACED]
        found = traced(self.edit_runner, known, spread + self.probes[-1:]) if known and self.editor.pieces else None
        if found is None:
            return None
        clues, failing = found
        self.killers = failing[:2] if failing[0].checks else [*spread[1:2], *failing]  # a sample's cases are dear
        self.edit_runner.afresh = all(len(probe.case) > 1 and probe.checks for probe in failing)
        return clues

    def _survivors(self, clues: Clues) -> Iterator[int]:
        """All edits of a batch meet the killers. The best that is left meets all probes, and may find a new killer."""
        first, count = 1, self.editor.find_edits(clues)
        for size in _BATCHES:
            if first > count or self.edit_runner.is_spent:
                return
            left, met = self.edit_runner.switch_in(range(first, min(first + size, count + 1))), 0
            while left and not self.edit_runner.is_spent:
                if met < len(self.killers):
                    killer = self.killers[met]
                    # A crash says nothing of how long a right answer takes, so the likeliest edits get more time.
                    patience = _AMPLE if first == 1 and clues.crash else 4 if met else 1
                    left, met = self.edit_runner.accepted(left, killer, patience * killer.ticks + killer.lines), met + 1
                elif self._passes_all(number := left.pop(0)):
                    yield number
            first += size

    def _quick_ones_first(self, numbers: Iterator[int]) -> Iterator[int]:
        """An edit that makes the code much slower is seldom the one that was meant, and is dear to confirm."""
        slow = []
        for number in numbers:
            if all(
                self.edit_runner.ends(number, probe.case, 2 * probe.ticks + probe.lines) for probe in self.probes[-1:]
            ):
                yield number
            else:
                slow.append(number)
        yield from slow

    def _passes_all(self, number: int) -> bool:
        probes = [probe for probe in self.probes if probe not in self.killers]
        answers = self.edit_runner.answers(number, [probe.case for probe in probes], _AMPLE)
        for probe, outcomes in zip(probes, answers, strict=False):
            if not probe.accepts(outcomes):
                self.killers.append(probe)
                return False
        return all(
            self.edit_runner.passes_sample(number, check, self._cases_of(check), _AMPLE) for check in self.samples
        )

    def _cases_of(self, sample: Check) -> list[Case]:
        return self.case_set.public[sample.cases[0]]
