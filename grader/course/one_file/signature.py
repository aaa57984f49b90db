"""What an exercise can be asked, by its annotations.

A question is plain data. For a function it is the arguments, and a program has none. For a class it is the arguments
of two objects, and between them a list of steps: each a method's name, its arguments, and the object that it is for.
"""

import __future__

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from grader.core.call import CONSTRUCTOR, EXAMPLE, Call, Case, Held, Made
from grader.course.folder.source_file import Definition, SourceFile
from grader.course.one_file.classes import OPERATORS, attributes, classes_in, lineage, method_name, public_methods
from grader.course.one_file.examples import example_cases, sessions_in
from grader.course.one_file.parameters import keyword_parameters, passed_parameters
from grader.course.one_file.shapes import CHOICE, OBJECT, RECORD, UNION, NotDrawable, Shape, shape_of, spots
from grader.course.one_file.simplifying import simpler
from grader.course.one_file.statement import Node, statement_of, typed_runs

SECOND = (False, True)
"""Whether a step is for the second object."""
READY_MADE = {"Turtle": Made("Turtle", (), "turtle")}
"""By the last word of an annotation, the one argument that such a parameter gets."""

_OTHER = Held(-1)  # in a question: the object that the step is not for
_OPENS = ("open", "Path")


class Signature:
    def __init__(self, file: SourceFile, node: Node, given: Sequence[SourceFile] = ()) -> None:
        self.file, self.node, self.is_class = file, node, isinstance(node, ast.ClassDef)
        self.statement, self.typed = statement_of(node), typed_runs(file, node)
        self.arguments: dict[str, Shape] = {}
        """By a Call's `method`."""
        self.opened: dict[Shape, str] = {}
        """The parameters that are names of files, each with the mode in which it is opened."""
        self.steps: Shape | None = None
        self._keywords: dict[str, tuple[int, list[str]]] = {}  # by method: how many go by position, and the others
        if isinstance(node, ast.Module):
            self.shape, self.examples, self.sessions = Shape(RECORD), list[Case](), []
            return
        self._names, self._classes, self._within = _names_in([*given, file]), classes_in([*given, file]), list[str]()
        self.examples, self.sessions = example_cases(node, self._names, self._classes), [*sessions_in(file, node)]
        if isinstance(node, ast.FunctionDef):
            self.shape = self.arguments[""] = self._arguments(node, node.name, "")
            self._refuse_empty_objects(node)
        else:
            self.shape = self._of_class(node)
            self.examples = [case for case in self.examples if self.shape.fits(self.question(case))]
        for case in self.examples:
            for spot in spots(self.question(case), self.shape):
                spot.shape.examples.append(spot.value)

    @property
    def bases(self) -> list[str]:
        """The public classes of the course that it inherits from."""
        inherited = lineage(self.node, self._classes)[1:] if isinstance(self.node, ast.ClassDef) else []
        return [base.name for base in inherited if not base.name.startswith("_")]

    def case(self, question: Any) -> Case:
        if not self.is_class:
            return (self._call("", question),)
        first, steps, second = question
        calls = [self._call(CONSTRUCTOR, first)]
        for name, args, on in steps:
            if (on or _OTHER in args) and not any(call.on for call in calls):
                calls.append(self._call(CONSTRUCTOR, second, on=1))
            calls.append(self._call(name, tuple(Held(1 - on) if arg == _OTHER else arg for arg in args), int(on)))
        return tuple(calls)

    def question(self, case: Case) -> Any:
        if not self.is_class:
            return case[0].args
        starts = [call.args for call in case if call.method == CONSTRUCTOR]
        steps = [
            (call.method, tuple(_OTHER if isinstance(arg, Held) else arg for arg in call.args), bool(call.on))
            for call in case
            if call.method != CONSTRUCTOR
        ]
        return starts[0], steps, starts[-1]

    def is_drawn(self, case: Case) -> bool:
        """Whether it is one question, and no example as written or row of cases."""
        starts = [call.on for call in case if call.method in ("", CONSTRUCTOR)]
        return case[0].method != EXAMPLE and starts in ([0], [0, 1])

    def smaller(self, case: Case) -> Iterator[Case]:
        """What is typed stays, since another line would be read as something else. A smaller picture shows less."""
        if self.is_drawn(case) and case[0].typed is None and not (case[0].watch and case[0].watch.drawing):
            question = self.question(case)
            for other in map(self.case, chain(self._with_one_object(question), simpler(question, self.shape))):
                yield (other[0].but(files=case[0].files), *other[1:])

    def _with_one_object(self, question: Any) -> Iterator[Any]:
        if self.is_class and any(on for *_, on in question[1]):
            first, steps, second = question
            yield second, [(name, args, False) for name, args, on in steps if on], first

    def _call(self, method: str, args: tuple[Any, ...], on: int = 0) -> Call:
        by_position, names = self._keywords.get(method, (0, []))
        return Call(args, method=method, on=on, keywords=tuple(names[: max(0, len(args) - by_position)]))

    def _refuse_empty_objects(self, node: ast.FunctionDef) -> None:
        """Arguments are drawn new. One that only its methods fill says nothing about a function that reads it."""
        reads = any(isinstance(part, ast.Return) and part.value for part in ast.walk(node))
        for shape in self.shape.within() if reads and not self.sessions else ():
            if shape.kind == OBJECT and not shape.parts[0].parts:
                raise self.file.fault(node, "course.empty_object", name=node.name, kind=shape.choices[0])

    def _of_class(self, node: ast.ClassDef) -> Shape:
        self.arguments[CONSTRUCTOR] = Shape(RECORD)
        for method in public_methods(node, self._classes):
            name = method_name(method)
            self.arguments[name] = self._arguments(method, f"{node.name}.{method.name}", name)
        self.arguments |= {name: Shape(RECORD) for name in attributes(node, self._classes)}
        if len(self.arguments) == 1:
            raise self.file.fault(node, "course.no_methods", name=node.name)
        (_, start), *methods = self.arguments.items()
        on = Shape(CHOICE, choices=SECOND)
        self.steps = Shape(list, [Shape(UNION, [Shape(RECORD, [_only(name), shape, on]) for name, shape in methods])])
        return Shape(RECORD, [start, self.steps, start])

    def _arguments(self, node: ast.FunctionDef, name: str, method: str | None) -> Shape:
        """Those that have a default are sometimes left out. `method` is None for the constructor of an argument."""
        if odd := node.args.vararg:
            raise self.file.fault(odd, "course.by_position", name=name, parameter=f"*{odd.arg}")
        positional = passed_parameters(node, method != "")
        named = keyword_parameters(node, self.statement) if method is not None else []
        calls = [call.args for case in self.examples for call in case if call.method == method]
        parts = []
        for position, arg in enumerate([*positional, *named]):
            shown = [args[position] for args in calls if position < len(args)]
            parts.append(shape := self._parameter(arg, name, method, shown))
            if shape.kind is str and (mode := _opened_as(node, arg.arg, shown)):
                self.opened[shape], shape.is_column = mode, True  # a name, which is not to be shortened
        defaults = zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True)
        needed = sum(default is None and arg in named for arg, default in defaults)
        optional = [*node.args.posonlyargs, *node.args.args][::-1][: len(node.args.defaults)]
        fewest = len(positional) + needed if needed else sum(arg not in optional for arg in positional)
        if method is not None:
            self._keywords[method] = len(positional), [arg.arg for arg in named]
        records = [Shape(RECORD, parts[:count]) for count in range(len(parts), fewest - 1, -1)]
        return records[0] if len(records) == 1 else Shape(UNION, records)

    def _parameter(self, arg: ast.arg, name: str, method: str | None, examples: list[Any]) -> Shape:
        written = arg.annotation
        text = str(written.value) if isinstance(written, ast.Constant) else ast.unparse(written) if written else ""
        own = self.node.name if isinstance(self.node, ast.ClassDef) and method not in (None, CONSTRUCTOR) else ""
        try:
            if own and (text in (own, "Self", *self.bases) or (method in OPERATORS and text in ("", "object", "Any"))):
                return Shape(UNION, [_only(_OTHER), self._object(own)])
            if not text:
                raise self.file.fault(arg, "course.no_annotation", name=name, parameter=arg.arg)
            if ready := READY_MADE.get(text.rpartition(".")[2]):
                return _only(ready)
            return shape_of(eval(text, self._names), examples, self._object)
        except (NotDrawable, NameError, AttributeError, TypeError, SyntaxError):
            raise self.file.fault(arg, "course.not_drawable", name=name, parameter=arg.arg, annotation=text) from None

    def _object(self, name: str) -> Shape:
        """An argument that is made by a class of the course's."""
        if name not in self._classes or name in self._within:
            raise NotDrawable
        self._within.append(name)
        made_by = (one for one in public_methods(self._classes[name], self._classes) if one.name == CONSTRUCTOR)
        constructor = next(made_by, None)
        arguments = self._arguments(constructor, name, None) if constructor else Shape(RECORD)
        self._within.pop()
        return Shape(OBJECT, [arguments], [name])


