"""Objects in a case: built for arguments, held from call to call, and looked at as the statement allows."""

import copy
import importlib
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from ..handles import ACTIONS, perform
from ..loading import Loaded
from ..plain import Viewer

IN_PLACE = {name for name in ACTIONS if name.startswith("__i") and f"__{name[3:]}" in ACTIONS}
_MOST_ITEMS = 60  # an object may yield for ever


def built(value: Any, held: Mapping[int, Any]) -> Any:
    """With the objects in it that the host's `Made` and `Held` stand for."""
    kind = type(value)
    if kind is tuple and value and value[0] is ...:
        _, name, args, module = value
        if isinstance(name, int):
            return held[name]
        found = eval(name, vars(importlib.import_module(module) if module else Loaded.main))
        return found if args is None else found(*built(args, held))
    if kind is dict:
        return dict(built(list(value.items()), held))
    return kind([built(item, held) for item in value]) if kind in (list, tuple, set, frozenset) else value


def used(target: Any, method: str, /, *args: Any, **keywords: Any) -> Any:
    """`method` is as a Call names it."""
    if method[0] == "@":
        return perform("getattr", target, method[1:])
    if method[0] == "=":
        return perform("setattr", target, method[1:], *args)
    if method == "__iter__":
        return list(islice(target, _MOST_ITEMS))
    if method in ACTIONS and method.startswith("__"):
        return perform(method, target, *args)
    if method.startswith("__r") and (plain := f"__{method[3:]}") in ACTIONS:
        return perform(plain, *args, target)
    return getattr(target, method)(*args, **keywords)


def viewer(views: Mapping[str, Sequence[str]]) -> Viewer:
    """`views` has what may be asked of an object, by the name of its class."""

    def view(value: Any) -> tuple[str, list[tuple[str, Any]]] | None:
        for kind in type(value).__mro__:
            if kind.__name__ in views:
                # A method may change the object, and looking must not.
                asked = ((name, copy.deepcopy(value) if name[0].isalpha() else value) for name in views[kind.__name__])
                return kind.__name__, [(name, used(target, name)) for name, target in asked]
        return None

    return view
