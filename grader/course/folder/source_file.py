"""One of a course's files of solutions or given code."""

import ast
import re
from functools import cached_property
from pathlib import Path

from grader.core.errors import GraderError, UnfitSolution
from grader.core.message import Message
from grader.core.source import parsed

Definition = ast.FunctionDef | ast.ClassDef

# Given code is pasted above the solutions. Such a line is for the teacher's editor, and for running the file alone.
_IMPORT_OF_GIVEN = re.compile(r"^from given\.\w+ import [\w, *]+$", re.MULTILINE)


class SourceFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def text(self) -> str:
        from grader.core.formats.decoding import text_of

        return _IMPORT_OF_GIVEN.sub("", text_of(self.path.read_bytes()))

    @cached_property
    def tree(self) -> ast.Module:
        try:
            return parsed(self.text)
        except SyntaxError as error:
            line = error.lineno or self.text.partition("\0")[0].count("\n") + 1  # Python names none for a zero byte
            raise GraderError(Message("course.syntax", path=str(self.path), line=line, problem=error.msg)) from error

    def definitions(self, class_name: str = "") -> dict[str, Definition]:
        """Its functions and classes; with `class_name`, the members of that class."""
        body = self.tree.body
        if class_name:
            body = [m for node in body if isinstance(node, ast.ClassDef) and node.name == class_name for m in node.body]
        return {node.name: node for node in body if isinstance(node, Definition)}

    def fault(self, node: ast.stmt | ast.arg, key: str, /, **values: object) -> GraderError:
        problem = Message(key, **values)
        return UnfitSolution(Message("course.syntax", path=str(self.path), line=node.lineno, problem=problem))
