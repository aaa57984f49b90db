"""The lines `Forbidden:` and `Required:` of a statement."""

import ast
import keyword
import re
from typing import NamedTuple

from grader.course.folder.source_file import Definition, SourceFile

_LINE = re.compile(r"^[ \t]*(Forbidden|Required):(.*(?:(?<=,)\n.*)*)", re.MULTILINE | re.IGNORECASE)
_LOOPS = ("for", "while")


class Restrictions(NamedTuple):
    forbidden: tuple[str, ...] = ()
    recursion: bool = False


def restrictions_in(file: SourceFile, node: Definition | ast.Module) -> Restrictions:
    """For a class, those of its methods count too."""
    forbidden, recursion = list[str](), False
    for part in [node, *(node.body if isinstance(node, ast.ClassDef) else ())]:
        statement = ast.get_docstring(part) if isinstance(part, Definition | ast.Module) else None
        where = part.body[0] if isinstance(part, ast.Module) and statement else part
        for label, listed in _LINE.findall(statement or ""):
            assert isinstance(where, ast.stmt)
            names = [name.strip().strip("`'\".").removesuffix("()") for name in re.split(r",|\band\b|\bor\b", listed)]
            for name in filter(None, names):
                if label.lower() == "required":
                    if name.lower() != "recursion":
                        raise file.fault(where, "course.bad_required", name=name)
                    recursion = True
                elif name in _LOOPS or all(map(_is_name, name.split("."))):
                    forbidden.append(name)
                else:
                    raise file.fault(where, "course.bad_forbidden", name=name)
    return Restrictions(tuple(dict.fromkeys(forbidden)), recursion)


def _is_name(text: str) -> bool:
    return text.isidentifier() and not keyword.iskeyword(text)
