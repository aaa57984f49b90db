"""A program with hooks at which `restrictions.py` can take something away. Until then, it runs as written."""

import ast
from typing import Any, TypeVar

Tree = TypeVar("Tree", bound=ast.AST)

_DEEPEST_GUARD = 8  # Python allows only some twenty blocks inside each other
_DECLARES = ast.Global | ast.Nonlocal | ast.Pass | ast.Break | ast.Continue
_NEVER_RUN = ("annotation", "returns", "pattern")  # a pattern only looks like an expression


def with_hooks(tree: Tree) -> Tree:
    _Hooks().visit(tree)
    return ast.fix_missing_locations(tree)


def _hook(name: str, place: ast.AST, *args: ast.expr | str) -> ast.expr:
    given = [ast.Constant(arg) if isinstance(arg, str) else arg for arg in args]
    return ast.copy_location(ast.Call(ast.Name(f"__{name}__", ast.Load()), given, []), place)


def _if_allowed(name: str, value: ast.expr) -> ast.expr:
    return ast.copy_location(ast.BoolOp(ast.And(), [_hook("allowed", value, name), value]), value)


class _Hooks(ast.NodeTransformer):
    def __init__(self) -> None:
        self._depth = 0

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.ImportFrom):
            return _imported(node)
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_docstring or isinstance(node, _DECLARES):
            return node
        is_remark = _is_remark(node)
        kept = {field: vars(node).pop(field) for field in _NEVER_RUN if field in vars(node)}
        self._depth += isinstance(node, ast.stmt)
        self.generic_visit(node)
        self._depth -= isinstance(node, ast.stmt)
        vars(node).update(kept)
        hooked = _hooked(node)
        if isinstance(node, ast.stmt) and (self._depth < _DEEPEST_GUARD or not hasattr(node, "body")):
            return _guarded(node, is_remark)
        return hooked


def _hooked(node: ast.AST) -> ast.AST:
    match node:
        case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()) | ast.Subscript(ctx=ast.Load()) | ast.Call():
            return _hook("checked", node, node)
        case ast.SetComp() | ast.Set([ast.Starred(), *_]):
            return _if_allowed("set", node)
        case ast.For() | ast.comprehension():
            node.iter = _if_allowed("for", node.iter)
        case ast.While():
            node.test = _if_allowed("while", node.test)
        case ast.Return(ast.expr() as value):
            node.value = _hook("returned", node, value)
        case ast.Lambda():
            node.body = ast.IfExp(_hook("is_cut", node), _hook("instead", node), _hook("returned", node, node.body))
        case ast.FunctionDef():
            cut = ast.If(_hook("is_cut", node), [ast.Return(_hook("instead", node))], [])
            node.body.insert(ast.get_docstring(node) is not None, ast.copy_location(cut, node))
    return node


def _is_remark(node: ast.AST) -> bool:
    match node:
        case ast.Assert() | ast.Expr(ast.Call(ast.Name("print"))):
            return True
    return False


def _guarded(node: ast.stmt, is_remark: bool) -> ast.stmt:
    """A statement that needs something missing is passed over, and what it would have set or returned is missing."""
    missing = ast.Name("__missing__", ast.Load())
    instead: ast.stmt = ast.Pass()
    if isinstance(node, ast.Return) and node.value:
        instead = ast.Return(missing)
    elif isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign):
        parts = (part for target in getattr(node, "targets", None) or [node.target] for part in ast.walk(target))  # type: ignore[union-attr]
        names = [part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)]
        instead = ast.Assign([ast.Name(name, ast.Store()) for name in names], missing) if names else instead
    handler = ast.ExceptHandler(_hook("lacks", node, ast.Constant(is_remark)), None, [instead])
    return ast.copy_location(ast.Try([node], [handler], [], []), node)


def _imported(node: ast.ImportFrom) -> list[ast.stmt]:
    """A value such as `pi` does not know its module."""
    names = [alias.asname or alias.name for alias in node.names if alias.name != "*" and node.module != "__future__"]
    checked = (
        ast.Assign([ast.Name(name, ast.Store())], _hook("checked", node, ast.Name(name, ast.Load()), node.module or ""))
        for name in names
    )
    return [node, *(ast.copy_location(one, node) for one in checked)]
