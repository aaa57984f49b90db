"""What crosses by value. Whatever is made here may be forged, so only these types are ever made."""

import collections
import datetime
import os
import re
import sys
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from pathlib import Path, PurePath
from typing import Any

_MAPPINGS = (collections.OrderedDict, collections.defaultdict, collections.Counter, dict)
CONTAINERS: dict[str, Any] = {kind.__name__: kind for kind in (*_MAPPINGS, list, set, collections.deque, bytearray)}
"""They can change, and are then changed on the other side too."""
FIXED = (int, float, str, bytes, tuple, frozenset)

_CLOCK = "hour minute second microsecond tzinfo"
_FIELDS: dict[type, str] = {
    complex: "real imag",
    range: "start stop step",
    slice: "start stop step",
    Fraction: "numerator denominator",
    datetime.date: "year month day",
    datetime.time: _CLOCK,
    datetime.datetime: f"year month day {_CLOCK}",
    datetime.timedelta: "days seconds microseconds",
}
_PARTS: dict[type, Callable[[Any], list[Any]]] = {
    int: lambda number: [hex(number)],
    bytes: lambda data: [data.hex()],
    Decimal: lambda number: [str(number)],
    datetime.timezone: lambda zone: [zone.utcoffset(None)],
    re.Pattern: lambda pattern: [pattern.pattern, pattern.flags],
    **dict.fromkeys((tuple, frozenset, type({}.keys()), type({}.values()), type({}.items())), list),
    **dict.fromkeys((type(...), type(NotImplemented)), lambda _: []),
}
MAKERS: dict[str, Callable[..., Any]] = {
    **{kind.__name__: kind for kind in (*_FIELDS, Decimal, datetime.timezone, Path, type(...), type(NotImplemented))},
    "int": lambda digits: int(digits, 16),
    "bytes": bytes.fromhex,
    "Pattern": re.compile,
    "tuple": lambda *items: items,
    "frozenset": lambda *items: frozenset(items),
    "dict_keys": lambda *keys: dict.fromkeys(keys).keys(),
    "dict_values": lambda *values: dict(enumerate(values)).values(),
    "dict_items": lambda *pairs: dict(pairs).items(),
}
_COMMON = {*CONTAINERS.values(), *FIXED, *_FIELDS, Decimal, bool, object}
_WITH_EXCEPTIONS = ("builtins", "dataclasses", "decimal", "io", "json.decoder", "queue", "_queue", "statistics")


def taken_apart(value: Any) -> tuple[str, list[Any]] | None:
    """The name of its maker, and what that takes."""
    kind = type(value)
    if kind in _PARTS:
        return kind.__name__, _PARTS[kind](value)
    if kind in _FIELDS:
        return kind.__name__, [getattr(value, field) for field in _FIELDS[kind].split()]
    is_path = issubclass(kind, PurePath) or kind.__name__ == "LocalPath"  # the second is pytest's `tmpdir`
    return ("Path", [os.fspath(value).replace("\\", "/")]) if is_path else None


def common_type(module: str, name: str) -> Any:
    """A type that both sides have, or None. A built-in exception that ends a test run is none."""
    found = getattr(sys.modules.get(module), name, None) if module.partition(".")[0] in _HOMES else None
    if not isinstance(found, type):
        return None
    return found if found in _COMMON or issubclass(found, Exception) or found is SystemExit else None


_HOMES = {"collections", "datetime", "fractions", *(name.partition(".")[0] for name in _WITH_EXCEPTIONS)}


def data_base(kind: type) -> Any:
    """The type of plain data that it is derived from, or else `object`."""
    return next((base for base in kind.__mro__ if base in FIXED or base in CONTAINERS.values()), object)


def items_of(container: Any, base: Any) -> list[Any]:
    """Keys and values in turn. No method of a subclass is asked."""
    if base in _MAPPINGS:
        return list(chain.from_iterable(base.items(container)))
    return list(base.__iter__(container))


def refill(container: Any, base: Any, items: list[Any]) -> None:
    base.clear(container)
    if base in _MAPPINGS:
        for key, value in zip(items[::2], items[1::2], strict=True):
            base.__setitem__(container, key, value)
    else:
        (base.update if base is set else base.extend)(container, items)


def as_base(value: Any, base: Any) -> Any:
    """Of a subclass of one of the `FIXED`."""
    return base(base.__iter__(value)) if base in (tuple, frozenset) else base.__getnewargs__(value)[0]
