"""Any value as JSON that keeps Python's plain types apart. The host reads it in `wire.py`."""

import datetime
import enum
import marshal
import numbers
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from itertools import islice
from pathlib import PurePath
from typing import Any

MOST_VALUES = 200_000
_DEEPEST = 40
_SMALL = 2**62
_INT, _STR = {int}, {str}
# Named, since making a union takes longer than asking it.
_SAYS_ALL = datetime.date | datetime.time | datetime.timedelta | complex | PurePath | enum.Enum  # in its `repr`
_REAL, _SET = float | Decimal | numbers.Real, set | frozenset
_EAGER = list | tuple | _SET
_OBJECTS_DEEP = 12

Viewer = Callable[[Any], tuple[str, list[tuple[str, Any]]] | None]
"""For an object of the course's classes: the name of its class, and what can be seen of it."""


class TooLarge(BaseException):
    pass


def plain(value: Any, lazy: list[str] | None = None, view: Viewer | None = None) -> Any:
    """`lazy` gets the types of what became a list without being one, such as a generator."""
    if value is None or type(value) is bool or (type(value) is int and -_SMALL < value < _SMALL):
        return value
    is_short_list = type(value) is list and len(value) < MOST_VALUES // 4
    return (is_short_list and _as_pairs(value)) or _Budget([] if lazy is None else lazy, view).plain(value, 0)


def _as_pairs(values: list[Any]) -> dict[str, str] | None:
    """For a list of tuples of two small whole numbers. Most answers are, and `marshal` finds that out in one pass."""
    if not values or type(first := values[0]) is not tuple or len(first) != 2 or type(first[0]) is not int:
        return None
    try:
        data, count = marshal.dumps(values, 2)[5:], len(values)
    except ValueError:
        return None
    # Each takes 15 bytes: "(", its length in four, and twice "i" with a number in four.
    fits = len(data) == 15 * count and data[::15] + data[1::15] + data[5::15] + data[10::15] == (
        b"(" * count + b"\2" * count + b"i" * (2 * count)
    )
    return {"pairs": data.hex()} if fits else None


class _Budget:
    def __init__(self, lazy: list[str], view: Viewer | None) -> None:
        self.left, self.lazy, self.view = MOST_VALUES, lazy, view
        self.within: list[int] = []  # the objects that are being looked into

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise TooLarge

    def _viewed(self, value: Any, view: Viewer, depth: int) -> Any:
        if id(value) in self.within or len(self.within) == _OBJECTS_DEEP:
            return {"other": [type(value).__name__[:60], "...", []]}
        if not (found := view(value)):
            return None
        self.within.append(id(value))
        parts = [[name, self.plain(part, depth + 1)] for name, part in found[1]]
        self.within.pop()
        return {"other": [found[0], "", parts]}

    def plain(self, value: Any, depth: int) -> Any:
        self.spend(1 if depth < _DEEPEST else MOST_VALUES)
        if type(value) is not list:
            if value is None or type(value) is bool:
                return value
            if isinstance(value, int):
                self.spend(0 if value.bit_length() < 14_000 else MOST_VALUES)  # Python prints 4,300 digits
                return int.__index__(value)
            if isinstance(value, str):
                self.spend(len(value) // 4)
                return str.__str__(value)
            if isinstance(value, _REAL):
                return float(value)
            if isinstance(value, _SAYS_ALL):
                shown = f"{type(value).__name__}.{value.name}" if isinstance(value, enum.Enum) else repr(value)
                return {"other": [type(value).__name__[:60], shown.removeprefix("datetime.")[:300], []]}
            if self.view and not isinstance(value, tuple) and (seen := self._viewed(value, self.view, depth)):
                return seen
            if isinstance(value, Mapping):
                return {"dict": [[self.plain(k, depth + 1), self.plain(v, depth + 1)] for k, v in value.items()]}
            if not isinstance(value, Iterable) or isinstance(value, type):
                return {"other": [type(value).__name__[:60], "", []]}
            if not isinstance(value, _EAGER):
                self.lazy.append(type(value).__name__)
        items = list(islice(value, self.left + 1))
        if len(items) > self.left:
            raise TooLarge
        listed: Any = _as_pairs(items)
        if listed:
            self.spend(3 * len(items))
        elif (kinds := {*map(type, items)}) == _INT and min(items) > -_SMALL and max(items) < _SMALL:
            self.spend(len(listed := items))
        elif kinds == _STR:
            self.spend(len(listed := items) + sum(map(len, items)) // 4)
        else:
            listed = [self.plain(item, depth + 1) for item in items]
        return {"tuple": listed} if isinstance(value, tuple) else {"set": listed} if isinstance(value, _SET) else listed
