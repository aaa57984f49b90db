"""The build of an attempt, read from its source. It can hold a score down, and earns none.

Only the working part counts: the statements that the result depends on. Dead code and unused loops change nothing.
"""

import ast
import random
from collections.abc import Mapping
from dataclasses import dataclass

from grader.core.program import Program
from grader.core.source import index_of
from grader.course.exercise import GIVEN, Exercise
from grader.judge.points.working_part import Step, WorkingPart, names_in
from grader.judge.reach import index_of_all, own_trees, pieces_of
from grader.sandbox.protocol import Sandbox

_OPERATIONS = (ast.Call, ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.Subscript, ast.FormattedValue)
_SUBSTANCE = 6
_SUBSTANCE_IN_LINES = 5


@dataclass(frozen=True)
class Structure:
    size: int  # statements and operations of the working part
    is_complete: bool  # it has the loops that the exercise asks for, or builds on an exercise that has
    has_substance: bool  # there is enough of it, working or not, for a teacher to look at
    lacks_chance: bool  # the exercise needs it, and the result owes nothing to it
    leans_on: str  # the exercise whose answer it hands on, with no work of its own
    needed: frozenset[str]  # the names that the result depends on

    @property
    def is_built(self) -> bool:
        return self.is_complete and self.size >= _SUBSTANCE

    def uses(self, variable: str) -> bool:
        """The object's own attributes are the business of the given methods too."""
        return variable in self.needed or variable.startswith("self.")


def structure_of(program: Program, exercise: Exercise, course: Mapping[str, Exercise], sandbox: Sandbox) -> Structure:
    others = course.keys() - {exercise.name}
    index = index_of_all(program) if exercise.callee else index_of(program.source)
    part = WorkingPart(own_trees(exercise, index, course, sandbox), exercise)
    called = {name for step in part.steps for name in step.names if name in others and course[name].unit != GIVEN}
    lenders = sorted(name for name in called if not course[name].tool)
    has_own = not exercise.loops or part.depth(exercise.name) >= exercise.loops
    has_own = has_own and (not exercise.remembers or part.remembers)
    steers = len(called) > 1 or any(_steers(step, lenders, part) for step in part.steps)
    uses_all = set().union(*(step.names for step in part.steps)).issuperset(part.parameters(exercise.name))
    builds_on = bool(lenders) and steers and uses_all
    leans = lenders and not builds_on and (not has_own or all(map(_only_hands_on, part.steps)))
    size = len(part.steps) + sum(isinstance(node, _OPERATIONS) for step in part.steps for node in step.nodes)
    pieces = pieces_of(exercise, index, course)
    lines = sum(bool(code.strip(" \t\"'")) for one in pieces for code in index.code[one.first - 1 : one.last])
    is_read = len(part.functions) >= len(pieces)
    return Structure(
        size=size,
        is_complete=has_own or builds_on,
        has_substance=size >= _SUBSTANCE or lines >= _SUBSTANCE_IN_LINES or not is_read,
        lacks_chance=exercise.draws and not lenders and part.needed.isdisjoint(random.__all__),
        leans_on=lenders[0] if leans else "",
        needed=frozenset(part.needed),
    )


def _steers(step: Step, lenders: list[str], part: WorkingPart) -> bool:
    """It calls one of them again and again, or hands it a function that decides what it does."""
    calls = (node for node in step.nodes if isinstance(node, ast.Call) and names_in(node.func).intersection(lenders))
    return any(
        step.loops
        or any(isinstance(node, ast.comprehension) for node in step.nodes)
        or any(
            isinstance(given, ast.Lambda) or names_in(given) & part.functions.keys()
            for given in (*call.args, *(keyword.value for keyword in call.keywords))
        )
        for call in calls
    )


def _only_hands_on(step: Step) -> bool:
    plain = ast.Name, ast.Attribute, ast.Constant, ast.Call, ast.keyword, ast.UnaryOp, ast.Not, ast.expr_context
    is_simple = isinstance(step.statement, ast.Return | ast.Assign | ast.Expr)
    calls = sum(isinstance(node, ast.Call) for node in step.nodes)
    return is_simple and calls <= 1 and all(isinstance(node, plain) for node in step.nodes)
