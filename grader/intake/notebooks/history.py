"""The cells that a kernel has run, as a notebook without the versions that were run again since."""

import ast
import re
import warnings
from collections.abc import Container, Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from grader.core.program import Program
from grader.core.result import Note
from grader.course.loading import Course
from grader.intake.notebooks.cells import NotebookCell
from grader.intake.notebooks.code import code_cell
from grader.intake.notebooks.order import Arrangement
from grader.intake.notebooks.program import program_of_cells


class _Kept(NamedTuple):
    cell: NotebookCell
    defined: set[str]  # functions and classes
    variables: set[str]  # those that it sets
    reads: set[str]  # if it defines and imports nothing


def as_last_run(inputs: Sequence[str], variables: Container[str], course: Course) -> Program:
    """`inputs` are in the order run, so a cell's number is the one that Jupyter shows beside it."""
    kept = _standing(inputs, variables, course, mentioned=None)
    # A cell that Python could not read stands only while it is the latest word on something that is needed.
    mentioned = {word for one in kept for word in re.findall(r"\w+", one.cell.text)}
    mentioned |= {course.subject.class_name, *(exercise.name for exercise in (*course.given, *course.exercises))}
    kept = _standing(inputs, variables, course, mentioned)
    # A cell that uses a function or class comes after its latest version, and so does one that uses its results.
    moved, last = {name for one in kept for name in one.defined}, []
    for one in kept:
        if one.reads & moved:
            moved |= one.variables
            last.append(one.cell)
    cells = [*(one.cell for one in kept if one.cell not in last), *last]
    return program_of_cells(str(PurePath(course.file).with_suffix(".ipynb")), cells, course)


def without_crashes(notes: Iterable[Note]) -> tuple[Note, ...]:
    """The kernel has shown those that really happened. In the sandbox, fewer cells run, and in another order."""
    return tuple(note for note in notes if note.message.key != "load.crash")


def _standing(
    inputs: Sequence[str], variables: Container[str], course: Course, mentioned: set[str] | None
) -> list[_Kept]:
    """The cells that no later one has replaced. Without `mentioned`, only those that Python can read."""
    class_name = course.subject.class_name
    kept: list[_Kept] = []
    later: set[str] = set()
    functions: set[str] = set()
    for number, text in reversed(list(enumerate(inputs, 1))):
        cell = code_cell(0, text, course.file, class_name)
        defined = Arrangement(class_name).names_defined(cell)
        if (statements := _statements(cell.text)) is None:
            if mentioned and defined & mentioned and not defined & later:
                kept.append(_Kept(NotebookCell(number, True, text), defined, set(), set()))
                later |= defined
            continue
        if cell.module:  # it is on the disk
            continue
        # The line that adds a method to the class goes with the method, as it does when the cell is edited.
        attached = {f"{class_name}.{name}" for name in defined}
        assigned = {name for node in statements for name in _names_set(node, variables)} - attached
        imports = [node for node in statements if isinstance(node, ast.Import | ast.ImportFrom)]
        is_new = (defined | assigned) - later or cell.appends
        later |= defined | assigned
        functions |= defined
        if is_new:
            names = (node for part in statements for node in ast.walk(part) if isinstance(node, ast.Name))
            reads = set() if defined or imports else {node.id for node in names if isinstance(node.ctx, ast.Load)}
            kept.append(_Kept(NotebookCell(number, True, text), defined, assigned, reads))
            later -= reads - functions - assigned  # it needs the value that they had then
        # An import that was run again is still needed where it was first, by a decorator for instance.
        elif rest := "\n".join(ast.unparse(node) for node in imports if _names_set(node, variables)):
            kept.append(_Kept(NotebookCell(number, True, rest), set(), set(), set()))
    return kept[::-1]


def _statements(text: str) -> list[ast.stmt] | None:
    """None if the kernel, whose Python this is, could not run them."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
            compile(tree, "cell", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError):
        return None
    return tree.body


def _names_set(node: ast.stmt, variables: Container[str]) -> set[str]:
    """What the statement imports or assigns to, if that worked: the kernel has it among its `variables`."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        names = {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
        return {name for name in names if name in variables or name == "*"}
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return set()
    targets = [ast.unparse(part) for part in ast.walk(node) if isinstance(getattr(part, "ctx", None), ast.Store)]
    return {target for target in targets if target.partition("[")[0].partition(".")[0] in variables}
