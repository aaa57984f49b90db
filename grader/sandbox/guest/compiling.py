"""From the student's files to code objects. No student code runs here."""

import ast
import base64
import marshal
import re
from collections.abc import Iterator
from types import CodeType
from typing import Any

from . import top_level
from .environment.drawing import LIBRARIES
from .free_output import make_free
from .repair import Fault, repaired
from .watching.with_hooks import with_hooks

WHOLE_PROGRAM = "<program>"
"""Among the codes: the main file without guards, where it has them, to be run from top to bottom."""

_PRYING = {
    *("_getframe", "currentframe", "f_back", "f_locals", "f_globals", "tb_frame", "gi_frame", "settrace", "setprofile"),
    *("__closure__", "__globals__", "__self__", "__subclasses__", "cell_contents", "getclosurevars"),
    *("get_objects", "get_referrers", "get_referents", "wit_world", "_sandbox"),
}
_SHOWS = {"print", "pprint", "pp", "display", "stdout", "stderr"}
_MAIN_GUARD = re.compile(r"^if\b.*__main__", re.MULTILINE)
_DEFINES = re.compile(r"\b(import|def|class|setattr|setrecursionlimit)\b|\.\w+ *=(?!=)")
_ASSIGNED = re.compile(r"\b(\w+)\b(?= *(?:, *\w+ *){0,8}(?::[^=\n]{0,80})?=(?!=))")


def file_name(module: str) -> str:
    return f"student:{module}"


def compile_program(
    sources: dict[str, str],
    guarded: bool,
    skipped: list[tuple[str, int, int]],
    without_tests: bool,
    hooked: bool = False,
) -> dict[str, Any]:
    """`sources` is by module, "" being the main file. `guarded` lets loading go on after a statement that fails.

    `skipped` has module, first and last line. Where a span is several lines, the definitions in it stay.
    `hooked` is for the experiments of `watching/restrictions.py`.
    """
    codes, faults, prying = {}, [], []
    for module, source in sources.items():
        skipped_lines = [range(first, last + 1) for name, first, last in skipped if name == module]
        found: list[Fault] = []
        try:
            codes[module] = _compile(module, source, guarded, skipped_lines, without_tests and not module, hooked)
        except (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError):
            source, found = repaired(source)
            codes[module] = _compile(module, source, guarded, skipped_lines, without_tests and not module, hooked)
        if not module and guarded:
            codes[WHOLE_PROGRAM] = _compile(module, source, False, [], False, hooked)
        if not module and (outside := [(line, message) for line, message, function in found if not function]):
            stand_in = "\n" * (outside[0][0] - 1) + f"__unreadable__{outside[0]!r}"  # the rest is no program by itself
            codes[WHOLE_PROGRAM] = compile(stand_in, file_name(module), "exec")
        faults += [(module, *fault) for fault in found]
        for name in sorted(_PRYING.intersection(_names_in(codes[module]))):
            prying.append((module, source.count("\n", 0, max(source.find(name), 0)) + 1, name))
    return {"code": base64.b64encode(marshal.dumps(codes)).decode(), "faults": faults, "prying": prying}


def _compile(
    module: str, source: str, guarded: bool, skipped: list[range], without_tests: bool, hooked: bool
) -> CodeType:
    """Most files need no syntax tree, which takes longer than compiling them."""
    code = compile(source, file_name(module), "exec", dont_inherit=True)
    in_functions = {name for inner in code.co_consts if isinstance(inner, CodeType) for name in _names_in(inner)}
    shows = not _SHOWS.isdisjoint(in_functions) or any(library in source for library in LIBRARIES)
    main = source[found.end() :] if (found := _MAIN_GUARD.search(source)) else ""
    main_defines = _DEFINES.search(main) or not in_functions.isdisjoint(_ASSIGNED.findall(main))
    if not (guarded or shows or main_defines or hooked):
        return code
    tree = ast.parse(source)
    if guarded:
        tree.body = top_level.without_pasted_output(tree.body)
    if shows:
        make_free(tree)
    if without_tests:
        tree.body = top_level.without_tests(tree.body)
    if main_defines:
        tree.body = top_level.with_main_definitions(tree.body)
    if guarded:
        tree.body = [_guard(statement, module, skipped) for statement in tree.body]
    if guarded or main_defines:
        ast.fix_missing_locations(tree)
    return compile(with_hooks(tree) if hooked else tree, file_name(module), "exec", dont_inherit=True)


def _guard(statement: ast.stmt, module: str, skipped: list[range]) -> ast.stmt:
    is_literal = isinstance(statement, ast.Assign | ast.Expr) and isinstance(statement.value, ast.Constant)
    if is_literal or (isinstance(statement, ast.ImportFrom) and statement.module == "__future__"):
        return statement
    stays = top_level.defines(statement) or _is_constant(statement)
    if any(statement.lineno in span and (len(span) == 1 or not stays) for span in skipped):
        return ast.copy_location(ast.Pass(), statement)
    if isinstance(statement, ast.ClassDef):
        statement.body = [_guard(inner, module, skipped) for inner in statement.body]

    def told(hook: str) -> ast.stmt:
        return ast.Expr(
            ast.Call(ast.Name(hook, ast.Load()), [ast.Constant(module), ast.Constant(statement.lineno)], [])
        )

    guards: list[ast.stmt] = [
        ast.Try([told("__reached__"), part], [ast.ExceptHandler(None, None, [told("__passed_over__")])], [], [])
        for part in top_level.one_by_one(statement)
    ]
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
