"""A solution's code as a beginner would read it: without annotations, and perhaps without comments."""

import ast
import io
import textwrap
import tokenize
from collections.abc import Iterator

from grader.core.source import parsed

_Cut = tuple[tuple[int, int], tuple[int, int]]
"""From and to: a line, and the bytes before it in that line."""


def without_annotations(function: str) -> str:
    lines = [line.encode() for line in function.split("\n")]
    for (first, start), (last, end) in sorted(_annotations(parsed(function), lines), reverse=True):
        lines[first - 1 : last] = [lines[first - 1][:start] + lines[last - 1][end:]]
    return b"\n".join(lines).decode()


def without_comments(function: str) -> str:
    lines = function.split("\n")
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(function).readline))):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            code = lines[row - 1][:column].rstrip()
            lines[row - 1 : row] = [code] if code else []
    return "\n".join(lines)


def body_of(node: ast.FunctionDef, source: str) -> str:
    """After the docstring, and not indented."""
    has_docstring = ast.get_docstring(node) is not None
    if node.body[0].lineno == node.lineno:  # a one-liner
        return "\n".join(map(ast.unparse, node.body[has_docstring:]))
    start = node.body[0].end_lineno if has_docstring else node.body[0].lineno - 1
    text = "\n".join(source.split("\n")[start : node.end_lineno])
    is_at_risk = any(_is_long_string(part) for statement in node.body[has_docstring:] for part in ast.walk(statement))
    return "\n".join(map(ast.unparse, node.body[has_docstring:])) if is_at_risk else textwrap.dedent(text)


def _is_long_string(node: ast.AST) -> bool:
    """Indenting anew would change it."""
    return isinstance(node, ast.Constant | ast.JoinedStr) and node.lineno != node.end_lineno


def _annotations(node: ast.AST, lines: list[bytes]) -> Iterator[_Cut]:
    def end(part: ast.expr) -> tuple[int, int]:
        return part.end_lineno or 0, part.end_col_offset or 0

    match node:
        case ast.ClassDef():  # there they make fields
            return
        case ast.arg(name, ast.expr() as annotation):
            yield (node.lineno, node.col_offset + len(name.encode())), end(annotation)
        case ast.AnnAssign(target, annotation, ast.expr()):
            yield end(target), end(annotation)
        case ast.FunctionDef(returns=ast.expr() as returns):
            if (arrow := lines[returns.lineno - 1].rfind(b" -> ", 0, returns.col_offset)) >= 0:
                yield (returns.lineno, arrow), end(returns)
    for child in ast.iter_child_nodes(node):
        yield from _annotations(child, lines)
