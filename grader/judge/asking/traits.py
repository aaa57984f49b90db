"""What the source of an exercise makes it capable of. Cases for a fault that it cannot have need not be asked.

Each doubt counts as a yes: that costs time, where a wrong no could cost a verdict.
"""

import ast
import builtins
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from grader.core.call import CONSTRUCTOR
from grader.core.program import Program
from grader.core.source import Index
from grader.course.exercise import Exercise
from grader.judge.asking.reach import index_of_all, tree_of
from grader.judge.asking.sharing import leaves_nothing_behind

_TABLE = 80  # characters of data; the four directions take 8, and an "infinity" 6
_LONG_CONSTANT = 5
_NO_LIMITS = (None, ..., 0, 0.5, 1, 2, 3, 4)
# Each has a limit built in, or can make one out of small numbers.
_WITH_A_LIMIT = {
    *("bytes", "bytearray", "to_bytes", "chr", "ord", "id", "hash", "pow", "exp", "factorial", "round", "isclose"),
    *("divmod", "time", "monotonic", "perf_counter", "process_time"),
}
_COLLECTIONS = (ast.List, ast.Tuple, ast.Set, ast.Dict)
_BEGINS_EMPTY = re.compile(r"\[\s*\]|\{\s*\}|\(\s*\)")  # and so is filled elsewhere
_SETS = re.compile(r"\s*(?:for\s+)?([\w.]+(?:\s*,\s*[\w.]+)*)\s*(?:[-+*|]?=|[:\[(]|in\b)")


class Traits(NamedTuple):
    holds_table: bool  # more data than a solution needs
    may_hold_limit: bool  # something that could make it go wrong only beyond some size
    may_keep_state: bool  # something that an earlier call could have left


@dataclass(eq=False)
class _Part:
    """One definition, or one statement outside any function."""

    is_definition: bool = False
    variables: set[str] = field(default_factory=set)  # that it reads, without its own
    attributes: set[str] = field(default_factory=set)
    sets: set[str] = field(default_factory=set)  # of those attributes
    data: int = 0  # the characters of its long constants and of those in collections, apart from what is only shown
    has_limit: bool = False
    has_state: bool = False  # in a decorator or a default, or through what it hands the whole object to


def traits_of(program: Program, exercise: Exercise) -> Traits:
    index = index_of_all(program)
    texts = _texts_by_name(index, exercise.subject.class_name)
    own_names, own = _reached(texts, [exercise.name])
    names, made = _reached(texts, [CONSTRUCTOR] * exercise.method)
    by_text = own | made
    parts = by_text.values()
    holds_table = sum(part.data for part in parts) >= _TABLE
    variables = {exercise.name}.union(*(part.variables for part in parts))
    is_unclear = (
        holds_table
        or not leaves_nothing_behind(program)
        or not _ready_made(index).issuperset(variables - texts.keys())  # a value is set nowhere
        or any(not by_text[text].is_definition for name in own_names | names for text in texts[name][1:])  # or twice
    )
    may_hold_limit = is_unclear or any(part.has_limit for part in parts)
    scratch = set[str]().union(*(part.sets for part in parts)).difference(exercise.subject.set_for_each_call)
    has_state = any(part.has_state or part.sets or part.attributes & scratch for part in own.values())
    has_state |= not all(re.search(r"def \w+\(\s*self\b", text) for text in texts.get(exercise.name, ()))
    return Traits(holds_table, may_hold_limit, may_hold_limit or has_state)


def _reached(texts: Mapping[str, list[str]], first: Iterable[str]) -> tuple[set[str], dict[str, _Part]]:
    """The program's names that these lead to, and the parts behind them, by their text."""
    names, parts, unread = set[str](), dict[str, _Part](), texts.keys() & first
    while unread:
        names |= unread
        new = {text: _part(text) for text in {text for name in unread for text in texts[name] if text not in parts}}
        parts |= new
        named = set[str]().union(*(part.variables | part.attributes for part in new.values()))
        unread = {name for name in named if name in texts and name not in names}
    return names, parts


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
            text, code = index.text(definition), index.code[definition.first : definition.last]
            shared = re.findall(r"\w+", " ".join(line.partition("global ")[2] for line in code))
            for name in (definition.name, *shared):
                found.setdefault(name, []).append(text)
    classes = {definition.name for definition in index.definitions if definition.is_class}
    inside = {n for one in index.definitions if not one.is_class for n in range(one.first, one.last + 1)}
    for lines in index.statements:
        if lines[0] not in inside and (targets := _SETS.match(index.code[lines[0] - 1])):
            text = "\n".join(index.lines[lines[0] - 1 : lines[-1]])
            text += " pass" * text.endswith(":")
            for target in targets[1].split(","):
                name = next((word for word in target.strip().split(".") if word not in classes), "")
                found.setdefault(name, []).append(text)
    return found


