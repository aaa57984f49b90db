"""Runs a program that has the hooks of `with_hooks.py` without its forbidden things, or without its recursion.

What counts is the thing that a name stands for, so an alias changes nothing, and a student's own `sort` is no sort.
"""

import ast
import base64
import builtins
import marshal
import operator
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any

from ..compiling import compile_program
from ..errors import module_of
from ..handles import ACTIONS
from ..loading import Loaded, start_afresh
from .with_hooks import with_hooks

_CACHED: Any = type(cache(print))
_MOST_PLACES = 50


class _Lacking(BaseException):
    """Something missing was needed."""


class _Missing:
    """Stands for what was taken away, and for all that is got from it."""

    def __call__(self, *args: Any, **options: Any) -> "_Missing":
        return self

    def __getattr__(self, name: str) -> "_Missing":
        return self

    def _needed(self, *args: Any) -> Any:
        raise _Lacking


for _name in (*ACTIONS, *(f"__r{name[2:]}" for name in ACTIONS), "__mro_entries__"):
    if _name.startswith("__"):
        setattr(_Missing, _name, _Missing._needed)
_MISSING = _Missing()


class _Trial:
    """The hooks, for one load of the program."""

    now: "_Trial"

    def __init__(self, forbidden: list[str], taken_at: list[str], cut: str) -> None:
        self.forbidden, self.taken_at, self.cut = set(forbidden), {*taken_at}, cut
        self.is_lacking = False
        self.places: set[str] = set()
        self.verdicts: dict[Any, tuple[Any, set[str]]] = {}
        self.caches: set[Any] = set()
        self.amounts: dict[str, list[int]] = {}  # of each function: the calls of itself, in each call from outside
        self.at_load: Counter[str] = Counter()

    def checked(self, value: Any, module: str = "") -> Any:
        kind = type(value)
        if kind is _Missing:
            self.is_lacking = True
        elif module in self.forbidden and module not in Loaded.codes:
            return _MISSING if self._takes(module) else value
        elif callable(value) or kind is ModuleType:
            if kind is _CACHED:
                self.caches.add(value)
            if self.forbidden and (names := self._forbidden_as(value)) and self._takes(min(names)):
                return _MISSING
            return _BY_NAME.get(id(value), value)
        return value

    def allowed(self, name: str) -> bool:
        if name in self.forbidden and self._takes(name):
            raise _Lacking
        return True

    def lacks(self, is_remark: bool) -> Any:
        """A test or a `print` of the student's own may go wrong in any way once something is missing."""
        return (_Lacking, Exception) if is_remark and self.is_lacking else _Lacking

    def is_cut(self) -> bool:
        frame = sys._getframe(1)
        name, caller = _named(frame.f_code), frame.f_back
        while caller and caller.f_code is not frame.f_code:
            caller = caller.f_back
        amounts = self.amounts.setdefault(name, [0])
        if caller is None:
            amounts.append(0)
            return False
        amounts[-1] += 1
        return name == self.cut

    def instead(self) -> Any:
        """The only value that the function has ever given, so that one which merely looks busy changes nothing."""
        self.is_lacking = True
        given = _returned.get(self.cut) or {marshal.dumps(None)}
        return marshal.loads(min(given)) if len(given) == 1 and all(given) else _MISSING

    def returned(self, value: Any) -> Any:
        given = _returned.setdefault(_named(sys._getframe(1).f_code), set())
        if not self.cut and len(given) < 2:
            try:
                given.add(marshal.dumps(value, 2))
            except ValueError:
                given.add(b"")
        return value

    def _forbidden_as(self, value: Any) -> set[str]:
        value = value.__func__ if type(value) is MethodType else value
        key = (value.__module__, value.__qualname__) if type(value) is BuiltinFunctionType else id(value)
        if key not in self.verdicts:
            self.verdicts[key] = value, set()
            with suppress(Exception):  # a student's object may do anything when it is looked at
                self.verdicts[key] = value, self.forbidden & _spellings(value)
        return self.verdicts[key][1]

    def _takes(self, name: str) -> bool:
        """Each place is told, whether the thing is taken there or not."""
        frame: FrameType | None = sys._getframe(1)
        while frame and module_of(frame.f_code) is None:
            frame = frame.f_back
        place = f"{name} {frame.f_lineno} {module_of(frame.f_code)}" if frame else f"{name} 1 "
        if place not in self.places and len(self.places) < _MOST_PLACES:
            self.places.add(place)
            Loaded.tell(place)
        is_taken = not self.taken_at.isdisjoint((place, "*"))
        self.is_lacking |= is_taken
        return is_taken


_returned: dict[str, set[bytes]] = {}  # of each function, over all loads


def hook(**given: Any) -> None:
    """From its next load on, the program has the hooks."""
    Loaded.codes = marshal.loads(base64.b64decode(compile_program(**given, hooked=True)["code"]))


def restrict(forbidden: list[str], taken_at: list[str], cut: str) -> None:
    """Load anew. The `forbidden` things are taken away at these places, or at "*", and `cut` cannot call itself."""
    trial = _Trial.now = _Trial(forbidden, taken_at, cut)
    hooks = ("checked", "allowed", "lacks", "is_cut", "instead", "returned")
    vars(builtins).update({f"__{name}__": getattr(trial, name) for name in hooks}, __missing__=_MISSING)
    with suppress(BaseException):  # the calls will show it
        start_afresh()
    for filled in trial.caches:  # by the student's own tests
        filled.cache_clear()
    trial.at_load.update({name: sum(amounts) for name, amounts in trial.amounts.items()})
    trial.is_lacking, trial.amounts = False, {}


def recursion() -> list[tuple[str, int, list[int]]]:
    """Each function that has called itself: how often while the file loaded, and how often in each later call."""
    trial = _Trial.now
    names = sorted({*+trial.at_load, *(name for name, amounts in trial.amounts.items() if any(amounts))})
    return [(name, trial.at_load[name], sorted({*trial.amounts.get(name, ())})[-9:]) for name in names]


def _named(code: CodeType) -> str:
    return f"{code.co_filename} {code.co_firstlineno} {code.co_name}"


def _with_hooks(run: Callable[..., Any]) -> Callable[..., Any]:
    def hooked(source: Any, names: Any = None, local: Any = None) -> Any:
        if names is None:
            names, local = sys._getframe(1).f_globals, sys._getframe(1).f_locals
        if isinstance(source, str):
            tree: Any = ast.parse(source.strip(), mode=run.__name__)
            source = compile(with_hooks(tree), "<string>", run.__name__)
        return run(source, names, local)

    return hooked


def _attribute(*args: Any) -> Any:
    return _Trial.now.checked(getattr(*args))


def _method_caller(name: str, /, *args: Any, **options: Any) -> Callable[[Any], Any]:
    return lambda owner: _attribute(owner, name)(*args, **options)


# These reach things by their names, where no hook is.
_BY_NAME = {
    id(eval): _with_hooks(eval),
    id(exec): _with_hooks(exec),
    id(getattr): _attribute,
    id(operator.methodcaller): _method_caller,
}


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
    if is_own_class(type(value)) or _is_own(value):
        return set()
    name, module = str(getattr(value, "__name__", "")), str(getattr(value, "__module__", "")).lstrip("_")
    replaced = {usual for usual in ("print", "input", "open") if vars(builtins)[usual] is value}
    return replaced or {name, name.strip("_"), str(getattr(value, "__qualname__", "")), module, f"{module}.{name}"}
