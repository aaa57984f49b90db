"""Syntax trees as JSON, for `sandbox/parsing.py`. No student code runs here."""

import ast
from typing import Any

from .repair import first_error, without_repeat

_DEEPEST = 120


def parse(texts: list[str], must_compile: bool) -> list[Any]:
    """For each text its tree, or else the line and the message of its error."""
    return [_parsed(without_repeat(text), must_compile) for text in texts]


def _parsed(text: str, must_compile: bool) -> Any:
    try:
        return (must_compile and first_error(text)) or _plain(ast.parse(text), 0)
    except SyntaxError as error:
        return error.lineno or 1, error.msg
    except (ValueError, RecursionError, MemoryError, OverflowError) as error:
        return 1, str(error) or "nested too deeply"


def _plain(part: Any, depth: int) -> Any:
    if depth > _DEEPEST:
        raise RecursionError
    if isinstance(part, list):
        return [_plain(item, depth) for item in part]
    if isinstance(part, ast.AST):
        fields = {name: _plain(getattr(part, name, None), depth + 1) for name in (*part._fields, *part._attributes)}
        return {"": type(part).__name__, **fields}
    if part is None or isinstance(part, str | float) or (isinstance(part, int) and part.bit_length() < 64):
        return part
    return {"literal": hex(part) if isinstance(part, int) else ast.unparse(ast.Constant(part))}
