"""The student's side: it does what a teacher's test asks, or what the test once asked."""

import builtins
import importlib
import operator
import random
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from ..compiling import WHOLE_PROGRAM
from ..environment import disk, surroundings
from ..environment.output import Screen, screen
from ..errors import described
from ..loading import Loaded
from .side import END, REQUEST, Side

_MOST_PRINTED = 200_000
_AS_WRITTEN = 200  # statements that only show something
_ABSENT = object()
_errors = Screen()


class StudentSide(Side):
    """What a module defines has the handle `MODULE:NAME`, and the module itself `MODULE:`."""

    letter = "s"

    def __init__(self, exchange: Callable[[str], str]) -> None:
        super().__init__()
        self._exchange = exchange
        self._patched: dict[tuple[Any, str], Any] = {(sys, "stderr"): sys.stderr}
        self._files = dict(disk.files)
        self.last_error: BaseException | None = None
        self.keeps_errors = False
        sys.stderr = _errors
        self._cleared()

    def send(self, text: str) -> str:
        text = self._exchange(text)
        while text[0] == REQUEST:
            text = self._exchange(self.serve(text))
        return text

    def do(self, action: str, /, *args: Any, **keywords: Any) -> Any:
        if action == "getattr" and args[1] == "__dict__" and isinstance(args[0], ModuleType):  # as `mock.patch` asks
            return {name: value for name, value in vars(args[0]).items() if not name.endswith("__")}
        own: dict[str, Any] = {"import": self._import, "run": _run, "patch": self._patch, "eval": _evaluated}
        return own[action](*args) if action in own else super().do(action, *args, **keywords)

    def failure(self, error: BaseException) -> str:
        if self.keeps_errors:
            self.last_error = error
        about = None if self.keeps_errors else described(error)
        can_cross = isinstance(error, Exception | SystemExit) and not isinstance(error, MemoryError)
        return self.message(END, raised=error if can_cross else None, error=about)

    def news(self) -> dict[str, Any]:
        news: dict[str, Any] = {name: one.text for name, one in (("out", screen), ("err", _errors)) if one.text}
        if news:
            self._cleared()
        if disk.files != self._files:
            names = (name for name in disk.files | self._files if disk.files.get(name) != self._files.get(name))
            news["files"] = {name: disk.files[name].decode("latin-1") if name in disk.files else None for name in names}
            self._files = dict(disk.files)
        return news

    def take_news(self, message: dict[str, Any]) -> None:
        self.turn = message["turn"]
        if "begin" in message:
            surroundings.begin(message["begin"])
            screen.runs_anyway = _AS_WRITTEN
        if "seed" in message:
            random.seed(message["seed"])
        for handle in message.get("forget", ()):
            self.forget(handle)
        for name, text in message.get("files", {}).items():
            if text is None:
                disk.files.pop(name, None)
            else:
                disk.put_files({name: text.encode("latin-1")})
            self._files = dict(disk.files)

    def held(self, handle: str) -> Any:
        module, colon, name = handle.partition(":")
        if colon and handle not in self.own:
            self.own.put(handle, getattr(self._import(module), name) if name else self._import(module))
        return self.own[handle]

    def named(self, module: str, name: str) -> Any:
        return operator.attrgetter(name)(importlib.import_module(module))

    def close(self) -> None:
        for module, name in list(self._patched):
            self._restore(module, name)

    def _import(self, name: str) -> ModuleType:
        module = Loaded.main if name == Loaded.file.removesuffix(".py") else importlib.import_module(name)
        if self.own.handle_of(module) is None:
            self.own.put(f"{name}:", module)
            for known_as, value in list(vars(module).items()):
                if callable(value) and self.own.handle_of(value) is None:
                    self.own.put(f"{name}:{known_as}", value)
        return module

    def _patch(self, module_name: str, name: str, *value: Any) -> None:
        """Without a value, it is as it was."""
        module = importlib.import_module(module_name)
        if value:
            self._patched.setdefault((module, name), vars(module).get(name, _ABSENT))
            setattr(module, name, *value)
        elif (module, name) in self._patched:
            self._restore(module, name)

    def _restore(self, module: Any, name: str) -> None:
        if (usual := self._patched.pop((module, name))) is _ABSENT:
            delattr(module, name)
        else:
            setattr(module, name, usual)

    def _cleared(self) -> None:
        screen.clear(_MOST_PRINTED)
        _errors.clear(_MOST_PRINTED)


def _run(name: str, run_name: str) -> dict[str, Any]:
    """From top to bottom, as the module itself or under another name."""
    is_main = name == Loaded.file.removesuffix(".py")
    if not is_main and name not in Loaded.codes:
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)
    code = Loaded.codes.get(WHOLE_PROGRAM, Loaded.codes[""]) if is_main else Loaded.codes[name]
    names = {"__name__": run_name, "__file__": f"{name}.py"}
    if run_name == name:
        names = vars(Loaded.main if is_main else sys.modules.setdefault(name, ModuleType(name)))
    try:
        exec(code, names)
    finally:
        disk.flush()
    return {} if run_name == name else {known_as: value for known_as, value in names.items() if known_as[:2] != "__"}


def _evaluated(how: str, source: str, names: dict[str, Any] | None = None) -> Any:
    return getattr(builtins, how)(source, vars(Loaded.main) | (names or {}))


class Conversation:
    """The one that this instance has."""

    exchange: Callable[[str], str]
    side: StudentSide | None = None


def converse(message: str) -> str:
    Conversation.side = Conversation.side or StudentSide(Conversation.exchange)
    return Conversation.side.serve(message)


def replay(messages: tuple[str, ...], may_raise: tuple[int, ...]) -> list[str]:
    """What is said to each of a test's messages. An exception gets out, unless its message's position `may_raise`."""
    said, unread = list[str](), iter(messages)

    def exchange(text: str) -> str:
        said.append(text)
        return next(unread)

    side = StudentSide(exchange)
    side.keeps_errors = True
    try:
        for message in unread:
            side.last_error, position = None, len(said)
            said.append(side.serve(message))
            if side.last_error and said[-1].startswith('={"raised"') and position not in may_raise:
                raise side.last_error
    finally:
        side.close()
    return said
