"""The names that the editor offers, beside those in the student's own files."""

import importlib
import io
import keyword

from grader.sandbox.guest.turtles.installing import MODULES as TURTLES

_MODULES = (
    "collections",
    "csv",
    "datetime",
    "heapq",
    "itertools",
    "json",
    "math",
    "random",
    "statistics",
    "string",
    "time",
)
_KINDS = (list, dict, set, str, io.TextIOWrapper)
_NOT_FOR_PROGRAMS = {"copyright", "credits", "license"}


def members() -> dict[str, list[str]]:
    """By module. Under "" are the methods of Python's usual values."""
    found = {"": [name for kind in _KINDS for name in dir(kind)] + ["appendleft", "popleft"]}
    for module in map(importlib.import_module, (*_MODULES, "builtins")):
        found[module.__name__] = list(getattr(module, "__all__", dir(module)))
    found |= {name: list(exports) for name, exports in TURTLES.items()}
    found[""] += [name for name in dir(TURTLES["turtle"]["Turtle"]) if len(name) > 2]
    found["builtins"] += keyword.kwlist
    return {
        owner: sorted({name for name in names if name[0].isalpha()} - _NOT_FOR_PROGRAMS)
        for owner, names in found.items()
    }
