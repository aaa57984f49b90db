"""Which parameters of a solution get arguments."""

import ast
import re


def passed_parameters(node: ast.FunctionDef, is_method: bool = False) -> list[ast.arg]:
    """An optional one at the end without an annotation, such as `memo=None`, is the solution's own affair."""
    is_static = "staticmethod" in map(ast.unparse, node.decorator_list)
    passed, optional = [*node.args.posonlyargs, *node.args.args][is_method and not is_static :], len(node.args.defaults)
    while optional and passed and (not passed[-1].annotation or passed[-1].arg.startswith("_")):
        passed, optional = passed[:-1], optional - 1
    return passed


def keyword_parameters(node: ast.FunctionDef, statement: str) -> list[ast.arg]:
    """Those after a `*`: first the ones that are needed, then the optional ones that the statement names."""
    pairs = list(zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True))
    named = [arg for arg, default in pairs if default and arg.annotation and re.search(rf"\b{arg.arg}\b", statement)]
    return [*(arg for arg, default in pairs if not default), *named]
