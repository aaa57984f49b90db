"""What a variable holds, as JSON. Unlike `plain`, this uses up no iterator and runs none of the student's code.

A snapshot is None, a bool, a number, a string, or `[kind, type's name, items, how many items are left out]`.
"""

import json
import marshal
import queue
from collections import deque
from itertools import islice
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, MethodType
from typing import Any

_MOST_WORK = 300_000  # items, in a whole recording
_MOST_ITEMS = 6000  # in one snapshot
_DEEPEST = 5
_LONGEST_TEXT = 200
_BYTES_AN_ITEM = 100  # comparing that many takes about as long as writing one item
_KINDS: dict[type, str] = {list: "list", tuple: "tuple", dict: "dict", set: "set", frozenset: "set", deque: "list"}
_VIEWS: tuple[type, ...] = (type({}.keys()), type({}.values()), type({}.items()))


class Snapshots:
    """Numbers the different values that it is shown, so that each is told once."""

    def __init__(self) -> None:
        self.work = 0
        self._numbers: dict[Any, int] = {}
        self._new: list[Any] = []
        self._room = 0

    @property
    def is_spent(self) -> bool:
        return self.work > _MOST_WORK

    def number(self, value: Any) -> int:
        try:  # most values are as they were a line ago, and marshal sees that at the speed of C
            base = _base(value)
            dump = marshal.dumps(value if base is None or type(value) is base is not deque else _items(value, base))
            key, snapshot = (type(value).__name__, dump), None
            self.work += len(dump) // _BYTES_AN_ITEM
        except ValueError:
            snapshot = self._whole(value)
            key = ("", json.dumps(snapshot).encode())
        if key not in self._numbers:
            self._new.append(self._whole(value) if snapshot is None else snapshot)
            self._numbers[key] = len(self._numbers)
        return self._numbers[key]

    def take_new(self) -> list[Any]:
        new, self._new = self._new, []
        return new

    def _whole(self, value: Any) -> Any:
        self._room = _MOST_ITEMS
        snapshot = self._part(value, 0)
        self.work += _MOST_ITEMS - self._room
        return snapshot

    def _part(self, value: Any, depth: int) -> Any:
        self._room -= 1
        made_of = type(value)
        if value is None or made_of in (bool, float) or (made_of is int and value.bit_length() < 200):
            return value
        if made_of is str:
            self._room -= min(len(value), _LONGEST_TEXT) // 8
            return value if len(value) <= _LONGEST_TEXT else value[:_LONGEST_TEXT] + "..."
        if made_of in (range, slice, complex):
            return ["text", repr(value)[:_LONGEST_TEXT], [], 0]
        if made_of in (FunctionType, BuiltinFunctionType, MethodType):
            return ["text", f"<{made_of.__name__.partition('_')[0]} {getattr(value, '__name__', '')}>", [], 0]
        items: Any
        if base := _base(value):
            kind, items = _KINDS[base], _items(value, base)
        elif made_of in _VIEWS:
            kind, items = "list", list(value)
        elif isinstance(value, queue.Queue):
            kind, items = "list", list(attributes_of(value).get("queue", ()))
        elif items := list(attributes_of(value).items()):
            kind, depth = "object", depth + 1  # objects that point at each other would fill the snapshot
        else:
            return ["text", f"<{made_of.__name__}>", [], 0]
        shown: list[Any] = []
        for item in islice(items, 0 if depth >= _DEEPEST else None):
            if self._room <= 0:
                break
            is_pair = kind in ("dict", "object")
            shown.append([self._part(part, depth + 1) for part in item] if is_pair else self._part(item, depth + 1))
        return [kind, made_of.__name__, shown, len(items) - len(shown)]


def attributes_of(value: Any) -> dict[str, Any]:
    """Those that it stores itself. A property is code, and is not asked."""
    found = {}
    for name, slot in vars(type(value)).items() if "__slots__" in vars(type(value)) else ():
        if isinstance(slot, MemberDescriptorType) and hasattr(value, name):
            found[name] = slot.__get__(value)
    try:
        return found | dict(object.__getattribute__(value, "__dict__"))
    except AttributeError:
        return found


def _base(value: Any) -> Any:
    made_of = type(value)
    return made_of if made_of in _KINDS else next((base for base in made_of.__mro__ if base in _KINDS), None)


def _items(value: Any, base: Any) -> list[Any]:
    return list(dict.items(value) if base is dict else base.__iter__(value))
