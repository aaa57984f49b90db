"""Runs of a solution that reads lines: first those of `Typed:`, then more in which each place that reads gets lines
like the ones it got there. So menus, counted loops and loops with an end mark all stay valid.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

from grader.core.call import Answer, Call, Case, Read, Watch
from grader.course.channels.dialogue import patterns_of
from grader.course.one_file.statement import Range, Typed
from grader.course.one_file.values.lines import PLAIN_NUMBER, Draw, Lines, glue_of
from grader.course.one_file.values.traits import behaviour
from grader.host.cases.candidates import Pool
from grader.host.cases.reference_answers import fault_of, problem_of
from grader.judge.asking.reference import Reference
from grader.sandbox.wire import Accident

_RUNS_OF_A_ROUND = 200
_TRIES_OF_AN_EXAMPLE = 30
_MOST_BRANCHES = 10**6  # of an example
_ROUNDS_OF_A_LOOP = (0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 8, 12)
_SPARE_LINES = 25
_MOST_UNUSUAL = 80  # for one place
_MOST_SPOTS = 16
_TRIES_OF_A_LINE = 2
_BOUNDARIES = 40
NO_MORE = Watch(stocks=((0, ()),))  # lines that are not read are left off


@dataclass
class _Place:
    """A place in the solution that reads."""

    examples: list[str] = field(default_factory=list)
    ranges: list[Range] = field(default_factory=list)
    enders: list[str | None] = field(default_factory=list)  # each was the last line of a loop; None ends the input
    unusual: list[str] = field(default_factory=list)  # each takes a branch of its own
    shown_in: tuple[Case, int] | None = None  # a run that reads here, and which of its lines
    is_choice: bool = False  # its words only choose a way, so others would mean nothing
    open_rows: list[str] = field(default_factory=list)  # examples that could as well hold more numbers, or fewer
    counts: tuple[int, str] | None = None  # its number is the length of the row at this place, which has this glue
    draws: list[Draw] = field(default_factory=list)
    usual: list[str] = field(default_factory=list)  # many draws


class Typist:
    def __init__(self, reference: Reference, pool: Pool, chance: Random) -> None:
        self._reference, self._pool, self._chance = reference, pool, chance
        signature = self._signature = reference.solution.signature
        self._lines = Lines(signature.node, signature.statement, pool.vocabulary, chance)
        self._questions = [*signature.examples, *pool.drawn()]
        self._places: dict[int, _Place] = {}
        self._shown: list[Case] = []  # a run for each line `Typed:`
        self._taken: set[int] = set()  # the branches so far
        self._patterns: set[str] = set()  # of the lines that were printed
        self._ways: set[frozenset[int]] = set()  # the lines of code that each run so far went through

    def fill(self, rounds: int) -> list[Case]:
        """The result has the runs that `Typed:` spells out."""
        examples = [case for typed in self._signature.typed or [()] for case in self._learn_from(typed)]
        if not self._places:
            self._ask([self._case(()) for _ in self._questions[1:]])
            return examples
        self._find_counts()
        self._find_open_rows()
        for place in self._places.values():
            self._prepare(place)
            place.is_choice = self._is_choice(place)
            self._prepare(place)
        if self._reference.exercise.draws and any(any(place.enders) for place in self._places.values()):
            self._ask([self._case(self._game()) for _ in range(_TRIES_OF_AN_EXAMPLE)])
            return examples
        for number in range(rounds + 1):
            self._ask([self._new_run() for _ in range(_RUNS_OF_A_ROUND)])
            if number == rounds // 2:
                self._try_unusual_lines()
        self._find_boundaries(_BOUNDARIES * rounds // 4)
        return examples

    def _learn_from(self, typed: Typed) -> list[Case]:
        is_spelt_out = all(isinstance(line, str) for line in typed)
        tries = 1 if is_spelt_out and self._questions == [(Call(),)] else _TRIES_OF_AN_EXAMPLE
        watch = None if self._reference.exercise.draws else NO_MORE
        cases = [self._case(self._spelt(typed), watch, self._questions[n % len(self._questions)]) for n in range(tries)]
        outcomes = self._reference.answered(cases, _MOST_BRANCHES)
        if not (runs := [outcome for outcome in outcomes if isinstance(outcome, tuple)]):
            accident = next(outcome for outcome in outcomes if isinstance(outcome, Accident))
            if accident.kind == "EOFError" and not typed:
                raise fault_of(self._reference, "course.reads_input")
            key = "course.typed_too_little" if accident.kind == "EOFError" else "course.typed_fails"
            raise fault_of(
                self._reference, key, typed=" | ".join(cases[0][0].typed or ()), problem=problem_of(accident)
            )
        run = max(runs, key=lambda case: len(_reads(case)) * (not is_spelt_out))
        reads = _reads(run)
        for number, read in enumerate(reads):
            place = self._places.setdefault(read.place, _Place())
            line = None if read.line is None else typed[number]
            others = [n for n, other in enumerate(reads) if other.place == read.place]
            if line is None or (len(others) > 1 and number == others[-1]):
                place.enders.append(read.line)
            if line is not None:
                place.shown_in = place.shown_in or (run, number)
                place.ranges += [line] if isinstance(line, Range) else []
                place.examples += [line] if isinstance(line, str) else []
        self._note(run)
        self._shown.append(run)
        (kept,) = self._pool.ask([(run, None)], _MOST_BRANCHES)
        entries = [entry.case for entry in self._pool.entries if entry.case is kept]
        return entries if is_spelt_out else []

    def _prepare(self, place: _Place) -> None:
        """An end mark that the solution looks for, such as -1, says nothing about the other lines."""
        lines, named = self._lines, self._pool.vocabulary.numbers
        marks = [
            line for line in place.enders if line is not None and place.examples.count(line) == place.enders.count(line)
        ]
        marks = [
            line for line in marks if lines.is_keyword(line) or (PLAIN_NUMBER.fullmatch(line) and float(line) in named)
        ]
        examples = [line for line in place.examples if line not in marks]
        numbers = [line for line in examples if PLAIN_NUMBER.fullmatch(line)]
        models = [
            line
            for line in examples
            if not (place.ranges or lines.is_menu(numbers) if line in numbers else place.is_choice)
        ]
        place.draws = [lambda span=span: lines.in_range(span) for span in place.ranges * 3]  # type: ignore[misc]
        place.draws += [lines.like(models)] * 3 if models else []
        place.draws += [lines.rows_like(row) for row in place.open_rows * 4]
        if literal := examples + place.unusual:
            place.draws.append(lambda: self._chance.choice(literal))
        place.usual = [self._chance.choice(place.draws)() for _ in range(60 * bool(place.draws and not place.counts))]

    def _find_counts(self) -> None:
        """Lines that announce the length of the row after them, in every example."""
        pairs = [(run, n, *pair) for run in self._shown for n, pair in enumerate(pairwise(_reads(run)))]
        for run, n, first, second in pairs:
            place, row = self._places[first.place], second.line or ""
            if (
                first.place == second.place
                or place.ranges
                or place.enders
                or place.counts
                or not (glue := glue_of(row))
            ):
                continue
            own = ((one, other) for _, _, one, other in pairs if one.place == first.place)
            if all(one.line == str(len((other.line or "").split(glue))) for one, other in own) and self._is_count(
                run, n, row.rpartition(glue)[0]
            ):
                place.counts = second.place, glue
                self._places[second.place].open_rows.append(row)

    def _is_count(self, run: Case, number: int, shorter: str) -> bool:
        """No larger one gives another answer, and with one less the solution ignores it or the row's last number."""
        typed = run[0].typed or ()
        count = int(typed[number])
        less = _with(run, number, str(count - 1))
        larger = (
            line for line in (str(count + 1), "9999", *re.findall(r"\d+", typed[number + 1])) if int(line) > count
        )
        tries = [less, [*less[: number + 1], shorter, *less[number + 2 :]], *(_with(run, number, n) for n in larger)]
        outcomes = self._reference.answered([self._case(lines, None, run) for lines in tries], _MOST_BRANCHES)
        whole, cut, *others = (_gist(got) if isinstance(got, tuple) else None for got in outcomes)
        return whole in (_gist(run), cut) and all(other in (None, _gist(run)) for other in others)

    def _find_open_rows(self) -> None:
        """Those for which the solution gets through with one more number, and lets it count."""
        for run in self._shown:
            for n, read in enumerate(_reads(run)):
                if read.line and (longer := self._lines.longer(read.line)):
                    cases = [self._case(_with(run, n, line), None, run) for line in longer]
                    runs = [got for got in self._reference.answered(cases, _MOST_BRANCHES) if isinstance(got, tuple)]
                    if any(_gist(got) != _gist(run) and not _answer(got).raised for got in runs):
                        self._places[read.place].open_rows.append(read.line)

    def _is_choice(self, place: _Place) -> bool:
        """Other words in place of those that the solution does not look for change nothing that it does."""

        def is_free(line: str | None) -> bool:
            return line is not None and not PLAIN_NUMBER.fullmatch(line) and not self._lines.is_keyword(line)

        words, changed = [*filter(is_free, place.usual)], list[tuple[Case, Case]]()
        for run in self._shown if words else ():
            reads = _reads(run)
            for n in (
                n for n, read in enumerate(reads) if self._places.get(read.place) is place and is_free(read.line)
            ):
                others = self._chance.choices(words, k=8)
                changed += [(run, self._case(_with(run, n, word), None, run)) for word in others]
        outcomes = self._reference.answered([case for _, case in changed])
        gists = (
            (_gist(run), _gist(got)) for (run, _), got in zip(changed, outcomes, strict=True) if isinstance(got, tuple)
        )
        return all(before == after for before, after in gists)

    def _new_run(self) -> Case:
        if self._chance.random() < 0.2:
            typed = self._spelt(self._chance.choice(self._signature.typed))
            end = self._chance.choice((len(typed), self._chance.randint(0, len(typed))))
            is_tied = any(place.counts for place in self._places.values())
            return self._case(typed if is_tied else typed[:end], self._stocks())
        return self._case((), self._stocks())

    def _stocks(self) -> Watch:
        """Few different lines in one run, and some of them at several places, so that they meet again."""
        chance, stocks, met = self._chance, {}, list[str]()
        for number, place in self._places.items():
            few = [chance.choice(place.draws)() for _ in range(chance.choice((1, 2, 3, 5, 12)) * bool(place.draws))]
            if place.enders and chance.random() < 0.5:
                few = [line for line in place.examples + place.unusual if line in place.usual] + few[:1] if few else []
            if (shared := [line for line in met if self._fits(line, place)]) and chance.random() < 0.4:
                few = shared + few[: chance.randint(0, 1)]
            met += few
            rounds = chance.choice(_ROUNDS_OF_A_LOOP) if place.enders else 0
            ender = chance.sample(place.enders, min(1, len(place.enders)))
            stock: list[str | None] = [*chance.choices(few, k=rounds * bool(few)), *ender]
            stocks[number] = (*stock, *chance.choices([*few * 2, *ender], k=_SPARE_LINES))
        for number, place in self._places.items():
            if place.counts:
                rows, glue = stocks[place.counts[0]], place.counts[1]
                stocks[number] = tuple(row and str(len(row.split(glue))) for row in rows)
        return Watch(stocks=(*stocks.items(), (0, tuple(chance.choices(met or [""], k=_SPARE_LINES)))))

    def _fits(self, line: str, place: _Place) -> bool:
        if line in place.usual:
            return True
        if PLAIN_NUMBER.fullmatch(line):
            numbers = [
                float(one) for one in place.usual if PLAIN_NUMBER.fullmatch(one) and ("." in one) == ("." in line)
            ]
            is_open = bool(numbers) and not self._lines.is_menu(place.examples)
            return is_open and min(numbers) <= float(line) <= max(numbers) and float(line) > 0
        words = (one for one in place.usual if one.isalpha() and not self._lines.is_keyword(one))
        return line.isalpha() and not self._lines.is_keyword(line) and not place.is_choice and any(words)

    def _try_unusual_lines(self) -> None:
        """Also after one that was taken up, as a divisor of 0 matters only after the sign for division."""
        spots = [place.shown_in for place in self._places.values() if place.shown_in]
        for count, (run, number) in enumerate(spots):
            if count < _MOST_SPOTS and (place := self._places.get(_reads(run)[number].place)) and not place.counts:
                for found in self._unusual_runs(run, number, place):
                    spots += [(found, number + 1)] * (number + 1 < len(found[0].typed or ()))

    def _unusual_runs(self, run: Case, number: int, place: _Place) -> list[Case]:
        """A line is taken up only if the solution provides for it. Else the statement may not allow it."""
        lines = list(dict.fromkeys(self._lines.unusual((run[0].typed or ())[number])))
        lines = [line for line in lines[:_MOST_UNUSUAL] + lines[_MOST_UNUSUAL:][-2:] for _ in range(_TRIES_OF_A_LINE)]
        cases = [self._case(_with(run, number, line)[: number + 1], self._stocks(), run) for line in lines]
        found = []
        for line, got in zip(lines, self._reference.answered(cases, _MOST_BRANCHES), strict=True):
            if isinstance(got, tuple) and self._is_provided_for(line, _answer(got), place):
                place.unusual.append(line)
                if not place.ranges and line not in ("abc", ""):  # more are drawn like it
                    place.examples.append(line)
                self._ask([got])
                found.append(got)
        self._prepare(place)
        return found

    def _is_provided_for(self, line: str, answer: Answer, place: _Place) -> bool:
        """Code of its own runs for it. Or a test tells it apart, and its answer is new or its way a usual one."""
        seen = answer.seen
        if not seen.lines <= frozenset().union(*self._ways):
            return True
        if seen.branches <= self._taken or not line:
            return False
        if not (PLAIN_NUMBER.fullmatch(line) and any(map(PLAIN_NUMBER.fullmatch, place.examples))):
            return self._lines.is_keyword(line)
        is_open = not place.ranges and not self._lines.is_menu(place.examples)
        return is_open and (seen.lines in self._ways or not patterns_of(answer) <= self._patterns)

    def _find_boundaries(self, count: int) -> None:
        """Between two numbers for which the solution goes different ways, by halving."""
        chance, pairs = self._chance, list[tuple[Case, int, str]]()
        for entry in chance.choices(self._pool.entries, k=3 * count) if self._pool.entries else ():
            reads = _reads(entry.case)
            if not reads or (read := chance.choice(reads)).place not in self._places or read.line is None:
                continue
            place = self._places[read.place]
            other = chance.choice(place.usual if place.usual and not self._lines.is_menu(place.examples) else [""])
            if all(
                PLAIN_NUMBER.fullmatch(line) and line not in place.enders + place.unusual for line in (read.line, other)
            ):
                pairs.append((entry.case, reads.index(read), other))
        ends = self._reference.answered([self._case(_with(*pair), NO_MORE, pair[0]) for pair in pairs], _MOST_BRANCHES)
        spans = [(run, end, n) for (run, n, _), end in zip(pairs, ends, strict=True) if _differs(run, end)][:count]
        found: list[Case] = []
        while spans:
            middles = [_between(one, other, n) for one, other, n in spans]  # type: ignore[arg-type]
            found += [run for span, middle in zip(spans, middles, strict=True) if not middle for run in span[:2]]  # type: ignore[misc]
            going = [(span, middle) for span, middle in zip(spans, middles, strict=True) if middle]
            cases = [self._case(_with(one, n, middle), NO_MORE, one) for (one, _, n), middle in going]
            spans = [
                (one, got, n) if _differs(one, got) else (got, other, n)
                for ((one, other, n), _), got in zip(
                    going, self._reference.answered(cases, _MOST_BRANCHES), strict=True
                )
                if isinstance(got, tuple) and _is_read_alike(one, got)
            ]
        self._pool.ask([(case, None) for case in found])
        self._pool.mark_near_misses(found)

    def _game(self) -> list[str]:
        """Where chance decides when a loop ends, the lines of an example stay, in another order after the first."""
        typed = self._spelt(self._chance.choice(self._signature.typed))
        start = sum(not place.enders for place in self._places.values())
        if all(map(PLAIN_NUMBER.fullmatch, typed[start:])) and len(self._places) <= start + 1:
            typed[start:] = self._chance.sample(typed[start:], len(typed[start:]))
        return typed

    def _spelt(self, typed: Typed) -> list[str]:
        return [self._lines.in_range(line) if isinstance(line, Range) else line for line in typed]

    def _case(self, typed: Sequence[str], watch: Watch | None = None, like: Case = ()) -> Case:
        call = (like or self._chance.choice(self._questions))[0]
        return (Call(call.args, keywords=call.keywords, typed=typed, watch=watch),)

    def _ask(self, cases: Sequence[Case]) -> None:
        for got in self._pool.ask([(case, None) for case in cases]):
            if isinstance(got, tuple):
                self._note(got)

    def _note(self, run: Case) -> None:
        self._taken |= _answer(run).seen.branches
        self._patterns |= patterns_of(_answer(run))
        self._ways.add(_answer(run).seen.lines)


