"""All small edits of a function."""

import ast
import re
import sys
from collections.abc import Iterator, Mapping
from itertools import pairwise

from .expressions import changes
from .guards import guards
from .listing import Edit, Patch
from .moves import moves
from .omissions import omissions
from .scope import NUMBER, Scope
from .statements import rewrites

_NEVER_RAN = 0.5
_IN_EVERY_PLACE = 0.3
_REPEATED_UP_TO = 2
_ASSIGNS = re.compile(r" *(\w+) \S*= | *(return)\b")


def edits_of(scope: Scope, suspicion: Mapping[int, float] | None = None, crash: int = 0) -> list[Edit]:
    """`suspicion` has the lines that ran, and what an edit there costs extra. `crash` is the line that raised."""
    listing = scope.listing
    found: dict[tuple[Patch, ...], Edit] = {}
    for edit, extra in _edits(scope, suspicion, crash):
        if edit.patches not in found or edit.cost + extra < found[edit.patches].cost:
            found[edit.patches] = Edit(edit.cost + extra, *edit[1:])
    return [edit for edit in found.values() if any(list(new) != listing.lines[a:b] for a, b, new in edit.patches)]


def _edits(scope: Scope, suspicion: Mapping[int, float] | None, crash: int) -> Iterator[tuple[Edit, float]]:
    listing = scope.listing
    extras: dict[ast.expr, float] = {}  # for the expressions that ran
    repeated: dict[tuple[str, str], list[tuple[float, ast.expr]]] = {}
    for block in listing.blocks:
        for position, statement in enumerate(block.body):
            nodes = list(_expressions(statement))
            lines = {listing.origin[node] for node in (statement, *nodes)}
            ran = [0.0] if suspicion is None else [suspicion[line] for line in lines if line in suspicion]
            extra, function = min(ran, default=_NEVER_RAN), scope.function_around(statement)
            extras |= dict.fromkeys(nodes if ran else (), extra)
            for node in nodes:
                is_missing = scope.words.missing in (getattr(node, "id", None), getattr(node, "attr", None))
                is_function = getattr(listing.parent[node], "func", None) is node
                can_repeat = is_missing or is_function or not isinstance(node, ast.Name | ast.Constant)
                for cost, other in changes(node, scope, crash in lines or is_missing) if ran or can_repeat else ():
                    is_set = isinstance(getattr(node, "ctx", None), ast.Store)
                    if is_set and other in scope.borrowed[function]:
                        continue
                    if ran and not _doubles(node, other, scope):
                        yield listing.edit(cost, node, *listing.rewritten([(node, other)])), extra
                    if can_repeat and cost <= _REPEATED_UP_TO:
                        repeated.setdefault((listing.text(node), other), []).append((cost, node))
            for kind in (moves, rewrites, guards, omissions) if ran else (moves,):
                yield from ((edit, extra) for edit in kind(scope, block, position) if _fits(edit, function, scope))
    for (_, other), places in repeated.items():  # one misunderstanding, written down several times
        nodes = list(dict.fromkeys(node for _, node in places))
        if len(nodes) > 1 and (first := next((node for node in nodes if node in extras), None)):
            patches = listing.rewritten([(node, other) for node in nodes])
            yield listing.edit(places[0][0], first, *patches), extras[first] + _IN_EVERY_PLACE
    read = [node for node in extras if isinstance(node, ast.Call) and listing.text(node.func) == "input"]
    for number in ("int", "float") if len(read) > 1 else ():  # none of the typed numbers was converted
        patches = listing.rewritten([(node, f"{number}({listing.text(node)})") for node in read])
        yield listing.edit(1.5, read[0], *patches), 0
    for one, twin in _exchangeable(list(extras), scope):
        patches = listing.rewritten([(one, listing.text(twin)), (twin, listing.text(one))])
        yield listing.edit(1.5, one, *patches), extras[one]


def _expressions(node: ast.AST) -> Iterator[ast.expr]:
    """Those of a statement's own line that can be edited."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.With | ast.Match | ast.AsyncFunctionDef):
        return
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.JoinedStr) and sys.version_info < (3, 12):  # its parts have no true positions
            continue
        if isinstance(child, ast.expr | ast.comprehension | ast.keyword):
            if child is getattr(node, "annotation", None) or child is getattr(node, "format_spec", None):
                continue
            is_piece = isinstance(node, ast.JoinedStr) or isinstance(child, ast.Slice | ast.Starred)
            if isinstance(child, ast.expr) and not is_piece:
                yield child
            yield from _expressions(child)


def _exchangeable(nodes: list[ast.expr], scope: Scope) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Two numbers of the object's that are named one after the other, such as its two sides."""
    fields = [node for node in nodes if isinstance(node, ast.Attribute) and scope.kind(node) == NUMBER]
    for one, other in pairwise(sorted(fields, key=lambda node: (node.lineno, node.col_offset))):
        if one.attr != other.attr and other.lineno - one.lineno <= 2:
            yield one, other


def _doubles(node: ast.expr, other: str, scope: Scope) -> bool:
    """`a += a` in a loop fills the memory long before its rounds are used up."""
    match scope.listing.parent[node]:
        case ast.AugAssign(left, _, right) | ast.BinOp(left, _, right) if isinstance(node, ast.Name):
            return other == scope.listing.text(right if node is left else left) and scope.held(other) != NUMBER
        case ast.Call(ast.Attribute(whole, "extend")):
            return other == scope.listing.text(whole)
    return False


def _fits(edit: Edit, function: ast.AST, scope: Scope) -> bool:
    """Behind the switch, a new local variable would hide the outer one from all the other edits too."""
    for found in filter(None, (_ASSIGNS.match(line) for *_, new in edit.patches for line in new)):
        is_outside = scope.listing.is_program and function is scope.listing.tree
        if found[2] if is_outside else found[1] in scope.borrowed[function]:
            return False
    return True
