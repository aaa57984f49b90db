"""Many questions, put to the solution: first drawn, then varied where the solution did something rare."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

from hypothesis import strategies as st

from grader.core.call import EXAMPLE, Answer, Call, Case, Comparison, Made
from grader.core.message import Message
from grader.course.one_file.examples import Session, got_by, holds
from grader.course.one_file.shapes import COLLECTIONS, RECORD
from grader.course.one_file.values.themes import Theme
from grader.course.one_file.values.traits import behaviour, parts_of
from grader.course.one_file.values.variation import Variation
from grader.course.one_file.values.vocabulary import Vocabulary
from grader.host.cases.hypothesis_cases import draw
from grader.host.cases.reference_answers import fault_of, problem_of, refuse_unseen
from grader.judge.asking.reference import ASSERTED, Reference
from grader.judge.asking.shrinking import weight
from grader.sandbox.wire import Accident

_DRAWS_OF_A_THEME = 4
_MOST_IN_GRID = 36
_MOST_BRANCHES = 3000
_SEEDS_FOR_AN_EXAMPLE = 60
_LONGEST_ANSWER = 1500
_EASY_TO_COUNT_TO = 20
_FEWEST_NUMBERS, _FEWEST_OTHERS = 4, 20  # a few numbers may be all that there are
_TOO_MUCH = Accident("TooMuchWork")


class Entry(NamedTuple):
    case: Case
    behaviour: Hashable
    is_near_miss: bool  # one small change made the solution go another way


class Pool:
    def __init__(self, reference: Reference, seed: str, themes: int) -> None:
        self._reference, self._seed, self._chance = reference, seed, Random(seed)
        self._signature = reference.solution.signature
        vocabulary = self.vocabulary = Vocabulary(self._signature, reference.sandbox.files)
        self._themes = [Theme(self._signature, vocabulary, self._chance) for _ in range(themes)]
        self.variation = Variation(self._signature.shape, vocabulary, self._themes, self._chance)
        self.entries: list[Entry] = []
        self._asked: set[str] = set()
        self._kept: set[str] = set()
        self._refused: list[tuple[Case, Accident]] = []

    def add_examples(self) -> list[Case]:
        """The calls that the examples make, and the examples as they are written."""
        self.ask([(case, None) for case in self._signature.examples if _is_plain(case)], branches=0)
        written = [case for session in self._signature.sessions for case in self._as_written(session)]
        inherits = (f"issubclass({self._reference.solution.name}, {base})" for base in self._signature.bases)
        answered = self._reference.answered([(Call((code,), method=EXAMPLE),) for code in inherits])
        return [*(entry.case for entry in self.entries), *written, *(one for one in answered if isinstance(one, tuple))]

    def leave_out(self, cases: Iterable[Case]) -> None:
        self._kept |= {*map(self._key, cases)}

    def drawn(self) -> list[Case]:
        if self._signature.shape.kind == RECORD and not self._signature.shape.parts:
            return [(Call(),)]
        strategy = st.one_of([theme.strategy(self._signature.shape) for theme in self._themes])
        count = len(self._themes) * _DRAWS_OF_A_THEME // (2 if self._signature.is_class else 1)
        return [*map(self._signature.case, draw(strategy, count, self._seed))]

    def vary(self, count: int, known: Sequence[Case] = ()) -> None:
        """Each behaviour is varied equally often. So are the refused, since a change may mend what an assert minds."""
        groups: dict[Hashable, list[tuple[Case, Hashable]]] = {}
        for entry in self.entries:
            groups.setdefault(entry.behaviour, []).append((entry.case, entry.behaviour))
        others: list[list[tuple[Case, Hashable]]] = [
            [(case, None) for case, _ in self._refused],
            [(case, None) for case in known if self._signature.is_drawn(case)],
        ]
        sources = [*groups.values(), *filter(None, others * (1 + len(groups) // 6))]
        signature, chance, varied = self._signature, self._chance, []
        for _ in range(count if sources else 0):
            # The shorter of two, or cases would only grow.
            (one, before), (other, _) = sorted(chance.choices(chance.choice(sources), k=2), key=lambda p: weight(p[0]))
            first, second = signature.question(one), signature.question(other)
            made = self.variation.crossed(second, first) if chance.random() < 0.12 else self.variation.of(first)
            varied.append((signature.case(made), before))
        self.ask(varied)

    def add_grid(self) -> None:
        """For a function of a few whole numbers, each named or small one with each other."""
        shape = self._signature.shape
        if shape.kind == RECORD and 1 < len(shape.parts) <= 3 and all(part.kind is int for part in shape.parts):
            numbers = sorted({*map(int, self.vocabulary.near()), *range(-1, 13)}, key=abs)[:_MOST_IN_GRID]
            grid = list(product(numbers, repeat=len(shape.parts)))
            self.ask(
                [
                    (self._signature.case(args), None)
                    for args in self._chance.sample(grid, min(len(grid), _MOST_IN_GRID**2))
                ]
            )

    def refuse_if_too_few(self) -> None:
        texts = (shape for shape in self._signature.shape.within() if shape not in self._signature.opened)
        is_endless = any(shape.kind in (*COLLECTIONS, str) for shape in texts)
        fewest = 1 if self._signature.opened else _FEWEST_OTHERS if is_endless else _FEWEST_NUMBERS
        if self._refused and len(self.entries) < fewest:
            accident = Counter(Accident(a.kind, a.text, stopped=a.stopped) for _, a in self._refused).most_common(1)[0][
                0
            ]
            why = "asserted" if accident.kind == ASSERTED else "slow" if _is_slow(accident) else "crashed"
            reason = Message(f"course.why.{why}", problem=problem_of(accident))
            tried = len(self.entries) + len(self._refused)
            raise fault_of(self._reference, "course.too_few", count=len(self.entries), tried=tried, why=reason)

    def ask(self, questions: Sequence[tuple[Case, Hashable]], branches: int = _MOST_BRANCHES) -> list[Case | Accident]:
        """Each comes with the behaviour of the case that it was made from. The result has what became of each."""
        answered = self._reference.answered([case for case, _ in questions], branches)
        for (case, before), outcome in zip(questions, answered, strict=True):
            if not isinstance(outcome, Accident) and branches == _MOST_BRANCHES and _is_too_much(outcome):
                outcome = _TOO_MUCH
            if isinstance(outcome, Accident):
                if outcome.kind == "WaitsForInput":
                    raise fault_of(self._reference, f"course.{'class_' * self._signature.is_class}reads_input")
                if (key := self._key(case)) not in self._asked:
                    self._asked.add(key)
                    self._refused.append((case, outcome))
            elif (key := self._key(outcome)) not in self._kept:
                refuse_unseen(self._reference, [outcome])
                self._kept.add(key)
                now = behaviour(outcome)
                self.entries.append(Entry(outcome, now, before not in (None, now)))
        return answered

    def admitted(self, cases: Sequence[Case]) -> list[Case]:
        """Those that are fit to be cases, with the solution's answers."""
        answered = self.ask([(case, None) for case in cases])
        return [case for case in answered if not isinstance(case, Accident) and self._key(case) in self._kept]

    def mark_near_misses(self, cases: Iterable[Case]) -> None:
        keys = {*map(self._key, cases)}
        self.entries = [one._replace(is_near_miss=True) if self._key(one.case) in keys else one for one in self.entries]

    def _key(self, case: Case) -> str:
        return repr([(call.method, call.on, call.args, call.typed, call.files) for call in case])

    def _as_written(self, session: Session) -> list[Case]:
        """The solution must meet it. It is a case unless it only makes plain calls, or its answers are luck."""
        reference, case = self._reference, session.case
        seeds = range(_SEEDS_FOR_AN_EXAMPLE if reference.exercise.draws else 1)
        runs = reference.outcomes([tuple(call.but(seed=seed) for call in case) for seed in seeds])
        if any(run != runs[0] for run in runs):
            return []
        tolerance = (reference.solution.watch.comparison or Comparison()).tolerance
        for example, outcome in zip(session.examples, runs[0][len(session.imports) :], strict=False):
            if isinstance(outcome, Accident) and outcome.kind in (example.exc_msg or ""):
                return []  # it shows what an assert rules out
            if not isinstance(outcome, Answer) or not holds(example, outcome, tolerance):
                got = got_by(outcome) if isinstance(outcome, Answer) else problem_of(outcome)
                shown = {
                    "example": example.source.strip(),
                    "got": got.strip() or "None",
                    "want": example.want.strip() or "None",
                }
                raise self._signature.file.fault(session.at, "course.example_fails", **shown)
        if session.is_plain_calls(reference.solution.name):
            return []
        return [one for one in reference.answered([case]) if isinstance(one, tuple)]


def _is_plain(case: Case) -> bool:
    parts = (part for call in case for part in parts_of(call.args))
    return all(type(part) in (*COLLECTIONS, int, float, str, bool, type(None), Made) for part in parts)


def _is_slow(accident: Accident) -> bool:
    return accident.stopped or accident == _TOO_MUCH


def _is_too_much(case: Case) -> bool:
    """A long answer teaches nothing more. And where it grows like Fibonacci's, so may a right program's work."""
    for call in case:
        assert call.reference
        numbers = [abs(part) for part in parts_of([call.expected]) if type(part) is int]
        largest = max(map(abs, call.args), default=0) if {*map(type, call.args)} == {int} else 0
        if largest > _EASY_TO_COUNT_TO and max(numbers, default=0) > largest**3:
            return True
        if len(repr(call.expected)) + len(call.reference.printed) > _LONGEST_ANSWER:
            return True
    return False
