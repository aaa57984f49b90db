"""One side of a conversation. A message is "?" and a request, or "=" and how the last open request ended.

In a message, plain data is JSON and all else a list that begins with its sort. An object's handle is made of the
number of the test's last message, so the same messages give the same handles with any program that works alike.
"""

import builtins
import json
from collections import defaultdict, deque
from operator import is_
from typing import Any, NamedTuple

from ..handles import Handles, perform
from .mirrors import Mirror, description, is_asked_for, mirror_class
from .values import CONTAINERS, FIXED, MAKERS, as_base, common_type, data_base, items_of, refill, taken_apart

globals()["__builtins__"] = dict(vars(builtins))  # a test may patch `sorted`, to see that it is not used
REQUEST, END = "?", "="
_SCALARS = {type(None), bool, float, str}
_SMALL = 2**62
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_from_json = json.JSONDecoder().decode


class Shared(NamedTuple):
    """A container that both sides have."""

    container: Any
    base: Any
    items: list[Any]  # when it last crossed


class Side:
    letter = ""

    def __init__(self) -> None:
        self.turn = 0
        self.own, self.mirrors = Handles(), Handles()
        self.shared: dict[str, Shared] = {}
        self._containers = Handles()
        self._named = 0
        self._written: set[str] = set()

    def send(self, text: str) -> str:
        """The message that ends this request. Those that come before it go to `serve`."""
        raise NotImplementedError

    def request(self, action: str, /, *args: Any, **keywords: Any) -> Any:
        ending = self.read(self.send(self.message(REQUEST, do=action, args=args, keywords=keywords)))
        if "raised" in ending:
            raise ending["raised"]
        return ending["value"]

    def serve(self, text: str) -> str:
        asked = self.read(text)
        try:
            return self.message(END, value=self.do(asked["do"], *asked["args"], **asked["keywords"]))
        except BaseException as error:
            return self.failure(error)

    def do(self, action: str, /, *args: Any, **keywords: Any) -> Any:
        return perform(action, *args, **keywords)

    def failure(self, error: BaseException) -> str:
        return self.message(END, raised=error)

    def may_read(self, name: str) -> bool:
        return is_asked_for(name)

    def special(self, target: Any, name: str, /, *args: Any, **keywords: Any) -> Any:
        if name == "__call__":
            return self.request("call", target, *args, **keywords)
        return self.request("special", target, name, *args)

    def news(self) -> dict[str, Any]:
        """What else the next message says, as plain data."""
        return {}

    def take_news(self, message: dict[str, Any]) -> None:
        pass

    def message(self, sort: str, **parts: Any) -> str:
        self._written.clear()
        self._named = 0
        for name, part in parts.items():
            if name == "args":
                parts[name] = self._all_encoded(list(part))
            elif name == "keywords":
                parts[name] = {keyword: self.encoded(value) for keyword, value in part.items()}
            elif name in ("value", "raised"):
                parts[name] = self.encoded(part)
        changed = [
            self._shared(container, base)
            for handle, (container, base, items) in list(self.shared.items())
            if handle not in self._written
            and (len(now := items_of(container, base)) != len(items) or not all(map(is_, now, items)))
        ]
        return sort + _to_json(parts | ({"changed": changed} if changed else {}) | self.news())

    def read(self, text: str) -> dict[str, Any]:
        message: dict[str, Any] = _from_json(text[1:])
        self.take_news(message)
        if text[0] == REQUEST:
            message["args"] = self._all_decoded(message["args"])
            message["keywords"] = {keyword: self.decoded(value) for keyword, value in message["keywords"].items()}
        else:
            part = "raised" if "raised" in message else "value"
            message[part] = self.decoded(message[part])
        self._all_decoded(message.get("changed", []))
        return message

    def forget(self, handle: str) -> None:
        """From now on, each side has a container of its own."""
        if self.shared.pop(handle, None):
            self._containers.drop(handle)

    def encoded(self, value: Any) -> Any:
        kind = type(value)
        if kind in _SCALARS or (kind is int and -_SMALL < value < _SMALL):
            return value
        if handle := self.mirrors.handle_of(value):
            return ["yours", handle]
        if CONTAINERS.get(kind.__name__) is kind:
            return self._shared(value, kind)
        if parts := taken_apart(value):
            return ["value", parts[0], self._all_encoded(parts[1])]
        if name := self.name_of(value):
            return ["named", *name]
        handle = self._handle(value, self.own)
        if issubclass(kind, type):
            return ["class", handle, description(value), self._all_encoded(list(value.__bases__))]
        if issubclass(kind, BaseException):
            return ["object", handle, self.encoded(kind), self.encoded(value.args)]
        if (base := data_base(kind)) in FIXED:
            return ["object", handle, self.encoded(kind), self.encoded(as_base(value, base))]
        if base is not object and self._containers.handle_of(value) is None:
            self._containers.put(handle, value)
        return ["object", handle, self.encoded(kind), None if base is object else self._shared(value, base)]

    def decoded(self, data: Any) -> Any:
        if type(data) is not list:
            return data
        sort, name, *rest = data
        if sort == "yours":
            return self.held(name)
        if sort == "value":
            return MAKERS[name](*self._all_decoded(rest[0]))
        if sort == "named":
            return self.named(name, rest[0])
        if sort == "again":
            return self._containers[name]
        if sort == "shared":
            return self._refilled(name, *rest)
        if sort == "class" and name not in self.mirrors:
            self.mirrors.put(name, mirror_class(self, rest[0], self._all_decoded(rest[1])))
        elif sort == "object":
            self._mirror(name, self.decoded(rest[0]), rest[1])
        return self.mirrors[name]

    def held(self, handle: str) -> Any:
        return self.own[handle]

    def name_of(self, value: Any) -> tuple[str, str] | None:
        """If the other side has it too."""
        if issubclass(type(value), type) and common_type(str(value.__module__), value.__name__) is value:
            return value.__module__, value.__name__
        return None

    def named(self, module: str, name: str) -> Any:
        return common_type(module, name) or Exception  # the other side's Python may be newer

    def _handle(self, value: Any, table: Handles) -> str:
        if (handle := table.handle_of(value)) is None:
            self._named += 1
            table.put(handle := f"{self.letter}{self.turn}.{self._named}", value)
        return str(handle)

    def _all_encoded(self, items: list[Any]) -> list[Any]:
        kinds = set(map(type, items))
        is_plain = kinds <= _SCALARS or (kinds == {int} and min(items) > -_SMALL and max(items) < _SMALL)
        return items if is_plain else list(map(self.encoded, items))

    def _all_decoded(self, items: list[Any]) -> list[Any]:
        return list(map(self.decoded, items)) if list in set(map(type, items)) else items

    def _shared(self, container: Any, base: Any) -> list[Any]:
        if (handle := self._handle(container, self._containers)) in self._written:
            return ["again", handle]
        self._written.add(handle)
        self.shared[handle] = Shared(container, base, items := items_of(container, base))
        setting = container.maxlen if base is deque else container.default_factory if base is defaultdict else None
        return ["shared", handle, base.__name__, self.encoded(setting), self._all_encoded(items)]

    def _refilled(self, handle: str, base_name: str, setting: Any, items: list[Any]) -> Any:
        base, setting = CONTAINERS[base_name], self.decoded(setting)
        if handle not in self._containers:
            self._containers.put(
                handle, base() if setting is None else deque(maxlen=setting) if base is deque else base(setting)
            )
        refill(container := self._containers[handle], base, self._all_decoded(items))
        self.shared[handle] = Shared(container, base, items_of(container, base))
        return container

    def _mirror(self, handle: str, kind: Any, data: Any) -> None:
        """An exception or a subclass of plain data is one here too, with the same contents."""
        is_exception, base = issubclass(kind, BaseException), data_base(kind)
        contents: Any = self.decoded(data) if is_exception or base in FIXED else None
        if handle not in self.mirrors:
            if is_exception:
                made = _exception(kind, contents)
            else:
                kind = kind if isinstance(kind, Mirror) else mirror_class(self, description(object), [])
                made = base.__new__(kind, contents) if base in FIXED else base.__new__(kind)
            self.mirrors.put(handle, made)
        if not is_exception and base not in (*FIXED, object):
            self._containers.put(handle, self.mirrors[handle])
            self.decoded(data)


def _exception(kind: Any, args: tuple[Any, ...]) -> BaseException:
    built_in = next(base for base in kind.__mro__ if base.__module__ == "builtins" and not isinstance(base, Mirror))
    made: BaseException = built_in.__new__(kind, *args)
    try:
        built_in.__init__(made, *args)
    except TypeError:
        made.args = args
    return made