def _answer(run: Case) -> Answer:
    assert run[0].reference
    return run[0].reference


def _reads(run: Case) -> tuple[Read, ...]:
    return _answer(run).seen.reads


def _gist(run: Case) -> object:
    return _answer(run).printed, _answer(run).value, _answer(run).files, _answer(run).raised


def _with(run: Case, number: int, line: str) -> list[str]:
    typed = run[0].typed or ()
    return [*typed[:number], line, *typed[number + 1 :]]


def _differs(run: Case, other: Case | Accident) -> bool:
    return isinstance(other, tuple) and _is_read_alike(run, other) and behaviour(run) != behaviour(other)


def _is_read_alike(run: Case, other: Case) -> bool:
    """After one line is changed, the next may be read at another place, for which it was not drawn."""
    return all(one.place == two.place for one, two in zip(_reads(run), _reads(other), strict=False))


def _between(one: Case, other: Case, number: int) -> str:
    """Empty if the two are neighbours."""
    lines = [(run[0].typed or ())[number] for run in (one, other)]
    decimals = max(len(line.partition(".")[2]) for line in lines)
    low, high = sorted(round(float(line) * 10**decimals) for line in lines)
    middle = (low + high) // 2
    return "" if high - low < 2 or not middle else str(middle / 10**decimals if decimals else middle)
