"""What an edit of one function can be made of: its variables, what they hold, and the words of its file."""

import ast
import builtins
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property
from itertools import pairwise

from .listing import LOOPS, Listing, stop

Changes = Iterator[tuple[float, str]]
"""Texts, each with its cost."""

NUMBER = "number"
SEQUENCES = ("list", "tuple", "str", "deque")
CONTAINERS = ("list", "set", "dict", "deque")
_DISPLAYS: dict[type, str] = {
    **dict.fromkeys((ast.List, ast.ListComp), "list"),
    **dict.fromkeys((ast.Set, ast.SetComp), "set"),
    **dict.fromkeys((ast.Dict, ast.DictComp), "dict"),
    **dict.fromkeys((ast.Compare, ast.BoolOp), "bool"),
    **dict.fromkeys((ast.Lambda, ast.GeneratorExp), "other"),
    ast.Tuple: "tuple",
    ast.JoinedStr: "str",
}
_RESULTS = {
    **{kind: kind for kind in (*SEQUENCES, *CONTAINERS)},
    **dict.fromkeys(("len", "int", "float", "abs", "sum", "round"), NUMBER),
    **dict.fromkeys(("range", "enumerate", "zip", "print"), "other"),
    **dict.fromkeys(("all", "any", "isinstance"), "bool"),
    "sorted": "list",
}


def kind_of(value: object) -> str:
    return NUMBER if type(value) in (int, float) else "" if value is None else type(value).__name__


class Words:
    """Those of a whole file."""

    def __init__(self, source: str, defined: Collection[str], missing: str) -> None:
        self.source = source
        self.defined = defined  # at the top level
        self.missing = missing  # the name or attribute that a crash did not find

    @cached_property
    def members(self) -> list[str]:
        return list(dict.fromkeys(re.findall(r"(?:\bself\.|[ \t]def )(\w+)", self.source)))

    @cached_property
    def fields(self) -> list[str]:
        return list(dict.fromkeys(re.findall(r"\bself\.(\w+)(?=(?:, *self\.\w+)* *=[^=])", self.source)))

    @cached_property
    def procedures(self) -> list[str]:
        """Methods that take nothing and return nothing."""
        found = re.findall(r"(?m)^( +|\t)def ([^\W_]\w*)\(self\).*\n((?:\1[ \t].*\n|\n)*)", self.source)
        return [name for _, name, body in found if not re.search(r"\b(return|raise) ", body)]

    @cached_property
    def predicates(self) -> list[str]:
        """Methods that say yes or no about one value, by comparing it."""
        found = re.findall(r"(?m)^( +|\t)def ([^\W_]\w*)\(self, \w+[^,\n]*\n((?:\1[ \t].*\n|\n)*)", self.source)
        return [
            name for _, name, body in found if re.search(r"return .*[<>]", body) and not re.search(r"self\.\w+\(", body)
        ]

    def imported(self, module: str, name: str) -> str:
        """How the file calls this function, if it can."""
        return name if name in self.defined else f"{module}.{name}" if module in self.defined else ""


