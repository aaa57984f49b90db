"""Small changes to one function: mutmut's operators, and two for slips that they do not make."""

from collections.abc import Iterator

import libcst as cst
from mutmut.mutation.mutators import mutation_operators

_PAIRS = [("width", "height"), ("x", "y"), ("start", "goal"), ("min", "max"), ("any", "all")]
_OPPOSITE = {a: b for pair in _PAIRS for a, b in (pair, pair[::-1])}


def changed_versions(function: str) -> list[str]:
    """Each text that differs from `function` by one change."""
    module, nodes = cst.parse_module(function), _Nodes()
    module.visit(nodes)
    versions = (module.deep_replace(node, change) for node in nodes.found for change in _changes(node))
    return list(dict.fromkeys(version.code for version in versions if isinstance(version, cst.Module)))


def _changes(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    for kind, _, operator in mutation_operators:
        if isinstance(node, kind):
            yield from operator(node)
    if isinstance(node, cst.Name) and node.value in _OPPOSITE:
        yield node.with_changes(value=_OPPOSITE[node.value])
    if isinstance(node, cst.Expr | cst.Del | cst.AugAssign | cst.Continue | cst.Break | cst.Return):
        yield cst.Pass()


class _Nodes(cst.CSTVisitor):
    def __init__(self) -> None:
        self.found: list[cst.CSTNode] = []

    def on_visit(self, node: cst.CSTNode) -> bool:
        self.found.append(node)
        return not isinstance(node, cst.Annotation)
