"""A question with one thing changed. That finds boundaries, near misses, and what a strict assert lets by."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from grader.core.call import Made
from grader.course.one_file.shapes import (
    CHOICE,
    COLLECTIONS,
    OBJECT,
    RECORD,
    STRATEGY,
    UNION,
    Shape,
    Spot,
    items_of,
    spots,
)
from grader.course.one_file.values.themes import Theme
from grader.course.one_file.values.vocabulary import Vocabulary

_LONGEST = 48
LONGEST_STEERED = 300  # where the solution compares a length
_MOST_DECIMALS = 2  # as money has
_LARGEST_MADE_UP = 500  # a beginner's recursion or loop may count up to it


class Variation:
    def __init__(self, shape: Shape, vocabulary: Vocabulary, themes: Sequence[Theme], chance: Random) -> None:
        self._shape, self._vocabulary, self._themes, self._chance = shape, vocabulary, themes, chance
        self._near = vocabulary.near() or [0]

    def of(self, question: Any) -> Any:
        for _ in range(self._chance.choice((1, 1, 1, 2, 3))):
            every = list(spots(question, self._shape))
            by_shape: dict[Shape, list[Spot]] = {}
            for spot in every:  # so that a long list does not crowd out the number beside it
                if spot.shape.kind not in (RECORD, STRATEGY) and len(spot.shape.choices) != 1:
                    by_shape.setdefault(spot.shape, []).append(spot)
            if by_shape:
                spot = self._chance.choice(self._chance.choice(list(by_shape.values())))
                question = spot.put(self._changed(spot, every))
        return question

    def crossed(self, question: Any, other: Any) -> Any:
        """With a text or list of the other question inside one of its own: of two valid ones, a deeper one."""
        theirs = {spot.shape: spot.value for spot in spots(other, self._shape) if spot.shape.kind in (str, list, tuple)}
        closed = {*self._vocabulary.closed, *self._vocabulary.letters}
        if not (own := [spot for spot in spots(question, self._shape) if spot.shape in theirs.keys() - closed]):
            return self.of(question)
        value, shape, put = self._chance.choice(own)
        cut = self._chance.randint(0, len(value))
        return put((value[:cut] + theirs[shape] + value[cut:])[:_LONGEST])

    def moved(self, number: Spot, by: float) -> Any:
        """The question with this number changed. It keeps its sign, and stays near those that the solution names."""
        most = max(_LARGEST_MADE_UP, abs(number.value), *map(abs, self._near))
        low, high = (min(number.value, 1), most) if number.value >= 0 else (-most, number.value / abs(number.value))
        value = min(max(number.value + by, low), high)
        return number.put(round(value) if number.shape.kind is int else round(float(value), _MOST_DECIMALS))

    def has_free_length(self, spot: Spot) -> bool:
        if spot.shape.kind is str:
            return spot.shape not in self._vocabulary.closed and spot.shape not in self._vocabulary.letters
        return spot.shape.kind in COLLECTIONS and all(shape.kind != STRATEGY for shape in spot.shape.within())

    def resized(self, row: Spot, by: float) -> Any:
        """A text repeats itself, and a collection gets new items."""
        length = min(max(round(len(row.value) + by), 1), LONGEST_STEERED)
        if row.shape.kind is str:
            return row.put(((row.value or "a") * length)[:length])
        new = [self._new(row.shape.parts[0]) for _ in range(len(row.value), length)]
        return row.put(row.shape.kind([*items_of(row.value), *new][:length]))

    def _changed(self, spot: Spot, every: list[Spot]) -> Any:
        kind, closed = spot.shape.kind, self._vocabulary.closed
        if kind in (int, float):
            number = self._number(spot.value, every)
            return kind(number if number in self._near else round(number, _MOST_DECIMALS))
        if kind == CHOICE or spot.shape in closed or spot.shape in self._vocabulary.letters:
            allowed = spot.shape.choices or closed.get(spot.shape)
            if allowed is None:
                present = [sign for other in every if other.shape.kind is str for sign in other.value]
            else:
                present = [
                    choice for other in every if not other.shape.parts for choice in allowed if choice == other.value
                ]
            return self._chance.choice(present) if present and self._chance.random() < 0.6 else self._new(spot.shape)
        alike = [items_of(other.value) for other in every if other is not spot and _holds_alike(other, spot)]
        if kind is str:
            return "".join(self._text(spot.value, alike))[:_LONGEST]
        items, part = items_of(spot.value), spot.shape.parts[0]
        if any(shape.kind == STRATEGY for shape in part.within()):  # only the strategy knows other values
            new = self._chance.choices(items, k=2) if items else []
            return kind(self._row(items, new, [])[:_LONGEST])
        return kind(self._row(items, [self._new(part), self._new(part)], alike)[:_LONGEST])

    def _number(self, number: float, every: list[Spot]) -> float:
        choice = self._chance.choice
        others = [spot.value for spot in every if spot.shape.kind in (int, float)]
        lengths = [len(spot.value) for spot in every if spot.shape.kind in (*COLLECTIONS, str)] or [0]
        one, other, offset = choice(others), choice(others), choice((-1, 0, 0, 1))
        made_up = choice((one + other, abs(one - other), one * one, one * other, 2 * number, number // 2, -number))
        return choice(
            [
                number + choice((-1, 1)),
                one,
                one + offset,
                choice((min(others) - 1, max(others) + 1, 0, 1)),
                choice(lengths) + offset,
                self._chance.randint(0, choice(lengths)),
                choice(self._near),
                choice(choice(self._themes).numbers),
                made_up if abs(made_up) <= max(_LARGEST_MADE_UP, *others) else 0,
            ]
        )

    def _text(self, text: str, alike: list[list[str]]) -> list[str]:
        chance, letters = self._chance, list(text)
        new = chance.choices(chance.choice([chance.choice(self._themes).pieces, letters or ["a"]]), k=2)
        if chance.random() < 0.15:
            cut = chance.randint(0, len(text))
            cased = [text.capitalize(), text.lower(), text[:cut] + text[cut : cut + 1].swapcase() + text[cut + 1 :]]
            return list(chance.choice([*cased, f"{text[:cut]} {text[cut:]}"]))
        if " " in text and chance.random() < 0.4:
            return list(" ".join(self._row(text.split(" "), new, [])))
        return self._row(letters, new, alike)

    def _row(self, items: list[Any], new: list[Any], alike: list[list[Any]]) -> list[Any]:
        """`new` are two values to put in, and `alike` the other rows of the question."""
        chance = self._chance
        if alike and chance.random() < 0.3:
            other = chance.choice(alike)
            first, last = sorted(chance.randint(0, len(other)) for _ in range(2))
            as_long = ((items or new) * len(other))[: len(other)]
            return chance.choice([other, other[::-1], chance.sample(other, len(other)), other[first:last], as_long])
        if not items:
            return new[: chance.randint(1, 2)]
        i, j = sorted(chance.randrange(len(items)) for _ in range(2))
        place, column = chance.randint(0, len(items)), chance.randrange(2)
        changes: list[Callable[[], list[Any]]] = [
            lambda: sorted(items),
            lambda: sorted(items, reverse=True),
            lambda: sorted(items, key=lambda item: item[-column]),
            lambda: items[::-1],
            lambda: chance.sample(items, len(items)),
            lambda: list({repr(item): item for item in items}.values()),
            lambda: list({repr(item[-column]): item for item in items}.values()),
            lambda: items + items[::-1][column:],
            lambda: items[i:] + items[:i],
            lambda: [*items[:place], items[i], *items[place:]],
            lambda: [*items[:i], *[items[i]] * chance.choice((1, 1, 2, 3, 10)), *items[i:]],
            lambda: [*items[:place], new[0], *items[place:]],
            lambda: [*items[:i], new[0], *items[i:j], new[1], *items[j:]],
            lambda: [*items[:i], new[0], *items[i + 1 :]],
            lambda: [*items[:i], items[j], *items[i + 1 : j], items[i], *items[j + 1 :]] if i < j else items[:-1],
            *[lambda: items[:place] + items[place : place + 2][::-1] + items[place + 2 :]] * 3,
            lambda: items[:i] + items[i + 1 :],
            lambda: items[i : j + 1],
        ]
        with suppress(TypeError, LookupError):  # not every kind of item has an order, or columns
            return chance.choice(changes)()
        return items[1:]

    def _new(self, shape: Shape) -> Any:
        chance = self._chance
        if shape.kind == UNION:
            return self._new(chance.choice(shape.parts))
        if shape.kind == OBJECT:
            return Made(shape.choices[0], self._new(shape.parts[0]))
        if shape.kind == RECORD:
            return tuple(map(self._new, shape.parts))
        if shape.kind in COLLECTIONS:
            return shape.kind([self._new(shape.parts[0]) for _ in range(chance.randint(0, 3))])
        return chance.choice(chance.choice(self._themes).values(shape))


def _holds_alike(one: Spot, other: Spot) -> bool:
    if other.shape.kind is str:
        return one.shape.kind is str
    return one.shape.kind in COLLECTIONS and all(map(other.shape.parts[0].fits, items_of(one.value)))