def _only(choice: object) -> Shape:
    return Shape(CHOICE, choices=[choice])


def _opened_as(node: ast.FunctionDef, parameter: str, examples: list[Any]) -> str:
    """The mode, if this parameter is the name of a file."""
    for call in (part for part in ast.walk(node) if isinstance(part, ast.Call)):
        if ast.unparse(call.func).endswith(_OPENS) and call.args and ast.unparse(call.args[0]) == parameter:
            written = re.search(r"""['"]([wax])[bt+]*['"]""", ast.unparse(call))
            return written[1] if written else "r"
    is_like_files = examples and all(re.fullmatch(r"[\w/-]+\.(txt|csv|tsv|json|log|dat)", str(one)) for one in examples)
    return "r" if is_like_files and "open(" in ast.unparse(node) else ""


def _names_in(files: Sequence[SourceFile]) -> dict[str, Any]:
    """What annotations and examples can name. These files are the teacher's, and only their definitions are run."""
    names: dict[str, Any] = {"__name__": __name__}
    for file in files:
        for statement in file.tree.body:
            words = {getattr(part, "id", None) or getattr(part, "attr", None) for part in ast.walk(statement)}
            acts = not isinstance(statement, Definition) and words & {"input", "open", "Turtle", "Screen"}
            if not isinstance(statement, ast.Expr | ast.If | ast.For | ast.While | ast.With | ast.Assert) and not acts:
                with suppress(Exception):  # an annotation that needs it will say so
                    exec(_compiled(statement, file), names)
    return names


def _compiled(statement: ast.stmt, file: SourceFile) -> Any:
    """Its annotations are not worked out, since the sandbox's Python lets a class name itself in them."""
    flags = __future__.annotations.compiler_flag
    return compile(ast.Module([statement], []), str(file.path), "exec", flags=flags)
