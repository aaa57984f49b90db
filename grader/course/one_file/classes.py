"""What a class offers to those who use it, by its solution and its statement."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence

from grader.core.call import CONSTRUCTOR, PROPERTY, SETTER
from grader.core.source import parsed
from grader.course.folder.source_file import SourceFile
from grader.course.one_file.statement import names_attribute, statement_of

Classes = Mapping[str, ast.ClassDef]

_SIGNS = "add + sub - mul * matmul @ truediv / floordiv // mod % pow ** and & or | xor ^ lshift << rshift >>".split()  # noqa: SIM905
_ARITHMETIC = dict(zip(_SIGNS[::2], _SIGNS[1::2], strict=True))
_COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
OPERATORS = {
    **{f"__{name}__": f"{{0}} {sign} {{1}}" for name, sign in (_ARITHMETIC | _COMPARISONS).items()},
    **{f"__r{name}__": f"{{1}} {sign} {{0}}" for name, sign in _ARITHMETIC.items()},
    **{f"__i{name}__": f"{{0}} {sign}= {{1}}" for name, sign in _ARITHMETIC.items()},
}
SPECIAL_METHODS = {
    **OPERATORS,
    **{f"__{name}__": f"{name}({{0}})" for name in ("len", "bool", "str", "repr", "abs", "int", "float", "next")},
    "__neg__": "-{0}",
    "__pos__": "+{0}",
    "__invert__": "~{0}",
    "__iter__": "list({0})",
    "__contains__": "{1} in {0}",
    "__getitem__": "{0}[{1}]",
    "__setitem__": "{0}[{1}] = {2}",
    "__delitem__": "del {0}[{1}]",
    "__call__": "{0}({listed})",
}
"""Those that count as public, and how a replay writes them."""

_PRINTS = (
    r"(?i)\b(print|str)\(|__str__|\b(print(ed|s|ing)?|shown|displayed|ausgegeben|dargestellt|darstellung)\b"
    r"|\b(as|als) (a )?(string|text)\b|\bf['\"]"
)


def classes_in(files: Sequence[SourceFile]) -> Classes:
    found = (node for file in files for node in file.definitions().values() if isinstance(node, ast.ClassDef))
    return {node.name: node for node in found}


def is_exception(node: ast.stmt) -> bool:
    bases = map(ast.unparse, node.bases) if isinstance(node, ast.ClassDef) else ()
    return any(base.endswith(("Error", "Exception")) for base in bases)


def lineage(node: ast.ClassDef, classes: Classes) -> list[ast.ClassDef]:
    """The class, and those of the course that it inherits from."""
    found = [node]
    for one in found:
        found += [base for name in map(ast.unparse, one.bases) if (base := classes.get(name)) and base not in found]
    return found


def public_methods(node: ast.ClassDef, classes: Classes | None = None) -> list[ast.FunctionDef]:
    """With the constructor, and with `classes` also those that it inherits.

    How an object is shown, and what a property does with a new value, count only if the statement tells of it.
    """
    found: dict[str, ast.FunctionDef] = {}
    owners = lineage(node, classes or {})
    statement = "\n\n".join(map(statement_of, owners))
    for position, owner in enumerate(owners):
        for method in [*owner.body, *_made_by_dataclass(owners[position:])]:
            if isinstance(method, ast.FunctionDef) and _is_public(method, node.name, statement):
                found.setdefault(method_name(method), method)
    return list(found.values())


def method_name(method: ast.FunctionDef) -> str:
    """As a Call names it."""
    decorators = [ast.unparse(decorator) for decorator in method.decorator_list]
    if any(decorator.endswith(".setter") for decorator in decorators):
        return SETTER + method.name
    return PROPERTY * any(decorator.endswith("property") for decorator in decorators) + method.name


def attributes(node: ast.ClassDef, classes: Classes) -> list[str]:
    """Those that the statement names, as a Call names them."""
    owners = lineage(node, classes)
    statement = "\n\n".join(map(statement_of, owners))
    fields = {field.target.id for field in _fields(owners) if isinstance(field.target, ast.Name)}
    names = dict.fromkeys(name for owner in owners for name in _assigned(owner) if not name.startswith("_"))
    named = (
        name
        for name in names
        if names_attribute(statement, name) or (name in fields and re.search(rf"\b{name}\b", statement))
    )
    return [PROPERTY + name for name in named]


def views(classes: Classes, given: Classes) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """For each class, what is asked of an object of it to compare it. Students have all of a `given` class."""
    found = {}
    for name, node in classes.items():
        methods = {method_name(m): m for m in public_methods(node, classes) if len(m.args.args) == 1}
        shown = attributes(node, classes) + [method for method in methods if method.startswith(PROPERTY)]
        if name in given:
            shown += [PROPERTY + one for owner in lineage(node, classes) for one in _assigned(owner) if one[0] != "_"]
        shown += [method for method in ("__str__", "__repr__", "__len__", "__iter__") if method in methods]
        if not shown:
            shown = [method for method, one in methods.items() if method[0].isalpha() and _gives_a_value(one)]
        if shown and not is_exception(node):
            found[name] = tuple(dict.fromkeys(shown))
    return tuple(found.items())


def _is_public(method: ast.FunctionDef, class_name: str, statement: str) -> bool:
    name, is_told = method_name(method), bool(ast.get_docstring(method))
    if any(ast.unparse(decorator).endswith(".deleter") for decorator in method.decorator_list):
        return False
    if name.startswith(SETTER):
        return is_told or bool(
            re.search(rf"(?i)\b(set|assign|setz|gesetzt|zuweis|zugewiesen)|\.{method.name} = ", statement)
        )
    if name == "__str__":
        return is_told or bool(re.search(_PRINTS, statement))
    if name == "__repr__":
        return is_told or bool(re.search(rf"(?m)\brepr\b|__repr__|^\s*\[?{class_name}\(", statement))
    return name in (CONSTRUCTOR, *SPECIAL_METHODS) or not method.name.startswith("_")


def _assigned(node: ast.ClassDef) -> Iterator[str]:
    for statement in node.body:
        for part in ast.walk(statement):
            match part:
                case ast.Attribute(ast.Name("self"), name, ast.Store()):
                    yield name
                case ast.Name(name, ast.Store()) if isinstance(statement, ast.Assign | ast.AnnAssign):
                    yield name


def _gives_a_value(method: ast.FunctionDef) -> bool:
    return any(isinstance(part, ast.Return) and part.value for part in ast.walk(method))


def _dataclass_of(node: ast.ClassDef) -> str:
    """Its decorator."""
    return next((text for text in map(ast.unparse, node.decorator_list) if "dataclass" in text), "")


def _fields(owners: Sequence[ast.ClassDef]) -> list[ast.AnnAssign]:
    is_record = (one for one in owners[::-1] if _dataclass_of(one) or "NamedTuple" in map(ast.unparse, one.bases))
    fields = (field for owner in is_record for field in owner.body if isinstance(field, ast.AnnAssign))
    return [field for field in fields if "ClassVar" not in ast.unparse(field.annotation)]


def _made_by_dataclass(owners: Sequence[ast.ClassDef]) -> list[ast.stmt]:
    """The heads of the methods that Python writes for the first of these, which inherits from the others."""
    node = owners[0]
    if not _fields([node]):
        return []
    passed = [field for field in _fields(owners) if not ast.unparse(field.value or field.target).startswith("field(")]
    heads = [f"__init__(self, {', '.join(map(ast.unparse, passed))}) -> None"]
    compared = ["eq"] * bool(re.search(r"==|(?i:equal|gleich)", statement_of(node)))
    compared += ["lt", "le", "gt", "ge"] * ("order=True" in _dataclass_of(node))
    heads += [f"__{name}__(self, other: {node.name!r}) -> bool" for name in compared]
    made = parsed("\n".join(f"def {head}: ..." for head in heads))
    return ast.increment_lineno(made, node.lineno - 1).body
