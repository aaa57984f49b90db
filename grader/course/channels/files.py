"""The files that a call writes."""

import json
from contextlib import suppress
from itertools import zip_longest

from grader.core.call import Answer, Call
from grader.core.message import Message
from grader.core.result import Finding
from grader.course.channels.output import first_other_column, is_same_line
from grader.course.channels.screen import Screen
from grader.course.channels.values import is_same


def other_files(call: Call, answer: Answer, right: Answer) -> Finding | None:
    """A new file of the student's own does no harm."""
    if not (call.watch and call.watch.files):
        return None
    for name, text in right.files.items():
        if name not in answer.files:
            key = "compare.file_kept" if text is None else "compare.file_unwritten"
            return Finding(key, name=name, pictures=[_screen("right_file", name, text)] if text else ())
        if finding := _other_text(call, name, answer.files[name], text):
            return finding
    harmed = [name for name in answer.seen.overwritten if name not in right.files]
    return Finding("compare.file_changed", name=harmed[0]) if harmed else None


def _other_text(call: Call, name: str, yours: str | None, right: str | None) -> Finding | None:
    if yours == right:
        return None
    if yours is None or right is None:
        return Finding("compare.file_kept" if right is None else "compare.file_unwritten", name=name)
    tolerance = call.comparison.tolerance
    if name.endswith(".json"):
        with suppress(ValueError, RecursionError):
            if is_same(json.loads(yours), json.loads(right), tolerance):
                return None
    mine, theirs = _lines(yours), _lines(right)
    if call.comparison.any_order and sorted(mine) == sorted(theirs):
        return None
    for row, (one, other) in enumerate(zip_longest(mine, theirs)):
        if one is None or other is None or not is_same_line(one, other, tolerance):
            mark = row, first_other_column(one or "", other or "")
            pictures = [_screen("your_file", name, yours, mark), _screen("right_file", name, right, mark)]
            where = Message("compare.position", number=row + 1, column=mark[1] + 1)
            return Finding("compare.file", name=name, where=where, pictures=pictures)
    before = (call.files or {}).get(name)
    if before and right.startswith(before) and right.endswith("\n") and not yours.endswith("\n"):
        return Finding("compare.file_open_line", name=name)  # the next call would go on in the same line
    return None


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.rstrip().splitlines()]


def _screen(title: str, name: str, text: str, mark: tuple[int, int] | None = None) -> Screen:
    return Screen.around(Message(f"compare.screen.{title}", name=name), [(line, None) for line in _lines(text)], mark)
