"""Makes one program of cells that were copied, moved about, or run in any order.

The lower of two solutions counts, as when all cells are run from the top. But no solved method is lost to an
untouched stub, to a second copy of the class, or to standing above the class.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.intake.notebook_code import CodeCell, Statement

_CLASS = re.compile(r"class\s+Laby\b(\s*\(\s*(?P<base>\w*)\s*\))?")
_DEF = re.compile(r"def\s+(?P<name>\w+)(?P<method>\s*\(\s*self\b)?")
_ATTACHES = re.compile(r"""(?:Laby\.|setattr\(Laby, *["'])(\w+)(?: *=|["'])""")
_STUB = re.compile(r"raise NotImplementedError\b.*")


@dataclass(eq=False)
class Definition:
    """A function at the margin, or a method of Laby."""

    name: str
    cell: CodeCell
    decorators: list[Statement]
    statements: list[Statement]
    is_in_class: bool
    takes_self: bool

    @property
    def body(self) -> list[str]:
        """Without the docstring."""
        return [s.code for s in self.statements[1:] if s.code and not s.code.startswith(('"""', "'''"))]

    @property
    def is_stub(self) -> bool:
        return len(self.body) == 1 and bool(_STUB.fullmatch(self.body[0]))

    def remove(self) -> None:
        self.statements[0].skip()
        for statement in (*self.decorators, *self.statements[1:]):
            statement.replace("")


def arranged(cells: list[CodeCell]) -> list[CodeCell]:
    """The cells in an order that runs. Their statements are changed in place."""
    _remove_untouched_copies(cells)
    first = next((cell for cell in cells if _class_heads(cell)), None)
    if first is None:
        return cells
    _attach_loose_methods(cells)
    for cell in cells:
        for head in _class_heads(cell)[cell is first :] if "super(" not in cell.text else ():
            if (found := _CLASS.match(head.text)) and found["base"] in (None, "", "object"):
                head.text = "class Laby(Laby)" + head.text[found.end() :] + "\n" * found[0].count("\n")
    position = cells.index(first)
    early = dict.fromkeys(cell for cell in cells[:position] if _extends_class(cell))
    solved = {found.name for found in _definitions(first) if found.is_in_class and not found.is_stub}
    for cell in early:
        _detach(cell, solved)
    return [*(cell for cell in cells[:position] if cell not in early), first, *early, *cells[position + 1 :]]


def names_defined(cell: CodeCell) -> set[str]:
    """The cell's functions and classes, and the methods that it adds to the class of an earlier cell."""
    methods = {found.name for found in _definitions(cell) if found.is_in_class}
    others = {found[1] for s in cell.statements if (found := re.match(r"(?:def|class)\s+(?!Laby\b)(\w+)", s.text))}
    return others | ({"Laby"} if _class_heads(cell) else methods)


def _remove_untouched_copies(cells: list[CodeCell]) -> None:
    definitions = [found for cell in cells for found in _definitions(cell)]
    solved = {found.name for found in definitions if not found.is_stub}
    constructor: set[str] = set()
    for found in definitions:
        if found.name == "__init__" and found.is_in_class:
            if set(found.body) < constructor:  # a fresh copy of the given class, without the student's attributes
                found.remove()
            else:
                constructor = set(found.body)
    for cell in cells:
        own = list(_definitions(cell))
        stubs = [found for found in own if found.is_stub and found.name in solved]
        kept = {found.name for found in own if not found.is_stub and not found.is_in_class}
        _detach(cell, {stub.name for stub in stubs} - kept)
        for stub in stubs:
            stub.remove()


def _attach_loose_methods(cells: list[CodeCell]) -> None:
    """A method in a cell of its own counts without the line `Laby.name = name`, unless the class has another."""
    definitions = [found for cell in cells for found in _definitions(cell)]
    attached = {found.name for found in definitions if found.is_in_class}
    attached |= {line[1] for cell in cells for s in cell.statements if (line := _ATTACHES.match(s.text))}
    for found in definitions:
        if found.takes_self and found.name not in attached:
            found.cell.statements.append(Statement(f"Laby.{found.name} = {found.name}"))


def _detach(cell: CodeCell, names: set[str]) -> None:
    for statement in cell.statements:
        if (found := _ATTACHES.match(statement.text)) and found[1] in names:
            statement.skip()


def _class_heads(cell: CodeCell) -> list[Statement]:
    """Where the class starts anew."""
    return [s for s in cell.statements if (found := _CLASS.match(s.text)) and found["base"] != "Laby"]


def _extends_class(cell: CodeCell) -> bool:
    return any(_ATTACHES.match(s.text) or _CLASS.match(s.text) for s in cell.statements)


def _definitions(cell: CodeCell) -> Iterator[Definition]:
    current: Definition | None = None
    is_in_class = False
    decorators: list[Statement] = []
    for statement in cell.statements:
        if not statement.code:
            continue
        if current and len(statement.indent) > len(current.statements[0].indent):
            current.statements.append(statement)
            continue
        if current:
            yield current
        if not statement.indent:
            is_in_class = bool(_CLASS.match(statement.text))
        found, current = _DEF.match(statement.code), None
        if found and (is_in_class or not statement.indent):
            current = Definition(found["name"], cell, decorators, [statement], is_in_class, bool(found["method"]))
        if statement.code.startswith("@"):
            decorators.append(statement)
        else:
            decorators = []
    if current:
        yield current