@lru_cache(maxsize=256)
def _part(text: str) -> _Part:
    if (tree := tree_of(text)) is None:
        return _Part(has_limit=True)
    part, own = _Part(), set[str]()
    limits = list[str]()  # for each, the variable that it is merely put into
    for node, parent, is_shown in _nodes(tree):
        match node:
            case ast.Name(id=name):
                (own if isinstance(node.ctx, ast.Store) else part.variables).add(name)
                part.has_state |= name == "self" and not isinstance(parent, ast.Attribute)
            case ast.Attribute(attr=name):
                part.attributes.add(name)
                if not isinstance(node.ctx, ast.Load):
                    part.sets.add(name)
            case ast.Constant(value=value) if not isinstance(parent, ast.Expr):
                length = value.bit_length() // 3 + 1 if isinstance(value, int) else len(str(value))
                part.data += length * (not is_shown and (isinstance(parent, _COLLECTIONS) or length >= _LONG_CONSTANT))
                limits += [_variable(parent)] * _is_a_limit(value, is_shown)
            case ast.arg(arg=name):
                own.add(name)
            case ast.FunctionDef() | ast.ClassDef():
                part.is_definition = True
                part.has_state |= bool(node.decorator_list)
            case ast.arguments(defaults=defaults, kw_defaults=more):
                part.has_state |= not all(isinstance(value, ast.Constant | None) for value in (*defaults, *more))
            case ast.Global():
                part.has_limit = True
            case _:
                part.has_limit |= _could_make_a_limit(node)
    if not part.is_definition:
        own, part.has_limit = set(), part.has_limit or bool(_BEGINS_EMPTY.search(text))
    part.has_limit |= not (own - part.variables).issuperset(limits)
    part.variables -= own
    part.has_limit |= not _WITH_A_LIMIT.isdisjoint(part.variables | part.attributes)
    return part


def _nodes(tree: ast.AST) -> Iterator[tuple[ast.AST, ast.AST, bool]]:
    """Each with its parent, and whether it is only there to be read by a person."""
    unread = [(tree, False)]
    while unread:
        parent, is_shown = unread.pop()
        is_shown = is_shown or isinstance(parent, (ast.Raise, ast.Assert))
        is_shown = is_shown or (isinstance(parent, ast.Call) and getattr(parent.func, "id", "") == "print")
        for node in ast.iter_child_nodes(parent):
            if node._fields:
                yield node, parent, is_shown
                if not isinstance(node, (ast.Name, ast.Constant)):
                    unread.append((node, is_shown))


def _is_a_limit(value: object, is_shown: bool) -> bool:
    if isinstance(value, str):
        return not is_shown and bool(re.search(r"\d", value))
    return value not in _NO_LIMITS


def _variable(statement: ast.AST) -> str:
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    return targets[0].id if len(targets) == 1 and isinstance(targets[0], ast.Name) else ""


def _could_make_a_limit(node: ast.AST) -> bool:
    if isinstance(node, ast.Compare):  # equal numbers are one object only up to 256
        pairs = zip(node.ops, node.comparators, strict=True)
        return any(isinstance(sign, ast.Is | ast.IsNot) and not isinstance(b, ast.Constant) for sign, b in pairs)
    if not isinstance(node, (ast.BinOp, ast.AugAssign)):
        return False
    left, right = (node.left, node.right) if isinstance(node, ast.BinOp) else (node.target, node.value)
    if isinstance(node.op, ast.Mult):  # a multiple of one side grows more slowly than the whole
        return any(isinstance(factor, ast.Constant) and factor.value in (2, 3, 4) for factor in (left, right))
    is_by_a_size = isinstance(node.op, (ast.Div, ast.FloorDiv, ast.Mod)) and not isinstance(right, ast.Constant)
    return is_by_a_size or isinstance(node.op, (ast.Pow, ast.LShift))
