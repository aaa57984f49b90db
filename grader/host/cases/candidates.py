"""Many questions, put to the solution: first drawn, then varied where the solution did something rare."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import product
from random import Random
from typing import Any, NamedTuple

from hypothesis import strategies as st

from grader.core.call import Call, Case, Opaque
from grader.core.errors import GraderError
from grader.core.message import Message
from grader.course.one_file.shapes import COLLECTIONS, RECORD
from grader.course.one_file.values.themes import Theme
from grader.course.one_file.values.traits import behaviour, parts_of
from grader.course.one_file.values.variation import Variation
from grader.course.one_file.values.vocabulary import Vocabulary
from grader.host.cases.hypothesis_cases import draw
from grader.host.cases.reference_answers import problem_of
from grader.judge.asking.reference import ASSERTED, Reference
from grader.judge.asking.shrinking import weight
from grader.sandbox.wire import Accident

_DRAWS_OF_A_THEME = 4
_MOST_IN_GRID = 36
_MOST_BRANCHES = 3000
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
        vocabulary = self._vocabulary = Vocabulary(self._signature)
        self._themes = [Theme(self._signature, vocabulary, self._chance) for _ in range(themes)]
        self._variation = Variation(self._signature.shape, vocabulary, self._themes, self._chance)
        self.entries: list[Entry] = []
        self._asked: set[bytes] = set()
        self._refused: list[tuple[Case, Accident]] = []

    def add_examples(self) -> list[Case]:
        self._ask([(case, None) for case in self._signature.examples if _is_plain(case)], branches=0)
        return [entry.case for entry in self.entries]

    def leave_out(self, cases: Iterable[Case]) -> None:
        self._asked |= {self._reference.key(self._signature.case(self._signature.question(case))) for case in cases}

    def draw(self) -> None:
        strategy = st.one_of([theme.strategy(self._signature.shape) for theme in self._themes])
        questions = draw(strategy, _DRAWS_OF_A_THEME * len(self._themes), self._seed)
        self._ask([(self._signature.case(question), None) for question in questions])

    def vary(self, count: int, known: Sequence[Case] = ()) -> None:
        """Each behaviour is varied equally often. So are the refused, since a change may mend what an assert minds."""
        groups: dict[Hashable, list[tuple[Case, Hashable]]] = {}
        for entry in self.entries:
            groups.setdefault(entry.behaviour, []).append((entry.case, entry.behaviour))
        others: list[list[tuple[Case, Hashable]]] = [
            [(case, None) for case, _ in self._refused],
            [(case, None) for case in known],
        ]
        sources = [*groups.values(), *filter(None, others * (1 + len(groups) // 6))]
        signature, chance, varied = self._signature, self._chance, []
        for _ in range(count if sources else 0):
            # The shorter of two, or cases would only grow.
            (one, before), (other, _) = sorted(chance.choices(chance.choice(sources), k=2), key=lambda p: weight(p[0]))
            first, second = signature.question(one), signature.question(other)
            made = self._variation.crossed(second, first) if chance.random() < 0.12 else self._variation.of(first)
            varied.append((signature.case(made), before))
        self._ask(varied)

    def add_grid(self) -> None:
        """For a function of a few whole numbers, each named or small one with each other."""
        shape = self._signature.shape
        if shape.kind == RECORD and 1 < len(shape.parts) <= 3 and all(part.kind is int for part in shape.parts):
            numbers = sorted({*map(int, self._vocabulary.near()), *range(-1, 13)}, key=abs)[:_MOST_IN_GRID]
            grid = list(product(numbers, repeat=len(shape.parts)))
            self._ask([((Call(args),), None) for args in self._chance.sample(grid, min(len(grid), _MOST_IN_GRID**2))])

    def refuse_if_too_few(self) -> None:
        is_endless = any(shape.kind in (*COLLECTIONS, str) for shape in self._signature.shape.within())
        if self._refused and len(self.entries) < (_FEWEST_OTHERS if is_endless else _FEWEST_NUMBERS):
            accident = Counter(Accident(a.kind, a.text, stopped=a.stopped) for _, a in self._refused).most_common(1)[0][
                0
            ]
            why = "asserted" if accident.kind == ASSERTED else "slow" if _is_slow(accident) else "crashed"
            reason = Message(f"course.why.{why}", problem=problem_of(accident))
            tried = len(self.entries) + len(self._refused)
            raise self._fault("course.too_few", count=len(self.entries), tried=tried, why=reason)

    def _ask(self, questions: Sequence[tuple[Case, Hashable]], branches: int = _MOST_BRANCHES) -> None:
        """Each comes with the behaviour of the case that it was made from."""
        keyed = {self._reference.key(case): (case, before) for case, before in questions}
        new = [question for key, question in keyed.items() if key not in self._asked]
        self._asked |= keyed.keys()
        answered = self._reference.answered([case for case, _ in new], branches)
        for (case, before), outcome in zip(new, answered, strict=True):
            if not isinstance(outcome, Accident) and branches and _is_too_much(outcome):
                outcome = _TOO_MUCH
            if isinstance(outcome, Accident):
                if outcome.kind == "WaitsForInput":
                    raise self._fault("course.reads_input")
                self._refused.append((case, outcome))
                continue
            opaque = (part for part in parts_of([outcome[0].expected]) if isinstance(part, Opaque))
            if found := next(opaque, None):
                raise self._fault("course.not_plain", kind=found.type_name)
            now = behaviour(outcome)
            self.entries.append(Entry(outcome, now, before not in (None, now)))

    def _fault(self, key: str, **values: Any) -> GraderError:
        return self._signature.file.fault(self._signature.node, key, name=self._signature.node.name, **values)


def _is_plain(case: Case) -> bool:
    parts = (part for call in case for part in parts_of(call.args))
    return all(type(part) in (*COLLECTIONS, int, float, str, bool, type(None)) for part in parts)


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
