"""One statement is written in another way, or is one too many."""

import ast
from collections.abc import Iterator

from .expressions import MEANT, SIGNS
from .listing import DECLARATIONS, INDENT, JUMPS, LOOPS, Block, Edit, jumps_out, start, stop
from .scope import NUMBER, Changes, Scope, names_in

_WITHOUT_EFFECT = ("sorted", "reversed", "list", "tuple", "set", "abs", "int", "str", "round")


def rewrites(scope: Scope, block: Block, position: int) -> Iterator[Edit]:
    listing, statement = scope.listing, block.body[position]
    if listing.is_elif(statement) or isinstance(statement, DECLARATIONS):
        return
    row, margin = start(statement), " " * statement.col_offset
    for cost, text in _first_lines(statement, scope):
        yield listing.edit(cost, statement, (row, row + 1, tuple(margin + line for line in text.split("\n"))))
    match block.body[position : position + 2]:
        case [ast.Assign([one], first), ast.Assign([other], second) as following]:  # a swap that loses one value
            left, right = ([listing.text(part) for part in pair] for pair in ((one, other), (first, second)))
            if left[0] in right[1] and left[0] != left[1] and not isinstance(one, ast.Tuple):
                both = f"{margin}{left[0]}, {left[1]} = {right[0]}, {right[1]}"
                yield listing.edit(1.2, statement, (row, stop(following), (both,)))
    if not isinstance(statement, (*LOOPS, ast.Pass)):
        cost = 2.5 if isinstance(statement, JUMPS) else 3.4 if isinstance(statement, ast.If) else 3
        yield listing.edit(cost, statement, block.without([statement]))


def _first_lines(statement: ast.stmt, scope: Scope) -> Changes:
    text, in_loop = scope.listing.text, scope.loop_around(statement)
    match statement:
        case ast.AugAssign(target, operator, value) if sign := SIGNS.get(type(operator)):
            others = {"": 2, **MEANT[sign]}
            yield from ((cost, f"{text(target)} {other}= {text(value)}") for other, cost in others.items())
            if scope.kind(target) in ("list", "str", ""):
                yield 2, f"{text(target)} = {text(target)} {sign} ({text(value)})"
                yield 2.5, f"{text(target)} = ({text(value)}) {sign} {text(target)}"
                yield 2, f"{text(target)}.append({text(value)})"
        case ast.Assign([target], value):
            yield from _assignment(target, value, scope, bool(in_loop))
        case ast.Expr(ast.Call(ast.Name("print"), [*_, last])):
            yield 1, f"return {text(last)}"
        case ast.Expr(value):
            yield from _unused(value, scope)
        case ast.Return(value):
            if isinstance(value, ast.Call):
                yield 2.5, text(value)
                yield 2.8, f"if (found := {text(value)}):\n{INDENT}return found"
            if value is None or isinstance(value, ast.Constant | ast.List):
                yield from ((2.2, f"return {other}") for other in scope.results(start(statement)))
            if value:
                yield 3.5, f"print({text(value)})"
            if in_loop:
                yield from ((2.8, jump) for jump in ("break", "continue"))
        case ast.Break() | ast.Continue() | ast.Pass():
            yield from ((1.8, jump) for jump in ("break", "continue") if in_loop)
            yield from ((3.2, f"return {other}") for other in scope.results(start(statement)))
        case ast.While(test, _, []) if not jumps_out(statement.body):
            yield 3, f"if {text(test)}:"
        case ast.If(test, _, []) if not isinstance(statement.body[-1], JUMPS):
            yield 3, f"while {text(test)}:"


def _assignment(target: ast.expr, value: ast.expr, scope: Scope, in_loop: bool) -> Changes:
    text, row = scope.listing.text, target.lineno - 1
    if not isinstance(target, ast.Tuple | ast.List) and (in_loop or not isinstance(target, ast.Name)):
        yield 1.5 if isinstance(value, ast.UnaryOp) else 2.4, f"{text(target)} += {text(value)}"
    if isinstance(value, ast.Call) and text(target) in names_in(value):
        yield 1, text(value)
    if isinstance(target, ast.Name | ast.Subscript) and isinstance(value, ast.Name | ast.Subscript):
        yield 2.6, f"{text(value)} = {text(target)}"
    if isinstance(target, ast.Subscript) and not isinstance(target.slice, ast.Slice):
        yield 2, f"{text(target.value)}[{text(value)}] = {text(target.slice)}"
    if in_loop and scope.kind(target) == NUMBER and isinstance(value, ast.Call):  # what was gathered so far is lost
        tables = [name for name in scope.names(row) if scope.held(f"{name}{{}}") == NUMBER]
        gathered = [*scope.holding(NUMBER, row), *(f"{table}[{text(arg)}]" for table in tables for arg in value.args)]
        yield from ((3.6, f"{text(target)} = {other} + {text(value)}") for other in gathered)


def _unused(value: ast.expr, scope: Scope) -> Changes:
    """An expression that stands alone."""
    text = scope.listing.text(value)
    function = scope.listing.text(value.func) if isinstance(value, ast.Call) else ""
    whole = function.rpartition(".")[0]
    does_nothing = not function or function in _WITHOUT_EFFECT or scope.held(whole) == "str"
    yield 1 if does_nothing else 2, f"return {text}"
    for name in [name for name in (*names_in(value), *scope.own_fields) if name in text][:3]:
        if scope.is_variable(name) or name in scope.own_fields:
            yield 0.9 if does_nothing else 2.8, f"{name} = {text}"
    if function and whole in ("", "self"):
        yield 3, f"if {text}:\n{INDENT}return True"
