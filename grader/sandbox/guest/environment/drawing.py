"""Drawing libraries that do nothing, so that code which draws at home runs here. The turtles have `turtles/`."""

import dis
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

LIBRARIES = ("turtle", "gturtle", "gpanel", "matplotlib", "mpl_toolkits", "pylab")

_UNPACK = dis.opmap["UNPACK_SEQUENCE"]
_GIVE_ITSELF = "call getitem enter neg abs round add sub mul truediv floordiv mod radd rsub rmul rtruediv"
_GIVE_NOTHING = "setitem exit lt gt le ge"


class Inert:
    """Whatever is asked of it, it gives itself."""

    def __init__(self, *args: Any, **options: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return INERT

    def __iter__(self) -> Iterator[Any]:
        """As many as the caller unpacks, as in `figure, axes = plt.subplots()`."""
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter([INERT] * (count if operation == _UNPACK else 0))

    def __index__(self) -> int:
        return 0

    def __mro_entries__(self, bases: Any) -> tuple[type]:
        return (Inert,)


INERT = Inert()
for _name in _GIVE_ITSELF.split():
    setattr(Inert, f"__{_name}__", lambda *args, **options: INERT)
for _name in _GIVE_NOTHING.split():
    setattr(Inert, f"__{_name}__", lambda *args: False)


def is_library(module: str) -> bool:
    return module.partition(".")[0] in LIBRARIES


class Libraries:
    """Finds them, and every module inside them."""

    @classmethod
    def find_spec(cls, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return ModuleSpec(name, cls, is_package=True) if is_library(name) else None  # type: ignore[arg-type]

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        return None

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        vars(module)["__getattr__"] = INERT.__getattr__
