"""Docstrings in the handout's language. `NAME.LANG.toml`, beside a file of solutions, has them by definition."""

import ast
import re
import textwrap

from grader.core.formats.toml_file import toml_table
from grader.core.source import parsed
from grader.core.texts import Texts
from grader.course.folder.source_file import Definition, SourceFile
from grader.course.loading import Course
from grader.course.one_file.exercises import is_program

INDENT = "    "
_INDENTED_EXAMPLE = re.compile(r"\n\n( {4}.*(\n+ {4}.*)*)$")
_SESSION = re.compile(r"^>>> .*", re.MULTILINE | re.DOTALL)


class Statements:
    def __init__(self, course: Course, texts: Texts) -> None:
        self._texts = texts
        self._said: dict[str, str] = {}
        self.foreign: set[str] = set()
        """The definitions of the files that are translated, whose other remarks would be in the wrong language."""
        for file in (file for part in course.parts for file in part.solutions):
            if list(file.path.parent.glob(f"{file.path.stem}.*.toml")):
                self._read(file)

    def of(self, node: Definition | ast.Module) -> str:
        text = ast.get_docstring(node) or ""
        return self._said.get(text, text)

    def docstring(self, node: Definition) -> str:
        """To stand after the colon of the definition's head."""
        return f"\n{textwrap.indent(quoted(text), INDENT)}" if (text := self.of(node)) else ""

    def translated(self, code: str) -> str:
        """Stubs that were made from the solutions, with their docstrings in this language."""
        lines = code.split("\n")
        found = (node for node in ast.walk(parsed(code)) if isinstance(node, Definition))
        for node in sorted(found, key=lambda node: -node.lineno):
            if (text := self.of(node)) != (ast.get_docstring(node) or ""):
                old = node.body[0]
                lines[old.lineno - 1 : old.end_lineno] = [textwrap.indent(quoted(text), " " * old.col_offset)]
        return "\n".join(lines)

    def _read(self, file: SourceFile) -> None:
        path = file.path.with_suffix(f".{self._texts.lang}.toml")
        table = toml_table(path) if path.is_file() else None
        outer = file.definitions()
        named: list[tuple[str, str, Definition | ast.Module]] = [
            (file.path.stem, file.path.stem, file.tree)
        ] * is_program(file)
        named += [(name, name, node) for name, node in outer.items()] + [
            (f"{owner}.{name}", name, node) for owner in outer for name, node in file.definitions(owner).items()
        ]
        for qualified, name, node in named:
            text = ast.get_docstring(node) or ""
            example, session = _INDENTED_EXAMPLE.search(text), _SESSION.search(text)
            prose = text[: (session or example).start()].rstrip() if session or example else text  # type: ignore[union-attr]
            if table is not None:
                self.foreign.add(name)
                prose = str(table.get(qualified) or table.get(name) or ("" if name.startswith("_") else prose))
            label = self._texts("skeleton.example")
            ending = session[0] if session else f"{label}\n{example[1]}" if example else ""
            if text:
                self._said[text] = "\n\n".join(filter(None, [prose.strip("\n"), ending]))


def quoted(text: str) -> str:
    text = re.sub(r'"(?="")|"$', r"\"", text.replace("\\", "\\\\"))
    return f'"""{text}\n"""' if "\n" in text else f'"""{text}"""'
