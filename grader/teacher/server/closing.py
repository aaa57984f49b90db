"""Closing the terminal's window ends the server as Ctrl-C does, with all files up to date."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_WINDOW_CLOSES = 2  # Windows' events from here on: closing, logging off, shutting down
_handlers: list[Any] = []  # Windows holds no reference of its own


@contextmanager
def finished_when_closed() -> Iterator[None]:
    finished = threading.Event()
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: sys.exit(0))
    if sys.platform == "win32":
        import _thread
        import ctypes

        def wait_for_the_end(event: int) -> bool:
            """Windows ends the process as soon as this returns, so a signal's handler would never get its turn."""
            if event >= _WINDOW_CLOSES:
                _thread.interrupt_main(signal.SIGBREAK)
                finished.wait()
            return False

        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(wait_for_the_end))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)
    try:
        yield
    finally:
        finished.set()
