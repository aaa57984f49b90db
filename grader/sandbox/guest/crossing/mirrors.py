"""Classes that stand for the other side's. They have the same special methods, so Python treats both alike."""

import builtins
from types import GeneratorType
from typing import TYPE_CHECKING, Any

from .values import data_base

if TYPE_CHECKING:
    from .side import Side

globals()["__builtins__"] = dict(vars(builtins))  # a test may patch `sorted`, to see that it is not used
ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod lshift rshift and or xor pow"
_OTHERS = (
    "eq ne lt le gt ge hash bool len iter next reversed contains getitem setitem delitem call enter exit "
    "str repr format bytes int float complex index neg pos abs invert round floor ceil trunc"
)
SPECIAL = frozenset(
    [f"__{name}__" for name in _OTHERS.split()]
    + [f"__{prefix}{name}__" for name in ARITHMETIC.split() for prefix in ("", "r", "i")]
)
_TOLD = "doc name qualname dict annotations defaults slots members abstractmethods dataclass_fields match_args"
_READABLE = frozenset(f"__{name}__" for name in _TOLD.split())


class CannotCross(TypeError):
    pass


def is_asked_for(name: str) -> bool:
    """Libraries look for many names of their own, which are no matter for the other side."""
    return name in _READABLE or not (name.endswith("__") or name.startswith(("_pytest", "pytest", "_hypothesis")))


class Mirror(type):
    """The type of each such class."""

    _side: "Side"

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> "Mirror":
        if "_side" not in namespace:
            raise CannotCross(f"{name} cannot be derived from a class on the other side of the sandbox")
        return super().__new__(cls, name, bases, namespace)

    def __call__(cls, /, *args: Any, **keywords: Any) -> Any:
        return cls._side.request("call", cls, *args, **keywords)

    def __getattr__(cls, name: str) -> Any:
        if not cls._side.may_read(name):
            raise AttributeError(f"type object {cls.__name__!r} has no attribute {name!r}")
        return cls._side.request("getattr", cls, name)

    def __setattr__(cls, name: str, value: Any) -> None:
        cls._side.request("setattr", cls, name, value)

    def __delattr__(cls, name: str) -> None:
        cls._side.request("delattr", cls, name)

    def __dir__(cls) -> Any:
        return cls._side.request("__dir__", cls)


def _forwarding(name: str) -> Any:
    def forward(self: Any, /, *args: Any, **keywords: Any) -> Any:
        return (self if isinstance(self, Mirror) else type(self))._side.special(self, name, *args, **keywords)

    return forward


_FORWARDING = {name: _forwarding(name) for name in SPECIAL}
_EnumMirror = type(
    "EnumMirror",
    (Mirror,),
    {name: _FORWARDING[name] for name in ("__iter__", "__len__", "__getitem__", "__contains__", "__reversed__")},
)


def _read(self: Any, name: str) -> Any:
    side = (kind := type(self))._side
    if name == "__class__" and (kind.__module__, kind.__name__) == ("builtins", "generator"):
        return GeneratorType  # for `inspect.isgenerator`
    return side.request("getattr", self, name) if side.may_read(name) else object.__getattribute__(self, name)


def _refuse_pickling(self: Any, protocol: int) -> Any:
    raise CannotCross("an object on the other side of the sandbox cannot be pickled")


_OF_AN_OBJECT = {
    "__getattribute__": _read,
    "__setattr__": lambda self, name, value: type(self)._side.request("setattr", self, name, value),
    "__delattr__": lambda self, name: type(self)._side.request("delattr", self, name),
    "__dir__": lambda self: type(self)._side.request("__dir__", self),
    "__copy__": lambda self: type(self)._side.request("__copy__", self),
    "__deepcopy__": lambda self, memo: type(self)._side.request("__deepcopy__", self),
    "__reduce_ex__": _refuse_pickling,
}


def mirror_class(side: "Side", about: list[Any], bases: list[Any]) -> Any:
    """`about` is what `description` gave."""
    name, module, doc, special, is_hashable, is_enum = about
    bases = [base for base in bases if isinstance(base, Mirror) or _can_be_base(base)]
    namespace = {"_side": side, "__module__": str(module), "__doc__": doc and str(doc)}
    namespace |= {"__getattr__": _read} if any(issubclass(base, BaseException) for base in bases) else _OF_AN_OBJECT
    namespace |= {method: _FORWARDING[method] for method in special} | ({} if is_hashable else {"__hash__": None})
    return (_EnumMirror if is_enum else Mirror)(str(name), tuple(bases), namespace)


def description(kind: type) -> list[Any]:
    own, doc = vars(kind), vars(kind).get("__doc__")
    special = sorted(name for name in SPECIAL.intersection(own) if own[name] is not None)
    is_hashable, is_enum = own.get("__hash__", hash) is not None, hasattr(type(kind), "__members__")
    return [kind.__name__, str(kind.__module__), doc if type(doc) is str else None, special, is_hashable, is_enum]


def _can_be_base(kind: type) -> bool:
    return issubclass(kind, BaseException) or data_base(kind) is kind is not object
