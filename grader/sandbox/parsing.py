"""Students' code as syntax trees. The guest reads it, so that no result depends on the host's version of Python."""

import ast
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from grader.core.source import Definition, Index
from grader.sandbox.protocol import Sandbox, Stopped

_PARSING_STEPS = 2 * 10**10
_LONGEST_DEFINITION = 100_000  # characters
# Newer than the oldest Python that a host may have, and so left out on every host.
_STAND_INS: dict[str, Any] = {"TypeAlias": {"": "Pass"}, "TemplateStr": {"": "Constant", "value": "", "kind": None}}


class Unreadable(NamedTuple):
    line: int
    message: str


def trees(sandbox: Sandbox, texts: Sequence[str], must_compile: bool = False) -> list[ast.Module | Unreadable]:
    """With `must_compile`, such faults as a `return` outside a function count too."""
    try:
        found = sandbox.start().ask(_PARSING_STEPS, "parse", texts=list(texts), must_compile=must_compile)
    except Stopped as stop:
        return [Unreadable(1, stop.reason)] * len(texts)
    return [Unreadable(*tree) if isinstance(tree, list) else _built(tree) for tree in found]


def definitions_in(sandbox: Sandbox, index: Index, wanted: Collection[Definition]) -> list[ast.stmt]:
    """Those that can be read. Each is parsed alone, since the file may have errors. Positions are the file's."""
    short = [one for one in wanted if len(index.text(one)) <= _LONGEST_DEFINITION]
    texts = [("if 1:\n" if one.indent else "\n") + index.text(one) for one in short]
    found = []
    for one, tree in zip(short, trees(sandbox, texts) if texts else (), strict=True):
        if isinstance(tree, ast.Module):
            node = tree.body[0].body[0] if isinstance(tree.body[0], ast.If) else tree.body[0]
            found.append(ast.increment_lineno(node, one.first - 2))
    return found


def _built(data: Any) -> Any:
    if isinstance(data, list):
        return [_built(item) for item in data]
    if not isinstance(data, dict):
        return data
    if "literal" in data:
        return ast.literal_eval(data["literal"])
    data = data | {"type_params": []} | _STAND_INS.get(data[""], {})
    kind = getattr(ast, data[""])
    return kind(**{name: _built(data[name]) for name in (*kind._fields, *kind._attributes) if name in data})
