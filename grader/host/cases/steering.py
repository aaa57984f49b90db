"""What can be turned in a question, to steer it towards a boundary: a number, or a length."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple, Protocol

from grader.core.call import Call, Case
from grader.course.one_file.shapes import spots
from grader.course.one_file.signature import Signature
from grader.course.one_file.values.lines import PLAIN_NUMBER
from grader.course.one_file.values.variation import LONGEST_STEERED
from grader.host.cases.candidates import Pool
from grader.host.cases.typist import NO_MORE

_REPEATS = 20  # a count that is one off may show only when it has run out


class Dial(NamedTuple):
    turned: Callable[[float], Any]  # the question, with this much added
    steps: tuple[int, int] = (-1, 1)  # either shows what it does


class Steering(Protocol):
    def question(self, case: Case) -> Any: ...

    def case(self, question: Any) -> Case: ...

    def dials(self, question: Any) -> list[Dial]: ...

    def varied(self, question: Any) -> Any: ...

    def admitted(self, questions: Sequence[Any]) -> list[Case]:
        """Cases that ask these, with the solution's answers."""

    def across(self, question: Any) -> list[Case]:
        """For an object at a boundary: each method once, since what it does may show only there."""


class Arguments:
    def __init__(self, signature: Signature, pool: Pool, chance: Random) -> None:
        self._signature, self._pool, self._chance = signature, pool, chance
        self.question, self.case, self.varied = signature.question, signature.case, pool.variation.of

    def dials(self, question: Any) -> list[Dial]:
        variation, every = self._pool.variation, list(spots(question, self._signature.shape))
        numbers = [Dial(partial(variation.moved, spot)) for spot in every if spot.shape.kind in (int, float)]
        rows = (spot for spot in every if variation.has_free_length(spot) and spot.shape is not self._signature.steps)
        return numbers + [Dial(partial(variation.resized, spot), (1, len(spot.value) + 2)) for spot in rows]

    def admitted(self, questions: Sequence[Any]) -> list[Case]:
        more = (other for question in questions for other in self._looked_into(question, _REPEATS))
        return self._pool.admitted([*map(self.case, (*questions, *more))])

    def across(self, question: Any) -> list[Case]:
        return self._pool.admitted([*map(self.case, self._looked_into(question, 1))])

    def _looked_into(self, question: Any, repeats: int) -> Iterator[Any]:
        """For a class: with each method called at the end, since the state may be wrong and no answer yet."""
        if self._signature.is_class:
            first, steps, second = question
            others = (self.question(entry.case)[1] for entry in self._chance.choices(self._pool.entries, k=4))
            on = bool(steps and steps[-1][2])
            of_each = [*{name: (name, args, on) for some in (*others, steps) for name, args, _ in some}.values()]
            for step in of_each:
                yield first, [*steps, *[step] * repeats, *steps[-1:], *of_each], second


class _Run(NamedTuple):
    args: tuple[Any, ...]
    keywords: tuple[str, ...]
    typed: tuple[str, ...]
    places: tuple[int, ...]  # that read them


class TypedLines:
    """A line's numbers stay among those that were drawn for its place. Text may grow, and rows that vary in length."""

    def __init__(self, pool: Pool, chance: Random) -> None:
        self._pool, self._chance = pool, chance
        self._numbers, self._lengths = defaultdict[tuple[int, int], set[float]](set), defaultdict[int, set[int]](set)
        for run in (self.question(entry.case) for entry in pool.entries):
            for line, place in zip(run.typed, run.places, strict=False):
                self._lengths[place] |= {len(_pieces(line))} - {0}
                for position, word in enumerate(line.split(" ")):
                    self._numbers[place, position] |= {float(word)} if PLAIN_NUMBER.fullmatch(word) else set()

    def question(self, case: Case) -> _Run:
        call = case[0]
        places = (read.place for read in call.reference.seen.reads) if call.reference else ()
        return _Run(call.args, call.keywords, tuple(call.typed or ()), tuple(places))

    def case(self, run: _Run) -> Case:
        return (Call(run.args, keywords=run.keywords, typed=run.typed, watch=NO_MORE),)

    def dials(self, run: _Run) -> list[Dial]:
        dials = []
        for number, (line, place) in enumerate(zip(run.typed, run.places, strict=False)):
            positions = (position for position, word in enumerate(line.split(" ")) if PLAIN_NUMBER.fullmatch(word))
            dials += [Dial(partial(self._moved, run, number, position)) for position in positions]
            is_open_row = " " in line and len(self._lengths[place]) > 2
            if is_open_row or (line and not any(map(str.isdigit, line))):
                dials.append(Dial(partial(self._resized, run, number), (1, 2)))
        return dials

    def varied(self, run: _Run) -> _Run:
        dials = self.dials(run)
        return self._chance.choice(dials).turned(self._chance.randint(-9, 9)) if dials else run

    def admitted(self, runs: Sequence[_Run]) -> list[Case]:
        """Unless a line is now read at another place, for which it was not drawn."""
        cases = ((run, case) for run in runs for case in self._pool.admitted([self.case(run)]))
        return [case for run, case in cases if (now := self.question(case).places) == run.places[: len(now)]]

    def across(self, run: _Run) -> list[Case]:
        return []

    def _moved(self, run: _Run, number: int, position: int, by: float) -> _Run:
        words = run.typed[number].split(" ")
        old, decimals = float(words[position]), len(words[position].partition(".")[2])
        usual = [old, *(one for one in self._numbers[run.places[number], position] if one * old > 0)]
        words[position] = f"{min(max(old + by, min(usual)), max(usual)):.{decimals}f}"
        return _with_line(run, number, " ".join(words))

    def _resized(self, run: _Run, number: int, by: float) -> _Run:
        pieces = _pieces(line := run.typed[number])
        least = min([len(pieces), *self._lengths[run.places[number]]])
        length = min(max(round(len(pieces) + by), least), LONGEST_STEERED)
        return _with_line(run, number, (" " * (" " in line)).join((pieces * length)[:length]))


def _pieces(line: str) -> list[str]:
    return line.split(" ") if " " in line else list(line)


def _with_line(run: _Run, number: int, line: str) -> _Run:
    return run._replace(typed=(*run.typed[:number], line, *run.typed[number + 1 :]))
