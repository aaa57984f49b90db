"""Runs the loaded program, as it is and with one edit after another.

Work is counted here, in lines and in rounds of loops, which come out the same in every sandbox.
"""

import base64
import builtins
import marshal
import sys
from itertools import repeat
from operator import length_hint
from types import CodeType, FrameType
from typing import Any

from .. import calling
from ..compiling import WHOLE_PROGRAM
from ..errors import module_of
from ..loading import Loaded, start_afresh
from .scope import kind_of

_FRAMES_READ = 6  # for each function
_LONG_LIST = 4000  # an endless loop may lengthen a list and look through it, which at this length doubles the work


class _Spent(BaseException):
    pass


def trace_cases(cases: list[Any], most_lines: list[int], module: str, pieces: list[Any], **request: Any) -> Any:
    """For each case its replies (None if it did not end), the pieces' lines that ran, and how many lines ran in all.
    Then, for each piece, what its variables held.
    """
    names = {line: name for name, first, last, _ in pieces for line in range(first, last + 1)}
    seen: dict[str, dict[str, str]] = {}
    reads: dict[CodeType, int] = {}
    lines, left = set[int](), 0  # of the case that is running

    def on_call(frame: FrameType, event: str, arg: Any) -> Any:
        where = module_of(frame.f_code)
        return on_own if where == module and frame.f_code.co_firstlineno in names else None if where is None else on_any

    def on_any(frame: FrameType, event: str, arg: Any) -> Any:
        nonlocal left
        if event == "line" and (left := left - 1) < 0:
            outer: FrameType | None = frame
            while outer:
                if outer.f_trace is on_own:
                    read(outer)
                outer = outer.f_back
            raise _Spent
        return None

    def on_own(frame: FrameType, event: str, arg: Any) -> Any:
        lines.add(frame.f_lineno)
        if event == "return":
            read(frame)
        return on_any(frame, event, arg)

    def read(frame: FrameType) -> None:
        reads[frame.f_code] = reads.get(frame.f_code, 0) + 1
        if reads[frame.f_code] <= _FRAMES_READ:
            _note_kinds(frame, seen.setdefault(names[frame.f_code.co_firstlineno], {}))

    runs = []
    for case, most in zip(cases, most_lines, strict=True):
        lines, left = set(), most
        start_afresh()
        reads.clear()
        sys.settrace(on_call)
        try:
            (replies,) = calling.run(cases=[case], afresh=False, observe="", **request)
        finally:
            sys.settrace(None)
        runs.append((replies if left >= 0 else None, sorted(filter(None, lines)), most - left))
    return runs, seen


def _note_kinds(frame: FrameType, seen: dict[str, str]) -> None:
    def note(name: str, value: Any, depth: int) -> None:
        if kind := kind_of(value):
            seen.setdefault(name, kind)
        if depth and kind in ("list", "tuple", "set", "dict", "deque", "str") and len(value):
            note(f"{name}[]", next(iter(value)), 0)
            if kind == "dict":
                note(f"{name}{{}}", next(reversed(value.values())), 0)

    variables = dict(frame.f_locals)
    for name in frame.f_code.co_names:
        if name in frame.f_globals:
            note(name, frame.f_globals[name], 1)
    if "self" in variables:
        owner = variables["self"]
        shared = {name: value for name, value in vars(type(owner)).items() if name in frame.f_code.co_names}
        variables |= {f"self.{name}": value for name, value in (shared | getattr(owner, "__dict__", {})).items()}
    for name, value in variables.items():
        note(name, value, 1)


def switch_in(code: str, module: str) -> None:
    """Put the functions that `compile_edits` made in place of the program's."""
    functions = marshal.loads(base64.b64decode(code))
    Loaded.codes[module] = _with_functions(Loaded.codes[module], functions)
    for (name, *_), new in functions:
        if not name:
            Loaded.codes[WHOLE_PROGRAM] = new
    _load()


def _with_functions(code: CodeType, functions: list[Any]) -> CodeType:
    def changed(inner: CodeType) -> CodeType:
        for (name, first, last, _), new in functions:
            if inner.co_name == name and first <= inner.co_firstlineno <= last:
                return new if new.co_freevars == inner.co_freevars else inner
        return inner if inner.co_varnames else _with_functions(inner, functions)

    return code.replace(
        co_consts=tuple(changed(part) if isinstance(part, CodeType) else part for part in code.co_consts)
    )


def _load() -> None:
    vars(builtins).update(__slip__=0, __tick__=int)
    start_afresh()


def try_edits(numbers: list[int], cases: list[Any], most_ticks: list[int], afresh: bool, **request: Any) -> Any:
    """The different replies; for each edit, which of them each case got; the ticks of each; and the work done.

    An edit's row ends at the first case that does not end, with None.
    """
    switch = vars(builtins)
    numbered: dict[str, int] = {}
    different, rows, used, work = list[Any](), [], [], 0
    for number in numbers:
        row, before = list[int | None](), work
        for case, most in zip(cases, most_ticks, strict=True):
            if afresh:
                _load()
            ticks = repeat(None, most)
            switch["__slip__"], switch["__tick__"] = number, ticks.__next__
            (replies,) = calling.run(cases=[case], afresh=False, observe="", **request)
            work += most - length_hint(ticks)
            if not length_hint(ticks):
                work += most * most // _LONG_LIST
                row.append(None)
                break
            key = repr([*replies[:-1], replies[-1]["error"][:2]] if "error" in replies[-1] else replies)
            row.append(numbered.setdefault(key, len(numbered)))
            if len(numbered) > len(different):
                different.append(replies)
        rows.append(row)
        used.append(work - before)
    return different, rows, used, work
