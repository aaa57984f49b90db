"""The standard library. The sandbox has no files, so a module exists only if it is imported into the image."""

import importlib
import pkgutil
import sys
import warnings
from contextlib import suppress

_LEFT_OUT = {
    *("antigravity", "this", "__main__", "__hello__", "__phello__"),  # importing them does something
    *("tkinter", "turtle", "turtledemo", "idlelib", "_pyrepl"),  # no screen
    *("ensurepip", "venv", "pydoc_data", "test"),
    *("ctypes", "ssl", "bz2", "lzma", "zstd", "dbm"),  # a desktop or a browser lacks them
    *("pty", "tty", "termios", "fcntl", "mmap"),
}


def import_everything() -> None:
    warnings.simplefilter("ignore")
    for name in sorted(sys.stdlib_module_names):
        _import(name)
    sys.meta_path[:] = [finder for finder in sys.meta_path if getattr(finder, "__name__", "") != "PathFinder"]
    sys.path.clear()


def is_left_out(name: str) -> bool:
    return not _LEFT_OUT.isdisjoint(name.split("."))


def _import(name: str) -> None:
    if not is_left_out(name):
        with suppress(Exception):  # made for another platform
            for child in pkgutil.iter_modules(getattr(importlib.import_module(name), "__path__", []), f"{name}."):
                _import(child.name)
