"""A notebook as a Program."""

import re

from grader.core.message import Message
from grader.core.program import Program
from grader.course.loading import Course
from grader.intake.notebooks.cells import NotebookCell, UnreadableNotebook, read_cells
from grader.intake.notebooks.code import CodeCell, code_cell
from grader.intake.notebooks.order import Arrangement

_MOST_CHARACTERS = 1_000_000  # in all code cells; the limit on a program's size comes later, and is lower
_IMPORTS_GRADER = re.compile(r"import grader\b|from grader\b")


def notebook_program(file: str, data: bytes, course: Course) -> Program:
    """Never raises: a file that cannot be read gives a Program with no source, and a note that says why."""
    try:
        return program_of_cells(file, read_cells(file, data), course)
    except UnreadableNotebook as error:
        return Program(file, "", notes=(error.message,))


def program_of_cells(file: str, all_cells: list[NotebookCell], course: Course) -> Program:
    texts = [cell for cell in all_cells if cell.is_code and cell.text.strip()]
    if sum(len(cell.text) for cell in texts) > _MOST_CHARACTERS:
        return Program(file, "", notes=(Message("notebook.too_much_code", file=file),))
    class_name = course.subject.class_name
    cells = [code_cell(cell.number, cell.text, course.file, class_name) for cell in texts]
    _skip_calls_of_the_grader(cells)

    pieces, starts, line = [], [], 1
    for cell in Arrangement(class_name).arranged([cell for cell in cells if not cell.module]):
        pieces.append(cell.text + "\n\n")  # the empty line ends what a stray backslash would continue
        starts.append((line, cell.number))
        line += pieces[-1].count("\n")
    modules: dict[str, str] = {}
    for cell in cells:
        if cell.module:
            before = modules.get(cell.module, "") if cell.appends else ""
            modules[cell.module] = before + cell.text.removeprefix("\n") + "\n"
    return Program(file, "".join(pieces), modules, tuple(starts))


def _skip_calls_of_the_grader(cells: list[CodeCell]) -> None:
    """`notebook.check(...)` is for the kernel. In the sandbox it would only earn a note."""
    statements = [statement for cell in cells for statement in cell.statements]
    imports = [statement for statement in statements if _IMPORTS_GRADER.match(statement.code)]
    names = {
        name
        for statement in imports
        for name in re.findall(r"\w+", statement.code.split("#")[0].partition("import")[2])
    }
    for statement in imports:
        statement.skip()
    for statement in statements:
        call = re.match(r"(?:(notebook)\.(?:check|show)\(|(\w+)[.(])", statement.text)
        if call and (call[1] or call[2] in names):
            statement.skip()
