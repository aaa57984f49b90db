"""A statement's `>>>` examples: as cases that run as they are written, and the calls that they make."""

import ast
import doctest
import io
import re
import sys
from collections.abc import Collection, Iterator
from contextlib import redirect_stdout, suppress
from functools import partial
from typing import Any, NamedTuple

from grader.core.call import CONSTRUCTOR, EXAMPLE, PROPERTY, Answer, Call, Case, Made
from grader.course.channels.output import is_same_line
from grader.course.channels.values import is_same
from grader.course.folder.namespaces import bound_in
from grader.course.folder.source_file import Definition, SourceFile
from grader.course.one_file.classes import Classes, is_exception, method_name, public_methods
from grader.course.one_file.shapes import as_argument

_AFTER_EXAMPLE = re.compile(r"(?im)^(?:Forbidden|Required|Typed|Compare|Tolerance):")


class Session(NamedTuple):
    """The examples of one docstring."""

    examples: list[doctest.Example]
    at: ast.stmt  # the docstring
    imports: list[str]  # of the solution's, those that they need

    @property
    def case(self) -> Case:
        codes = [*self.imports, *(example.source.rstrip("\n") for example in self.examples)]
        return tuple(Call((code,), method=EXAMPLE) for code in codes)

    def is_plain_calls(self, name: str) -> bool:
        """Whether it only calls this function with literals, as drawn cases do."""
        for example in self.examples:
            match ast.parse(example.source).body:
                case [ast.Expr(ast.Call(ast.Name(called), args, []))] if called == name:
                    if any(isinstance(part, ast.Name) for arg in args for part in ast.walk(arg)):
                        return False
                case _:
                    return False
        return True


def sessions_in(file: SourceFile, node: Definition) -> Iterator[Session]:
    """Not those that use a helper or a constant of the solution's, which students do not have."""
    imports: dict[str, str] = {}
    hidden: set[str] = set()
    for statement in file.tree.body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            module = getattr(statement, "module", None) or statement.names[0].name
            if module.partition(".")[0] in sys.stdlib_module_names:
                imports |= dict.fromkeys(bound_in(statement), ast.unparse(statement))
        elif not (isinstance(statement, Definition) and (ast.get_docstring(statement) or is_exception(statement))):
            hidden |= bound_in(statement)
        else:
            hidden |= {name for name in bound_in(statement) if name.startswith("_")}
    for part, examples in _examples(node):
        with suppress(SyntaxError):  # then it is only prose
            code = ast.parse("".join(example.source for example in examples))
            names = {name.id for name in ast.walk(code) if isinstance(name, ast.Name)}
            names -= {name for statement in code.body for name in bound_in(statement)}
            if examples and not names & hidden:
                needed = dict.fromkeys(imports[name] for name in sorted(names) if name in imports)
                yield Session(examples, part.body[0], list(needed))


def holds(example: doctest.Example, answer: Answer, tolerance: float) -> bool:
    """As doctest has it, but a value may also be written as one that is the same, such as 2 for 2.0."""
    if answer.raised or example.exc_msg:
        name, _, message = (example.exc_msg or "").partition(":")
        is_told = message.strip() in ("", answer.seen.message) or "..." in message or any(example.options.values())
        return name.strip().rpartition(".")[2] == answer.raised and is_told
    got = got_by(answer)
    flags = sum(flag for flag, is_set in example.options.items() if is_set)
    if doctest.OutputChecker().check_output(example.want, got, flags):
        return True
    with suppress(ValueError, SyntaxError, TypeError):
        if answer.value is not None and is_same(ast.literal_eval(example.want.strip()), answer.value, tolerance):
            return True
    wanted, printed = ([line.rstrip() for line in text.split("\n") if line.strip()] for text in (example.want, got))
    wanted = [line for line in wanted if line != "<BLANKLINE>"]
    if answer.value is None and wanted[-1:] == ["None"] and printed[-1:] != ["None"]:
        wanted.pop()
    return len(wanted) == len(printed) and all(map(partial(is_same_line, tolerance=tolerance), wanted, printed))


def got_by(answer: Answer) -> str:
    return answer.raised or answer.printed + (answer.seen.shown and f"{answer.seen.shown}\n")


def example_cases(node: Definition, namespace: dict[str, Any], classes: Classes) -> list[Case]:
    """The examples are run with a recorder in the exercise's place, so they may use variables and loops."""
    cases: list[list[Call]] = []
    stand_in: Any
    if isinstance(node, ast.ClassDef):
        stand_in = _class_recorder(node, classes, cases)
    else:
        stand_in = lambda *args, **named: cases.append([Call(_arguments(node, 0, args, named))])  # noqa: E731
    others = {name: partial(_made, name) for name in _plain_classes(namespace, classes)}
    for _, examples in _examples(node):
        names = {**namespace, **others, node.name: stand_in}
        for example in examples:
            with suppress(Exception), redirect_stdout(io.StringIO()):  # the recorder answers None
                exec(example.source, names)
    return [tuple(case) for case in cases]


def _examples(node: Definition) -> Iterator[tuple[Definition, list[doctest.Example]]]:
    for part in ast.walk(node):
        if isinstance(part, Definition):
            with suppress(ValueError):  # an example that is not indented as doctest wants it is only prose
                found = doctest.DocTestParser().get_examples(ast.get_docstring(part) or "")
                for example in found:  # a line for the grader may follow without a blank one
                    example.want = _AFTER_EXAMPLE.split(example.want)[0]
                yield part, [example for example in found if not example.options.get(doctest.SKIP)]


def _plain_classes(namespace: dict[str, Any], classes: Classes) -> Collection[str]:
    return [name for name in classes if type(namespace.get(name)) is type]


def _made(name: str, /, *args: Any) -> Made:
    return Made(name, as_argument(args))


def _arguments(node: ast.FunctionDef, skipped: int, args: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
    names = [arg.arg for arg in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)][skipped + len(args) :]
    values = (*args, *(named[name] for name in names[: len(named)]))
    return tuple(getattr(value, "__made__", None) or as_argument(value) for value in values)


def _class_recorder(node: ast.ClassDef, classes: Classes, cases: list[list[Call]]) -> type:
    def record(method: ast.FunctionDef, name: str, target: Any, /, *args: Any, **named: Any) -> None:
        target.__calls__.append(Call(_arguments(method, 1, args, named), method=name))

    def made(cls: type, /, *args: Any, **named: Any) -> Any:
        instance: Any = object.__new__(cls)
        constructor = methods.get(CONSTRUCTOR)
        instance.__made__ = Made(node.name, _arguments(constructor, 1, args, named) if constructor else ())
        instance.__calls__ = [Call(instance.__made__.args, method=CONSTRUCTOR)]
        cases.append(instance.__calls__)
        return instance

    def member(name: str, method: ast.FunctionDef) -> property:
        if name.startswith(PROPERTY):
            return property(lambda self: record(method, name, self))
        return property(lambda self: partial(record, method, name, self))

    methods = {method_name(method): method for method in public_methods(node, classes)}
    members = {method.name: member(name, method) for name, method in reversed(methods.items()) if name != CONSTRUCTOR}
    return type(node.name, (), {"__new__": made, **members})
