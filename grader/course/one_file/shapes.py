"""What an annotation allows, as a tree that values can be drawn from, changed in and shrunk by."""

import datetime
import enum
import re
import types
import typing
from collections import abc
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.core.call import Made
from grader.course.one_file.values.dates import DATES

RECORD, CHOICE, UNION, STRATEGY, OBJECT = "record", "choice", "union", "strategy", "object"
COLLECTIONS = (list, tuple, set, frozenset, dict)

_STANDS_FOR: dict[Any, type] = {
    **dict.fromkeys((abc.Iterable, abc.Collection, abc.MutableSequence), list),
    **dict.fromkeys((abc.Mapping, abc.MutableMapping), dict),
    **dict.fromkeys((abc.Set, abc.MutableSet), set),
}
_DEEPEST = 8


class NotDrawable(Exception):
    pass


@dataclass(eq=False)
class Shape:
    """A record is a tuple with a part for each field. A collection has one part: for a dict, the record of an item.

    An object has the arguments of its class as its one part, and the name of the class as its one choice.
    """

    kind: Any  # int, float, str, one of COLLECTIONS, or one of the five names above
    parts: Sequence["Shape"] = ()
    choices: Sequence[Any] = ()  # for a STRATEGY, that alone
    is_column: bool = False  # a field of an annotated tuple
    examples: list[Any] = field(default_factory=list)  # what the statement's examples have here

    def fits(self, value: Any) -> bool:
        if self.kind == UNION:
            return any(part.fits(value) for part in self.parts)
        if self.kind == CHOICE:
            return any(type(value) is type(choice) and value == choice for choice in self.choices)
        if self.kind == OBJECT:
            return isinstance(value, Made) and value.name == self.choices[0] and self.parts[0].fits(value.args)
        if self.kind == RECORD:
            return type(value) is tuple and len(value) == len(self.parts) and all(map(Shape.fits, self.parts, value))
        if self.kind in COLLECTIONS:
            return type(value) is self.kind and all(map(self.parts[0].fits, items_of(value)))
        return self.kind == STRATEGY or type(value) is self.kind or (self.kind is float and type(value) is int)

    def within(self) -> Iterator["Shape"]:
        yield self
        for part in self.parts:
            yield from part.within()


class Spot(NamedTuple):
    """One part of a value."""

    value: Any
    shape: Shape
    put: Callable[[Any], Any]  # the whole value, with something else here


def spots(value: Any, shape: Shape, put: Callable[[Any], Any] = lambda new: new) -> Iterator[Spot]:
    """From the outside in. What does not fit its annotation has none."""
    if shape.kind == UNION:
        if part := next((part for part in shape.parts if part.fits(value)), None):
            yield from spots(value, part, put)
    elif shape.kind == OBJECT:
        if shape.fits(value):
            yield from spots(value.args, shape.parts[0], lambda args: put(Made(value.name, args)))
    elif shape.kind == RECORD or shape.kind in COLLECTIONS:
        kind = tuple if shape.kind == RECORD else shape.kind
        if type(value) is kind and (shape.kind != RECORD or len(value) == len(shape.parts)):
            yield Spot(value, shape, put)
            items = items_of(value)
            for i, item in enumerate(items):

                def put_item(new: Any, i: int = i) -> Any:
                    return put(kind([*items[:i], new, *items[i + 1 :]]))

                yield from spots(item, shape.parts[i if shape.kind == RECORD else 0], put_item)
    elif shape.fits(value):
        yield Spot(value, shape, put)


def rebuilt(value: Any, shape: Shape, change: Callable[[Any, Shape], Any]) -> Any:
    """The value after `change` has had each part of it, from the inside out."""
    if not shape.fits(value):
        return value
    if shape.kind == UNION:
        return rebuilt(value, next(part for part in shape.parts if part.fits(value)), change)
    if shape.kind == OBJECT:
        return Made(value.name, rebuilt(value.args, shape.parts[0], change))
    if shape.kind == RECORD:
        value = tuple(rebuilt(item, part, change) for item, part in zip(value, shape.parts, strict=True))
    elif shape.kind in COLLECTIONS:
        value = shape.kind([rebuilt(item, shape.parts[0], change) for item in items_of(value)])
    return change(value, shape)


def items_of(value: Any) -> list[Any]:
    """In an order that is the same in every run."""
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)
    return list(value.items() if isinstance(value, dict) else value)


