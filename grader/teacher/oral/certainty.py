"""How far a run can be foretold from its code: until it draws on chance, or on the order of a set."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache

from grader.core.program import Program
from grader.core.recording import Compound, Held, Step
from grader.core.source import parsed
from grader.sandbox.recording import Recording, statements_in

_KEEP_NO_ORDER = ("add", "remove", "discard", "update", "clear")
_MAKE_SETS = ("set", "frozenset")
_SET_OPERATORS = (ast.Sub, ast.BitAnd, ast.BitOr, ast.BitXor)


def certain_steps(recording: Recording, program: Program) -> list[Step]:
    """Up to and with the step at which the first such line is about to run. In doubt, a line is such."""
    steps: list[Step] = []
    for event in recording.told:
        if event in ("called random", "cut"):
            break
        if isinstance(event, Step):
            steps.append(event)
            if _may_use_an_order(event, program):
                break
    return steps


def statement_at(step: Step, program: Program) -> str:
    """Its code, without comments and the contents of strings."""
    return _statements(program.modules.get(step.module, program.source)).get(step.line, "")


@lru_cache(maxsize=4)
def _statements(source: str) -> dict[int, str]:
    return {lines[0]: code for lines, code in statements_in(source)}


def _may_use_an_order(step: Step, program: Program) -> bool:
    if step.kind == "return":  # a set may be returned only straight into a variable
        is_kept = not step.caller or re.fullmatch(r"[\w.]+ *= *[\w.]+\([^()]*\)", statement_at(step.caller, program))
        return _has_a_set(step.variables.get("return")) and not is_kept
    code = re.sub(r"^el(?=if\b)|^(else|try|finally|except\b.*?) *:", "", statement_at(step, program)).strip()
    if not code.strip("'\" "):  # a docstring
        return False
    try:
        tree = parsed(code + " pass" * code.endswith(":"))
    except (SyntaxError, ValueError, RecursionError):
        return True
    sets = {name for name, value in step.variables.items() if _has_a_set(value)}
    helpers = set(re.findall(r"\bdef +(\w+)", program.source))
    return any(
        _is_a_set(node, sets) and not _is_harmless(node, parent, helpers) for node, parent in _with_parents(tree)
    )


def _has_a_set(value: Held) -> bool:
    return isinstance(value, Compound) and (value.kind == "set" or any(map(_has_a_set, value.items)))


def _with_parents(tree: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    return ((child, node) for node in ast.walk(tree) for child in ast.iter_child_nodes(node))


def _is_a_set(node: ast.AST, sets: set[str]) -> bool:
    match node:
        case ast.Name() | ast.Attribute():
            return ast.unparse(node) in sets
        case ast.Set() | ast.SetComp():
            return True
        case ast.Call(ast.Name(name)):
            return name in _MAKE_SETS
        case ast.BinOp(_, operator):  # the keys of a dict, less others, are a set
            return isinstance(operator, _SET_OPERATORS) and bool(re.search(r"\.(keys|items)\(", ast.unparse(node)))
    return False


def _is_harmless(node: ast.AST, parent: ast.AST, helpers: set[str]) -> bool:
    match parent:
        case ast.Compare() | ast.If() | ast.While() | ast.UnaryOp() | ast.Return():
            return True
        case ast.Assign(targets):
            return node in targets or not any(isinstance(target, ast.Tuple | ast.List) for target in targets)
        case ast.AnnAssign():
            return True
        case ast.AugAssign(target):
            return node is target
        case ast.Attribute(_, name):
            return name in _KEEP_NO_ORDER
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), _, keywords):
            return name in helpers or name == "len" or (name in ("sorted", "min", "max") and not keywords)
    return False
