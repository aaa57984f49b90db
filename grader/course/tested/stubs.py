"""What a student starts from where tests judge the exercise: the names that they use, and nothing of the solution."""

import ast
import copy
from collections.abc import Collection

from grader.core.source import parsed
from grader.course.folder.source_file import Definition
from grader.course.one_file.classes import is_exception

_KEPT_DECORATORS = ("staticmethod", "classmethod", "property")


def stub_of(node: ast.stmt, name: str, attributes: Collection[str]) -> str:
    """`attributes` are those that the tests read."""
    if not isinstance(node, Definition):
        return f"{name} = ..."
    return ast.unparse(_emptied(node, attributes)).replace(":\n\n    def ", ":\n    def ", 1)


def is_begun(starter: str, name: str) -> bool:
    """Whether the definition of this name, or else the file, does more than an empty one. It may be unreadable."""
    try:
        tree = parsed(starter)
    except SyntaxError:
        return True
    own = next((node for node in tree.body if isinstance(node, Definition) and node.name == name), tree)
    statements = (node for node in ast.walk(own) if isinstance(node, ast.stmt))
    idle = (ast.FunctionDef, ast.ClassDef, ast.Pass, ast.Raise, ast.Import, ast.ImportFrom)
    values = (getattr(node, "value", node) for node in statements if not isinstance(node, idle))
    return any(not isinstance(value, ast.Constant | None) for value in values)


def _emptied(node: Definition, attributes: Collection[str]) -> Definition:
    node = copy.deepcopy(node)
    statement = node.body[:1] if ast.get_docstring(node) else []
    node.decorator_list = [one for one in node.decorator_list if ast.unparse(one) in _KEPT_DECORATORS]
    if isinstance(node, ast.ClassDef):
        methods = {one.name: one for one in reversed(node.body) if isinstance(one, ast.FunctionDef)}
        wanted = [one for name, one in reversed(methods.items()) if name in attributes or name.endswith("__")]
        node.bases, node.keywords = [ast.Name("Exception")] * is_exception(node), []
        stubs = [_emptied(method, attributes) for method in sorted(wanted, key=lambda method: method.lineno)]
        node.body = [*statement, *(() if is_exception(node) else stubs)] or [ast.Pass()]
        return node
    node.body, node.returns = [*statement, ast.Raise(ast.Name("NotImplementedError"))], None
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    node.args.defaults = list(map(_plain, node.args.defaults))
    node.args.kw_defaults = [value and _plain(value) for value in node.args.kw_defaults]
    return node


def _plain(value: ast.expr) -> ast.expr:
    """A name in it would be unknown in the stub."""
    return ast.Constant(None) if any(isinstance(part, ast.Name) for part in ast.walk(value)) else value
