"""Finds the exercises in files of solutions, and gives each its checks."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import add
from typing import Literal, NamedTuple

from grader.course.channels.output import other_greeting
from grader.course.comparing import equals_reference, in_the_right_form, keeps_restrictions
from grader.course.exercise import Cases, Check, Exercise, Kind
from grader.course.folder.namespaces import bound_in, global_names, is_trial
from grader.course.folder.source_file import Definition, SourceFile
from grader.course.one_file.classes import is_exception
from grader.course.one_file.parameters import passed_parameters
from grader.course.one_file.restrictions import restrictions_in
from grader.course.one_file.statement import Node, comparison_in, typed_runs
from grader.course.programs import PROGRAM

Part = Literal["allowed", "everyday", "harder", "edges", "all"]

_SLACK = 30  # the arguments are small, but a right solution may be far slower than the teacher's


@dataclass(eq=False)
class Drawn(Cases):
    """One part of the cases that are drawn from a solution's annotations."""

    part: Part = "everyday"
    from_reference: bool = True


class Outline(NamedTuple):
    """All that makes the exercise. A handout has this in place of the solution."""

    name: str
    params: Sequence[str]
    is_restricted: bool
    result: str = "value"
    has_dialogue: bool = False  # it is a program, or lines are typed
    draws: bool = False

    def exercise(self) -> Exercise:
        work = partial(add, _SLACK * (2 if self.result == PROGRAM else 1))
        made = Exercise(self.name, tuple(self.params), method=False, result=self.result, work=work, draws=self.draws)
        made.readings = [in_the_right_form]
        first: list[Check] = []
        if self.is_restricted:
            first = [made.check(Drawn(part="allowed"), points=0, name="allowed", kind="condition")(keeps_restrictions)]
        everyday = made.check(Drawn(), points=2, after=first, name="everyday", repeats=True)(equals_reference)
        harder: tuple[str, Kind] = ("often", "detail") if self.draws else ("harder", "corner")
        made.check(Drawn(part="harder"), after=everyday, name=harder[0], kind=harder[1])(equals_reference)
        made.check(Drawn(part="edges"), after=everyday, name="edges", kind="corner")(equals_reference)
        if self.has_dialogue:
            made.sample(Drawn(part="all"), points=0, after=made.checks[-3:], name="asides", kind="detail")(
                other_greeting
            )
        return made


def is_from_one_file(exercise: Exercise) -> bool:
    return any(isinstance(family, Drawn) for check in exercise.checks for family in check.cases)


def outline_of(exercise: Exercise) -> Outline:
    names = [check.name for check in exercise.checks]
    return Outline(
        exercise.name, exercise.params, "allowed" in names, exercise.result, "asides" in names, exercise.draws
    )


def outlines_in(file: SourceFile, others: Sequence[SourceFile], class_name: str) -> Iterator[Outline]:
    """A program, or each public function or class with a docstring. Exceptions are given, and shared helpers left."""
    if is_program(file):
        yield _outline(file, file.tree, file.path.stem, ())
        return
    for node in file.definitions().values():
        if not _is_exercise(node) or node.name == class_name:
            continue
        if not _is_typed(file) and any(_borrows(other, node.name) for other in others):
            continue
        params = [arg.arg for arg in passed_parameters(node)] if isinstance(node, ast.FunctionDef) else []
        yield _outline(file, node, node.name, params)


def _outline(file: SourceFile, node: Node, name: str, params: Sequence[str]) -> Outline:
    comparison_in(file, node)  # a fault in its lines is told when the course loads
    is_whole = isinstance(node, ast.Module)
    has_dialogue = is_whole or (bool(typed_runs(file, node)) and not isinstance(node, ast.ClassDef))
    is_restricted, draws = any(restrictions_in(file, node)), _uses_chance(file, node)
    return Outline(name, params, is_restricted, PROGRAM if is_whole else "value", has_dialogue, draws)


def is_program(file: SourceFile) -> bool:
    """It has a docstring, and works at its top level. Beside typed exercises, such work may be only their trial."""
    statement = ast.get_docstring(file.tree)
    if not statement or not any(map(_works, file.tree.body)):
        return False
    has_exercises = _is_typed(file) and any(map(_is_exercise, file.definitions().values()))
    is_unguarded = any(_works(node) and not is_trial(node) for node in file.tree.body)
    draws = is_unguarded and re.search(r"(?m)^(import|from) g?turtle\b", file.text)
    return not has_exercises or bool(draws or re.search(r"(?im)^\s*Typed:", statement))


def _works(statement: ast.stmt) -> bool:
    if isinstance(statement, Definition):
        return False
    calls = (part for part in ast.walk(statement) if isinstance(part, ast.Call))
    return any(not isinstance(statement, ast.Assign | ast.AnnAssign) or "input" in ast.unparse(call) for call in calls)


def _is_exercise(node: Definition) -> bool:
    return not node.name.startswith("_") and bool(ast.get_docstring(node)) and not is_exception(node)


def _uses_chance(file: SourceFile, node: ast.AST) -> bool:
    """Whether it, or a part of its file that it names, uses one of the modules for chance."""
    names = {
        name
        for statement in ast.walk(file.tree)
        if isinstance(statement, ast.Import | ast.ImportFrom)
        for alias in statement.names
        if (getattr(statement, "module", None) or alias.name) in ("random", "secrets")
        for name in [alias.asname or alias.name]
    }
    reached = [node]
    for part in reached:
        used = {name.id for name in global_names(part)}
        if used & names or "*" in names:
            return True
        reached += [other for other in file.tree.body if other not in reached and bound_in(other) & used]
    return False


def _is_typed(file: SourceFile) -> bool:
    return any(isinstance(node, ast.arg) and node.annotation for node in ast.walk(file.tree))


def _borrows(file: SourceFile, name: str) -> bool:
    return name not in file.definitions() and any(node.id == name for node in global_names(file.tree))
