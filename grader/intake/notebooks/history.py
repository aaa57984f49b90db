"""The cells that a kernel has run, as a notebook without the versions that were run again since."""

import ast
from collections.abc import Container, Sequence
from pathlib import PurePath

from grader.core.program import Program
from grader.core.source import parsed
from grader.course.loading import Course
from grader.intake.notebooks.cells import NotebookCell
from grader.intake.notebooks.code import code_cell
from grader.intake.notebooks.order import Arrangement
from grader.intake.notebooks.program import program_of_cells


def as_last_run(inputs: Sequence[str], variables: Container[str], course: Course) -> Program:
    """`inputs` are in the order run, so a cell's number is the one that Jupyter shows beside it."""
    class_name = course.subject.class_name
    defining: list[NotebookCell] = []
    using: list[tuple[NotebookCell, set[str]]] = []
    later: set[str] = set()
    for number, text in reversed(list(enumerate(inputs, 1))):
        cell = code_cell(0, text, course.file, class_name)
        defined = Arrangement(class_name).names_defined(cell)
        try:
            statements = parsed(cell.text).body
        except (SyntaxError, ValueError):  # it never ran, but its error is the latest word on its functions
            defining += [NotebookCell(number, True, text)] if defined and not defined & later else []
            later |= defined
            continue
        # The line that adds a method to the class goes with the method, as it does when the cell is edited.
        attached = {f"{class_name}.{name}" for name in defined}
        bound = defined | {name for node in statements for name in _names_set(node, variables)} - attached
        # An import that was run again is still needed where it was first, by a decorator for instance.
        imports = [node for node in statements if isinstance(node, ast.Import | ast.ImportFrom)]
        rest = "\n".join(ast.unparse(node) for node in imports if _names_set(node, variables))
        kept = "" if cell.module else text if bound - later or cell.appends else rest  # a module is on the disk
        defining.append(NotebookCell(number, True, kept))
        if kept is text and not defined and not imports:
            using.append(
                (
                    defining[-1],
                    {node.id for part in statements for node in ast.walk(part) if isinstance(node, ast.Name)},
                )
            )
        later |= bound
    # A cell that uses a function or class comes after its latest version.
    own = {
        name
        for cell in defining
        for name in Arrangement(class_name).names_defined(code_cell(0, cell.text, course.file, class_name))
    }
    last = dict.fromkeys(cell for cell, names in reversed(using) if names & own)
    cells = [*(cell for cell in reversed(defining) if cell not in last), *last]
    return program_of_cells(str(PurePath(course.file).with_suffix(".ipynb")), cells, course)


def _names_set(node: ast.stmt, variables: Container[str]) -> set[str]:
    """What the statement imports or assigns to, if that worked: the kernel has it among its `variables`."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        names = {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
        return {name for name in names if name in variables or name == "*"}
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return set()
    targets = [ast.unparse(part) for part in ast.walk(node) if isinstance(getattr(part, "ctx", None), ast.Store)]
    return {target for target in targets if target.partition("[")[0].partition(".")[0] in variables}
