"""Hypothesis strategies for a shape.

Values drawn each on its own are hardly ever equal, ordered or of one length. So a case follows a theme: all its
numbers come from one small stock, all its texts from one alphabet, and its lists share a size and an order.
"""

import re
import string
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

from hypothesis import strategies as st

from grader.core.call import Made
from grader.course.one_file.shapes import CHOICE, COLLECTIONS, OBJECT, RECORD, STRATEGY, UNION, Shape
from grader.course.one_file.signature import SECOND, Signature
from grader.course.one_file.values.vocabulary import Vocabulary

_SMALL = range(7)
_STOCKS = (
    *(range(3), range(1, 4), range(1, 6), range(1, 10), range(1, 10), range(21), range(1, 21), range(5, 16)),
    *(range(1, 60), range(10, 100), range(1, 130), range(90, 500)),
    *(range(-2, 3), range(-5, 6), range(-20, 21), range(-12, 0), range(-120, 121)),
)
_SIZES = ((0, 2), (1, 3), (2, 4), (2, 4), (3, 5), (3, 6), (4, 7), (5, 9), (8, 13), (11, 24))
# Amounts that a float holds as a little less or more, so that `int(100 * amount)` is a cent off.
_MONEY = (0.29, 0.57, 0.58, 1.13, 1.15, 2.01, 4.35, 8.2, 9.95, 16.9, 19.99, 0.07, 0.55, 1.1, 0.1, 0.2, 0.3, 0.7)
_LONGEST_NAMED_SIZE = 60
_LARGEST_LIMIT = 2000
_LONGEST_INNER = 5
_ALPHABETS = ("ab", "ab", "abc", "abc ", "aAbB", "aeioubxyz", "aEiOUxyYZ ", "ab1 2", "0123456789", "aB3 ,.!-", "azAZm")
_WORDS = (
    "a an and the cat dog level noon sun is to be or not banana apple pear zoo",
    "a A the The THE cat Cat dog I Anna Zoo apple",
    "Hello, world! it's a A no. No, 42 e-mail x2 (so) yes?",
)


