"""Syntax errors in plain words, at the line where they can be mended."""

import re
from collections.abc import Sequence
from functools import partial

from grader.core.message import Message
from grader.core.result import Note
from grader.judge.explaining.syntax.layout import Layout
from grader.judge.explaining.syntax.typos import typo_in
from grader.sandbox.parsing import Unreadable, trees
from grader.sandbox.runner import Line, Runner

_MOST_EXPLAINED = 12
_BY_PYTHONS_WORDS = {
    "'return' outside function": "return_outside",
    "'break' outside loop|'continue' not properly in loop": "outside_loop",
    "expected 'except' or 'finally'": "lone_try",
    "match the other methods": "method_indent",
    r"\(unicode error\)": "backslash",
    "^f-string": "f_string",
    "duplicate argument": "parameter_twice",
    "without a default follows": "default_first",
    "positional argument follows keyword": "named_first",
}


def syntax_notes(runner: Runner) -> list[Note]:
    """One for each error, and one for all that a merge left. Each has a place, and says why in its value `text`."""
    found: dict[object, Note] = {}
    for number, (line, text, function) in enumerate(runner.syntax_errors):
        if number < _MOST_EXPLAINED:
            why = why_unreadable(runner, line, text)
        else:
            why = Note(Message("syntax.other", text=text), runner.program.place(line[1], line[0]))
        is_merge = why.message.key == "syntax.merge"
        key = "syntax.in_file" if is_merge else "load.syntax_in" if function else "load.syntax"
        note = Note(Message(key, text=why.message, function=function), why.place)
        found.setdefault(line[0] if is_merge else why.place, note)
    return list(found.values())


def why_unreadable(runner: Runner, where: Line, text: str) -> Note:
    """`text` is what Python said about that line."""
    module, line = where
    layout = Layout(runner.program.modules.get(module, runner.program.source))
    line = max(1, min(line, len(layout.lines)))
    why, line = layout.fault(line, text) or _in_the_statement(runner, layout, line, text)
    return Note(why, runner.program.place(line, module))


def _in_the_statement(runner: Runner, layout: Layout, line: int, text: str) -> tuple[Message, int]:
    for pattern, key in _BY_PYTHONS_WORDS.items():
        if re.search(pattern, text):
            return Message(f"syntax.{key}"), line
    lines = layout.statement_at(line)
    code = "\n".join(layout.code[lines[0] - 1 : lines[-1]]).strip()
    if found := typo_in(code, partial(_readable, runner)):
        return found[0], lines[0] + found[1]
    return layout.lone_branch(lines[0]) or Message("syntax.other", text=text), line


def _readable(runner: Runner, sources: Sequence[str]) -> list[bool]:
    """The sandbox's Python decides, so that the words are the same on every computer."""
    return [not isinstance(tree, Unreadable) for tree in trees(runner.sandbox, sources, must_compile=True)]
