"""Run and the console. The other side is scripts/worker/terminal.ts."""

import ast
import builtins
import io
import json
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any

from _sandbox import compiling, errors, repair  # type: ignore[import-not-found]
from _sandbox.environment import disk, output, surroundings  # type: ignore[import-not-found]
from _sandbox.loading import Loaded  # type: ignore[import-not-found]
from _sandbox.turtles.canvas import canvas  # type: ignore[import-not-found]

_PRINTED, _DRAWN, _SLEEP = "p", "d", "s"
_LONGEST_MESSAGE = 20_000


class Terminal(io.TextIOBase):
    """The program's `sys.stdin`, and what is behind its `sys.stdout`."""

    encoding = "utf-8"

    def __init__(self, tell: Callable[[str], None], read: Callable[[], str], clocks: dict[str, Any]) -> None:
        """`clocks` is what the module `time` held before the sandbox made its own."""
        self._tell, self._read, self._clocks = tell, read, clocks
        self._unsent = self._unread = ""
        self._drawn: tuple[list[Any], int, Any] = [], 0, []  # the log, how much of it was sent, and the poses

    def run(self, sources: dict[str, str], file: str, seed: int) -> Any:
        """As `python FILE` does. `sources` is by module, "" being that file."""
        Loaded.main = sys.modules["__main__"] = ModuleType("__main__")
        Loaded.main.__file__, sys.argv = file, [file]
        surroundings.begin(seed)

        def work() -> None:
            for module, source in sources.items():
                sys.modules.pop(module, None)
                Loaded.codes[module] = compile(
                    repair.without_repeat(source), compiling.file_name(module), "exec", dont_inherit=True
                )
            exec(Loaded.codes[""], vars(Loaded.main))

        return self._attended(work)

    @staticmethod
    def written() -> dict[str, str]:
        """The files that programs have made. The course's own are as new in each run."""
        disk.flush()
        return {name: data.decode("latin-1") for name, data in disk.files.items() if name not in Loaded.files}

    @staticmethod
    def put_files(files: dict[str, str]) -> None:
        disk.put_files({name: text.encode("latin-1") for name, text in files.items()})

    def prepare(self, prelude: str, seed: int) -> None:
        """For a console on a program that was loaded as for a check."""
        with suppress(BaseException):  # it builds on the student's code
            exec(prelude, vars(Loaded.main))
        for pen in canvas.pens:
            pen.restart()
        surroundings.begin(seed)

    def command(self, text: str) -> Any:
        """It shows the value of its last line."""

        def work() -> None:
            body = ast.parse(repair.without_repeat(text), "<console>").body
            is_shown = bool(body) and isinstance(body[-1], ast.Expr)
            exec(compile(ast.Module(body[: len(body) - is_shown], []), "<console>", "exec"), vars(Loaded.main))
            if is_shown:
                exec(compile(ast.Interactive(body[-1:]), "<console>", "single"), vars(Loaded.main))

        return self._attended(work)

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        self.flush()
        line = self._unread or self._read()
        end = len(line) if size is None or size < 0 else size
        self._unread = line[end:]
        return line[:end]

    def read(self, size: int | None = -1) -> str:
        return "".join(iter(self.readline, "")) if size is None or size < 0 else self.readline(size)

    def flush(self) -> None:
        for start in range(0, len(self._unsent), _LONGEST_MESSAGE):
            self._tell(_PRINTED + self._unsent[start : start + _LONGEST_MESSAGE])
        self._unsent = ""
        self._draw()

    def _draw(self) -> None:
        log, sent, poses = self._drawn
        sent *= log is canvas.log
        self._drawn = canvas.log, len(canvas.log), canvas.poses()
        if sent < len(canvas.log) or poses != self._drawn[2]:
            with suppress(ValueError):  # a turtle that has walked to infinity
                self._tell(_DRAWN + json.dumps([sent, canvas.log[sent:], self._drawn[2]], allow_nan=False))

    def _show(self, text: str) -> int:
        self._unsent += text
        if "\n" in text or len(self._unsent) > 200:
            self.flush()
        return len(text)

    def _sleep(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self.flush()
        self._tell(f"{_SLEEP}{float(seconds)}")

    def _attended(self, work: Callable[[], None]) -> Any:
        """The error that ended it, or None."""
        output.screen.clear(sys.maxsize)
        vars(output.screen).update(write=self._show, flush=self.flush)
        vars(sys).update(stdin=self, stdout=output.screen)
        canvas.is_kept, canvas.on_entry = True, self._draw
        vars(builtins).update(input=_input)
        vars(time).update(self._clocks, sleep=self._sleep)
        try:
            work()
        except SystemExit as leaving:
            if isinstance(leaving.code, str):
                self._show(f"{leaving.code}\n")
        except BaseException as error:
            return _described(error)
        finally:
            with suppress(Exception):  # the program may have put anything there
                sys.stdout.flush()
            self.flush()
        return None


def _input(prompt: object = "") -> str:
    print(prompt, end="", flush=True)
    if not (line := sys.stdin.readline()):
        raise EOFError("EOF when reading a line")
    return str(line).removesuffix("\n")


def _described(error: BaseException) -> Any:
    student = compiling.file_name("")
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(student):
        return ["Unreadable", error.msg, "", [(str(error.filename).removeprefix(student), error.lineno or 1, "")]]
    if isinstance(error, SyntaxError):
        return [type(error).__name__, error.msg, "", []]
    return errors.described(error)
