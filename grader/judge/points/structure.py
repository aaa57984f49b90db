"""The build of an attempt, read from its source.

Only the working part counts: the statements that the result depends on. Dead code and unused loops change nothing.
"""

import ast
import random
from collections.abc import Mapping
from dataclasses import dataclass

from grader.core.program import Program
from grader.course.exercise import GIVEN, Exercise
from grader.judge.asking.reach import index_of_all, reached
from grader.judge.points.working_part import Step, WorkingPart, names_in


@dataclass(frozen=True)
class Structure:
    is_complete: bool = False  # it has the loops that the exercise asks for, or builds on an exercise that has
    is_own_work: bool = False  # a loop or several tests, which use every parameter
    lacks_chance: bool = False  # the exercise needs it, and the result owes nothing to it
    leans_on: str = ""  # the exercise whose answer it hands on, with no work of its own


def structure_of(program: Program, exercise: Exercise, course: Mapping[str, Exercise]) -> Structure:
    try:
        return _structure(program, exercise, course)
    except RecursionError:  # code nested hundreds deep
        return Structure()


def _structure(program: Program, exercise: Exercise, course: Mapping[str, Exercise]) -> Structure:
    others = course.keys() - {exercise.name}
    part = WorkingPart(
        reached(index_of_all(program), exercise, others), exercise.name, changes_object=exercise.result != "value"
    )
    called = {name for step in part.steps for name in step.names if name in others and course[name].unit != GIVEN}
    lenders = sorted(name for name in called if not course[name].tool)
    has_own = part.depth(exercise.name) >= exercise.loops and (part.remembers or not exercise.remembers)
    steers = len(called) > 1 or any(_steers(step, lenders, part) for step in part.steps)
    uses_all = part.needed.issuperset(part.parameters(exercise.name))
    builds_on = bool(lenders) and steers and uses_all
    leans = lenders and not builds_on and (not has_own or all(map(_only_hands_on, part.steps)))
    is_own_work = uses_all and (part.depth(exercise.name) > 0 or sum(step.is_test for step in part.steps) > 1)
    lacks_chance = exercise.draws and not lenders and part.needed.isdisjoint(random.__all__)
    return Structure(has_own or builds_on, is_own_work, lacks_chance, lenders[0] if leans else "")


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
