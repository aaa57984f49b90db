"""The solution as it might as well have been written: with floats rounded the other way, or sets in another order.

Where its answer then changes, a right program's may differ from it too.
"""

import ast
import re

from grader.core.source import parsed

_NUDGE = 1e-13
_HELPERS = """
def _nudged_(value, *operands):
    if type(value) is tuple and not operands:
        return tuple(map(_nudged_, value))
    is_exact = operands and all(type(one) is not float or one * 1024 % 1 == 0 for one in (value, *operands))
    return value * (1 + {nudge}) if type(value) is float and not is_exact else value

def _worked_out_(operation, left, right):
    return _nudged_(operation(left, right), left, right)

def _reordered_(value):
    return list(value)[::-1] if type(value) in (set, frozenset) else value
"""
_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow)
_WALKS = (
    "list",
    "tuple",
    "sorted",
    "iter",
    "enumerate",
    "zip",
    "map",
    "filter",
    "min",
    "max",
    "join",
    "extend",
    "fromkeys",
)


def with_other_rounding(source: str) -> list[str]:
    """One with each inexact result a little larger, and one with it smaller. None if it has no floats."""
    if not re.search(r"\d\.\d|/|\bfloat\b|\bmath\b", _code(source)):
        return []
    return [rewritten(source, _Nudging(), _HELPERS.format(nudge=nudge)) for nudge in (_NUDGE, -_NUDGE)]


def with_other_order(source: str) -> list[str]:
    """None if it has no sets."""
    has_sets = any(isinstance(node, ast.Set | ast.SetComp) for node in ast.walk(parsed(source)))
    if not (has_sets or re.search(r"set\b|\.keys\(", _code(source))):
        return []
    return [rewritten(source, _Reordering(), _HELPERS.format(nudge=0))]


def _code(source: str) -> str:
    return re.sub(r'(?s)""".*?"""', "", source)


def rewritten(source: str, change: ast.NodeTransformer, helpers: str) -> str:
    tree = change.visit(parsed(source))
    futures = [node for node in tree.body if getattr(node, "module", "") == "__future__"]
    others = [node for node in tree.body if node not in futures]
    tree.body = [*futures, *ast.parse(helpers).body, *others]
    return ast.unparse(ast.fix_missing_locations(tree))


def _through(helper: str, *args: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(helper), list(args), [])


class _Nudging(ast.NodeTransformer):
    """What is about to be rounded is nudged even if it is exact: it may be on a tie."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Mod) and re.search(r"%[-+ \d]*\.\d", ast.unparse(node.left)):
            node.right = _through("_nudged_", node.right)
        if not isinstance(node.op, _ARITHMETIC):
            return node
        operation = ast.parse(
            f"lambda a, b: {ast.unparse(ast.BinOp(ast.Name('a'), node.op, ast.Name('b')))}", mode="eval"
        )
        return _through("_worked_out_", operation.body, node.left, node.right)

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        self.generic_visit(node)
        if not isinstance(node.op, _ARITHMETIC) or any(isinstance(part, ast.Call) for part in ast.walk(node.target)):
            return [node]
        target = ast.unparse(node.target)
        return [node, *ast.parse(f"if type({target}) is float: {target} = _nudged_({target}, 0)").body]

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        name = ast.unparse(node.func)
        if name == "round" or (name.endswith("format") and re.search(r"\.\d+[fe%g]", ast.unparse(node))):
            node.args = [arg if isinstance(arg, ast.Starred) else _through("_nudged_", arg) for arg in node.args]
        return _through("_nudged_", node, ast.Constant(0)) if name == "sum" else node

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.expr:
        self.generic_visit(node)
        if node.format_spec and "." in ast.unparse(node.format_spec):
            node.value = _through("_nudged_", node.value)
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.match_case:
        node.body = self.generic_visit(ast.Module(node.body, [])).body  # type: ignore[attr-defined]
        return node


class _Reordering(ast.NodeTransformer):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.For | ast.comprehension):
            node.iter = _through("_reordered_", node.iter)
        elif isinstance(node, ast.Starred) and isinstance(node.ctx, ast.Load):
            node.value = _through("_reordered_", node.value)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in _WALKS:
            node.args = [arg if isinstance(arg, ast.Starred) else _through("_reordered_", arg) for arg in node.args]
        return node
