"""A function written out with one statement to a line, and edits of it as patches of those lines."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

from ..repair import margin_of

INDENT = "    "
LOOPS = (ast.For, ast.While)
JUMPS = (ast.Return, ast.Break, ast.Continue, ast.Raise)
DECLARATIONS = (ast.Global, ast.Nonlocal, ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)

Patch = tuple[int, int, tuple[str, ...]]
"""These lines take the place of the rows from the first number up to the second. Rows count from 0."""


class Edit(NamedTuple):
    cost: float  # the lower, the likelier that a beginner slipped this way
    line: int  # in the student's file
    patches: tuple[Patch, ...]
    listing: "Listing"


class Block(NamedTuple):
    owner: ast.stmt
    body: list[ast.stmt]

    def without(self, run: Sequence[ast.stmt]) -> Patch:
        """Takes out these neighbouring statements."""
        return start(run[0]), stop(run[-1]), (" " * run[0].col_offset + "pass",) * (len(run) == len(self.body))


class Listing:
    def __init__(
        self,
        file: Sequence[str],
        first: int,
        last: int,
        is_program: bool = False,
        tidy: Callable[[ast.FunctionDef], object] = id,
    ) -> None:
        """Of the function in these lines of the file. A whole program is listed as the body of a function."""
        self.file, self.is_program = file, is_program
        function = _as_function(file) if is_program else _function(file[first - 1 : last], first)
        self.first, self.last = (1, len(file)) if is_program else (function.lineno, stop(function))
        function.decorator_list = []
        tidy(function)
        for node in statements_in(function):
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node, False) is not None:
                node.body = node.body[1:] or [ast.copy_location(ast.Pass(), node)]
        self.lines = [line for line in ast.unparse(function).split("\n") if line]
        tree = ast.parse("\n".join(self.lines)).body[0]
        assert isinstance(tree, ast.FunctionDef)
        self.tree = tree
        self.origin: dict[ast.AST, int] = {}  # the line in the student's file
        self.parent: dict[ast.AST, ast.AST] = {}
        self._relate(tree, function)
        self.statements = list(statements_in(tree))
        self.blocks = [
            Block(node, list(dropwhile(_declares, body))) for node in self.statements for body in bodies_of(node)
        ]

    def _relate(self, node: ast.AST, written: ast.AST) -> None:
        if isinstance(node, ast.expr | ast.stmt):
            self.origin[node] = getattr(written, "lineno", self.first)
            if isinstance(node, ast.expr) and not (line := self.lines[node.lineno - 1].encode()).isascii():
                node.col_offset = len(line[: node.col_offset].decode(errors="ignore"))
                node.end_col_offset = len(line[: node.end_col_offset].decode(errors="ignore"))
        for child, twin in zip(ast.iter_child_nodes(node), ast.iter_child_nodes(written), strict=False):
            if child._fields or isinstance(child, ast.stmt):
                self.parent[child] = node
                self._relate(child, twin)

    def text(self, node: ast.expr) -> str:
        return self.lines[node.lineno - 1][node.col_offset : node.end_col_offset]

    def edit(self, cost: float, place: ast.AST, *patches: Patch) -> Edit:
        return Edit(cost, self.origin[place], patches, self)

    def rewritten(self, texts: list[tuple[ast.expr, str]]) -> list[Patch]:
        """Other texts for these expressions."""
        rows: dict[int, str] = {}
        for node, text in texts if len(texts) == 1 else sorted(texts, key=lambda pair: -pair[0].col_offset):
            line = rows.get(row := node.lineno - 1) or self.lines[row]
            rows[row] = line[: node.col_offset] + text + line[node.end_col_offset :]
        return [(row, row + 1, (line,)) for row, line in rows.items()]

    def shifted(self, statements: Sequence[ast.stmt], column: int) -> tuple[str, ...]:
        """The lines of these neighbouring statements, indented to this column."""
        margin, old = " " * column, statements[0].col_offset
        return tuple([margin + line[old:] for line in self.lines[start(statements[0]) : stop(statements[-1])]])

    def in_file(self, lines: Sequence[str]) -> str:
        """The whole file, with these lines for those of the listing."""
        if self.is_program:
            return "\n".join(line.removeprefix(INDENT) for line in lines[1:])
        margin = margin_of(self.file[self.first - 1])
        return "\n".join([*self.file[: self.first - 1], *(margin + line for line in lines), *self.file[self.last :]])

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """What holds the node, from the inside out."""
        while node in self.parent:
            yield (node := self.parent[node])

    def is_elif(self, node: ast.stmt) -> bool:
        return isinstance(node, ast.If) and self.lines[start(node)].startswith("elif", node.col_offset)


def _function(lines: Sequence[str], first: int) -> ast.FunctionDef:
    is_indented = lines[0][:1].isspace()
    node = ast.parse("\n" * (first - 1 - is_indented) + "\n".join([*["if 1:"] * is_indented, *lines])).body[0]
    node = node.body[0] if isinstance(node, ast.If) else node
    if not isinstance(node, ast.FunctionDef):
        raise ValueError
    return node


def _as_function(program: Sequence[str]) -> ast.FunctionDef:
    function = _function(["def program(): pass"], 1)
    function.body = ast.parse("\n".join(program)).body or function.body
    return function


def _declares(statement: ast.stmt) -> bool:
    """Nothing may come before it."""
    return isinstance(statement, ast.Global | ast.Nonlocal)


def start(statement: ast.stmt) -> int:
    return statement.lineno - 1 - len(getattr(statement, "decorator_list", ()))


def stop(statement: ast.stmt) -> int:
    return statement.end_lineno or statement.lineno


def bodies_of(node: ast.stmt) -> Iterator[list[ast.stmt]]:
    for part in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
        for field in ("body", "orelse", "finalbody"):
            if body := getattr(part, field, None):
                yield body


def statements_in(node: ast.stmt) -> Iterator[ast.stmt]:
    yield node
    for body in bodies_of(node):
        for statement in body:
            yield from statements_in(statement)


def jumps_out(statements: Sequence[ast.stmt]) -> bool:
    """Whether they hold a `break` or `continue` of the loop around them."""
    return any(
        isinstance(statement, ast.Break | ast.Continue)
        or any(map(jumps_out, [statement.orelse] if isinstance(statement, LOOPS) else bodies_of(statement)))
        for statement in statements
    )


def patched(lines: Sequence[str], patches: Iterable[Patch]) -> list[str]:
    result = list(lines)
    for first, end, new in sorted(patches, reverse=True):
        result[first:end] = new
    return result
