"""What both turtle modules are put together with."""

from collections.abc import Callable
from typing import Any

from .canvas import canvas


def add_idle(kind: type, names: str) -> None:
    for name in names.split():
        setattr(kind, name, lambda *args, **options: None)


def add_aliases(kind: type, groups: str) -> None:
    """Each group is `name=alias=alias`."""
    for name, *aliases in (group.split("=") for group in groups.split()):
        for alias in aliases:
            setattr(kind, alias, vars(kind)[name])


def default_turtle(kind: type) -> Any:
    return canvas.default_pens.get(kind) or canvas.default_pens.setdefault(kind, kind())


def public_functions(kind: type) -> dict[str, Callable[..., Any]]:
    """For each method, a function that calls it on the module's own turtle."""

    def function(method: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *args, **options: method(default_turtle(kind), *args, **options)

    return {name: function(value) for name, value in vars(kind).items() if callable(value) and name[0] != "_"}
