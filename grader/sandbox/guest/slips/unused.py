"""Statements that have nothing to do with the rest of their function. The search must not spend its edits on them."""

import ast
from collections.abc import Collection, Iterator
from difflib import get_close_matches

_HARMLESS = {
    "range",
    "len",
    "list",
    "set",
    "dict",
    "tuple",
    "str",
    "int",
    "float",
    "sum",
    "sorted",
    "min",
    "max",
    "abs",
}
_MAY_MATTER = (ast.While, ast.Return, ast.Yield, ast.YieldFrom, ast.Raise, ast.Assert, ast.Global, ast.Nonlocal)


def drop_unused(known: Collection[str], crash: int, function: ast.FunctionDef) -> None:
    """A name that is `known` outside, or spelt like a used one, may be a slip, and so its statements stay."""
    nodes = list(ast.walk(function))[1:]
    statements = (n for n in nodes if isinstance(n, ast.stmt) and not n.lineno <= crash <= (n.end_lineno or 0))
    unused = {node: _names(node) for node in statements if _keeps_to_itself(node)}
    imported = {name for node in nodes if isinstance(node, ast.alias) for name in _own_names(node)}
    known = {*known, *(node.id for node in nodes if isinstance(node, ast.Name) and node.id in imported)}
    while unused:
        used = {name for node in _outside(function, unused) for name in _own_names(node)}
        near = {
            name
            for names in unused.values()
            for name in names
            if name in known or get_close_matches(name, used, 1, 0.8)
        }
        if not near:
            break
        unused = {node: names for node, names in unused.items() if names.isdisjoint(near)}
    for node in list(_outside(function, unused)) if unused else ():
        for field in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, field, None), list) and block:
                setattr(
                    node,
                    field,
                    [one for one in block if one not in unused] or [ast.copy_location(ast.Pass(), block[0])],
                )


def _never_runs(node: ast.AST) -> bool:
    test = node.test if isinstance(node, ast.If | ast.While) and not node.orelse else None
    return isinstance(test, ast.Constant) and not test.value


def _keeps_to_itself(statement: ast.stmt) -> bool:
    if _never_runs(statement) or (isinstance(statement, ast.FunctionDef) and not statement.decorator_list):
        return True
    ends = _MAY_MATTER if isinstance(statement, ast.For) else (*_MAY_MATTER, ast.Break, ast.Continue)
    is_idle = isinstance(statement, ast.Expr) and not isinstance(statement.value, ast.Constant | ast.Call)
    return not is_idle and not any(
        isinstance(node, ends)
        or (isinstance(node, ast.alias) and node.name == "*")
        or (isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id not in _HARMLESS)
        for node in ast.walk(statement)
    )


def _names(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef):
        return {statement.name}
    nodes = [] if _never_runs(statement) else list(ast.walk(statement))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    return {name for node in nodes if node not in called for name in _own_names(node)}


def _own_names(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name) | ast.arg(name) | ast.ClassDef(name):
            return [name]
        case ast.alias(name, other):
            return [other or name.partition(".")[0]]
        case ast.Global(names) | ast.Nonlocal(names):
            return names
    return []


def _outside(node: ast.AST, unused: Collection[ast.AST]) -> Iterator[ast.AST]:
    yield node
    for child in ast.iter_child_nodes(node):
        if child not in unused:
            yield from _outside(child, unused)
