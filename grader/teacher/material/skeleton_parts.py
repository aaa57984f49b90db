"""Cuts the reference into what students may see: the given code, and each exercise's signature and statement.

Nothing is copied unless it is given or the given code needs it, so a solution's helpers and imports stay behind.
"""

import ast
import builtins
import copy
import re
import textwrap
from collections.abc import Iterable

from grader.core.errors import GraderError
from grader.core.imports import module_name
from grader.core.message import Message
from grader.core.source import parsed
from grader.course.exercise import GIVEN, Exercise
from grader.course.folder.namespaces import bound_in, global_names
from grader.course.folder.source_file import Definition
from grader.course.one_file.classes import is_exception, public_methods
from grader.course.one_file.exercises import is_from_one_file
from grader.course.one_file.parameters import keyword_parameters, passed_parameters
from grader.course.one_file.statement import statement_of
from grader.course.snippets import class_named, span
from grader.teacher.material.plain_code import body_of, without_annotations, without_comments
from grader.teacher.material.selection import Selection
from grader.teacher.material.statements import INDENT, Statements

_UNSOLVED = "raise NotImplementedError"
_KINDS_OF_METHOD = (
    "staticmethod",
    "classmethod",
    "property",
    "setter",
)  # other decorators, such as a cache, solve a part


