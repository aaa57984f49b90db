"""The statements that a function's result depends on, found by their names alone."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from grader.course.exercise import Exercise

_LOOPS = (ast.For, ast.While)
_JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_MOST_STEPS = 400  # the work grows with their square
_ALIKE = 3
_TAKERS = ("pop", "popleft", "setdefault")


def names_in(tree: ast.AST) -> set[str]:
    return {_name(node) for node in ast.walk(tree)} - {"", "self"}


@dataclass(eq=False)
class Step:
    """A statement, without those that it encloses."""

    statement: ast.stmt
    function: str
    around: tuple["Step", ...]

    @cached_property
    def heads(self) -> list[ast.AST]:
        return [node for node in ast.iter_child_nodes(self.statement) if isinstance(node, ast.expr | ast.withitem)]

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return [node for head in self.heads for node in ast.walk(head)]

    @cached_property
    def names(self) -> set[str]:
        return {_name(node) for node in self.nodes} - {"", "self"}

    @cached_property
    def loops(self) -> list["Step"]:
        return [step for step in self.around if isinstance(step.statement, _LOOPS)]

    @property
    def arguments(self) -> set[str]:
        return {_holder(given) for node in self.nodes if isinstance(node, ast.Call) for given in node.args}

    @cached_property
    def adds_to(self) -> set[str]:
        return self.changes | (self.sets if isinstance(self.statement, ast.AugAssign) else set())

    @property
    def adds_many(self) -> bool:
        """Within a loop, `todo.extend(found(cell))` does the work of an inner one."""
        is_joined = isinstance(self.statement, ast.AugAssign) and isinstance(self.statement.value, ast.Call)
        is_taken_from = any(self.sets & loop.names for loop in self.loops)
        return bool(self.loops and self.names & {"extend", "update"}) or (is_joined and is_taken_from)

    @property
    def makes_collection(self) -> bool:
        value = self.statement.value if isinstance(self.statement, ast.Assign) else self.statement
        is_display = isinstance(value, (*_COMPREHENSIONS, ast.List, ast.Set, ast.Dict))
        return is_display or _name(getattr(value, "func", value)) in ("list", "set", "dict", "deque")

    @property
    def is_test(self) -> bool:
        has_test = any(isinstance(node, ast.IfExp) or getattr(node, "ifs", None) for node in self.nodes)
        return has_test or isinstance(self.statement, ast.If | ast.While)

    @cached_property
    def sets(self) -> set[str]:
        own = {id(part) for node in self.nodes if isinstance(node, ast.comprehension) for part in ast.walk(node.target)}
        stored = (node for node in self.nodes if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del))
        return {_name(node) for node in stored if id(node) not in own} - {""}

    @cached_property
    def changes(self) -> set[str]:
        """What it may change in place: `grid[x] = 1`, `seen += more`, `todo.pop()`, `push(heap, 1)`."""
        changed = [node for node in self.nodes if isinstance(node, ast.Subscript) and type(node.ctx) is not ast.Load]
        found = {_holder(node) for node in changed}
        command = self.statement.value if isinstance(self.statement, ast.Expr) else None
        for call in (node for node in self.nodes if isinstance(node, ast.Call)):
            if isinstance(call.func, ast.Attribute) and (call is command or call.func.attr in _TAKERS):
                found.add(_holder(call.func.value))
            if (call is command and not isinstance(call.func, ast.Attribute)) or _name(call.func).startswith("heap"):
                found |= set(map(_holder, call.args))
            if _name(call.func) == "shuffle":
                found = found.union(*map(names_in, call.args))
        read = {_name(node) for node in self.nodes if isinstance(getattr(node, "ctx", None), ast.Load)}
        is_own_source = isinstance(self.statement, ast.AugAssign) or self.sets & read
        is_collection = any(isinstance(node, (*_COMPREHENSIONS, ast.List, ast.Set, ast.BitOr)) for node in self.nodes)
        is_union = isinstance(getattr(self.statement, "op", None), ast.BitOr)
        return found | (self.sets if is_own_source and (is_collection or is_union) else set())


class WorkingPart:
    def __init__(self, trees: Sequence[ast.stmt], exercise: Exercise) -> None:
        """`trees` are the exercise's function and its helpers, a class's methods, or a whole program."""
        name = exercise.name
        definitions = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
        self.functions = {function.name: function for function in definitions}
        self.needed = {name, *(["self"] if exercise.result != "value" else [])}
        if name not in self.functions:  # a class
            self.needed |= {"self", *self.functions}
        self._has_effects = not exercise.method  # it may change its arguments, print, draw or write
        self.needed.update(self.parameters(name) if self._has_effects else ())
        self.steps: list[Step] = []
        self._callee = exercise.callee
        self._name, self._depths = name, dict[str, int]()
        own_first = sorted(self.functions.values(), key=lambda function: function.name != name)
        every = (step for function in own_first for step in _steps(function.body, function.name, ()))
        rest = list(islice(every, _MOST_STEPS))
        self._own_lists = {name for step in rest if step.makes_collection for name in step.sets}
        while found := {kept for step in rest if self._matters(step) for kept in (step, *step.around)}:
            self.steps += [step for step in rest if step in found]
            rest = [step for step in rest if step not in found]
            self.needed.update(*(step.names for step in found))
            self.needed.update(*map(self.parameters, self.needed & self.functions.keys() - {name}))

    def parameters(self, name: str) -> list[str]:
        """Those that every call must give."""
        if name not in self.functions:
            return []
        given = self.functions[name].args
        return [one.arg for one in given.args[: len(given.args) - len(given.defaults)] if one.arg != "self"]

    def depth(self, name: str) -> int:
        """The most loops inside each other, through all helpers. Recursion is one."""
        if name not in self._depths:
            self._depths[name] = 1  # for a call from within
            self._depths[name] = max((self._depth_at(step) for step in self.steps if step.function == name), default=0)
        return self._depths[name]

    @property
    def remembers(self) -> bool:
        """It calls itself, or a loop decides by what earlier rounds have noted."""
        loops = (step for step in self.steps if isinstance(step.statement, _LOOPS))
        return any(step.function in step.names for step in self.steps) or any(map(self._learns, loops))

    def _learns(self, loop: Step) -> bool:
        own = [step for step in self.steps if step is loop or loop in step.loops]
        inside = own + [step for step in self.steps if step.function not in (loop.function, self._name)]
        renewed = {name for step in own if step is not loop for name in step.sets - step.changes}
        changing = {step.function for step in inside if step.changes} - {loop.function}
        handed_on = {name for step in own if step.names & changing for name in step.arguments}
        noted = ({name for step in inside for name in step.changes} | handed_on) - renewed
        asked = {name for step in inside if step.is_test for name in step.names}
        for _ in range(3):  # a test may reach its notes through a variable or a helper
            sources = (step for step in inside if asked & {*step.sets, step.function} - {self._name})
            asked = asked.union(*(step.names for step in sources))
        return bool(noted & asked)

    @cached_property
    def _returns_value(self) -> bool:
        if self._callee not in self.functions:
            return False
        returned = (node.value for node in ast.walk(self.functions[self._callee]) if isinstance(node, ast.Return))
        return any(value and not isinstance(value, ast.Constant) for value in returned)

    def _matters(self, step: Step) -> bool:
        if step.function not in self.needed:
            return False
        statement, called = step.statement, step.names & self.functions.keys() - {step.function}
        if isinstance(statement, ast.Return) or any(isinstance(node, ast.Yield | ast.YieldFrom) for node in step.nodes):
            return True
        if "print" in step.names:  # it may stand for a `return`, where there is none
            return (step.function == self._name or self._has_effects) and not self._returns_value
        is_call = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
        if self._has_effects and is_call and step.changes.isdisjoint(self._own_lists):
            return True
        if isinstance(statement, ast.Break | ast.Continue):
            return bool(step.loops) and step.loops[-1] in self.steps
        changes_object = "self" in self.needed and any(
            isinstance(node, ast.Attribute) and _name(node.value) == "self" and node.attr in step.changes | step.sets
            for node in step.nodes
        )
        is_command = (isinstance(statement, ast.Expr) or "self" in self.needed) and bool(
            called or step.function in step.names
        )
        return changes_object or is_command or bool((step.sets | step.changes) & self.needed)

    def _depth_at(self, step: Step) -> int:
        inner = max(map(self._depth_in, step.heads), default=0)
        return (
            len(step.loops)
            + max(inner, isinstance(step.statement, _LOOPS) or step.adds_many)
            + self._is_written_out(step)
        )

    def _is_written_out(self, step: Step) -> bool:
        """One of several alike, each under its own `if`, where others would write a loop."""
        alike = (other for other in self.steps if other.function == step.function and other.loops == step.loops)
        tests = {
            other.around[-1]
            for other in alike
            if other.around and other.around[-1].is_test and other.adds_to == step.adds_to
        }
        return bool(step.adds_to) and len(tests) >= _ALIKE

    def _depth_in(self, node: ast.AST) -> int:
        inner = max(map(self._depth_in, ast.iter_child_nodes(node)), default=0)
        if isinstance(node, _COMPREHENSIONS):
            return inner + len(node.generators)
        return max(inner, self.depth(_name(node))) if _name(node) in self.functions else inner


def _steps(block: Sequence[ast.AST], function: str, around: tuple[Step, ...]) -> Iterator[Step]:
    """Those that can be reached."""
    for statement in block:
        if isinstance(statement, ast.ExceptHandler | ast.match_case):
            yield from _steps(statement.body, function, around)
        elif isinstance(statement, ast.stmt) and not isinstance(statement, ast.FunctionDef | ast.ClassDef):
            yield (step := Step(statement, function, around))
            test = getattr(statement, "test", None)
            is_never = isinstance(test, ast.Constant) and not test.value
            for field in ("orelse",) if is_never else ("body", "orelse", "handlers", "cases", "finalbody"):
                yield from _steps(getattr(statement, field, ()), function, (*around, step))
            if isinstance(statement, _JUMPS):
                return


def _name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _holder(node: ast.expr) -> str:
    """`grid` for `self.grid[x][y]`."""
    while isinstance(node, ast.Subscript):
        node = node.value
    return _name(node)
