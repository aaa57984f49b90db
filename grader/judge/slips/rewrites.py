"""Slips that no switch can hold, since they lie in a function's syntax, in its head, or in many places at once."""

import ast
import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import chain, islice

from grader.core.source import margin
from grader.course.evidence import Suspect, name_of
from grader.judge.explaining.own_code import changed
from grader.judge.reach import Piece
from grader.judge.slips.clues import unbound_in
from grader.judge.slips.editor import Edited, Editor
from grader.judge.slips.syntax import Lines, readable
from grader.sandbox.wire import Accident

_HEAD = re.compile(r"(\s*)def (\w+)\((.*?)(\)[^)]*:\s*(#.*)?)$")
_SPECIAL = ("init", "str", "repr", "eq", "lt", "len", "add", "sub", "mul")
_MOST_NAMES = 3
_MOST_CURES = 6


def for_syntax(editor: Editor) -> Iterator[Edited]:
    """Of the first of the exercise's own functions that cannot be read."""
    for (module, line), *_ in editor.runner.syntax_errors:
        if piece := editor.piece_at(module, line):
            own = _lines(editor, piece)
            heads = re.findall(r"(?m)^([ \t]+)def \w+\(self\b", editor.source) if piece.owner else []
            outer = max(heads, key=heads.count, default=margin(own[0]) if piece.name else "")
            yield from (_with(editor, piece, lines) for lines in readable(own, outer, editor.runner.sandbox))
            return


def cured(editor: Editor, suspects: Iterable[Suspect]) -> Iterator[Edited]:
    for cause, changes in islice(suspects, _MOST_CURES):
        yield editor.rewritten(changed(editor.source, changes), getattr(cause, "line", 0))


def for_crash(editor: Editor, accident: Accident) -> Iterator[Edited]:
    crashed = editor.piece_at(*accident.frames[-1][:2]) if accident.frames else None
    if (name := unbound_in(accident)) and crashed and re.search(rf"(?m)^\s*{name}\s*=[^=]", editor.source):
        yield from (_with(editor, crashed, lines) for lines in islice(_declaring(_lines(editor, crashed), name), 2))
    if accident.kind in ("TypeError", "AttributeError", "RecursionError", "UnboundLocalError", "NameError"):
        sources = chain(_with_self(editor, accident), _renamed(editor.source, editor.code.nodes(ast.AST), accident))
        yield from map(editor.rewritten, islice(sources, _MOST_NAMES))


def _with_self(editor: Editor, accident: Accident) -> Iterator[str]:
    """It is missing from the methods' heads, or before a variable that they share. Or Python's own name is misspelt."""
    lines, methods = list(editor.index.lines), [piece for piece in editor.pieces if piece.owner]
    for piece in methods:
        if head := _HEAD.match(lines[piece.first - 1]):
            name = f"__{word}__" if (word := head[2].strip("_")) in _SPECIAL and word != head[2] else head[2]
            is_meant = "argument" in accident.text or accident.missing == "self"
            own = "self" + ", " * bool(head[3].strip()) if is_meant and not re.match(r"\s*self\b", head[3]) else ""
            lines[piece.first - 1] = f"{head[1]}def {name}({own}{head[3]}{head[4]}"
    if lines != editor.index.lines:
        yield "\n".join(lines)
    if len(methods) > 1 and (name := unbound_in(accident) or accident.missing):
        uses = [node for node in editor.code.nodes(ast.Name) if node.id == name]
        if any(isinstance(node.ctx, ast.Store) for node in uses):
            yield changed(editor.source, dict.fromkeys(uses, f"self.{name}"))


def _lines(editor: Editor, piece: Piece) -> Lines:
    return editor.index.lines[piece.first - 1 : piece.last]


def _with(editor: Editor, piece: Piece, new: Lines) -> Edited:
    lines = editor.index.lines
    return editor.rewritten("\n".join([*lines[: piece.first - 1], *new, *lines[piece.last :]]))


def _declaring(lines: Lines, name: str) -> Iterator[Lines]:
    for row, line in enumerate(lines):
        body = next((other for other in lines[row + 1 :] if other.strip()), "")
        if _HEAD.match(line) and len(margin(body)) > len(margin(line)):
            yield [*lines[: row + 1], f"{margin(body)}{'nonlocal' if row else 'global'} {name}", *lines[row + 1 :]]


def _renamed(source: str, nodes: list[ast.AST], accident: Accident) -> Iterator[str]:
    """A variable or attribute hides the function of its name, or goes by another name than is asked for."""
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    named = [node for node in nodes if isinstance(node, ast.Name | ast.Attribute)]
    stored = dict.fromkeys((type(node), name_of(node)) for node in named if isinstance(node.ctx, ast.Store))

    def renamed(kind: type, old: str, new: str, with_calls: bool) -> str:
        uses = (n for n in named if (type(n), name_of(n)) == (kind, old) and (with_calls or n not in called))
        return changed(source, {node: ast.unparse(node).removesuffix(old) + new for node in uses})

    hidden = {(type(node), name_of(node)) for node in called} | {(ast.Attribute, one.name) for one in functions}
    yield from (renamed(kind, name, f"{name}_", False) for kind, name in stored if (kind, name) in hidden)
    if accident.kind == "AttributeError" and accident.missing and not accident.frames:  # the test has asked for it
        others = [name for kind, name in stored if kind is ast.Attribute] + [one.name for one in functions]
        for old in sorted(others, key=lambda name: -SequenceMatcher(None, name, accident.missing).ratio()):
            yield re.sub(
                rf"\bdef {old}\b", f"def {accident.missing}", renamed(ast.Attribute, old, accident.missing, True)
            )
