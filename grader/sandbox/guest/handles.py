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


def _special(target: Any, name: str, *args: Any) -> Any:
    """That one method, found as Python finds it."""
    method = next(vars(kind)[name] for kind in type(target).__mro__ if name in vars(kind))
    return (method.__get__(target, type(target)) if hasattr(type(method), "__get__") else method)(*args)


# Python has more than one way to most of these, such as a reflected or an inherited method, and a student may take any.
ACTIONS: dict[str, Callable[..., Any]] = {
    **{f"__{name}__": getattr(operator, f"__{name}__") for name in f"{_BINARY} {_OTHERS}".split()},
    **{f"__i{name}__": getattr(operator, f"__i{name}__") for name in _BINARY.split()},
    **{f"__{name}__": getattr(builtins, name) for name in _BUILT_IN.split()},
    **{f"__{name}__": getattr(math, name) for name in ("floor", "ceil", "trunc")},
    "__enter__": lambda target: _special(target, "__enter__"),
    "__exit__": lambda target, *args: _special(target, "__exit__", *args),
    **{name: getattr(builtins, name) for name in ("getattr", "setattr", "delattr", "isinstance", "issubclass")},
    "__copy__": copy.copy,
    "__deepcopy__": copy.deepcopy,
    "call": operator.call,
    "special": _special,
}


def perform(action: str, /, *args: Any, **keywords: Any) -> Any:
    """One of the `ACTIONS`, as in `perform("__add__", left, right)` or `perform("getattr", target, "size")`."""
    return ACTIONS[action](*args, **keywords)


class Handles(dict[str, Any]):
    """Objects by their handles, and the other way round."""

    def __init__(self) -> None:
        self._handles: dict[int, str] = {}

    def put(self, handle: str, value: Any) -> None:
        if handle in self:
            self.drop(handle)
        self[handle], self._handles[id(value)] = value, handle

    def drop(self, handle: str) -> None:
        self._handles.pop(id(self.pop(handle)), None)

    def handle_of(self, value: Any) -> str | None:
        return self._handles.get(id(value))
