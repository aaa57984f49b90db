"""A test was forgotten: part of a condition, a round that should be skipped, or a special case."""

import ast
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from .listing import INDENT, LOOPS, Block, Edit, start, stop
from .scope import CONTAINERS, NUMBER, Scope

_LATEST = 4  # variables


class _Test(NamedTuple):
    cost: float
    text: str
    opposite: str


def guards(scope: Scope, block: Block, position: int) -> Iterator[Edit]:
    listing, statement = scope.listing, block.body[position]
    row, margin = start(statement), " " * statement.col_offset
    if isinstance(statement, ast.If):
        yield from _in_condition(scope, statement)
    if not listing.is_elif(statement):
        for cost, test, jump in _exits(scope, block, position):
            yield listing.edit(cost, statement, (row, row, (f"{margin}if {test}:", f"{margin}{INDENT}{jump}")))


def _in_condition(scope: Scope, branch: ast.If) -> Iterator[Edit]:
    listing, row, margin = scope.listing, start(branch), " " * branch.col_offset
    keyword, own = "elif" if listing.is_elif(branch) else "if", listing.text(branch.test)
    for cost, test, _ in _tests(scope, row):
        yield listing.edit(cost + 0.3, branch, (row, row + 1, (f"{margin}{keyword} {test} and ({own}):",)))
        if " not in " in test:
            yield listing.edit(cost + 0.4, branch, (row, row + 1, (f"{margin}{keyword} {test} or ({own}):",)))
        if branch.orelse and not listing.is_elif(first := branch.orelse[0]):
            other = stop(branch.body[-1])
            yield listing.edit(cost, first, (other, other + 1, (f"{margin}elif {test}:",)))


def _exits(scope: Scope, block: Block, position: int) -> Iterator[tuple[float, str, str]]:
    """The cost, the test, and what happens if it holds."""
    statement, before = block.body[position], block.body[position - 1] if position else None
    if scope.loop_around(statement):
        if before is None or isinstance(before, ast.Assign):
            yield from ((test.cost, test.opposite, "continue") for test in _tests(scope, start(statement)))
    elif isinstance(before, LOOPS):
        for name in scope.parameters:
            for container in scope.holders(scope.held(name), start(statement)):
                yield 3, f"{name} not in {container}", "return None"
    elif block.owner is scope.listing.tree and before is None:
        for name in scope.parameters:
            if scope.held(name) in ("list", "str", "dict", "set", NUMBER):
                for result in ("False", "True", "None", "0", "1", name):
                    yield 3.2, f"not {name}", f"return {result}"
        if len(scope.parameters) > 1:
            one, other, *_ = scope.parameters
            yield 3.2, f"{one} == {other}", f"return [{one}]"


def _tests(scope: Scope, row: int) -> Iterator[_Test]:
    """About the variables that were set last."""
    latest = [name for name in scope.names(row) if scope.held(name) not in CONTAINERS][-_LATEST:]
    pairs = [f"({one}, {other})" for one, other in scope.pairs if one in latest and other in latest]
    for value in (*latest, *pairs):
        kind = "tuple" if value in pairs else scope.held(value)
        yield from (_Test(3.4, f"{value} not in {c}", f"{value} in {c}") for c in scope.holders(kind, row))
        if kind == NUMBER:
            yield from (_Test(3.9, f"{value} > 0", f"{value} <= 0"), _Test(3.9, f"{value} >= 0", f"{value} < 0"))
            continue
        for other in takewhile(value.__ne__, scope.holding(kind, row)):
            yield _Test(3.9, f"{value} != {other}", f"{value} == {other}")
        for name in scope.words.predicates:
            if name != scope.listing.tree.name:
                yield _Test(3.5, f"self.{name}({value})", f"not self.{name}({value})")
