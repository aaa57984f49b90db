"""From the student's files to code objects. No student code runs here."""

import ast
import base64
import marshal
import re
from collections.abc import Iterator
from types import CodeType
from typing import Any

from .repair import Fault, repaired

_PRYING = {
    *("_getframe", "currentframe", "f_back", "f_locals", "f_globals", "tb_frame", "gi_frame", "settrace", "setprofile"),
    *("__closure__", "__globals__", "__self__", "__subclasses__", "cell_contents", "getclosurevars"),
    *("get_objects", "get_referrers", "get_referents", "wit_world", "_sandbox"),
}
_BUILDS_TEXT_TO_PRINT = re.compile(  # or goes on in the next line, where it might
    r"(print|\.write)\((.*(str\(|str__\(|repr\(|format\(|%|f[\"'])|(?!.*\)\s*(#.*)?$))", re.MULTILINE
)
_SHAPED = re.compile(r"\{\d*[^\d}]")  # a field that asks more of its value than to be text


def file_name(module: str) -> str:
    return f"student:{module}"


def compile_program(sources: dict[str, str], guarded: bool, skipped: list[tuple[str, int, int]]) -> dict[str, Any]:
    """`sources` is by module, "" being the main file. `guarded` lets loading go on after a statement that fails.

    `skipped` has module, first and last line. Where a span is several lines, the definitions in it stay.
    """
    codes, faults, prying = {}, [], []
    for module, source in sources.items():
        skipped_lines = [range(first, last + 1) for name, first, last in skipped if name == module]
        found: list[Fault] = []
        try:
            codes[module] = _compile(module, source, guarded, skipped_lines)
        except (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError):
            source, found = repaired(source)
            codes[module] = _compile(module, source, guarded, skipped_lines)
        faults += [(module, *fault) for fault in found]
        for name in sorted(_PRYING.intersection(_names_in(codes[module]))):
            prying.append((module, source.count("\n", 0, max(source.find(name), 0)) + 1, name))
    return {"code": base64.b64encode(marshal.dumps(codes)).decode(), "faults": faults, "prying": prying}


def _compile(module: str, source: str, guarded: bool, skipped: list[range]) -> CodeType:
    if not guarded and not _BUILDS_TEXT_TO_PRINT.search(source):
        return compile(source, file_name(module), "exec", dont_inherit=True)
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and _prints(node):
            _make_free(node)
    if guarded:
        tree.body = [_guard(statement, module, skipped) for statement in tree.body]
    return compile(ast.fix_missing_locations(tree), file_name(module), "exec", dont_inherit=True)


def _prints(call: ast.Call) -> bool:
    match call.func:
        case ast.Name("print"):
            return all(_is_screen(keyword.value) for keyword in call.keywords if keyword.arg in ("file", None))
        case ast.Attribute(file, "write"):
            return _is_screen(file)
    return False


def _is_screen(file: ast.expr) -> bool:
    return ast.unparse(file) in ("sys.stdout", "sys.stderr")


def _make_free(call: ast.Call) -> None:
    """Put `__shown__` around the values that the arguments of a `print` turn into text."""

    def shown(value: ast.expr) -> ast.expr:
        return ast.copy_location(ast.Call(ast.Name("__shown__", ast.Load()), [value], []), value)

    # Only down through joins of text: anywhere else, the text might be needed for more than printing.
    parts = list(call.args)
    while parts:
        match part := parts.pop():
            case ast.BinOp(left, ast.Add(), right):
                parts += [left, right]
            case ast.Call(ast.Attribute(value, "strip" | "rstrip" | "replace")) | ast.Subscript(value, ast.Slice()):
                parts.append(value)
            case ast.JoinedStr(values):
                parts += values
            case ast.FormattedValue(value, _, None):
                part.value = shown(value)
            case ast.Call(ast.Name("str" | "repr"), [value], []):
                part.args = [shown(value)]
            case ast.Call(ast.Attribute(ast.Constant(str(text)), "format"), values, []) if not _SHAPED.search(text):
                part.args = [value if isinstance(value, ast.Starred) else shown(value) for value in values]
            case ast.BinOp(ast.Constant(str(text)), ast.Mod(), value) if not re.search("%[^sr]", text):
                if isinstance(value, ast.Tuple):
                    value.elts = [item if isinstance(item, ast.Starred) else shown(item) for item in value.elts]
                elif text.count("%") == 1:
                    part.right = shown(value)
            case ast.Call(ast.Attribute(value, "__str__") as method, [], []):
                method.value = shown(value)


def _guard(statement: ast.stmt, module: str, skipped: list[range]) -> ast.stmt:
    if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
        return statement
    defines = isinstance(statement, ast.ClassDef | ast.FunctionDef | ast.Import | ast.ImportFrom)
    if any(
        statement.lineno in span and (len(span) == 1 or not (defines or _is_constant(statement))) for span in skipped
    ):
        return ast.copy_location(ast.Pass(), statement)
    if isinstance(statement, ast.ClassDef):
        statement.body = [_guard(inner, module, skipped) for inner in statement.body]
    parts = [statement]
    if isinstance(statement, ast.Import):  # `import pygame, random` must still bring random
        parts = [ast.copy_location(ast.Import([name]), statement) for name in statement.names]
    kind = "defines" if defines else "runs"
    guards: list[ast.stmt] = []
    for part in parts:
        where = f"{module!r}, {statement.lineno}"
        guard = ast.parse(f"try: __reached__({where}, {kind!r})\nexcept BaseException: __passed_over__({where})").body[
            0
        ]
        for node in ast.walk(guard):
            ast.copy_location(node, statement)
        assert isinstance(guard, ast.Try)
        guard.body.append(part)
        guards.append(guard)
    return ast.copy_location(ast.If(ast.Constant(True), guards, []), statement)


def _is_constant(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Assign) and not any(isinstance(node, ast.Call) for node in ast.walk(statement))


def _names_in(code: CodeType) -> Iterator[str]:
    yield from (name.partition(".")[0] for name in code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
        elif isinstance(constant, str):
            yield constant
