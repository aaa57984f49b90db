"""Slips with names and numbers that Python takes without complaint, so that they show far from where they are."""

import ast
import re
from collections.abc import Iterator

from grader.core.call import Answer
from grader.core.message import Message
from grader.core.source import Index, index_of
from grader.course.evidence import Cause, Suspect, name_of
from grader.judge.explaining.crashes import methods_of
from grader.judge.explaining.failed_call import FailedCall
from grader.sandbox.parsing import trees
from grader.sandbox.wire import Accident

_BUILT_IN = {name for kind in (str, list, dict, set) for name in dir(kind) if not name.startswith("_")}
_USES_THE_VALUE = (ast.If, ast.While, ast.IfExp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.BinOp, ast.Expr, ast.For)
# Not one that fills a bracket by itself: that is a pair.
_DECIMAL_COMMA = re.compile(r"(?<![\w.,])(?:(?<![(\[])(\d+),(\d+)|(\d+),(\d+)(?![)\]]))(?![\w.,])")


def hidden_method(failed: FailedCall) -> Message | None:
    """The call of a method met the attribute of the same name."""
    if not isinstance(failed.outcome, Accident) or "object is not callable" not in failed.outcome.text:
        return None
    if failed.statement:
        called = [name_of(node.func) for node in ast.walk(failed.statement) if isinstance(node, ast.Call)]
    else:
        called = [] if failed.outcome.frames else [failed.case[-1].method or failed.exercise.name]
    for name in (name for name in called if name in methods_of(failed.runner)):
        for line, code in enumerate(_index(failed).code, 1):
            if re.search(rf"\bself\.{name}\s*(:[^=]+)?=(?!=)", code):
                return Cause("run.cause.hidden_method", ast.Name(f"self.{name}", lineno=line), name=name)
    return None


def uncalled_function(failed: FailedCall) -> Message | None:
    """It is tested, compared or left standing, and a function is of no use for any of that."""
    index = _index(failed)
    stored = set(re.findall(r"\b(\w+)\s*=(?!=)", "\n".join(index.code)))
    stored |= {found.name for found in index.definitions if found.first < found.line}  # such as a property
    methods = {*methods_of(failed.runner), *_BUILT_IN} - stored
    functions = {found.name for found in index.definitions if not found.parent and not found.is_class} - stored
    for root in _what_ran(failed):
        variables = {node.arg for node in ast.walk(root) if isinstance(node, ast.arg)}
        variables |= {name_of(node) for node in ast.walk(root) if isinstance(getattr(node, "ctx", None), ast.Store)}
        for parent in (node for node in ast.walk(root) if isinstance(node, (*_USES_THE_VALUE, ast.Return))):
            for node in [parent.test] if isinstance(parent, ast.IfExp) else ast.iter_child_nodes(parent):
                is_method = isinstance(node, ast.Attribute) and node.attr in methods - variables
                is_function = isinstance(node, ast.Name) and node.id in functions - variables
                if isinstance(node, ast.expr) and (is_method or (is_function and not isinstance(parent, ast.Return))):
                    is_test = isinstance(parent, ast.If | ast.While | ast.IfExp | ast.BoolOp | ast.UnaryOp)
                    return Cause(f"run.cause.{'always_true' if is_test else 'no_brackets'}", node)
    return None


def nothing_called(failed: FailedCall) -> Message | None:
    """A program printed nothing, and none of its functions ran."""
    functions = [found for found in _index(failed).definitions if not found.parent and not found.is_class]
    is_silent = isinstance(failed.outcome, Answer) and not failed.outcome.printed.strip()
    if failed.exercise.callee or not is_silent or any(found.name in failed.called for found in functions):
        return None
    main = next((found for found in functions if found.name == "main"), functions[-1] if functions else None)
    return Cause("run.cause.never_called", ast.Name(main.name, lineno=main.line), name=main.name) if main else None


def decimal_comma(failed: FailedCall) -> Message | None:
    """`0,5` makes a tuple, or one more argument."""
    return failed.code.confirmed(_decimal_commas(failed))


def _decimal_commas(failed: FailedCall) -> Iterator[Suspect]:
    index = _index(failed)
    if not any(map(_DECIMAL_COMMA.search, index.code)):
        return
    numbers = {line for root in _what_ran(failed) for node in ast.walk(root) if (line := getattr(node, "lineno", 0))}
    suspects: list[Suspect] = []
    for line in sorted(line for line in numbers if _DECIMAL_COMMA.search(index.code[line - 1])):
        text = index.lines[line - 1]
        for found in _DECIMAL_COMMA.finditer(text):
            start, end = (len(text[:position].encode(errors="replace")) for position in found.span())
            node = ast.Name(found[0], lineno=line, end_lineno=line, col_offset=start, end_col_offset=end)
            meant = found[0].replace(",", ".")
            suspects.append((Cause("run.cause.decimal_comma", node, meant=meant), {node: meant}))
    yield from suspects[:2]
    if len(suspects) > 1:
        yield suspects[0][0], {node: meant for _, changes in suspects for node, meant in changes.items()}


def _what_ran(failed: FailedCall) -> list[ast.AST]:
    if failed.exercise.callee:
        return list(failed.code.functions)
    return [tree for tree in trees(failed.runner.sandbox, [failed.runner.program.source]) if isinstance(tree, ast.AST)]


def _index(failed: FailedCall) -> Index:
    return index_of(failed.runner.program.source)
