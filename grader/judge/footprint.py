"""The part of a program that one exercise can depend on. While it stays the same, a pass stays a pass."""

import ast
import re
import sys
from typing import Any

from grader.files import digest
from grader.model.program import Program
from grader.parsing import parsed

# With these, code can reach a function without naming it.
_LOOKS_UP_BY_VALUE = re.compile(
    r"\b(getattr|hasattr|setattr|delattr|vars|dir|globals|locals|eval|exec|compile|inspect|operator|importlib|gc|modules|builtins)\b"
    r"|\b__(?!(init|str|repr|name|main|lt|eq|hash|slots|future)__)\w+__"
)
_WITHOUT_STATE = {
    *("__future__", "bisect", "collections", "copy", "dataclasses", "enum", "fractions", "functools", "heapq"),
    *("itertools", "math", "queue", "random", "statistics", "string", "time", "typing"),
}
_LARGEST_SOURCE = 100_000


class Footprints:
    """A function is left out only if nothing that could run names it, and defining it runs nothing."""

    def __init__(self, program: Program, may_parse: bool) -> None:
        """Only what the sandbox's parser has accepted is parsed here."""
        self._program = program
        self._lines = program.source.split("\n")
        self._functions: dict[str, list[ast.FunctionDef]] = {}
        self._always: set[str] = set()
        self._names: dict[ast.FunctionDef, set[str]] = {}
        self._never_run: list[ast.stmt] = []
        self._imports: list[ast.Import | ast.ImportFrom] = []
        self._assigned_to: set[str] = set()
        self.keeps_to_itself = False  # loading it again undoes all that its code did
        if may_parse and not program.modules and len(program.source) <= _LARGEST_SOURCE:
            try:
                self._read(parsed(program.source).body)
                self.keeps_to_itself = self._keeps_to_itself()
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                self._functions, self._never_run = {}, []

    def of(self, name: str) -> str:
        reached, unread = set[str](), {name, "setEdge", *self._always}
        while unread:
            reached |= unread
            functions = [function for name in unread for function in self._functions.get(name, ())]
            unread = {name for function in functions for name in self._names[function]} - reached
        if _LOOKS_UP_BY_VALUE.search(" ".join(reached)):
            return digest(self._program.source, self._program.modules)
        unreached = (node for name, nodes in self._functions.items() if name not in reached for node in nodes)
        lines = list(self._lines)
        for node in [*unreached, *self._never_run]:
            lines[node.lineno - 1 : node.end_lineno] = [""] * len(lines[node.lineno - 1 : node.end_lineno])
        return digest([line for line in lines if line], self._program.modules)

    def _read(self, body: list[ast.stmt]) -> None:
        for node in body:
            if (
                isinstance(node, ast.ClassDef)
                and node.name == "Laby"
                and not (node.bases or node.keywords or node.decorator_list)
            ):
                self._read(node.body)
            elif isinstance(node, ast.FunctionDef) and _is_inert(node):
                self._functions.setdefault(node.name, []).append(node)
                self._names[node] = self._names_in(node)
            elif isinstance(node, ast.If) and not node.orelse and ast.unparse(node.test) == "__name__ == '__main__'":
                self._never_run.append(node)
            else:
                self._always |= self._names_in(node)

    def _names_in(self, root: ast.AST) -> set[str]:
        """Every identifier, and the words of every string but a docstring."""
        names: set[str] = set()
        nodes: list[Any] = [root]
        for node in nodes:
            kind = type(node)
            if kind is ast.Name:
                names.add(node.id)
            elif kind is str:
                names.update((node,) if node.isidentifier() else re.findall(r"\w+", node))
            elif kind is list:
                nodes += node
            elif isinstance(node, ast.AST) and not (isinstance(node, ast.Expr) and type(node.value) is ast.Constant):
                nodes += [getattr(node, field) for field in node._fields if field != "ctx"]
                if isinstance(node, ast.Attribute) and type(node.ctx) is not ast.Load:
                    self._assigned_to.update(part.id for part in ast.walk(node) if isinstance(part, ast.Name))
                elif isinstance(node, (ast.Import, ast.ImportFrom)):
                    self._imports.append(node)
        return names

    def _keeps_to_itself(self) -> bool:
        """It imports only modules that remember nothing, and sets no attribute of theirs."""
        imported = [(getattr(node, "module", None) or name.name, name) for node in self._imports for name in node.names]
        modules = {module.partition(".")[0] for module, _ in imported} & sys.stdlib_module_names
        bound = {(name.asname or name.name).partition(".")[0] for _, name in imported}
        names = " ".join(self._always.union(*self._names.values()))
        return (
            modules <= _WITHOUT_STATE and bound.isdisjoint(self._assigned_to) and not _LOOKS_UP_BY_VALUE.search(names)
        )


def _is_inert(function: ast.FunctionDef) -> bool:
    defaults = [*function.args.defaults, *filter(None, function.args.kw_defaults)]
    is_hook = function.name.startswith("__")  # Python calls these itself, or changes their names
    return not (is_hook or function.decorator_list) and all(isinstance(value, ast.Constant) for value in defaults)
