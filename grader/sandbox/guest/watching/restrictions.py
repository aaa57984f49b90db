"""Whether an exercise uses a forbidden name, and whether it really calls itself.

What counts is the thing that a name stands for, so an alias changes nothing, and a student's own `sort` is no sort.
The code that the exercise can reach is read, and the calls that it makes are watched: each sees what the other cannot.
"""

import builtins
import dis
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import islice
from traceback import walk_stack
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ..errors import module_of
from ..loading import Loaded, start_afresh
from .monitoring import monitored

_MOST_ITEMS = 100
_MOST_VALUES = 5000
_CACHED: Any = type(cache(print))
_Place = tuple[str, int]


@contextmanager
def forbidding(names: tuple[str, ...], exercise: Any, seen: dict[str, Any]) -> Iterator[None]:
    calls: list[tuple[set[str], _Place, bool]] = []

    def on_call(code: CodeType, offset: int, function: Any, first: Any) -> None:
        is_students = module_of(code) is not None or code.co_filename == "<string>"  # the second is from `eval`
        if is_students and len(calls) < _MOST_ITEMS and (used := _spellings(function).intersection(names)):
            frames = ((module_of(frame.f_code), line) for frame, line in walk_stack(sys._getframe(1)))
            place = next(((module, line) for module, line in frames if module is not None), ("", 1))
            calls.append((used, place, "." in getattr(function, "__qualname__", "")))

    try:
        with monitored(1, on_call, "CALL"):
            yield
    finally:
        reach = _Reach(exercise)
        for spellings, place, is_method in (*calls, *reach.uses):
            # An assert is a test of the student's own, but a method in it could do the work.
            if (used := spellings.intersection(names)) and (is_method or place not in reach.asserts):
                seen.setdefault("forbidden", (min(used), *place))


@contextmanager
def noting_recursion(case_state: Any, exercise: Any, is_last: bool, seen: dict[str, Any]) -> Iterator[None]:
    recursive: set[CodeType] = set()

    def on_event(code: CodeType, offset: int, *call: Any) -> None:
        if call:  # a call that a cache answers starts no code
            if type(call[0]) is not _CACHED or not isinstance(call[0].__wrapped__, FunctionType):
                return
            code = call[0].__wrapped__.__code__
        if module_of(code) is not None and code not in recursive:
            callers = walk_stack(sys._getframe(1 if call else 2))
            if any(frame.f_code is code for frame, _ in callers):
                recursive.add(code)

    with monitored(4, on_event, "PY_START", "CALL"):
        yield
        case_state.recursed = case_state.recursed or bool(recursive)
        if is_last and not case_state.recursed:  # the student's own tests may have filled a cache while the file loaded
            start_afresh()
            case_state.recursed = bool(recursive & _Reach(exercise).codes)
    seen["recursed"] = case_state.recursed


def is_own_class(value: Any) -> bool:
    return isinstance(value, type) and value.__module__ in (Loaded.main.__name__, "__main__", *Loaded.codes)


def _is_own(value: Any) -> bool:
    function = getattr(value, "__func__", value)
    if isinstance(function, FunctionType):
        return module_of(function.__code__) is not None
    is_wrapper = not isinstance(value, type | ModuleType) and hasattr(value, "__wrapped__")
    return is_own_class(value) or is_own_class(type(value)) or (is_wrapper and _is_own(value.__wrapped__))


def _spellings(value: Any) -> set[str]:
    """All the names that forbid this function, class or module."""
    if isinstance(value, ModuleType):
        return set() if value.__name__ in Loaded.codes else {value.__name__}
    if not callable(value) or is_own_class(type(value)) or _is_own(value):
        return set()
    name, module = str(getattr(value, "__name__", "")), str(getattr(value, "__module__", "")).lstrip("_")
    replaced = {usual for usual in ("print", "input", "open") if vars(builtins)[usual] is value}
    return replaced or {name, str(getattr(value, "__qualname__", "")), module, f"{module}.{name}"}


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType) and constant.co_name != "__annotate__":
            yield from _within(constant)


