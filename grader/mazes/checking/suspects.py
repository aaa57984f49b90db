"""Slips that show in the code itself. Most come with their cure, and speak only if the cure works."""

import ast
import re
from ast import unparse
from collections.abc import Callable, Iterator
from itertools import product

from grader.core.texts import brief
from grader.course import Message
from grader.course.evidence import Cause, Code, Evidence, Suspect, name_of, owner_of, within
from grader.mazes.reading import maze_of

_SIDES = {"width": "height", "height": "width"}
_ADDING = ("append", "add")
_LOOKING_AROUND = ("neighbours", "edge", "move", "canGo", "VECS")


def in_the_code(evidence: Evidence) -> Message | None:
    code = evidence.code
    return (
        _misused_given(evidence)
        or code.confirmed(_swapped_indices(code), wholly=False)
        or code.confirmed(suspects(code))
        or _costs_not_summed(code)
        or _both_walls_as_one(code)
        or _off_the_board(evidence)
    )


def suspects(code: Code) -> Iterator[Suspect]:
    finders = (_wrong_end, _seen_too_late, _start_unseen, _predecessor_backwards, _swapped_pair, _swapped_sides)
    return (suspect for find in finders for suspect in find(code))


def looks_around(node: ast.AST) -> bool:
    return any(name_of(inner) in _LOOKING_AROUND for inner in ast.walk(node))


def _misused_given(evidence: Evidence) -> Message | None:
    """A cell where a direction belongs, or the other way round. The outermost call that has one is to blame."""
    if evidence.finding.values.get("error") not in ("TypeError", "IndexError", "ValueError"):
        return None
    code = evidence.code
    for statement, values in evidence.stack:
        for call in code.calls("edge", "move", "setEdge", "onBoard", "neighbours"):
            if code.statement_at(call.lineno) is not statement or not isinstance(call.func, ast.Attribute):
                continue
            for name, (key, fits) in zip(map(unparse, call.args), _PARAMETERS, strict=False):
                if name in values and not fits(values[name]):
                    is_picked = any(unparse(node).startswith(f"{name} = pick(") for node in code.nodes(ast.Assign))
                    key = "pick_gives_index" if is_picked else key
                    return Cause(f"why.{key}", call, method=call.func.attr, name=name, value=brief(values[name]))
    return None


def _is_cell(value: object) -> bool:
    return isinstance(value, tuple | list) and [*map(type, value)] == [int, int]


_PARAMETERS: list[tuple[str, Callable[[object], bool]]] = [
    ("no_cell", _is_cell),
    ("no_direction", lambda value: type(value) is int and 0 <= value < 4),
]


def _off_the_board(evidence: Evidence) -> Message | None:
    """A table of all cells was asked about one that is none."""
    found = re.fullmatch(r"\((-?\d+), (-?\d+)\)", str(evidence.finding.values.get("text")))
    cell = (int(found[1]), int(found[2])) if found else None
    return Message("why.off_the_board", cell=cell) if cell and not maze_of(evidence.call).on_board(cell) else None


def _both_walls_as_one(code: Code) -> Message | None:
    for test in (node.test for node in code.nodes(ast.If)):
        match test:
            case ast.Subscript(ast.Subscript(ast.Attribute(_, "canGo"))) | ast.Compare(
                ast.Subscript(ast.Subscript(ast.Attribute(_, "canGo"))), _, [ast.Constant()]
            ):
                return Cause("why.pair_of_walls", test)
    return None


def _wrong_end(code: Code) -> Iterator[Suspect]:
    """The direction leads from one cell to another, and is then used from that other."""
    origins = [unparse(move.args[0]) for move in code.calls("move") if move.args]
    origins += [arg.arg for f in code.functions if f.name == "neighbours" for arg in f.args.args[1:2]]
    for call, origin in product(code.calls("setEdge", "edge"), dict.fromkeys(origins)):
        if len(call.args) > 1 and unparse(call.args[0]) != origin:
            yield Cause("why.wrong_end", call, name=unparse(call.args[0])), {call.args[0]: origin}


def _guards(code: Code) -> Iterator[tuple[ast.If, str, str]]:
    """Each `if cell not in seen`, with those two names."""
    for guard in code.nodes(ast.If):
        for test in within(guard.test, ast.Compare):
            is_negated = isinstance(test.ops[0], ast.In) and isinstance(code.parent(test), ast.UnaryOp)
            if (is_negated or isinstance(test.ops[0], ast.NotIn)) and isinstance(test.comparators[0], ast.Name):
                yield guard, unparse(test.left), unparse(test.comparators[0])


