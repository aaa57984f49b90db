"""Right solutions with one small change each. The checks must notice, unless the change is listed as harmless."""

import ast
import json
import textwrap
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.course.snippets import merged
from grader.decoding import text_of
from grader.errors import UsageError
from grader.files import teacher_folder
from grader.model.program import Program
from grader.verify.examiner import Examiner
from grader.verify.operators import changed_versions
from grader.verify.verdicts import solutions

EQUIVALENTS = "equivalent.toml"

Key = tuple[str, str, str]
"""Solution, function and change. No line number is in it, so it holds when code moves."""


@dataclass(frozen=True)
class Mutant:
    key: Key
    old_line: str
    new_line: str
    exercises: tuple[Exercise, ...]  # those that the function is part of
    solution: str
    snippet: str

    def __str__(self) -> str:
        solution, function, _ = self.key
        return f"{function} of the solution {solution!r}:\n- {self.old_line}\n+ {self.new_line}"

    @property
    def listing(self) -> str:
        """How to list it as equivalent."""
        solution, function, change = self.key
        return f'[{solution}.{function}]\n{json.dumps(change, ensure_ascii=False)} = "REASON"'

    def survives(self, examiner: Examiner) -> bool:
        program = Program("laby.py", merged(self.solution, self.snippet))
        return not any(examiner.examine(program, exercise).failures for exercise in self.exercises)


def mutants(course: Course, exercises: Sequence[Exercise]) -> Iterator[Mutant]:
    for name, (source, solved) in solutions(course, exercises).items():
        functions = _functions(source)
        parts = {exercise: _parts(exercise, functions, course) for exercise in course.exercises}
        for (is_method, function), node in functions.items():
            users = tuple(exercise for exercise in course.exercises if (is_method, function) in parts[exercise])
            if not set(users).isdisjoint(solved):
                repeats = Counter[str]()
                for old, new, text in _changes(node):
                    change = f"without: {old}" if new == "pass" else new
                    repeats[change] += 1
                    change += f" ({repeats[change]})" * (repeats[change] > 1)
                    snippet = f"class Laby:\n{textwrap.indent(text, '    ')}" if is_method else text
                    yield Mutant((name, function, change), old, new, users, source, snippet)


def equivalents(course: Course) -> dict[Key, str]:
    """Why each listed mutant is still right."""
    reasons: dict[Key, str] = {}
    for path in (folder / EQUIVALENTS for folder in (teacher_folder("reference"), course.folder) if folder):
        if path.is_file():
            reasons |= _read(path)
    return reasons


def _read(path: Path) -> dict[Key, str]:
    try:
        return {
            (solution, function, change): reason
            for solution, functions in tomllib.loads(text_of(path.read_bytes())).items()
            for function, changes in functions.items()
            for change, reason in changes.items()
        }
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path}: {error}") from error
    except AttributeError as error:
        raise UsageError(f'{path} must hold "CHANGE" = "REASON" lines under [reference.FUNCTION] headings.') from error


_Functions = dict[tuple[bool, str], ast.FunctionDef]
"""By whether it is a method of Laby, and by name."""


def _functions(source: str) -> _Functions:
    body = ast.parse(source).body
    members = [
        member for node in body if isinstance(node, ast.ClassDef) and node.name == "Laby" for member in node.body
    ]
    return {
        (is_method, node.name): node
        for is_method, nodes in ((False, body), (True, members))
        for node in nodes
        if isinstance(node, ast.FunctionDef)
    }


def _parts(exercise: Exercise, functions: _Functions, course: Course) -> set[tuple[bool, str]]:
    """The exercise and its helpers. Another exercise that it calls answers for itself."""
    others = {(other.method, other.name) for other in (*course.given, *course.exercises)}
    found = [key for key in functions if key == (exercise.method, exercise.name)]
    for key in found:
        nodes = list(ast.walk(functions[key]))
        named = {(True, node.attr) for node in nodes if isinstance(node, ast.Attribute)}
        named |= {(False, node.id) for node in nodes if isinstance(node, ast.Name)}
        found += (named & functions.keys()) - others - set(found)
    return set(found)


def _changes(function: ast.FunctionDef) -> Iterator[tuple[str, str, str]]:
    """The first line that differs, before and after, and the whole changed function."""
    for node in ast.walk(function):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.Pass()]
    original = ast.unparse(function)
    for version in changed_versions(original):
        try:
            compile(version, "mutant", "exec", dont_inherit=True)
        except SyntaxError:
            continue
        for old, new in zip(original.split("\n"), version.split("\n"), strict=False):
            if old != new:
                yield old.strip(), new.strip(), version
                break