def shape_of(annotation: Any, examples: Sequence[Any], of_class: Callable[[str], Shape], depth: int = 0) -> Shape:
    """Where the annotation leaves it open, as a bare `list` does, the `examples` say what is meant, or else `int`.

    `of_class` has the shape for a class of the course's, by its name.
    """

    def part(inner: Any, values: Sequence[Any] = examples) -> Shape:
        return shape_of(inner, values, of_class, depth + 1)

    origin, args = typing.get_origin(annotation) or annotation, typing.get_args(annotation)
    if depth > _DEEPEST or not isinstance(origin, abc.Hashable):
        raise NotDrawable
    origin = _STANDS_FOR.get(origin, origin)
    inside = [item for value in examples if isinstance(value, COLLECTIONS) for item in items_of(value)]
    if origin in (int, float, str):
        return Shape(origin)
    if origin in DATES:
        shown = [value for value in examples if isinstance(value, Made) and value.name == origin.__name__]
        return Shape(CHOICE, choices=list(dict.fromkeys([*shown, *map(as_argument, DATES[origin])])))
    if isinstance(origin, enum.EnumType):
        return Shape(CHOICE, choices=[*map(as_argument, origin)])
    if origin in (None, types.NoneType, bool, typing.Literal):
        choices = args or ((False, True) if origin is bool else (None,))
        if not all(isinstance(choice, int | float | str | None) for choice in choices):
            raise NotDrawable
        return Shape(CHOICE, choices=choices)
    if origin is typing.Annotated:
        strategies = [extra for extra in args[1:] if hasattr(extra, "flatmap")]
        return Shape(STRATEGY, choices=strategies[:1]) if strategies else part(args[0])
    if origin in (typing.Union, types.UnionType):
        return Shape(UNION, [part(arg) for arg in args])
    if origin is abc.Sequence:
        item = part(args[0] if args else Any, inside)
        return Shape(UNION, [Shape(list, [item]), Shape(tuple, [item])])
    if origin is tuple and not args and (fields := _fields_in(examples)):
        args = fields
    if origin is tuple and args and args[-1] is not ...:
        columns = [[v[i] for v in examples if type(v) is tuple and len(v) == len(args)] for i in range(len(args))]
        record = Shape(RECORD, [part(arg, column) for arg, column in zip(args, columns, strict=True)])
        for column in record.parts:
            column.is_column = True
        return record
    if origin is dict:
        pairs = [item for value in examples if isinstance(value, dict) for item in value.items()]
        sides = [part(arg, [pair[i] for pair in pairs]) for i, arg in enumerate(args or (Any, Any))]
        return Shape(dict, [Shape(RECORD, sides)])
    if origin in COLLECTIONS:
        return Shape(origin, [part(args[0] if args else Any, inside)])
    if origin in (Any, object, abc.Hashable) or isinstance(origin, typing.TypeVar):
        kinds = list(dict.fromkeys(map(type, examples))) or [int]
        return part(kinds[0]) if len(kinds) == 1 else Shape(UNION, [part(kind) for kind in kinds])
    for name in ("__supertype__", "__value__"):  # a NewType, and a `type` statement
        if hasattr(origin, name):
            return part(getattr(origin, name))
    if isinstance(origin, str | typing.ForwardRef):
        return of_class(getattr(origin, "__forward_arg__", str(origin)))
    return of_class(getattr(origin, "__name__", ""))


def as_argument(value: Any) -> Any:
    """A copy, in which dates and the members of an Enum are as the sandbox builds them."""
    if isinstance(value, enum.Enum):
        return Made(f"{type(value).__name__}.{value.name}", None)
    if type(value) in DATES:
        fields = value.__reduce__()[1] if isinstance(value, datetime.timedelta) else _numbers_in(repr(value))
        return Made(type(value).__name__, tuple(fields), "datetime")
    if type(value) in COLLECTIONS:
        return type(value)(map(as_argument, value.items() if isinstance(value, dict) else value))
    return value


def _numbers_in(text: str) -> list[int]:
    return [*map(int, re.findall(r"\d+", text))]


def _fields_in(examples: Sequence[Any]) -> tuple[Any, ...]:
    """Tuples of one length, whose fields differ in type or that come in numbers, are records."""
    kinds = {tuple(map(type, value)) for value in examples if type(value) is tuple}
    fields = kinds.pop() if len(kinds) == 1 else ()
    return fields if len(set(fields)) > 1 or len(examples) > 2 else ()
