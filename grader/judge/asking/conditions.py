"""`Forbidden:` and `Required:`, judged by experiment: take the thing away, and see whether the answers change."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from grader.core.call import CONSTRUCTOR, Answer, Case, Seen, Watch
from grader.course.comparing import equals_reference
from grader.course.exercise import Exercise
from grader.sandbox import wire
from grader.sandbox.protocol import Instance, Stopped
from grader.sandbox.runner import Runner, StandIns
from grader.sandbox.wire import Accident, Outcome

_PLACE, _EVERYWHERE = re.compile(r"[\w.]+ \d{1,7} [\w.]*"), "*"
_SLOWER = 30  # a program with hooks
_MOST_TRIED = 6  # places, or functions
_MOSTLY = 0.75
_FILLS_A_TABLE = 10  # so many calls of itself while the file loads, and a function may have nothing left to do


class _Run(NamedTuple):
    outcomes: list[Outcome]
    places: list[str]  # where something forbidden was met
    steps: int


class Recursion(NamedTuple):
    """Of one function, over several cases."""

    at_load: int
    amounts: set[int]  # how often it called itself, for one call from outside


class Conditions:
    def __init__(self, exercise: Exercise, runner: Runner, stand_ins: StandIns | None = None) -> None:
        self._exercise, self._runner, self._stand_ins = exercise, runner, stand_ins
        self._instance: Instance | None = None
        self._broken: tuple[Case, int, dict[str, object]] | None = None  # the first is enough

    def noted(self, case: Case, outcomes: list[Outcome]) -> list[Outcome]:
        """The outcomes, with a broken condition in `seen`, if the case asks about one."""
        if not (watch := case[0].watch) or not (watch.forbidden or watch.must_recurse):
            return outcomes
        if self._broken is None and isinstance(outcomes[0], Answer):
            if watch.forbidden and (use := self._needed(case, watch.forbidden)):
                last = sum(isinstance(outcome, Answer) for outcome in outcomes) - 1
                self._broken = case, last, {"forbidden": use}
            elif watch.must_recurse and (lack := self._lack_of_recursion(case, watch.must_recurse)):
                self._broken = case, 0, {"recursion": lack}
        if self._broken is None or self._broken[0] is not case:
            return outcomes
        _, position, seen = self._broken
        return [
            one.but(seen=one.seen._replace(**seen)) if number == position and isinstance(one, Answer) else one  # type: ignore[arg-type]
            for number, one in enumerate(outcomes)
        ]

    def recursion_in(self, cases: list[Case]) -> tuple[dict[str, Recursion], list[_Run]]:
        """Each function that calls itself, and the runs up to the first case that has to be stopped."""
        found, runs = dict[str, Recursion](), []
        for case in cases:
            runs.append(self._run(case))
            if self._instance is None:
                break
            with suppress(Stopped, *wire.MALFORMED):
                for name, at_load, amounts in self._instance.ask(10**9, "recursion")[:_MOST_TRIED]:
                    found.setdefault(str(name), Recursion(int(at_load), set())).amounts.update(map(int, amounts))
        return found, runs

    def close(self) -> None:
        self._instance = None

    def _needed(self, case: Case, forbidden: tuple[str, ...]) -> tuple[str, str, int] | None:
        """Name, module and line of something forbidden that the answer depends on."""
        usual = self._run(case, forbidden)

        def needs(places: list[str]) -> bool:
            return not _is_alike(case, usual.outcomes, self._run(case, forbidden, places, like=usual).outcomes)

        if not usual.places or not needs([_EVERYWHERE]):
            return None
        place = next((one for one in usual.places[-_MOST_TRIED:] if needs([one])), usual.places[0])
        name, line, module = place.split(" ", 2)
        return name, module, wire.line_number(line)

    def _lack_of_recursion(self, row: Case, least_amounts: int) -> str:
        """The recursion does the work if there is more of it for some cases, and the answers change without it.

        That says little about wrong answers, so there any recursion will do.
        """
        cases = apart(row)
        functions, runs = self.recursion_in(cases)
        answered = [(case, run) for case, run in zip(cases, runs, strict=False) if isinstance(run.outcomes[-1], Answer)]
        if not functions:
            return "none" if 2 * len(answered) >= len(cases) else ""
        right = [(case, run) for case, run in answered if not any(map(equals_reference, case, run.outcomes))]  # type: ignore[arg-type]
        if len(right) < _MOSTLY * len(cases):
            return ""
        for name, (at_load, amounts) in functions.items():
            alike = (_is_alike(case, run.outcomes, self._run(case, cut=name, like=run).outcomes) for case, run in right)
            if (len(amounts) >= least_amounts or at_load >= _FILLS_A_TABLE) and not all(alike):
                return ""
        return "idle"

    def _run(
        self,
        case: Case,
        forbidden: Sequence[str] = (),
        taken_at: Sequence[str] = (),
        cut: str = "",
        like: _Run | None = None,
    ) -> _Run:
        """On a freshly loaded program. It may take a few times as long as the run that it is to be `like`."""
        runner, change = self._runner, {"forbidden": forbidden, "taken_at": taken_at, "cut": cut}
        budget = 4 * like.steps + 10**8 if like else _SLOWER * runner.budget(self._exercise, case)
        try:
            instance = self._instance = self._instance or runner.with_hooks(self._stand_ins)
            instance.ask(_SLOWER * runner.loading_steps + 10**9, "restrict", **change)
            told = instance.told
            (outcomes,) = runner.ask(instance, self._exercise, [case], budget)
        except Stopped as stop:
            self._instance = None
            return _Run([Accident(stop.reason, stopped=True)], [], budget)
        return _Run(outcomes, [text for text in (*told, *instance.told) if _PLACE.fullmatch(text)], instance.steps)


def apart(row: Case) -> list[Case]:
    """The cases that a row was made of."""
    starts = [
        number
        for number, call in enumerate(row)
        if call.method in ("", CONSTRUCTOR) and not (call.same_object or call.on)
    ]
    return [row[start:stop] for start, stop in pairwise([*starts, len(row)])]


def _is_alike(case: Case, usual: list[Outcome], other: list[Outcome]) -> bool:
    """In all that the exercise is about, as far as the usual run has answers."""
    for call, one, two in zip(case, usual, other, strict=False):
        if isinstance(one, Accident):
            break
        if isinstance(two, Accident) or _gist(one, call.watch or Watch()) != _gist(two, call.watch or Watch()):
            return False
    return True


def _gist(answer: Answer, watch: Watch) -> str:
    changed = {position: answer.changed_args.get(position) for position in watch.arguments}
    by_chance = sorted((_gist(run, watch), count) for run, count in answer.seen.tally)
    plain = answer.but(printed=answer.printed * watch.output, changed_args=changed, logs={}, seen=Seen())
    return repr(by_chance or plain)
