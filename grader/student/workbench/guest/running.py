"""Runs the student's file as `python FILE` would."""

import builtins
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any

from _sandbox import compiling, errors  # type: ignore[import-not-found]
from _sandbox.environment import output, surroundings  # type: ignore[import-not-found]


class _Console:
    """Tells each finished line, so that it outlasts a stop."""

    def __init__(self, tell: Callable[[str], None], most_lines: int, most_characters: int) -> None:
        self._tell, self._lines, self._characters, self._open_line = tell, most_lines, most_characters, ""

    def write(self, text: str) -> int:
        if self._lines > 0 and self._characters > 0:
            self._open_line += text[: self._characters]
            self._characters -= len(text)
            if "\n" in text or self._characters <= 0:
                self.flush()
        return len(text)

    def flush(self) -> None:
        if self._open_line:
            self._tell(self._open_line)
            self._lines, self._open_line = self._lines - 1, ""


class _Keyboard(io.TextIOBase):
    def __init__(self, typed: Iterator[str], console: _Console) -> None:
        self._typed, self._console = typed, console

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        if (line := next(self._typed, None)) is None:
            raise surroundings.WaitsForInput
        self._console.write(line + "\n")
        return line + "\n"

    def ask(self, prompt: object = "") -> str:
        self._console.write(str(prompt))
        return self.readline()[:-1]


def run_as_main(
    tell: Callable[[str], None], source: str, file: str, typed: list[str], seed: int, most: tuple[int, int]
) -> Any:
    """The error that ended it, or None. `most` is for the lines and the characters that are printed."""
    console = _Console(tell, *most)
    keyboard = _Keyboard(iter(typed), console)
    output.screen.clear(most[1])
    output.screen.write = console.write
    vars(sys).update(stdin=keyboard, argv=[file])
    vars(builtins).update(input=keyboard.ask)
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = file
    surroundings.begin(seed)
    try:
        code = compile(source, compiling.file_name(""), "exec", dont_inherit=True)
    except SyntaxError as error:
        return [type(error).__name__, error.msg, "", [("", error.lineno or 1, "")]]
    try:
        exec(code, vars(main))
    except SystemExit:
        pass
    except BaseException as error:
        return errors.described(error)
    finally:
        with suppress(Exception):  # the program may have put anything there
            sys.stdout.flush()
        console.flush()
    return None