class Scope:
    def __init__(self, listing: Listing, words: Words, seen: Mapping[str, str]) -> None:
        """`seen` has the kind of value that `name`, its items `name[]` and its values `name{}` were seen to hold."""
        self.listing, self.words, self._seen = listing, words, dict(seen)
        self._spans: dict[str, list[range]] = {}  # the rows in which a variable may have a value
        self.values: dict[str, list[ast.expr]] = {}  # what was assigned to it
        self.pairs: list[tuple[str, str]] = []  # variables that are set side by side, and easily mixed up
        self._at: dict[int, list[str]] = {}
        for node in listing.parent:
            if isinstance(node, ast.arg) or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)):
                self._bind(node)
        self._spans.pop("self", None)
        self.parameters = [arg.arg for arg in listing.tree.args.args if arg.arg != "self"]

    def _bind(self, node: ast.arg | ast.Name) -> None:
        name, first, end = node.arg if isinstance(node, ast.arg) else node.id, node.lineno, len(self.listing.lines)
        parent = self.listing.parent[node]
        beside = [getattr(self.listing.parent[parent], "target", None), node] if isinstance(parent, ast.For) else []
        beside = getattr(parent, "elts", None) or getattr(parent, "args", beside)
        for pair in pairwise(getattr(one, "id", None) or getattr(one, "arg", "") for one in beside):
            self.pairs += [pair] * (pair not in self.pairs)
        if isinstance(parent, ast.Assign):
            self.values.setdefault(name, []).append(parent.value)
            if name not in self._seen and (kind := self.kind(parent.value)):
                self._seen[name] = kind
        for outer in self.listing.around(node):
            if isinstance(outer, ast.comprehension | ast.Lambda):
                first, end = node.lineno - 1, node.lineno - 1
                break
            if isinstance(outer, ast.FunctionDef) or (isinstance(outer, ast.For) and outer.lineno == node.lineno):
                end = stop(outer)
                break
        self._spans.setdefault(name, []).append(range(first, end + 1))

    def names(self, row: int) -> list[str]:
        """The variables that can be used in this row."""
        if row not in self._at:
            self._at[row] = [name for name, spans in self._spans.items() if any(row in span for span in spans)]
        return self._at[row]

    def is_variable(self, name: str) -> bool:
        return name in self._spans

    def is_unknown(self, name: str) -> bool:
        is_defined = (
            name in self.words.defined and name != self.words.missing
        )  # a program names it outside all functions
        return not (name in self._spans or name == "self" or is_defined or hasattr(builtins, name))

    def held(self, name: str) -> str:
        """Empty where that is not known."""
        return self._seen.get(name, "")

    def holding(self, kind: str, row: int) -> list[str]:
        """The variables of this row that may hold this kind."""
        return [name for name in self.names(row) if not kind or self.held(name) in (kind, "")]

    def kind(self, node: ast.expr) -> str:
        match node:
            case ast.Name(name):
                return self.held(name)
            case ast.Attribute(ast.Name("self"), name):
                return self.held(f"self.{name}")
            case ast.Constant(value):
                return kind_of(value)
            case ast.Call(ast.Name(name)):
                return _RESULTS.get(name, "")
            case ast.BinOp(left, _, right):
                return self.kind(left) or self.kind(right)
            case ast.UnaryOp(operator):
                return "bool" if isinstance(operator, ast.Not) else NUMBER
            case ast.Subscript(whole, ast.Slice()):
                return self.kind(whole)
            case ast.Subscript(whole):
                return self.held(self.listing.text(whole) + ("{}" if self.kind(whole) == "dict" else "[]"))
        return _DISPLAYS.get(type(node), "")

    def containers(self, row: int) -> list[str]:
        return [name for name in (*self.names(row), *self.own_fields) if self.held(name) in CONTAINERS]

    def holders(self, kind: str, row: int) -> list[str]:
        """The containers that may have items of this kind."""
        return [name for name in self.containers(row) if not kind or self.held(f"{name}[]") in (kind, "")]

    def results(self, row: int) -> list[str]:
        """What might be returned here."""
        return ["None", "True", "False", *self.names(row), *(f"[{name}]" for name in self.parameters[:2])]

    @cached_property
    def own_fields(self) -> list[str]:
        """The object's attributes that this function uses."""
        used = set(re.findall(r"\bself\.(\w+)", "\n".join(self.listing.lines)))
        return [f"self.{name}" for name in self.words.fields if name in used]

    @cached_property
    def texts(self) -> list[str]:
        """The short strings that this function names."""
        found = (node.value for node in self.listing.parent if isinstance(node, ast.Constant))
        return list(dict.fromkeys(value for value in found if isinstance(value, str) and len(value) < 20))

    def function_around(self, node: ast.AST) -> ast.FunctionDef:
        return next(outer for outer in self.listing.around(node) if isinstance(outer, ast.FunctionDef))

    @cached_property
    def borrowed(self) -> dict[ast.AST, set[str]]:
        """For each function, the names that it can read from further out. To assign to one would make it local."""
        own = {node: {self.words.missing} for node in self.listing.statements if isinstance(node, ast.FunctionDef)}
        for node, parent in self.listing.parent.items():
            is_set = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
            if isinstance(node, ast.arg) or (is_set and not isinstance(parent, ast.comprehension)):
                own[self.function_around(node)].add(getattr(node, "arg", "") or getattr(node, "id", ""))
        names = {*self._spans, *(node.id for node in self.listing.parent if isinstance(node, ast.Name))}
        return {function: names - local for function, local in own.items()}

    def loop_around(self, node: ast.AST) -> ast.For | ast.While | None:
        """The one that a `break` here would leave."""
        for outer in self.listing.around(node):
            if isinstance(outer, ast.FunctionDef):
                break
            if isinstance(outer, LOOPS) and node in outer.body:
                return outer
            node = outer
        return None


def spelt_like(word: str, others: Iterable[str]) -> list[str]:
    spellings: dict[str, list[str]] = {}
    for other in others:
        if other != word:
            spellings.setdefault(other.lower().replace("_", ""), []).append(other)
    near = get_close_matches(word.lower().replace("_", ""), spellings, n=3, cutoff=0.7)
    return [other for key in near for other in spellings[key]]


def names_in(node: ast.AST) -> list[str]:
    return list(dict.fromkeys(part.id for part in ast.walk(node) if isinstance(part, ast.Name)))
