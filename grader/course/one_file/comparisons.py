"""The solution with its comparisons of numbers laid open: how close a call comes to each, and what hangs on that."""

import ast
import re
from typing import NamedTuple

from grader.course.one_file.perturbing import rewritten

_HELPER = """
def _compared_(number, left, right, comparison):
    are_numbers = type(left) in (int, float) and type(right) in (int, float)
    return comparison(left, right) != bool(_heard_(number, left - right)) if are_numbers else comparison(left, right)

_heard_ = ...
"""
# A loop comes closer in each round, so only its first few are told.
_MEASURING = """_told_ = {}
def _heard_(number, gap):
    told = _told_.setdefault(number, [1e9])
    if gap not in told and abs(gap) <= max(abs(told[-1]) * (len(told) < 40), 1):
        told.append(gap)
        __import__("sys").stdout.write(f"\\0{number} {gap:f}\\0")"""
_TOLD = re.compile(r"\0(\d+) (-?\d+\.\d+)\0")
_SIDES: dict[type, tuple[int, ...]] = {
    **dict.fromkeys((ast.Lt, ast.GtE), (0, -1)),
    **dict.fromkeys((ast.Gt, ast.LtE), (0, 1)),
    **dict.fromkeys((ast.Eq, ast.NotEq), (0,)),
}


class Boundary(NamedTuple):
    """The last value on one side of a comparison."""

    number: int  # of the comparison
    gap: int  # its left side less its right

    def missed_by(self, printed: str) -> float | None:
        """`printed` is by the `measuring` program. None if that did not come to the comparison."""
        gaps = (float(gap) - self.gap for number, gap in _TOLD.findall(printed) if int(number) == self.number)
        return min(gaps, key=abs, default=None)


class Comparisons(ast.NodeTransformer):
    def __init__(self, source: str) -> None:
        self.boundaries: list[Boundary] = []
        self._source = rewritten(source, self, _HELPER)

    def measuring(self) -> str:
        return self._with(_MEASURING)

    def off_by_one(self, boundary: Boundary) -> str:
        """It goes the other way just there, as with `>` for `>=`."""
        return self._with(f"_heard_ = lambda *place: place == {tuple(boundary)}")

    def _with(self, listener: str) -> str:
        return self._source.replace("_heard_ = ...", listener, 1)

    def visit_Assert(self, node: ast.Assert) -> ast.Assert:
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        """The middle of a chain is worked out twice."""
        self.generic_visit(node)
        if any(type(sign) not in _SIDES for sign in node.ops):
            return node
        lefts, links = [node.left, *node.comparators], list[ast.expr]()
        for left, sign, right in zip(lefts, node.ops, node.comparators, strict=False):
            number = len(self.boundaries)
            self.boundaries += [Boundary(number, gap) for gap in _SIDES[type(sign)]]
            test = ast.unparse(ast.Compare(ast.Name("a"), [sign], [ast.Name("b")]))
            comparison = ast.parse(f"lambda a, b: {test}", mode="eval").body
            links.append(ast.Call(ast.Name("_compared_"), [ast.Constant(number), left, right, comparison], []))
        return ast.BoolOp(ast.And(), links) if links[1:] else links[0]
