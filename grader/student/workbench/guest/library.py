"""The standard library in the page. Most of it is loaded only when a program asks, which halves the image.

That costs no steps, as on a desktop, where all of it is in the image.
"""

import importlib
import marshal
import os
import sys
import warnings
from importlib.machinery import BuiltinImporter, ModuleSpec
from types import ModuleType

from _sandbox.environment.library import is_left_out  # type: ignore[import-not-found]
from _sandbox.loading import Loaded  # type: ignore[import-not-found]

_SHELF = 1001  # the file descriptor: write a file's name and read it, or write + and - around what is free
_LARGEST_FILE, _BYTECODE_HEAD = 1 << 18, 16
_USUAL = (
    "bisect calendar collections.abc copy csv dataclasses datetime decimal enum fractions functools heapq json numbers "
    "pathlib queue statistics string textwrap typing encodings.cp1252 encodings.latin_1 encodings.utf_8_sig "
    "_ast_unparse _strptime annotationlib"
)
_write, _read = os.write, os.read


def _fetched(path: str) -> bytes:
    _write(_SHELF, path.encode())
    return _read(_SHELF, _LARGEST_FILE)


class _Shelf:
    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name.startswith("_pyrepl") or not ("pyodide" in name or is_left_out(name)):  # doctest needs the first
            for ending in (".pyc", "/__init__.pyc"):
                if bytecode := _fetched(name.replace(".", "/") + ending):
                    return ModuleSpec(name, cls, loader_state=bytecode, is_package="/" in ending)  # type: ignore[arg-type]
        return None

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        return None

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        assert module.__spec__
        bytecode, module.__spec__.loader_state = module.__spec__.loader_state, None
        module.__file__ = f"{module.__name__}.py"
        _write(_SHELF, b"+")
        try:
            exec(marshal.loads(bytecode[_BYTECODE_HEAD:]), vars(module))
        finally:
            _write(_SHELF, b"-")


class _BuiltIn:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return None if is_left_out(name) else BuiltinImporter.find_spec(name)


def import_the_usual() -> None:
    """In place of the desktop's `import_everything`."""
    warnings.simplefilter("ignore")
    for name in _USUAL.split():
        importlib.import_module(name)


def shut() -> None:
    """When the image is complete."""
    for name in [name for name in sys.modules if is_left_out(name) and name not in ("turtle", "__main__")]:
        del sys.modules[name]
    sys.meta_path[:] = [finder for finder in sys.meta_path if getattr(finder, "__name__", "") != "PathFinder"]
    sys.meta_path[sys.meta_path.index(BuiltinImporter)] = _BuiltIn
    sys.meta_path.append(_Shelf)
    Loaded.codes = {}  # a module may now be looked for before any program is loaded
    sys.path.clear()
    sys.path_importer_cache.clear()