def _own_members() -> set[str]:
    """The methods of the student's classes, and the functions of their other files."""
    return {
        code.co_name
        for module, top in Loaded.codes.items()
        for code in _within(top)
        if module.isidentifier() or code.co_qualname.rpartition(".")[0].rpartition(".")[2].isidentifier()
    }


class _Reach:
    """All that a function or class can get at by name."""

    def __init__(self, root: Any) -> None:
        self.codes: set[CodeType] = set()
        self.asserts: set[_Place] = set()
        self.uses: list[tuple[set[str], _Place, bool]] = []  # spellings, where, and whether it is a method
        self._members = _own_members()
        self._unread: list[tuple[Any, _Place]] = [(root, ("", 1))]
        read: dict[int, Any] = {}
        while self._unread and len(read) < _MOST_VALUES:
            value, place = self._unread.pop()
            with suppress(Exception):  # a student's object may do anything when it is looked at
                self.uses.append((_spellings(value), place, False))
                if id(value) not in read:
                    read[id(value)] = value
                    self._open(value, place)

    def _open(self, value: Any, place: _Place) -> None:
        held: list[Any] = []
        if isinstance(value, FunctionType):
            if (module := module_of(value.__code__)) is not None:
                place = module, value.__code__.co_firstlineno
                for code in _within(value.__code__):
                    self._read(code, module, {**vars(builtins), **value.__globals__})
                held += [value.__defaults__, value.__kwdefaults__, *(c.cell_contents for c in value.__closure__ or ())]
        elif is_own_class(value):
            held += [*value.__bases__, *(item for name, item in vars(value).items() if name != "__annotate_func__")]
        elif isinstance(value, list | tuple | set | dict):
            held += islice(value.values() if isinstance(value, dict) else value, _MOST_ITEMS)
        elif isinstance(value, partial):
            held += [value.func, value.args, value.keywords]
        elif is_own_class(type(value)):
            held += [type(value), getattr(value, "__dict__", None)]
        if not isinstance(value, type | ModuleType) and not is_own_class(type(value)):
            held += [getattr(value, name, None) for name in ("__wrapped__", "__func__", "fget", "fset")]
        self._unread += [(item, place) for item in held if item is not None and item is not object]

    def _read(self, code: CodeType, module: str, names: dict[str, Any]) -> None:
        self.codes.add(code)
        instructions = [one for one in dis.get_instructions(code) if one.opname != "EXTENDED_ARG"]
        last: Any = None  # what the instruction before has loaded, if that is known
        for one in instructions:
            where, operation, loaded = one.positions or dis.Positions(), one.opname, None
            place = module, where.lineno or code.co_firstlineno
            if operation in ("LOAD_GLOBAL", "LOAD_NAME"):
                loaded = names.get(one.argval)
            elif operation == "LOAD_ATTR" and isinstance(last, ModuleType | type):
                loaded = getattr(last, one.argval, None)
            elif operation == "LOAD_ATTR" and (one.arg or 0) & 1 and one.argval not in self._members:
                self.uses.append(({one.argval}, place, True))
            elif operation == "IMPORT_NAME":
                loaded = sys.modules.get(one.argval)
            elif operation == "IMPORT_FROM" and one.argval not in self._members:
                self.uses.append(({one.argval}, place, False))
            elif operation == "LOAD_COMMON_CONSTANT" and one.argrepr == "AssertionError":
                self.asserts |= {(module, line) for line in range(place[1], (where.end_lineno or 0) + 1)}
            elif operation == "JUMP_BACKWARD":
                head = next(other for other in instructions if other.offset >= one.argval)
                line = (head.positions and head.positions.lineno) or place[1]
                self.uses.append(({"for" if head.opname == "FOR_ITER" else "while"}, (module, line), False))
            elif operation == "SET_ADD" or (operation == "BUILD_SET" and not one.arg):  # a comprehension, or {*items}
                loaded = set
            if loaded is not None:
                self._unread.append((loaded, place))
            last = loaded
