"""Records a call line by line, with its variables. `sandbox/recording.py` asks for it and reads it.

Each step is told at once, so that a run which is stopped loses nothing.
"""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from traceback import walk_tb
from types import FrameType, ModuleType
from typing import Any

from .. import subject
from ..environment.output import screen
from ..errors import module_of
from ..turtles.canvas import canvas
from .snapshots import Snapshots, attributes_of

_MOST_STEPS = 4000
_MOST_LINE_EVENTS = 40_000  # a comprehension is one step, but many events
_DEEPEST = 200
_MOST_VARIABLES = 40


def begin(request: str, target: Any, tell: Callable[[str], None]) -> Callable[[], None] | None:
    """`request` is "record", a space and JSON. Call the result when the call is over, also while it raises."""
    kind, _, text = request.partition(" ")
    if kind != "record":
        return None
    settings, endings = json.loads(text), ExitStack()
    if "watch" in settings:
        endings.callback(subject.watch(target, tell, **settings["watch"]))
    if "lines" in settings:
        recorder = _Recorder(tell, **settings["lines"])
        endings.callback(recorder.finish)
        sys.settrace(recorder.on_call)
    return endings.close


class _Halt(BaseException):
    pass


class _Recorder:
    def __init__(
        self, tell: Callable[[str], None], passed: list[str], continued: dict[str, int], loops: list[str], halts: bool
    ) -> None:
        """The functions in `passed` are not entered. A line is named "MODULE:NUMBER".

        `continued` has the first line of the statement that a line belongs to, and `loops` the loops of one line.
        If it `halts`, the call ends where the recording is cut.
        """
        self.tell, self.passed, self.continued, self.loops = tell, set(passed), continued, set(loops)
        self.snapshots = Snapshots()
        self.depth = self.steps = self.events = self.printed = self.drawn = 0
        self.halts = halts

    def follows(self, frame: FrameType) -> bool:
        code = frame.f_code
        is_expression = code.co_name in ("<lambda>", "<genexpr>")
        return module_of(code) is not None and not is_expression and code.co_qualname not in self.passed

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        if not self.follows(frame):
            return None
        self.depth += 1
        last_line, is_raising = 0, False

        def on_event(frame: FrameType, event: str, arg: Any) -> Any:
            nonlocal last_line, is_raising
            self.events += 1
            try:
                if event == "line":
                    module, line = self.statement(frame, frame.f_lineno)
                    if line != last_line or f"{module}:{line}" in self.loops:
                        self.step("line", frame, frame.f_lineno)
                    last_line = line
                elif event == "return":
                    if not is_raising:
                        self.step("return", frame, frame.f_lineno, arg)
                    self.depth -= 1
                is_raising = event == "exception"
                is_full = self.steps >= _MOST_STEPS or self.events >= _MOST_LINE_EVENTS or self.snapshots.is_spent
            except Exception:  # a fault in here must not become the student's
                is_full = True
            if is_full or self.depth > _DEEPEST:
                sys.settrace(None)
                self.tell("cut")
                if self.halts:
                    raise _Halt
            return on_event

        return on_event

    def statement(self, frame: FrameType, line: int) -> tuple[str | None, int]:
        module = module_of(frame.f_code)
        return module, self.continued.get(f"{module}:{line}", line)

    def step(self, kind: str, frame: FrameType, line: int, returned: Any = None) -> None:
        named = dict(_variables(frame))
        held = {name: self.snapshots.number(named[name]) for name in list(named)[:_MOST_VARIABLES]}
        if kind == "return":
            held["return"] = self.snapshots.number(returned)
        printed, self.printed = screen.text[self.printed :], len(screen.text)
        where = [*self.statement(frame, line), frame.f_code.co_name, self.depth]
        self.steps += 1
        if canvas.is_kept and (canvas.pens or canvas.log):
            entries, self.drawn = canvas.log[self.drawn :], len(canvas.log)
            self.tell("pen " + json.dumps([entries, canvas.poses()], separators=(",", ":")))
        self.tell("step " + json.dumps([kind, *where, held, self.snapshots.take_new(), printed], separators=(",", ":")))

    def finish(self) -> None:
        """The line that raised is told even if the recording was cut long before."""
        sys.settrace(None)
        if not (error := sys.exception()) or isinstance(error, _Halt | SystemExit):
            return
        if frames := [place for place in walk_tb(error.__traceback__) if self.follows(place[0])]:
            self.depth, self.snapshots.work = len(frames), 0
            with suppress(Exception):
                self.step("raise", *frames[-1])


def _variables(frame: FrameType) -> Iterator[tuple[str, Any]]:
    """The local ones, the attributes of `self`, and the global and class variables that the code names."""
    code = frame.f_code
    local = {} if code.co_name == "<module>" else dict(frame.f_locals)
    outer = {name: frame.f_globals[name] for name in code.co_names if name in frame.f_globals}
    if "self" in local:
        owner = local.pop("self")
        shared = {
            name: value for made_of in reversed(type(owner).__mro__[:-1]) for name, value in vars(made_of).items()
        }
        own = {name: shared[name] for name in code.co_names if name in shared} | attributes_of(owner)
        outer |= {f"self.{name}": value for name, value in own.items()}
    yield from ((name, value) for name, value in local.items() if not name.startswith("__") and _is_data(value))
    yield from (
        (name, value)
        for name, value in outer.items()
        if name not in local and _is_data(value) and not callable(value) and not hasattr(type(value), "__get__")
    )


def _is_data(value: Any) -> bool:
    return not isinstance(value, ModuleType | type)
