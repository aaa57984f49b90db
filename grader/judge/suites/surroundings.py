"""What a test arranges around the student's code, and the sandbox has to be told: patches, seeds, files."""

import builtins
import io
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from importlib import import_module
from operator import is_
from pathlib import Path
from stat import S_ISDIR
from typing import Any

globals()["__builtins__"] = dict(vars(builtins))  # a test may patch `sorted`, to see that it is not used
_WATCHED = ("builtins", "random", "time", "datetime", "os", "os.path", "math", "secrets")
_PATHS = ("PosixPath", "WindowsPath", "LocalPath")  # a mock is path-like too, and would record being asked
_LARGEST_FILE = 4_000_000
_MOST_FILES = 200
# A test may patch the usual names.
_listdir, _stat, _getcwd, _remove, _mkdir = os.listdir, os.stat, os.getcwd, os.remove, os.mkdir
_join, _normal = os.path.join, os.path.normpath


class Surroundings:
    """`root` holds `tests`, a copy of the teacher's folder, and `open`, with all that a program may read or write."""

    def __init__(self, root: Path) -> None:
        self.tests, self._root, self._open = root / "tests", str(root), str(root / "open")
        self._usual: dict[str, dict[str, Any]] = {}
        self._patched: dict[tuple[str, str], Any] = {}
        self._argv = list(sys.argv)
        self._known = dict(self._files(self._open))
        self._teachers = set(self._known)  # they may hold the answers, so a program gets only those that it is handed
        self._folder = _getcwd()
        self.seed: list[Any] = []

    def take_as_usual(self) -> None:
        """Whatever is changed from now on, a test has changed."""
        for module in _WATCHED:
            self._usual[module] = {name: value for name, value in vars(import_module(module)).items() if name[0] != "_"}

    def seeding(self, usual: Callable[..., None]) -> Callable[..., None]:
        """`random.seed`, for the student's code too."""

        def seed(a: Any = None, version: int = 2) -> None:
            usual(a, version)
            self.seed[:] = [a] if type(a) in (int, float, str) else []

        return seed

    def patches(self) -> Iterator[tuple[Any, ...]]:
        """Module, name and new value. No value means that it is as it was."""
        now = {
            (module, name): value
            for module, usual in self._usual.items()
            if not all(map(is_, map((names := vars(sys.modules[module])).get, usual), usual.values()))
            for name, value in names.items()
            if usual.get(name, value) is not value
        }
        if not type(sys.stdin).__module__.startswith("_pytest"):
            now = {("builtins", "input"): _typed, ("sys", "stdin"): sys.stdin} | now
        if sys.argv != self._argv:
            now["sys", "argv"] = sys.argv
        before, self._patched = self._patched, now
        yield from before.keys() - now.keys()
        yield from ((*place, value) for place, value in now.items() if before.get(place, self) is not value)

    def again(self) -> None:
        """Each test's messages stand alone."""
        self._patched = dict.fromkeys(self._patched, self)

    def news(self, arguments: list[Any]) -> dict[str, Any]:
        news = {"seed": self.seed[-1]} if self.seed else {}
        self.seed.clear()
        now, folder = dict(self._files(self._open)), _getcwd()
        changed = {path for path in now | self._known if now.get(path) != self._known.get(path)}
        changed |= now.keys() - self._teachers if folder != self._folder else set()
        self._known, self._folder = now, folder
        changed.update(self._handed(arguments))
        self._teachers -= changed
        files = {name: self._contents(path) for path in sorted(changed)[:_MOST_FILES] for name in self._names(path)}
        return news | ({"files": files} if files else {})

    def write(self, files: Mapping[str, str | None]) -> None:
        """What the program wrote. Nothing here is ever imported, since this folder is not on the path."""
        for name, text in list(files.items())[:_MOST_FILES]:
            is_absolute = name.startswith(_in_sandbox(self._open))
            path = _normal(self._open + name[len(_in_sandbox(self._open)) :] if is_absolute else _join(_getcwd(), name))
            if (
                path.startswith(self._open + os.sep)
                and path not in self._teachers
                and len(self._known) < 10 * _MOST_FILES
            ):
                with suppress(OSError, ValueError):
                    _write(path, text)
        self._known = dict(self._files(self._open))

    def _handed(self, arguments: list[Any]) -> Iterator[str]:
        """The files that an argument names, or a list of them."""
        for argument in arguments:
            for value in argument[:20] if type(argument) in (list, tuple) else [argument]:
                is_name = type(value) is str and "." in value and len(value) < 300
                if is_name or type(value).__name__ in _PATHS:
                    path = _normal(_join(self._folder, os.fspath(value)))
                    if path.startswith(self._root + os.sep) and (not is_name or value.strip("./\\")):
                        yield from (file for file, _ in self._files(path) if not file.endswith((".py", ".pyc")))

    def _names(self, path: str) -> set[str]:
        return {_in_sandbox(path), _in_sandbox(path.removeprefix(self._folder + os.sep))}

    def _files(self, path: str) -> Iterator[tuple[str, tuple[int, int]]]:
        with suppress(OSError, ValueError):
            if S_ISDIR((status := _stat(path, follow_symlinks=False)).st_mode):
                for name in _listdir(path):
                    yield from self._files(_join(path, name))
            elif status.st_size <= _LARGEST_FILE:
                yield path, (status.st_mtime_ns, status.st_size)

    def _contents(self, path: str) -> str | None:
        with suppress(OSError), io.FileIO(path) as file:
            return file.readall().decode("latin-1")
        return None


def _in_sandbox(path: str) -> str:
    return path.replace("\\", "/").lstrip("/")


def _write(path: str, text: str | None) -> None:
    if text is None:
        _remove(path)
        return
    for folder in reversed(Path(path).parents):
        with suppress(OSError):
            _mkdir(folder)
    with io.FileIO(path, "w") as file:
        file.write(text.encode("latin-1"))


def _typed(prompt: object = "") -> str:
    """`input`, where a test has replaced `sys.stdin`."""
    builtins.print(prompt, end="")
    if not (line := sys.stdin.readline()):
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")
