"""Puts other functions in place of the student's, to see what fails only through them."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from types import CodeType, ModuleType
from typing import Any

from . import subject


def put_in(stand_ins: tuple[str, list[str]], main: ModuleType, class_name: str, others: list[ModuleType]) -> None:
    """The source is the reference's, whose helpers stay in a namespace of their own.

    Without a source the student's own functions stay, but give tuples for their innermost lists.
    """
    source, names = stand_ins
    reference: dict[str, Any] = {"__name__": "reference"}
    exec(_compiled(source), reference)
    made_of: Any = getattr(main, class_name, None)
    for name in names:
        if not source:
            owner = made_of if hasattr(made_of, name) else main
            setattr(owner, name, _giving_tuples(getattr(owner, name)))
        elif name not in vars(reference.get(class_name, object)):
            for module in (main, *(other for other in others if name in vars(other))):
                setattr(module, name, reference[name])
        elif made_of:
            setattr(made_of, name, _method(reference[class_name], name, getattr(made_of, name, None)))
    for name, value in vars(reference[class_name]).items() if made_of and class_name in reference else ():
        if name.isupper():  # a constant that came with the given methods
            setattr(made_of, name, value)


@cache
def _compiled(source: str) -> CodeType:
    return compile(source, "reference", "exec", dont_inherit=True)


def _method(model: type, name: str, own: Any) -> Callable[..., Any]:
    function = getattr(model, name)
    count = function.__code__.co_argcount

    def constructor(self: Any, *args: Any, **options: Any) -> None:
        with suppress(BaseException):  # it may set attributes of the student's own
            own(self, *args, **options)
        subject.share_state(model(*args[: count - 1], **options), self)

    def method(self: Any, *args: Any, **options: Any) -> Any:
        if options or len(args) != count - 1:
            # The student's call uses the student's names and defaults, and may have parameters of its own at the end.
            with suppress(TypeError, ValueError):
                bound = inspect.signature(own).bind(self, *args, **options)
                bound.apply_defaults()
                args, options = bound.args[1:count], options if len(bound.args) < count else {}
        twin: Any = object.__new__(model)
        subject.share_state(self, twin)
        result = function(twin, *args, **options)
        subject.share_state(twin, self)
        return result

    return constructor if name == "__init__" else method


def _giving_tuples(own: Callable[..., Any]) -> Callable[..., Any]:
    def with_tuples(value: Any) -> Any:
        if inspect.isgenerator(value):
            return map(with_tuples, value)
        if not isinstance(value, list | tuple) or not value:
            return value
        return type(value)(map(with_tuples, value)) if isinstance(value[0], list | tuple) else tuple(value)

    return lambda *args, **options: with_tuples(own(*args, **options))