def _seen_too_late(code: Code) -> Iterator[Suspect]:
    for guard, cell, seen in _guards(code):
        adds = [call for call in code.calls(*_ADDING) if owner_of(call) == seen and call.args]
        is_stored = any(unparse(node.value) == seen for node in within(guard, ast.Subscript))
        is_taken_from = seen in map(owner_of, code.calls("pop", "popleft", "remove"))
        if is_stored or is_taken_from or any(guard in code.around(add) for add in adds) or not code.loops_around(guard):
            continue
        adding = f"({seen}.append if isinstance({seen}, list) else {seen}.add)"
        cure: dict[ast.AST, str] = {guard.test: f"({unparse(guard.test)}) and not {adding}({cell})"}
        cure |= {add: f"{unparse(add.args[0])} in {seen} or {unparse(add)}" for add in adds}
        yield Cause("why.seen_too_late" if adds else "why.never_seen", adds[0] if adds else guard, name=seen), cure


def _start_unseen(code: Code) -> Iterator[Suspect]:
    lists = (node.elts[0] for node in code.nodes(ast.List) if len(node.elts) == 1 and not code.loops_around(node))
    start = "start" if code.mentions("start") else next(map(unparse, lists), "")
    starting = {"[]": f"[{start}]", "set()": f"{{{start}}}", "{}": f"{{{start}: None}}"}
    tested = {seen for _, _, seen in _guards(code)}
    for statement in code.nodes(ast.Assign):
        if start and (name := unparse(statement.targets[0])) in tested and unparse(statement.value) in starting:
            yield Cause("why.start_unseen", statement, name=name), {statement.value: starting[unparse(statement.value)]}


def _predecessor_backwards(code: Code) -> Iterator[Suspect]:
    for statement in code.nodes(ast.Assign):
        match statement:
            case ast.Assign([ast.Subscript(table, ast.Name(key))], ast.Name(value)):
                loops = code.loops_around(statement)
                if loops and isinstance(loops[0], ast.For) and unparse(loops[0].target) == value:
                    cure = f"{unparse(table)}[{value}] = {key}"
                    yield Cause("why.predecessor_backwards", statement), {statement: cure}


def _swapped_indices(code: Code) -> Iterator[Suspect]:
    swaps = {}
    for node in code.nodes(ast.Subscript):
        match node:
            case ast.Subscript(ast.Subscript(ast.Attribute(_, "mark" | "canGo") as grid, first), second):
                if unparse(first) != unparse(second) and not _is_x(first):
                    swaps[node] = f"{unparse(grid)}[{unparse(second)}][{unparse(first)}]"
    if swaps:
        yield Cause("why.row_before_column", next(iter(swaps))), swaps


def _swapped_pair(code: Code) -> Iterator[Suspect]:
    pairs = {node: "(x, y)" for node in code.nodes(ast.Tuple) if unparse(node) == "(y, x)"}
    if pairs:
        yield Cause("why.xy_swapped", next(iter(pairs))), pairs


def _is_x(index: ast.expr) -> bool:
    return unparse(index).startswith("x") or unparse(index).endswith("[0]")


def _swapped_sides(code: Code) -> Iterator[Suspect]:
    sides = {
        node: f"{unparse(node.value)}.{_SIDES[node.attr]}" for node in code.nodes(ast.Attribute) if node.attr in _SIDES
    }
    lines = [tuple(node for node in sides if node.lineno == line) for line in sorted({node.lineno for node in sides})]
    for nodes in dict.fromkeys(filter(None, [tuple(sides), *lines, *((node,) for node in sides)])):
        first, group = nodes[0], {node: sides[node] for node in nodes}
        yield Cause("why.sides_mixed_up", code.statement_at(first.lineno) or first), group


def _costs_not_summed(code: Code) -> Message | None:
    """The code has no sum that could add a cost to a total."""
    asks = code.calls("cost")
    is_passed_on = any(isinstance(code.statement_at(ask.lineno), ast.Return) for ask in asks)
    sums = [(total.left, total.right) for total in code.nodes(ast.BinOp) if isinstance(total.op, ast.Add | ast.Sub)]
    sums += [(total.target, total.value) for total in code.nodes(ast.AugAssign)]
    has_total = code.calls("sum", "fsum") or any(all(map(_may_be_a_cost, sides)) for sides in sums)
    return Cause("why.costs_not_summed", asks[0]) if asks and not is_passed_on and not has_total else None


def _may_be_a_cost(node: ast.expr) -> bool:
    return not isinstance(node, ast.Constant | ast.List) and name_of(getattr(node, "func", node)) != "estimate"


def taking_the_other_end(code: Code, oldest: bool) -> Iterator[Suspect]:
    """The cure for taking the newest cell where the oldest is wanted, or the other way round."""
    for call in code.calls("pop", "popleft"):
        if todo := owner_of(call):
            takes_oldest = "popleft" in unparse(call) or unparse(call).endswith("(0)")
            if takes_oldest != oldest and (takes_oldest or unparse(call).endswith(("()", "(-1)"))):
                first = f"({todo}.pop(0) if isinstance({todo}, list) else {todo}.popleft())"
                cause = Cause("why.takes_newest" if oldest else "why.takes_oldest", call)
                yield cause, {call: first if oldest else f"{todo}.pop()"}
