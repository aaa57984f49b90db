"""Makes one program of cells that were copied, moved about, or run in any order.

The lower of two solutions counts, as when all cells are run from the top. But no solved method is lost to an
untouched stub, to a second copy of the class, or to standing above the class.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.core.source import HEAD
from grader.intake.notebooks.code import CodeCell, Statement

_TAKES_SELF = re.compile(r"\s*\(\s*self\b")
_STUB = re.compile(r"raise NotImplementedError\b.*")


@dataclass(eq=False)
class Definition:
    """A function at the margin, or a method of the course's class."""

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


class Arrangement:
    def __init__(self, class_name: str) -> None:
        """`class_name` is empty for a course of plain functions."""
        self._name, name = class_name, re.escape(class_name) or "(?!)"
        self._class = re.compile(rf"class\s+{name}\b(\s*\(\s*(?P<base>[\w.]*)\s*\))?")
        self._attaches = re.compile(rf"""(?:{name}\.|setattr\({name}, *["'])(\w+)(?: *=|["'])""")

    def arranged(self, cells: list[CodeCell]) -> list[CodeCell]:
        """The cells in an order that runs. Their statements are changed in place."""
        self._remove_untouched_copies(cells)
        first = next((cell for cell in cells if self._class_heads(cell)), None)
        if first is None:
            return self._on_imported_class(cells)
        self._attach_loose_methods(cells)
        for cell in cells:
            for head in self._class_heads(cell)[cell is first :] if "super(" not in cell.text else ():
                if (found := self._class.match(head.text)) and found["base"] in (None, "", "object"):
                    head.text = (
                        f"class {self._name}({self._name})" + head.text[found.end() :] + "\n" * found[0].count("\n")
                    )
        position = cells.index(first)
        early = dict.fromkeys(cell for cell in cells[:position] if self._extends_class(cell))
        solved = {found.name for found in self._definitions(first) if found.is_in_class and not found.is_stub}
        for cell in early:
            self._detach(cell, solved)
        return [*(cell for cell in cells[:position] if cell not in early), first, *early, *cells[position + 1 :]]

    def names_defined(self, cell: CodeCell) -> set[str]:
        """The cell's functions and classes, and the methods that it adds to the class of an earlier cell."""
        methods = {found.name for found in self._definitions(cell) if found.is_in_class}
        others = {head[2] for s in cell.statements if (head := HEAD.match(s.text))} - {self._name}
        return others | ({self._name} if self._class_heads(cell) else methods)

    def _on_imported_class(self, cells: list[CodeCell]) -> list[CodeCell]:
        """The class comes from the student's own file, whose methods an untouched stub must not replace."""
        imports = re.compile(rf"from\s+\w[\w.]*\s+import\b.*(\*|\b{self._name}\b)")
        if self._name and any(imports.match(s.text) for cell in cells for s in cell.statements):
            for stub in [
                found for cell in cells for found in self._definitions(cell) if found.takes_self and found.is_stub
            ]:
                self._detach(stub.cell, {stub.name})
                stub.remove()
            self._attach_loose_methods(cells)
        return cells

    def _remove_untouched_copies(self, cells: list[CodeCell]) -> None:
        definitions = [found for cell in cells for found in self._definitions(cell)]
        solved = {found.name for found in definitions if not found.is_stub}
        constructor: set[str] = set()
        for found in definitions:
            if found.name == "__init__" and found.is_in_class:
                if set(found.body) < constructor:  # a fresh copy of the given class, without the student's attributes
                    found.remove()
                else:
                    constructor = set(found.body)
        for cell in cells:
            own = list(self._definitions(cell))
            stubs = [found for found in own if found.is_stub and found.name in solved]
            kept = {found.name for found in own if not found.is_stub and not found.is_in_class}
            self._detach(cell, {stub.name for stub in stubs} - kept)
            for stub in stubs:
                stub.remove()

    def _attach_loose_methods(self, cells: list[CodeCell]) -> None:
        """A method in a cell of its own counts without the line `Class.name = name`, unless the class has another."""
        definitions = [found for cell in cells for found in self._definitions(cell)]
        attached = {found.name for found in definitions if found.is_in_class}
        attached |= {line[1] for cell in cells for s in cell.statements if (line := self._attaches.match(s.text))}
        for found in definitions:
            if found.takes_self and found.name not in attached:
                found.cell.statements.append(Statement(f"{self._name}.{found.name} = {found.name}"))

    def _detach(self, cell: CodeCell, names: set[str]) -> None:
        for statement in cell.statements:
            if (found := self._attaches.match(statement.text)) and found[1] in names:
                statement.skip()

    def _class_heads(self, cell: CodeCell) -> list[Statement]:
        """Where the class starts anew."""
        return [s for s in cell.statements if (found := self._class.match(s.text)) and found["base"] != self._name]

    def _extends_class(self, cell: CodeCell) -> bool:
        return any(self._attaches.match(s.text) or self._class.match(s.text) for s in cell.statements)

    def _definitions(self, cell: CodeCell) -> Iterator[Definition]:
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
                is_in_class = bool(self._class.match(statement.text))
            found, current = HEAD.match(statement.code), None
            if found and found[1] == "def" and (is_in_class or not statement.indent):
                takes_self = bool(_TAKES_SELF.match(statement.code, found.end()))
                current = Definition(found[2], cell, decorators, [statement], is_in_class, takes_self)
            if statement.code.startswith("@"):
                decorators.append(statement)
            else:
                decorators = []
        if current:
            yield current
