"""What a program's source says: its definitions, and who calls whom. Nothing is run."""

import ast
import re
import threading
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

_one_at_a_time = threading.Lock()  # Python 3.11's parser keeps a counter that threads share
HEAD = re.compile(r"(?:async\s+)?(def|class)\s+(\w+)")
"""Matches at the start of a line's code: the keyword and the name."""
_NOT_CODE = re.compile(
    r'''#.*|"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"""|"(?:[^"\\\n]|\\[\s\S])*+"?'''
    r"""|'''(?:[^'\\]|\\[\s\S]|'(?!''))*+'''|'(?:[^'\\\n]|\\[\s\S])*+'?"""
)
_STUB = re.compile(r"""(?:(?!:\s*(?:\n|raise ))[\s\S])*+:(?:\s|r?''|")*+raise NotImplementedError\b.*\s*""")
_STRING = '"'  # stands in every line of a string, where the string was


def parsed(source: str) -> ast.Module:
    with _one_at_a_time, warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def brackets_opened(code: str) -> int:
    return sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))


@dataclass
class Definition:
    """A `def` or a `class`. Lines count from 1."""

    name: str
    is_class: bool
    parent: "Definition | None"  # the class or function that it stands in
    indent: int
    first: int  # its first decorator, else `line`
    line: int
    last: int

    @property
    def is_local(self) -> bool:
        return self.parent is not None and (not self.parent.is_class or self.parent.is_local)


class Index:
    """It reads text, so it also serves a file with syntax errors, and gives the same on every version of Python."""

    def __init__(self, source: str) -> None:
        self.lines = source.split("\n")
        self.code = _NOT_CODE.sub(_blanked, source).split("\n")  # the lines without comments and strings' contents
        self.definitions = list(self._read())
        self._named: dict[str, list[Definition]] = {}
        for definition in self.definitions:
            self._named.setdefault(definition.name, []).append(definition)

    def all_named(self, name: str) -> list[Definition]:
        return self._named.get(name, [])

    def find(self, name: str) -> Definition | None:
        """Of several with one name the last counts, as in Python, but a local one only if there is no other."""
        return min(reversed(self.all_named(name)), key=lambda definition: definition.is_local, default=None)

    def at(self, line: int) -> Definition | None:
        """The innermost definition that holds this line."""
        return next((found for found in reversed(self.definitions) if found.first <= line <= found.last), None)

    def text(self, definition: Definition) -> str:
        return "\n".join(self.lines[definition.first - 1 : definition.last])

    def body(self, definition: Definition) -> str:
        """Its code after the name, without comments and strings' contents."""
        return HEAD.sub("", "\n".join(self.code[definition.first - 1 : definition.last]), count=1)

    def is_stub(self, definition: Definition, or_begins_so: bool = False) -> bool:
        """Whether it does nothing but raise NotImplementedError; for a class, whether all its methods do."""
        if definition.is_class:
            members = [found for found in self.definitions if found.parent is definition]
            return bool(members) and all(self.is_stub(member, or_begins_so) for member in members)
        return bool((_STUB.match if or_begins_so else _STUB.fullmatch)(self.body(definition)))

    def calls(self, name: str) -> set[str]:
        """The program's own functions and classes that the one of this name mentions."""
        found = self.find(name)
        return set(re.findall(r"\w+", self.body(found))) & self._outer_names if found else set()

    def reached(self, names: Iterable[str], beyond: Iterable[str] = ()) -> set[str]:
        """These names, and all that they call in turn. What is called `beyond` is included but not followed."""
        found, unread, ends = set[str](), set(names), set(beyond)
        while unread:
            found |= unread
            unread = {called for name in unread - ends for called in self.calls(name)} - found
        return found

    @cached_property
    def statements(self) -> list[range]:
        """The lines of each simple statement, and of each head of a block."""
        found, first, brackets = [], 1, 0
        heads = {definition.line for definition in self.definitions}
        for number, (code, following) in enumerate(zip(self.code, [*self.code[1:], ""], strict=True), 1):
            if number in heads:  # it ends a bracket that was left open
                first, brackets = number, 0
            brackets += brackets_opened(code)
            if brackets <= 0 and not code.rstrip().endswith("\\") and not following.startswith(_STRING):
                found.append(range(first, number + 1))
                first, brackets = number + 1, 0
        return found

    @cached_property
    def _outer_names(self) -> set[str]:
        return {definition.name for definition in self.definitions if not definition.is_local}

    def _read(self) -> Iterator[Definition]:
        around: list[Definition] = []
        decorated_from, brackets, is_joined = 0, 0, False
        for number, line in enumerate(self.code, 1):
            if not (code := line.strip()):
                continue
            head = HEAD.match(code)
            if head or not (brackets > 0 or is_joined or line[0] == _STRING):  # a `def` ends a bracket left open
                indent, brackets = len(margin(line).expandtabs(8)), 0
                around = [definition for definition in around if definition.indent < indent]
                if head:
                    parent, first = around[-1] if around else None, decorated_from or number
                    around.append(Definition(head[2], head[1] == "class", parent, indent, first, number, number))
                    yield around[-1]
                decorated_from = (decorated_from or number) if code[0] == "@" else 0
            brackets += brackets_opened(code)
            is_joined = code[-1] == "\\"
            for definition in around:
                definition.last = number


index_of = lru_cache(maxsize=8)(Index)
"""For sources that are looked at again and again. The result is shared, so it must not be changed."""


def _blanked(found: re.Match[str]) -> str:
    return "" if found[0][0] == "#" else "''" + f"\n{_STRING}" * found[0].count("\n")
