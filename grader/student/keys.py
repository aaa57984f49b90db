"""Single keys from the terminal, without Enter and without waiting."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Keys = Callable[[], str]
"""Gives what was typed since the last call."""


@contextmanager
def keyboard() -> Iterator[Keys | None]:
    """None where nobody can type."""
    if not (sys.stdin and sys.stdin.isatty()):
        yield None
    elif sys.platform == "win32":
        import msvcrt

        yield lambda: msvcrt.getwch() if msvcrt.kbhit() else ""
    else:
        import select
        import termios
        import tty

        terminal = sys.stdin.fileno()
        if os.tcgetpgrp(terminal) != os.getpgrp():  # a job in the background would be suspended for trying
            yield None
            return
        settings = termios.tcgetattr(terminal)
        tty.setcbreak(terminal)
        try:
            yield lambda: os.read(terminal, 64).decode("latin-1") if select.select([terminal], [], [], 0)[0] else ""
        finally:
            termios.tcsetattr(terminal, termios.TCSAFLUSH, settings)