class Theme:
    def __init__(self, signature: Signature, vocabulary: Vocabulary, chance: Random) -> None:
        self._signature, self._vocabulary, self._chance = signature, vocabulary, chance
        self.numbers = self._stock()
        self._divisor = chance.choice((1, 2, 4, 10, 100, 100))
        large = [int(number) for number in vocabulary.numbers if 12 < number <= _LARGEST_LIMIT]
        self._limits = large if signature.is_class and chance.random() < 0.3 else []
        self._has_two_objects = chance.random() < 0.5
        named_sizes = [(n, n) for n in vocabulary.numbers if isinstance(n, int) and 2 <= n <= _LONGEST_NAMED_SIZE]
        self._size = chance.choice(named_sizes if named_sizes and chance.random() < 0.2 else _SIZES)
        if chance.random() < 0.2:
            self._size = (chance.randint(*self._size),) * 2
        self._inner_size = chance.choice([(0, 3), (1, 4), self._size, *[(chance.randint(1, 4),) * 2] * 2])
        self._is_distinct, self._order = chance.random() < 0.45, chance.choice((0, 0, 0, 1, 1, -1))
        self.pieces, self._glue = self._pieces()
        lengths = [1] * 12 if self._glue else [chance.choice((0, 1, 1, 2, 2, 3, 3, 3, 4, 5)) for _ in range(12)]
        self._words = ["".join(chance.choices(self.pieces, k=n)) for n in lengths[: chance.choice((3, 6, 12))]]
        holders = (shape for shape in signature.shape.within() if shape.kind in COLLECTIONS)
        has_words = any(part.kind is str for holder in holders for part in holder.within())
        self._long_texts = 0.25 if has_words else 0.85  # beside a list of words, a string is mostly one of them
        self._stocks: dict[int, list[str]] = {}

    def strategy(self, shape: Shape, depth: int = 0) -> st.SearchStrategy[Any]:
        """`depth` counts the collections around it."""
        if shape.kind == STRATEGY:
            return shape.choices[0]  # type: ignore[no-any-return]
        if shape.kind == RECORD:
            return st.tuples(*(self.strategy(part, depth) for part in shape.parts))
        if shape.kind == OBJECT:
            return self.strategy(shape.parts[0], depth).map(lambda args: Made(shape.choices[0], args))
        if shape.kind == UNION:
            parts = [self.strategy(part, depth) for part in shape.parts]
            return st.one_of(parts) if depth else self._chance.choice(parts)
        if shape is self._signature.steps:
            return self._steps(shape.parts[0].parts)
        if shape.parts:
            low, high = self._size if depth == 0 else (min(n, _LONGEST_INNER) for n in self._inner_size)
            items = st.lists(self.strategy(shape.parts[0], depth + 1), min_size=low, max_size=high)
            column = self._chance.randint(0, len(shape.parts[0].parts)) if shape.parts[0].kind == RECORD else -1
            return items.map(lambda drawn: shape.kind(self._arranged(drawn, column)))
        if shape.kind is str and depth == 0 and not self._is_listed(shape) and self._chance.random() < self._long_texts:
            low, high = self._size
            return st.lists(st.sampled_from(self.pieces), min_size=low, max_size=high).map(self._glue.join)
        return st.sampled_from(self.values(shape, depth))

    def values(self, shape: Shape, depth: int = 1) -> Sequence[Any]:
        """For a number, a word or a choice."""
        if shape.kind == CHOICE:
            return shape.choices[:1] if shape.choices is SECOND and not self._has_two_objects else shape.choices
        if shape.kind is str:
            return self._strings(shape)
        # A number beside a list is as often a position or a count as it is one of its values.
        numbers = self.numbers if depth or self._chance.random() < 0.6 else self._chance.choice([_SMALL, self._stock()])
        if self._limits:  # each parameter near a limit of its own, as the hour and the minute of a clock are
            limit = self._chance.choice(self._limits)
            numbers = self._chance.choice([range(limit - 4, limit + 1), range(limit // 2, limit + 1), range(limit + 1)])
        if shape.kind is int:
            return [int(number) for number in numbers]
        if self._divisor == 100 and isinstance(numbers, range) and len(numbers) < 25:
            return _MONEY
        return [number / self._divisor if isinstance(numbers, range) else float(number) for number in numbers]

    def _is_listed(self, shape: Shape) -> bool:
        return shape in self._vocabulary.closed or shape in self._vocabulary.letters or self._signature.is_class

    def _strings(self, shape: Shape) -> Sequence[str]:
        if shape in self._vocabulary.letters:
            return list("".join(self.pieces))
        if (closed := self._vocabulary.closed.get(shape)) is None:
            return self._words
        if id(closed) not in self._stocks:
            self._stocks[id(closed)] = self._chance.sample(closed, min(len(closed), self._chance.choice((2, 3, 4, 9))))
        return self._stocks[id(closed)]

    def _stock(self) -> Sequence[float]:
        vocabulary, chance = self._vocabulary, self._chance
        known = [*vocabulary.numbers, *vocabulary.example_numbers]
        large = [int(number) for number in known if abs(number) > 12]
        stocks: list[Sequence[float]] = [chance.choice(_STOCKS)] * 5
        if self._signature.is_class:  # what goes wrong with a state mostly needs the same few values again and again
            stocks += [range(1, 4), range(1, 4), range(1, 5), range(2, 5), range(2, 6)] * 2
            if large:  # small steps never reach a limit such as 100
                one = abs(chance.choice(large))
                stocks += [[max(1, one * tenth // 10) for tenth in range(1, 11)]] * 5
        if vocabulary.numbers:
            stocks += [vocabulary.near(chance.choice((1, 1, 0.25)))] * (1 + bool(large))
        if large:
            one, other = chance.choice(large), chance.choice([0, *large])
            stocks += [[*range(one - 6, one + 7)], _between(one, other, chance), _between(one, 2 * one, chance)]
        if 10 in vocabulary.divisors or (large and not self._signature.is_class and max(large) > 999):
            stocks.append([int("".join(chance.choices("1002345789", k=chance.randint(3, 5)))) for _ in range(30)])
        return chance.choice(stocks)

    def _pieces(self) -> tuple[list[str], str]:
        """What texts are made of, and what stands between two pieces."""
        chance, named, examples = self._chance, self._vocabulary.strings, self._vocabulary.example_strings
        options = [(list(chance.choice((*_ALPHABETS, string.ascii_lowercase))), "")] * 3
        words = chance.choice(_WORDS).split()
        options.append(([*chance.sample(words, chance.choice((3, 8))), *[""] * (chance.random() < 0.3)], " "))
        if named:
            signs = [text for text in named if len(text) == 1]
            every = list(dict.fromkeys("".join(named)))
            options += [
                (every, ""),
                (list(chance.choice(named)) + signs, ""),
                (named + list("aB1")[: chance.randint(0, 3)], ""),
            ]
        if letters := self._vocabulary.special_letters:
            options += [([*letters, *"abAB "], ""), ([*letters, "a", "e"], "")]
        if shown := "".join(examples):
            tokens = re.findall(r"\S+", " ".join(examples))
            options += [(list(shown), ""), (tokens, " ") if tokens and " " in shown else (list(shown), "")]
        pieces, glue = chance.choice(options)
        return (chance.sample(pieces, 4) if len(pieces) > 4 and chance.random() < 0.3 else pieces), glue

    def _steps(self, methods: Sequence[Shape]) -> st.SearchStrategy[Any]:
        """In phases that each favour some methods, so that an object also runs full, and empty again."""
        chance, steps = self._chance, {method: self.strategy(method, 1) for method in methods}
        feeding = [method for method in methods if any(part.kind != RECORD for part in method.parts[1].within())]
        others = [method for method in methods if method not in feeding]
        phases = []
        for favoured in (feeding, chance.choice([others, methods]), methods):
            some = chance.sample(favoured or methods, chance.randint(1, len(favoured or methods)))
            length = chance.randint(3, 7)
            phases.append(st.lists(st.one_of([steps[one] for one in some]), min_size=length, max_size=length + 2))
        return st.tuples(*phases).map(lambda drawn: [step for phase in drawn for step in phase])

    def _arranged(self, items: list[Any], column: int) -> list[Any]:
        def key(item: Any) -> Any:
            return item[column] if 0 <= column < len(item) else item

        by: Any = key if column >= 0 else lambda item: item
        if self._is_distinct:
            items = list({repr(by(item)): item for item in items}.values())
        if self._order:
            with suppress(TypeError):
                items = sorted(items, key=by, reverse=self._order < 0)
        return items


def _between(one: int, other: int, chance: Random) -> list[int]:
    return [chance.randint(min(one, other), max(one, other)) for _ in range(30)]
