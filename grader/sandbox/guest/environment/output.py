"""What the student prints. Past the limit, printing does nothing and costs nothing."""

import builtins
import io
import pprint
import sys
from typing import Any

from ..turtles.canvas import canvas

LIMIT = 2000

_print, _pprint = builtins.print, pprint.PrettyPrinter.pprint


class _Bytes(io.RawIOBase):
    """`sys.stdout.buffer`, which students wrap anew to get UTF-8 on Windows."""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        screen.write(bytes(data[: screen.limit]).decode(errors="replace"))
        return len(data)

    def close(self) -> None:
        pass


class Screen(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self) -> None:
        self.text = ""
        self.is_full = False
        self.limit = LIMIT
        self.runs_anyway = 0  # so many more guarded statements of this call run as written, seen or not
        self.buffer = _Bytes()

    def write(self, text: str) -> int:
        if not self.is_full:
            self.text += text[: self.limit]
            self.is_full = len(self.text) >= self.limit
        return len(text)

    def clear(self, limit: int = LIMIT) -> None:
        self.text, self.is_full, self.limit = "", False, limit

    def detach(self) -> Any:
        return self.buffer

    def reconfigure(self, **settings: Any) -> None:
        pass

    def close(self) -> None:
        pass


screen = Screen()
lines_run: set[int] = set()


def print_unless_full(*values: Any, **options: Any) -> None:
    if not _is_dropped(options.get("file")):
        _print(*values, **options)


def pprint_unless_full(printer: Any, value: Any) -> None:
    if not _is_dropped(printer._stream):
        _pprint(printer, value)


def is_seen(line: int) -> bool:
    """Guards what `free_output.py` found to only show. A `line` above 0 gets one run in a call, and -1 only draws."""
    if canvas.is_kept or line < 0:
        return canvas.is_kept
    screen.runs_anyway -= 1
    if screen.runs_anyway >= 0 or (line and line not in lines_run):
        lines_run.add(line)
        return True
    return not _is_dropped(None)


def _is_dropped(file: Any) -> bool:
    return screen.is_full and getattr(file or sys.stdout, "buffer", None) is screen.buffer
