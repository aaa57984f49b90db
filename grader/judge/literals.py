"""What the values written in a program say about an exercise: whether it holds a table, or a limit."""

import ast
import builtins
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from grader.core.call import CONSTRUCTOR
from grader.core.program import Program
from grader.core.source import HEAD, Index
from grader.course.exercise import Exercise
from grader.judge.reach import index_of_all, tree_of

_TABLE = 80  # characters of data; the four directions take 8, and an "infinity" 6
_LONG_CONSTANT = 5
_SMALL_NUMBERS = {0, 0.5, 1, 2, 3, 4}
# Each has a limit built in, or can make one out of small numbers.
_WITH_A_LIMIT = {
    *("bytes", "bytearray", "to_bytes", "chr", "ord", "id", "hash", "pow", "exp", "factorial", "round", "isclose"),
    *("time", "monotonic", "perf_counter", "process_time"),
}
_SAYS = (ast.Raise, ast.Assert)
_COLLECTIONS = (ast.List, ast.Tuple, ast.Set, ast.Dict)
_BEGINS_EMPTY = re.compile(r"\[\s*\]|\{\s*\}|\(\s*\)")  # and so is filled elsewhere
_SETS = re.compile(r"\s*(?:for\s+)?([\w.]+(?:\s*,\s*[\w.]+)*)\s*(?:[-+*|]?=|[:\[(]|in\b)")


class Literals(NamedTuple):
    holds_table: bool  # more data than a solution needs
    may_hold_limit: bool  # something that could make it go wrong only beyond some size


class _Part(NamedTuple):
    """One definition, or one statement outside any function."""

    variables: set[str]  # that it reads, without its own
    attributes: set[str]
    data: int  # the characters of its long constants and of those in collections, apart from what is only shown
    may_hold_limit: bool
    is_definition: bool = False


def literals_of(program: Program, exercise: Exercise) -> Literals:
    """Of all that the exercise can reach: its own lines, its helpers, its object's constructor and what they name."""
    index = index_of_all(program)
    texts = _texts_by_name(index, exercise.subject.class_name)
    parts: dict[str, _Part] = {}
    read, unread = set[str](), {exercise.name, *[CONSTRUCTOR] * exercise.method}
    while unread:
        read |= unread
        found = {text: _part(text) for name in unread for text in texts.get(name, ())}
        parts |= found
        unread = {name for part in found.values() for name in part.variables | part.attributes} - read
    holds_table = sum(part.data for part in parts.values()) >= _TABLE
    variables = {exercise.name}.union(*(part.variables for part in parts.values()))
    is_unclear = not _ready_made(index).issuperset(variables - texts.keys()) or any(
        not parts[text].is_definition for name in read for text in texts.get(name, ())[1:]
    )  # a value comes from nowhere, or is set more than once
    return Literals(holds_table, holds_table or is_unclear or any(part.may_hold_limit for part in parts.values()))


@lru_cache(maxsize=4)
def _ready_made(index: Index) -> set[str]:
    imported = re.findall(r"\w+", " ".join(line for line in index.code if "import " in line))
    return {*vars(builtins), *imported, *(definition.name for definition in index.definitions)}


@lru_cache(maxsize=4)
def _texts_by_name(index: Index, class_name: str) -> dict[str, list[str]]:
    """The code that defines, sets or changes each name. To name the course's class is not to call all its methods."""
    found: dict[str, list[str]] = {}
    for definition in index.definitions:
        if not definition.is_local and definition.name != class_name:
            shared = re.findall(r"\w+", " ".join(re.findall(r"\bglobal\b(.*)", index.body(definition))))
            for name in (definition.name, *shared):
                found.setdefault(name, []).append(index.text(definition))
    classes = {definition.name for definition in index.definitions if definition.is_class}
    inside = {n for one in index.definitions if not one.is_class for n in range(one.first, one.last + 1)}
    for lines in index.statements:
        if lines[0] not in inside and (targets := _SETS.match(index.code[lines[0] - 1])):
            for target in targets[1].split(","):
                name = next((word for word in target.strip().split(".") if word not in classes), "")
                found.setdefault(name, []).append("\n".join(index.lines[lines[0] - 1 : lines[-1]]))
    return found


@lru_cache(maxsize=256)
def _part(text: str) -> _Part:
    if (tree := tree_of(f"{text} pass" if text.rstrip().endswith(":") else text)) is None:
        return _Part(set(), set(), 0, True)
    read, own, attributes = set[str](), set[str](), set[str]()
    data, limits = 0, list[str]()  # for each, the variable that it is merely put into
    for node, parent, is_shown in _nodes(tree):
        if isinstance(node, ast.Name):
            (own if isinstance(node.ctx, ast.Store) else read).add(node.id)
        elif isinstance(node, ast.Attribute):
            attributes.add(node.attr)
        elif isinstance(node, ast.arg):
            own.add(node.arg)
        elif isinstance(node, ast.Constant) and not isinstance(parent, ast.Expr):
            length = node.value.bit_length() // 3 + 1 if isinstance(node.value, int) else len(str(node.value))
            data += length * (not is_shown and (isinstance(parent, _COLLECTIONS) or length >= _LONG_CONSTANT))
            limits += [_variable(parent)] * _is_a_limit(node.value, is_shown)
        elif isinstance(node, ast.Pow | ast.LShift) or _compares_identity(node):
            limits.append("")
    is_definition = any(HEAD.match(line.lstrip()) for line in text.split("\n")) and "global" not in text
    if not is_definition:
        own, limits = set(), limits + [""] * bool(_BEGINS_EMPTY.search(text))
    may_hold_limit = not (own - read).issuperset(limits) or not _WITH_A_LIMIT.isdisjoint(read - own | attributes)
    return _Part(read - own, attributes, data, may_hold_limit, is_definition)


def _nodes(tree: ast.AST) -> Iterator[tuple[ast.AST, ast.AST, bool]]:
    """Each with its parent, and whether it is only there to be read by a person."""
    unread = [(tree, False)]
    while unread:
        parent, is_shown = unread.pop()
        is_shown = is_shown or isinstance(parent, _SAYS) or getattr(getattr(parent, "func", 0), "id", "") == "print"
        for node in ast.iter_child_nodes(parent):
            yield node, parent, is_shown
            if not isinstance(node, ast.Name | ast.Constant):
                unread.append((node, is_shown))


def _is_a_limit(value: object, is_shown: bool) -> bool:
    if isinstance(value, str):
        return not is_shown and bool(re.search(r"\d", value))
    return value not in (*_SMALL_NUMBERS, None, ...)


def _variable(statement: ast.AST) -> str:
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    return targets[0].id if len(targets) == 1 and isinstance(targets[0], ast.Name) else ""


def _compares_identity(node: ast.AST) -> bool:
    """Equal numbers are one object only up to 256."""
    return isinstance(node, ast.Compare) and any(
        isinstance(operator, ast.Is | ast.IsNot) and not isinstance(other, ast.Constant)
        for operator, other in zip(node.ops, node.comparators, strict=True)
    )
