"""The one way to hold a student's object and to observe it."""

import builtins
import copy
import math
import operator
from collections.abc import Callable
from typing import Any

_BINARY = "add sub mul matmul truediv floordiv mod lshift rshift and or xor pow"
_OTHERS = "eq ne lt le gt ge neg pos abs invert index contains getitem setitem delitem"
_BUILT_IN = "len bool str repr int float complex hash iter next reversed round format bytes dir divmod"


def _special(name: str) -> Callable[..., Any]:
    return lambda target, *args: getattr(type(target), name)(target, *args)


# Python has more than one way to most of these, such as a reflected or an inherited method, and a student may take any.
ACTIONS: dict[str, Callable[..., Any]] = {
    **{f"__{name}__": getattr(operator, f"__{name}__") for name in f"{_BINARY} {_OTHERS}".split()},
    **{f"__i{name}__": getattr(operator, f"__i{name}__") for name in _BINARY.split()},
    **{f"__{name}__": getattr(builtins, name) for name in _BUILT_IN.split()},
    **{f"__{name}__": getattr(math, name) for name in ("floor", "ceil", "trunc")},
    **{name: _special(name) for name in ("__enter__", "__exit__")},
    **{name: getattr(builtins, name) for name in ("getattr", "setattr", "delattr", "isinstance", "issubclass")},
    "__copy__": copy.copy,
    "__deepcopy__": copy.deepcopy,
    "call": operator.call,
}


def perform(action: str, /, *args: Any, **keywords: Any) -> Any:
    """One of the `ACTIONS`, as in `perform("__add__", left, right)` or `perform("getattr", target, "size")`."""
    return ACTIONS[action](*args, **keywords)


class Handles:
    """Objects by number, from 0. An object has one number, however often it is kept."""

    def __init__(self) -> None:
        self._objects: list[Any] = []
        self._numbers: dict[int, int] = {}

    def keep(self, value: Any) -> int:
        if id(value) not in self._numbers:
            self._numbers[id(value)] = len(self._objects)
            self._objects.append(value)
        return self._numbers[id(value)]

    def number_of(self, value: Any) -> int | None:
        return self._numbers.get(id(value))

    def __getitem__(self, number: int) -> Any:
        return self._objects[number]
