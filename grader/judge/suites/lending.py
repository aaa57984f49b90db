"""What a student's code may do with the objects that a test hands it: use them, but never look through them."""

import builtins
import io
import random
import re
import sys
import types
from pathlib import Path
from typing import Any

from grader.sandbox.guest.crossing.mirrors import SPECIAL
from grader.sandbox.guest.crossing.values import CONTAINERS, FIXED

_HARMLESS = (*CONTAINERS.values(), *FIXED, types.SimpleNamespace, random.Random, re.Match, BaseException)
_INSIDE_VIEWS = (types.TracebackType, types.FrameType, types.CodeType)
_IN_BOTH = ("builtins", "math", "_operator")


def permit(action: str, args: tuple[Any, ...], tests: Path) -> None:
    """Raises unless this request is one of those. `tests` is the folder of the teacher's files."""
    target = args[0]
    if action == "call":
        is_permitted = not issubclass(type(target), type) or _is_teachers(target, tests)
    elif action == "special":
        is_permitted = args[1] in SPECIAL - {"__call__"}
    elif action in ("getattr", "setattr"):
        if type(name := args[1]) is not str or not _is_open(target, name, action == "setattr", tests):
            raise AttributeError(f"{type(target).__name__!r} object has no attribute {name!r}")
        return
    else:
        is_permitted = action in ("__copy__", "__deepcopy__") and _is_teachers(type(target), tests)
    if not is_permitted:
        raise TypeError("a test's objects cannot be used like this")


def built_in_name(value: Any) -> tuple[str, str] | None:
    """The student's code gets its own `open` or `str.format`, and never this side's."""
    kind = type(value)
    if kind is types.MethodDescriptorType and value.__objclass__.__module__ == "builtins":
        return "builtins", value.__qualname__
    if kind is types.BuiltinFunctionType and value.__module__ in (*_IN_BOTH, "io", "_io"):
        return (value.__module__ if value.__module__ in _IN_BOTH else "io"), value.__name__
    if kind is types.FunctionType and (value is builtins.eval or value is builtins.exec):
        return "builtins", value.__name__
    return None


def is_inside_view(value: Any) -> bool:
    return type(value) in _INSIDE_VIEWS


def is_matcher(value: Any) -> bool:
    """Such as `pytest.approx(1)` and `mock.ANY`, which compare by themselves."""
    return type(value).__module__.startswith("_pytest") or type(value).__name__ == "_ANY"


def _is_open(target: Any, name: str, is_set: bool, tests: Path) -> bool:
    kind = target if issubclass(type(target), type) else type(target)
    if name.startswith("_"):
        return not is_set and name in ("__name__", "__doc__")
    if (mock := sys.modules.get("unittest.mock")) and issubclass(type(target), mock.NonCallableMock):
        return not (hasattr(kind, name) or name in ("method_calls", "side_effect"))  # its record is the test's alone
    if kind is target and is_set:
        return False
    owner = next((base for base in kind.__mro__ if name in vars(base)), kind)
    is_file = issubclass(kind, io.IOBase) and not is_set
    is_harmless = any(owner in harmless.__mro__ for harmless in _HARMLESS) and name not in ("format", "format_map")
    return is_file or is_harmless or _is_teachers(owner, tests)


def _is_teachers(kind: type, tests: Path) -> bool:
    """A class from a doctest has no module."""
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    return Path(file).is_relative_to(tests) if file else kind.__module__ == "__main__"