class SkeletonParts:
    """Each part is Python, and is not indented. A member of the course's class is named `CLASS.NAME`."""

    def __init__(self, selection: Selection, lang: str, file: str = "") -> None:
        course, self._selection = selection.course, selection
        file = file or course.file
        shown = [exercise for exercise in selection.shown if course.student_file(exercise) == file]
        self._is_alone, self.has_class = len(shown) == 1, selection.has_class and file == course.manifest.file
        self.texts, self.class_name = selection.texts(lang), course.subject.class_name
        self._source, self._statements = course.reference(file), Statements(course, self.texts)
        self._module = parsed(self._source)
        self._class = class_named(self._module, self.class_name)
        self._members = self._class.body if self._class else []
        apart = [one for one in course.parts[-1].apart if one.path.name == file != course.manifest.file]
        self._given_files = course.given_for(apart[0]) if apart else [g for part in course.parts for g in part.given]
        self.exercises = {exercise: self._exercise(exercise) for exercise in shown}

        every = [exercise for part in course.parts for exercise in part.exercises]
        ready = {self._name(e) for e in every if e.unit == GIVEN and (self.has_class or not e.method)}
        ready |= {f"{self.class_name}.__init__"} if self.has_class else set()
        ready |= {name for exercise in shown for name in self._in_statement(exercise)}
        pasted = {name for file in self._given_files for node in file.tree.body for name in bound_in(node)}
        secret = set(map(self._name, course.exercises)) | pasted
        self._ready = self._with_what_they_use(ready, secret)
        uses = {e: self._used(self._definition(e)) for e in selection.given if e in shown and e.callee}
        self._for_solved = self._with_what_they_use(set().union(*uses.values()), secret) - self._ready

    def unsolved_needs(self) -> list[tuple[str, str]]:
        """Each given exercise, with an exercise that its solution calls but that is not given."""
        selection, found = self._selection, list[tuple[str, str]]()
        others = {self._name(e): e.name for e in selection.course.exercises if e not in selection.given}
        for exercise in selection.given:
            reached = self._with_what_they_use({self._name(exercise)}, set(), ends=set(others))
            found += [(exercise.name, name) for qualified, name in others.items() if qualified in reached]
        return found

    def imports(self) -> list[str]:
        """What the given code needs, and each module that a statement recommends, as in "random.choice"."""
        needed = self._ready | self._for_solved
        statements = re.sub(r"(?im)^\s*Forbidden:.*", "", "\n".join(self.exercises.values()))
        siblings = {module_name(self._selection.course.student_file(exercise)) for exercise in self._selection.shown}
        wanted, lines = needed | siblings | set(re.findall(r"\b(\w+)\.[a-z]", statements)), []
        needed |= {exercise.name for exercise in self._selection.shown if exercise not in self.exercises}
        for node in self._module.body:
            if isinstance(node, ast.Import):
                lines += [f"import {ast.unparse(a)}" for a in node.names if _bound(a) in wanted]
            elif isinstance(node, ast.ImportFrom):
                names = [ast.unparse(alias) for alias in node.names if _bound(alias) in needed]
                lines += [f"from {node.module} import {', '.join(names)}"] if names else []
        return list(dict.fromkeys(lines))

    def given_functions(self) -> list[str]:
        nodes = (node for node in self._module.body if not isinstance(node, ast.Import | ast.ImportFrom))
        copied = self._copies((node for node in nodes if node is not self._class), self._ready | self._for_solved)
        return [*(file.text.strip("\n") for file in self._given_files), *copied]

    def given_members(self) -> list[str]:
        return self._copies(self._members, self._ready)

    def helper_members(self) -> list[str]:
        """What only the solved exercises need."""
        return self._copies(self._members, self._for_solved)

    def class_head(self) -> str:
        assert self._class
        return f"class {self.class_name}:{self._statements.docstring(self._class)}"

    def _exercise(self, exercise: Exercise) -> str:
        is_solved = exercise in self._selection.given
        if not exercise.callee:
            return self._program(exercise, is_solved)
        node, is_typed = self._definition(exercise), is_from_one_file(exercise)
        if is_solved:
            return self._copy(node, is_typed)
        if isinstance(node, ast.ClassDef):
            stubs = [self._stub(method, len(passed_parameters(method, True)), True) for method in public_methods(node)]
            bases = [name for name in map(ast.unparse, node.bases) if self._is_known_class(name)]
            inherited = f"({', '.join(bases)})" * bool(bases)
            head = f"class {node.name}{inherited}:{self._statements.docstring(node)}"
            return "\n\n".join([head, *(textwrap.indent(stub, INDENT) for stub in stubs)])
        passed = len(exercise.params) if exercise.params or is_typed else len(node.args.args)
        return self._stub(node, passed, is_typed, exercise.method)

    def _program(self, exercise: Exercise, is_solved: bool) -> str:
        file = exercise.solution and exercise.solution.file
        if not file:
            raise GraderError(Message("course.no_solution", name=exercise.name))
        heading = self.texts("skeleton.program", name=exercise.name)
        statement = textwrap.indent(f"{heading}\n{self._statements.of(file.tree)}".strip(), "# ", lambda line: True)
        start = file.tree.body[0].end_lineno if ast.get_docstring(file.tree) else 0
        unsolved = _UNSOLVED if self._is_alone else f'if __name__ == "__main__":\n{INDENT}{_UNSOLVED}'
        code = "\n".join(file.text.split("\n")[start:]).strip("\n") if is_solved else unsolved
        return re.sub(r"(?m) +$", "", statement) + f"\n{code}"

    def _stub(self, node: ast.FunctionDef, passed: int, is_typed: bool, is_method: bool = True) -> str:
        """An optional parameter that no call passes, such as `memo=None`, gives the solution away."""
        node = copy.deepcopy(node)
        arguments = node.args
        while arguments.defaults and len(arguments.posonlyargs + arguments.args) > passed + is_method:
            del arguments.args[-1], arguments.defaults[-1]
        defaults = dict(zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True))
        arguments.kwonlyargs = keyword_parameters(node, statement_of(node)) if is_typed else []
        arguments.kw_defaults = [defaults[arg] for arg in arguments.kwonlyargs]
        node.decorator_list = [
            one for one in node.decorator_list if ast.unparse(one).rpartition(".")[2] in _KINDS_OF_METHOD
        ]
        return f"{self._head(node, is_typed)}\n{INDENT}{_UNSOLVED}"

    def _is_known_class(self, name: str) -> bool:
        """Whether students have it too: as given code, or as an exercise."""
        given = (other for file in self._given_files for other in file.definitions())
        return name in (*given, *(exercise.name for exercise in self._selection.shown))

    def _definition(self, exercise: Exercise) -> Definition:
        for node in reversed(self._members if exercise.method else self._module.body):
            if isinstance(node, Definition) and node.name == exercise.name:
                return node
        raise GraderError(Message("course.no_solution", name=exercise.name))

    def _in_statement(self, exercise: Exercise) -> set[str]:
        """What a student needs to write the exercise: the values of its defaults, and its file's own exceptions."""
        if not exercise.callee:
            return set()
        node, file = self._definition(exercise), exercise.solution and exercise.solution.file
        stub = parsed(self.exercises[exercise]) if exercise not in self._selection.given else node
        defaults = [value for part in ast.walk(stub) if isinstance(part, ast.arguments) for value in part.defaults]
        raised = self._with_what_they_use({self._name(exercise)}, set()) if file else set()
        exceptions = (one.name for one in self._module.body if isinstance(one, ast.ClassDef) and is_exception(one))
        public = {name for name in exceptions if name in raised and not name.startswith("_")}
        return public | {name.id for value in defaults for name in global_names(value)}

    def _with_what_they_use(self, names: set[str], secret: set[str], ends: Iterable[str] = ()) -> set[str]:
        nodes = [node for node in (*self._module.body, *self._members) if node is not self._class]
        needed: set[str] = set()
        while new := names - secret - needed:
            needed |= new
            names = {name for node in nodes if self._defined(node) & new.difference(ends) for name in self._used(node)}
        return needed

    def _defined(self, node: ast.stmt) -> set[str]:
        names = bound_in(node) if isinstance(node, Definition | ast.Assign | ast.AnnAssign) else set()
        return {f"{self.class_name}.{name}" for name in names} if node in self._members else names

    def _used(self, node: ast.stmt) -> set[str]:
        """The global names, and the members of the course's class, that its copy may read."""
        tree = parsed(self._copy(node, is_typed=False))
        attributes = (part for part in ast.walk(tree) if isinstance(part, ast.Attribute))
        owners = ("self", self.class_name) if node in self._members else (self.class_name,)
        members = {f"{self.class_name}.{part.attr}" for part in attributes if ast.unparse(part.value) in owners}
        return members | {name.id for name in global_names(tree)}

    def _copies(self, nodes: Iterable[ast.stmt], names: set[str]) -> list[str]:
        return [self._copy(node, is_typed=False) for node in nodes if self._defined(node) & names]

    def _copy(self, node: ast.stmt, is_typed: bool) -> str:
        if isinstance(node, ast.FunctionDef):
            body = without_annotations(body_of(node, self._source))
            body = without_comments(body) if node.name in self._statements.foreign else body
            return f"{self._head(node, is_typed)}\n{textwrap.indent(body, INDENT)}".rstrip()
        if isinstance(node, ast.ClassDef):
            bases = ", ".join(map(ast.unparse, [*node.bases, *node.keywords]))
            head = f"{_decorators(node)}class {node.name}{bases and f'({bases})'}:{self._statements.docstring(node)}"
            members = (self._copy(member, is_typed) for member in node.body[ast.get_docstring(node) is not None :])
            return "\n\n".join([head, *(textwrap.indent(member, INDENT) for member in members)])
        return textwrap.dedent("\n".join(self._source.split("\n")[span(node)]))

    def _head(self, node: ast.FunctionDef, is_typed: bool) -> str:
        """Annotations stay where they are part of the statement, and need no import."""
        returns = f" -> {ast.unparse(node.returns)}" if node.returns else ""
        arguments = copy.deepcopy(node.args)
        annotated = [part for part in ast.walk(arguments) if isinstance(part, ast.arg)]
        parts = [
            part for one in (node.returns, *(arg.annotation for arg in annotated)) if one for part in ast.walk(one)
        ]
        if not is_typed or any(isinstance(part, ast.Name) and part.id not in vars(builtins) for part in parts):
            returns = ""
            for arg in annotated:
                arg.annotation = None
        return (
            f"{_decorators(node)}def {node.name}({ast.unparse(arguments)}){returns}:{self._statements.docstring(node)}"
        )

    def _name(self, exercise: Exercise) -> str:
        return f"{self.class_name}.{exercise.name}" if exercise.method else exercise.name


def _decorators(node: Definition) -> str:
    return "".join(f"@{ast.unparse(decorator)}\n" for decorator in node.decorator_list)


def _bound(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]
