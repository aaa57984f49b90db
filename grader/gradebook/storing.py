"""The engine's data as JSON. Unlike a pickle, reading it calls nothing: it only fills the grader's own data classes."""

import dataclasses
import pkgutil
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from grader.core.call import Call
from grader.core.texts import brief

_DEEPEST = 80
_OWN_CLASS = re.compile(r"grader(\.[a-z]\w*)+:\w+")
_COLLECTIONS: dict[str, Callable[[Any], Any]] = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}


@dataclasses.dataclass(frozen=True, repr=False)
class Written:
    """Stands for any other object, and looks as it did."""

    text: str

    def __repr__(self) -> str:
        return self.text


def to_json(value: Any, depth: int = 0) -> Any:
    """A JSON value stands for itself. Anything else is a list that begins with its kind."""
    kind = type(value)
    if value is None or kind in (bool, float, str) or (kind is int and value.bit_length() < 64):
        return value
    if depth > _DEEPEST:
        return to_json(Written("..."))
    if kind in (int, bytes, Fraction, range):
        return [kind.__name__, _as_text(value)]
    if _OWN_CLASS.fullmatch(name := f"{kind.__module__}:{kind.__qualname__}") and _is_data(kind):
        return [name, {part: to_json(inner, depth + 1) for part, inner in _parts(value).items()}]
    if isinstance(value, Mapping):
        return ["dict", *(to_json(part, depth + 1) for item in value.items() for part in item)]
    for collection in (list, tuple, set, frozenset):
        if isinstance(value, collection):
            return [collection.__name__, *(to_json(item, depth + 1) for item in value)]
    return str(value) if isinstance(value, str) else to_json(Written(brief(value)))


def from_json(stored: Any) -> Any:
    """Raises ValueError for what this release does not know."""
    if not isinstance(stored, list):
        return stored
    kind, *parts = stored
    if kind in _COLLECTIONS:
        return _COLLECTIONS[kind](map(from_json, parts))
    if kind == "dict":
        return dict(zip(map(from_json, parts[::2]), map(from_json, parts[1::2]), strict=True))
    if kind in _FROM_TEXT:
        return _FROM_TEXT[kind](parts[0])
    cls, values = _class(kind), {name: from_json(part) for name, part in parts[0].items()}
    if issubclass(cls, tuple):
        return tuple.__new__(cls, values.values())
    made = object.__new__(cls)
    for name, value in values.items():
        if not name.startswith("__"):
            object.__setattr__(made, name, value)
    return made


_FROM_TEXT: dict[str, Callable[[str], Any]] = {
    "int": lambda text: int(text, 16),
    "bytes": bytes.fromhex,
    "Fraction": Fraction,
    "range": lambda text: range(*map(int, text.split())),
}


def _as_text(value: int | bytes | Fraction | range) -> str:
    if isinstance(value, range):
        return f"{value.start} {value.stop} {value.step}"
    return value.hex() if isinstance(value, bytes) else hex(value) if isinstance(value, int) else str(value)


def _parts(value: Any) -> dict[str, Any]:
    if isinstance(value, tuple):
        return dict(zip(value._fields, value, strict=True))  # type: ignore[attr-defined]
    parts = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    # A call's state is its attributes too. What the checks expected can be large, and no report shows it.
    return {**parts, **value.state, "expected": None} if isinstance(value, Call) else parts


def _is_data(kind: Any) -> bool:
    is_named_tuple = isinstance(kind, type) and issubclass(kind, tuple) and hasattr(kind, "_fields")
    return is_named_tuple or (isinstance(kind, type) and dataclasses.is_dataclass(kind))


@cache
def _class(name: str) -> type:
    try:
        found = pkgutil.resolve_name(name) if _OWN_CLASS.fullmatch(name) else None
    except (ImportError, AttributeError):
        found = None
    if not isinstance(found, type) or not _is_data(found) or not found.__module__.startswith("grader."):
        raise ValueError(name)
    return found
