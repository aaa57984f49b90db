"""Watches a call run, to say where it was when it was stopped and what it called."""

import random
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from ..errors import module_of

_MOST_LINES_TOLD = 4000


def tell_lines(tell: Callable[[str], None], every: bool) -> None:
    """Tell "begins", then "COUNT LINE MODULE" for each new line, each record of rounds in a call, or `every` line.

    Without `every`, "total COUNT LINE MODULE" counts over all calls, at powers of two.
    """
    seen: set[tuple[str, int]] = set()
    totals: dict[tuple[str, int], int] = {}
    record, told = 32, 0

    def on_call(frame: FrameType, event: str, arg: Any) -> Any:
        module = module_of(frame.f_code)
        counts: dict[int, int] = {}

        def on_line(frame: FrameType, event: str, arg: Any) -> Any:
            nonlocal record, told
            if event == "line" and module is not None:
                line = frame.f_lineno
                count = counts[line] = counts.get(line, 0) + 1
                total = totals[module, line] = totals.get((module, line), 0) + 1
                if not every and total >= 64 and not total & (total - 1):
                    tell(f"total {total} {line} {module}")
                if count >= record or (module, line) not in seen or (every and told < _MOST_LINES_TOLD):
                    record = max(record, 2 * count if count >= record else 0)
                    told += 1
                    seen.add((module, line))
                    tell(f"{count} {line} {module}")
            return on_line

        return None if module is None else on_line

    tell("begins")
    sys.settrace(on_call)


def tell_calls(tell: Callable[[str], None]) -> None:
    """Tell "called NAME" once for each of the student's functions that runs, and for the module `random`."""
    monitoring = vars(sys)["monitoring"]

    def on_start(code: CodeType, offset: int) -> Any:
        if module_of(code) is not None:
            tell(f"called {code.co_name}")
        elif code.co_filename == random.__file__ and code.co_name != "seed":
            tell("called random")
        return monitoring.DISABLE

    def on_call(code: CodeType, offset: int, function: Any, first: Any) -> Any:
        if function is random.random:  # it has no Python code to start
            tell("called random")
        return monitoring.DISABLE

    monitoring.use_tool_id(3, "grader")
    monitoring.register_callback(3, monitoring.events.PY_START, on_start)
    monitoring.register_callback(3, monitoring.events.CALL, on_call)
    monitoring.set_events(3, monitoring.events.PY_START | monitoring.events.CALL)
