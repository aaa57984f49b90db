"""What the student prints. Past the limit, printing does nothing and costs nothing."""

import builtins
import io
import sys
from typing import Any

LIMIT = 2000

_print = builtins.print


class _Bytes(io.RawIOBase):
    """`sys.stdout.buffer`, which students wrap anew to get UTF-8 on Windows."""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        screen.write(bytes(data[:LIMIT]).decode(errors="replace"))
        return len(data)

    def close(self) -> None:
        pass


class Screen(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self) -> None:
        self.text = ""
        self.is_full = False
        self.buffer = _Bytes()

    def write(self, text: str) -> int:
        if not self.is_full:
            self.text += text[:LIMIT]
            self.is_full = len(self.text) >= LIMIT
        return len(text)

    def clear(self) -> None:
        self.text, self.is_full = "", False

    def detach(self) -> Any:
        return self.buffer

    def reconfigure(self, **settings: Any) -> None:
        pass

    def close(self) -> None:
        pass


screen = Screen()


def print_unless_full(*values: Any, **options: Any) -> None:
    if not _is_dropped(options.get("file")):
        _print(*values, **options)


def shown(value: Any) -> Any:
    """Stands around what a `print` turns into text itself, as in `print(f"{self}")`, so that this is free too."""
    return "" if _is_dropped(None) else value


def _is_dropped(file: Any) -> bool:
    return screen.is_full and getattr(file or sys.stdout, "buffer", None) is screen.buffer
