"""Values whose type no annotation gives, as JSON: a call's arguments, a message's values, a course's pictures.

A JSON value stands for itself. Anything else is a list that begins with the stable name of its type.
"""

import dataclasses
import pkgutil
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from grader.core.call import Answer, Call, Comparison, Held, Made, Opaque, Read, Seen, Watch
from grader.core.drawing import Drawing, Mark
from grader.core.install.package import built_in_manifest
from grader.core.message import Message
from grader.core.program import Place
from grader.core.result import Finding
from grader.core.texts import brief
from grader.course.channels.screen import Screen
from grader.course.drawings.picture import TurtlePicture
from grader.teacher.gradebook.stored.version1_pages import SavedDrawing

_DEEPEST = 80


@dataclasses.dataclass(frozen=True, repr=False)
class Written:
    """Stands for any other object, and looks as it did."""

    text: str

    def __repr__(self) -> str:
        return self.text


# These names are in teachers' folders, so they stay when a class is renamed. A course adds its own under `[stored]`.
_RECORDS: dict[str, type] = {
    "Answer": Answer,
    "Call": Call,
    "Drawing": Drawing,
    "Comparison": Comparison,
    "Finding": Finding,
    "Held": Held,
    "Made": Made,
    "Mark": Mark,
    "Message": Message,
    "Opaque": Opaque,
    "Place": Place,
    "Read": Read,
    "SavedDrawing": SavedDrawing,
    "Screen": Screen,
    "Seen": Seen,
    "TurtlePicture": TurtlePicture,
    "Watch": Watch,
    "Written": Written,
}
_COLLECTIONS: dict[str, type] = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
_AS_TEXT: dict[type, Callable[[Any], str]] = {
    int: hex,
    bytes: bytes.hex,
    Fraction: str,
    range: lambda value: f"{value.start} {value.stop} {value.step}",
}
_FROM_TEXT: dict[str, Callable[[str], Any]] = {
    "int": lambda text: int(text, 16),
    "bytes": bytes.fromhex,
    "Fraction": Fraction,
    "range": lambda text: range(*map(int, text.split())),
}


@cache
def record_types() -> dict[str, type]:
    of_course = built_in_manifest().get("stored", {})
    return _RECORDS | {name: pkgutil.resolve_name(place) for name, place in of_course.items()}


def tagged(value: Any, depth: int = 0) -> Any:
    kind: Any = type(value)
    if value is None or kind in (bool, float, str) or (kind is int and value.bit_length() < 64):
        return value
    if depth > _DEEPEST:
        return tagged(Written("..."))
    if kind in _AS_TEXT:
        return [kind.__name__, _AS_TEXT[kind](value)]
    if name := _record_name(kind):
        parts = {part: getattr(value, part) for part in _fields(record_types()[name])}
        if name == "Call":
            parts["expected"] = None  # it can be large, and no report shows it
        return [name, {part: tagged(inner, depth + 1) for part, inner in parts.items()}]
    if isinstance(value, Mapping):
        return ["dict", *(tagged(part, depth + 1) for item in value.items() for part in item)]
    for name, collection in _COLLECTIONS.items():
        if isinstance(value, collection):
            return [name, *(tagged(item, depth + 1) for item in value)]  # type: ignore[attr-defined]
    return str(value) if isinstance(value, str) else tagged(Written(brief(value)))


def untagged(stored: Any, type_named: Callable[[str], type] = lambda name: record_types()[name]) -> Any:
    """Raises KeyError for a name that this release does not know."""
    if not isinstance(stored, list):
        return stored
    name, *parts = stored
    if name in _FROM_TEXT:
        return _FROM_TEXT[name](parts[0])
    if name == "dict" or name in _COLLECTIONS:
        items = [untagged(part, type_named) for part in parts]
        return dict(zip(items[::2], items[1::2], strict=True)) if name == "dict" else _COLLECTIONS[name](items)
    kind = type_named(name)
    values = {part: untagged(inner, type_named) for part, inner in parts[0].items() if part in _fields(kind)}
    if issubclass(kind, Message):
        return kind(values.pop("key"), **values.pop("values"), **values)
    return kind(**values)


@cache
def _record_name(kind: type) -> str | None:
    """A subclass is stored as its nearest listed base."""
    names = {listed: name for name, listed in record_types().items()}
    return next((names[base] for base in kind.__mro__ if base in names), None)


@cache
def _fields(kind: Any) -> tuple[str, ...]:
    return tuple(field.name for field in dataclasses.fields(kind)) if dataclasses.is_dataclass(kind) else kind._fields
