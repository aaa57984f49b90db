"""Tries small edits of the student's own code, the likeliest first, until one passes every check."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from grader.core.call import Case
from grader.core.program import Program
from grader.course.evidence import Code, Suspect
from grader.course.exercise import Check
from grader.judge.asking.examination import Examination
from grader.judge.asking.failure import CheckFault, Failure, is_stop
from grader.judge.explaining.crashes import methods_of
from grader.judge.explaining.own_code import tried
from grader.judge.explaining.suspects import suspects
from grader.judge.slips import rewrites
from grader.judge.slips.clues import traced
from grader.judge.slips.edit_runner import EditRunner
from grader.judge.slips.editor import Clues, Edited, Editor
from grader.judge.slips.probes import Probe, sample_probe, small_probes
from grader.sandbox import wire
from grader.sandbox.protocol import Stopped
from grader.sandbox.runner import Runner
from grader.sandbox.session import Session
from grader.sandbox.wire import Accident, Outcome

_MOST_CONFIRMED = 5
_LARGEST_COUNTEREXAMPLE = 150
_BATCHES = (30, 150, 300, 500, 500, 500)
_TRACED = 6
_LIKELY = 150
_MOST_STEPS = 3
_LESS_WORK = 4
_MOST_COMPARED = 16
_ANSWERS = "answers"
_SPOILT = (Stopped, CheckFault, *wire.MALFORMED)  # a student's code can forge or stop any reply
_AMPLE = 40  # times the usual ticks


class SlipSearch:
    """The course's other exercises and its given methods, in `course_names`, stay as they are."""

    def __init__(self, examination: Examination, course_names: Collection[str]) -> None:
        self.examination = examination
        self.case_set, self.failures = examination.case_set, list(examination.failures.values())
        self.editor = Editor(examination.exercise, examination.session.runner, course_names)
        self.edit_runner = EditRunner(examination.exercise, self.editor, examination.session.stand_ins)
        self.probes = small_probes(examination.exercise, self.case_set)
        self.killers: list[Probe] = []  # each has refuted the program or an edit
        self.samples: list[Check] = []  # likewise
        self._further: list[Edited] = []  # rewrites that got past the accident, and met another fault

    def mended(self, is_thorough: bool = True) -> Edited | None:
        """The edit that passes every check, and the program with it. Unless thorough, only likely ones are tried."""
        self.edit_runner.most_work //= 1 if is_thorough else _LESS_WORK
        exercise, editor = self.examination.exercise, self.editor
        with suppress(*_SPOILT):
            return (
                self._confirmed(self._rewrites(), self._further)
                or self._confirmed(self._cures(lambda code: suspects(code, methods_of(editor.runner))))
                or self._confirmed(islice(self._edits(), _MOST_CONFIRMED))
                or self._confirmed(self._cures(exercise.subject.suspects) if is_thorough else ())
            )
        return None

    def steps(self) -> list[Edited]:
        """After `mended` has found none: the edits that come nearest, for a program with more than one slip."""
        with suppress(*_SPOILT):
            numbers = dict.fromkeys([*self._past_the_accident(), *self._most_right()])
            return [*self._further[:2], *map(self.editor.edited, numbers)]
        return []

    def examined(self, program: Program, until_failure: bool = False) -> Examination:
        session = self.examination.session
        session = Session(Runner(program, session.runner.sandbox), session.stand_ins, is_first=True)
        return Examination(self.examination.exercise, self.case_set, session).run(until_failure)

    def learn(self, failure: Failure) -> None:
        if failure.check.kind == "condition":
            return
        if failure.check.is_sample and not isinstance(failure.outcome, Accident):
            self.samples += [failure.check] * (failure.check not in self.samples)
        elif failure.case:
            self.killers.append(Probe.of(failure))

    @property
    def accidents(self) -> list[Accident]:
        return [failure.outcome for failure in self.failures if isinstance(failure.outcome, Accident)]

    def _confirmed(self, candidates: Iterable[Edited], further: list[Edited] | None = None) -> Edited | None:
        """`further` gathers those that fail in another way. A wrong guess often does, so only rewrites are kept."""
        stops = 0
        for edited in candidates:
            failures = self.examined(edited.program, until_failure=True).failures
            if not self.editor.module:
                tried.setdefault(self.examination, {})[edited.program.source] = {check.name for check in failures}
            if (failure := next(iter(failures.values()), None)) is None:
                return edited
            is_other = _end([failure.outcome]) != _end([self.failures[0].outcome]) and not is_stop(failure.outcome)
            if further is not None and (is_other or self.editor.runner.syntax_errors):
                further.append(edited)
            if self.killers:  # the edits behind the switch are being tried
                self.learn(failure)
            stops += is_stop(failure.outcome) * (1 + (Probe.of(failure).size > _LARGEST_COUNTEREXAMPLE))
            if stops > 1:
                break  # that took seconds, and the next edit might too
        return None

    def _rewrites(self) -> Iterator[Edited]:
        yield from islice(rewrites.for_syntax(self.editor), _MOST_CONFIRMED)
        if self.accidents and self._can_be_edited:
            yield from rewrites.for_crash(self.editor, self.accidents[0])

    def _cures(self, find: Callable[[Code], Iterable[Suspect]]) -> Iterator[Edited]:
        if self._can_be_edited:
            yield from rewrites.cured(self.editor, find(self.editor.code))

    @property
    def _can_be_edited(self) -> bool:
        return not any(map(self._is_beyond_edits, self.accidents))

    def _edits(self) -> Iterator[Edited]:
        """Those that pass all that is cheap to ask."""
        if self._can_be_edited and (clues := self._clues()):
            yield from map(self.editor.edited, self._quick_ones_first(self._survivors(clues)))

    def _most_right(self) -> list[int]:
        hits = self.edit_runner.hits
        if not (numbers := sorted(hits, key=lambda number: (-hits[number], number))[:_MOST_COMPARED]):
            return []
        probes, right = self.probes[:: len(self.probes) // _MOST_COMPARED + 1], Counter[int]()
        numbers = [0, *self.edit_runner.switch_in(numbers)]  # 0 is the program as it is
        self.edit_runner.work = 0
        for probe in probes:
            right.update(self.edit_runner.accepted(numbers, probe, 4 * probe.ticks))
        return list(filter(None, [max(numbers, key=lambda number: (right[number], -number))]))

    def _past_the_accident(self) -> list[int]:
        """The likeliest edit after which a call ends in another way, and the likeliest after which it answers.

        One that merely leaves early does less work than the call did before.
        """
        runs = self.edit_runner.runs
        probe = next((probe for probe in runs if _end(probe.unedited) != _ANSWERS), None)
        if probe is None:
            return []
        before, unedited = _end(probe.unedited), runs[probe].get(0)
        least = unedited.ticks if unedited and unedited.outcomes else 0
        likely = {number: run for number, run in sorted(runs[probe].items()) if 0 < number <= _LIKELY}
        other = [number for number, run in likely.items() if run.ticks >= least and _end(run.outcomes) != before]
        answering = [number for number in other if _end(likely[number].outcomes) == _ANSWERS]
        longer = [number for number in answering if likely[number].ticks > least] or answering
        unlike = sorted({repr(likely[number]): number for number in reversed(longer)}.values())[:_MOST_STEPS]
        is_sure = any(accident.missing for accident in self.accidents)  # a name is mended, whatever comes next
        return other[:1] + unlike[:1] if is_sure else unlike + other[:1]

    def _is_beyond_edits(self, accident: Accident) -> bool:
        """Code that cannot be read, or a function that is not to be edited and can never work."""
        is_elsewhere = bool(accident.frames) and not self.editor.piece_at(*accident.frames[-1][:2])
        return accident.kind == "Unreadable" or (is_elsewhere and accident.kind in ("NameError", "NotImplementedError"))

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
                    if first == 1 and _end(killer.unedited) != _ANSWERS:
                        self.edit_runner.accepted([0], killer, patience * killer.ticks + killer.lines)  # to compare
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


def _end(outcomes: list[Outcome] | None) -> str:
    last = outcomes[-1] if outcomes else Accident("", stopped=True)
    return _ANSWERS if not isinstance(last, Accident) else "" if last.stopped else f"{last.kind} {last.text}"
