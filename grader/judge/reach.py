"""Which code an exercise reaches. The names in the text decide, so this also serves a file with syntax errors."""

import ast
from collections.abc import Collection, Iterable
from typing import NamedTuple

from grader.core.program import Program
from grader.core.source import Definition, Index, index_of
from grader.course.exercise import Exercise
from grader.sandbox.parsing import definitions_in, trees
from grader.sandbox.protocol import Sandbox


class Piece(NamedTuple):
    """A function, or without a name a whole program."""

    name: str
    first: int
    last: int
    owner: str  # its class, if it has one


def index_of_all(program: Program, missing: Iterable[str] = ()) -> Index:
    """All its files as one. What may be `missing` is defined in front, since it can be called all the same."""
    return index_of(
        "\n".join([*(f"def {name}(): pass" for name in missing), *program.modules.values(), program.source])
    )


def reached(exercise: Exercise, index: Index, beyond: Collection[str] = (), name: str = "") -> set[str]:
    """What is called `beyond` is included but not followed. To name the course's class is not to call its methods."""
    name = name or exercise.name
    return index.reached([name], {*beyond, exercise.subject.class_name} - {exercise.name, name})


def own_functions(exercise: Exercise, index: Index, course_names: Collection[str], line: int = 0) -> list[Definition]:
    """The course's other exercises and given methods answer for themselves. `line` is where it is defined, if known."""
    own = index.at(line) or index.find(exercise.name)
    if own is None:
        return []
    others = {*course_names, exercise.subject.class_name} - {exercise.name}
    helpers = reached(exercise, index, course_names, own.name) - others - {own.name}
    chosen = [own, *filter(None, map(index.find, sorted(helpers)))]
    members = [found for found in index.definitions if any(found.parent is one for one in chosen if one.is_class)]
    return list({found.line: found for found in (*chosen, *members) if not found.is_class}.values())


def pieces_of(exercise: Exercise, index: Index, course_names: Collection[str], line: int = 0) -> list[Piece]:
    own = exercise.definition_in(index)
    functions = [own] if own and not own.name else own_functions(exercise, index, course_names, line)
    return [Piece(found.name, found.first, found.last, _class_around(found)) for found in functions]


def own_trees(
    exercise: Exercise, index: Index, course_names: Collection[str], sandbox: Sandbox
) -> list[ast.FunctionDef]:
    """The same code, as far as it can be read. A whole program is the body of a function of the exercise's name."""
    if exercise.callee:
        found = definitions_in(sandbox, index, own_functions(exercise, index, course_names))
        return [node for node in found if isinstance(node, ast.FunctionDef)]
    function, program = trees(sandbox, ["def _(): pass", "\n".join(index.lines)])
    match function, program:
        case ast.Module([ast.FunctionDef() as node]), ast.Module(body) if body:
            node.name, node.body, node.end_lineno = exercise.name, body, len(index.lines)
            return [node]
    return []


def _class_around(definition: Definition) -> str:
    parent = definition.parent
    return "" if parent is None else parent.name if parent.is_class else _class_around(parent)
