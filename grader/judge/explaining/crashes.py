"""An error explained by the line that raised it, and by the values in that line."""

import ast
import builtins
import re
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from grader.core.message import Message
from grader.core.source import Definition, index_of
from grader.core.texts import brief
from grader.course.evidence import Code, N, name_of, owner_of
from grader.course.exercise import Exercise
from grader.judge.asking.absence import not_attached
from grader.judge.asking.accidents import near_name
from grader.judge.explaining.values import Described, expressions_in
from grader.sandbox.runner import Runner
from grader.sandbox.wire import Accident

_FROM_MODULES = {"deque", "defaultdict", "heappush", "heappop", "inf", "PriorityQueue", "Queue", "sqrt"}
_FROM_MODULES |= {"randint", "shuffle", "randrange", "choice", "deepcopy"}
_PYTHON_2 = {"xrange", "raw_input", "has_key", "iteritems", "itervalues", "iterkeys", "maxint"}
_KINDS = {"int": "number", "float": "number", "bool": "truth", "str": "text", "NoneType": "none"}
_KINDS |= {name: name for name in ("list", "tuple", "set", "dict")}
_COUNTS = re.compile(
    r"(\w+)\(\) (?:takes (?:from \d+ to )?(\d+) positional arguments? but (\d+)|missing (\d+) required)"
)
_BY_TEXT = {
    r"'[<>]=?' not supported between instances of '(?!NoneType)(\w+)' and '\1'": "no_order",
    r"changed size during iteration|mutated during iteration": "changed_while_looping",
    r"pop from (an )?empty|from an empty sequence|(list|argument) is empty": "empty_list",
    r"^module '\w+' has no attribute": "not_in_module",
    r"expected (at (least|most) )?\d+ arguments?, got \d+": "other_count",
    r"empty range": "empty_range",
    r"pop index out of range": "pop_index",
    r"unhashable type: 'list'": "list_as_key",
    r"deque\.pop\(\) takes no arguments": "deque_pop",
    r"list indices must be integers or slices, not (tuple|list)": "tuple_as_index",
    r"indices must be integers or slices, not float|'float' object cannot be interpreted as an integer": "fraction",
    r"\.(append|add)\(\) takes exactly one argument \([2-9]": "one_item_at_a_time",
    r"'(method|function|builtin_function_or_method)'": "not_called",
}


def _cause(key: str, /, **values: Any) -> Message:
    return Message(f"run.cause.{key}", **values)


def methods_of(runner: Runner) -> list[str]:
    """Those of the course's class, however they got there, and those of the program's own classes."""
    written = (found.name for found in index_of(runner.program.source).definitions if _is_in_class(found))
    return [*(runner.methods or ()), *written]


def _is_in_class(definition: Definition | None) -> bool:
    return bool(definition and definition.parent and definition.parent.is_class)


def _kind(type_name: str) -> Message:
    return Message(f"run.kind.{_KINDS.get(type_name, 'other')}")


@dataclass(frozen=True)
class Crash:
    accident: Accident
    runner: Runner
    exercise: Exercise
    code: Code
    statement: ast.stmt | None
    values: Mapping[str, Any]  # of the statement's expressions

    def certain_cause(self) -> Message | None:
        """A name or a call that cannot work, whatever the values are."""
        kind, name = self.accident.kind, self.accident.missing
        if kind == "ModuleNotFoundError":
            return _cause("no_module", module=name)
        if name in _PYTHON_2:
            return _cause("python2")
        if kind == "UnboundLocalError":
            return self._unbound()
        if kind == "NameError" and name:
            return self._unknown_name(name)
        if kind == "AttributeError" and self._is_own_object():
            return self._unknown_member(name)
        return self._miscounted() or self._not_a_function() if kind == "TypeError" else None

    def plain_cause(self) -> Message | None:
        """What the error says, in the student's language and with the values. It need not be the root of the matter."""
        by_text = (_cause(key) for pattern, key in _BY_TEXT.items() if re.search(pattern, self.accident.text))
        return next(chain(self._failed_lookups(), by_text, self._unfit_values()), None)

    def error_text(self) -> str | None:
        """Python's message, if it calls a function that was handed in by a name that the student has never seen."""
        found, call = _COUNTS.search(self.accident.text), self._miscounted_call()
        return f"{name_of(call.func)}{self.accident.text[found.end(1) :]}" if found and call else None

    @property
    def is_about_a_type(self) -> bool:
        return self.accident.kind in ("TypeError", "AttributeError")

    @property
    def _expressions(self) -> list[ast.expr]:
        return expressions_in(self.statement) if self.statement else []

    @cached_property
    def _members(self) -> list[str]:
        """What can be reached through `self`, if there is an object."""
        index = index_of(self.runner.program.source)
        stored = re.findall(r"\bself\.(\w+) *=(?!=)", "\n".join(index.code))
        is_method = self.exercise.method or (self._function and _is_in_class(index.at(self._function.lineno)))
        return [*methods_of(self.runner), *self.exercise.subject.attributes, *stored] if is_method else []

    @property
    def _function(self) -> ast.FunctionDef | None:
        around = self.code.around(self.statement) if self.statement else ()
        return next((node for node in around if isinstance(node, ast.FunctionDef)), None)

    def _variables(self) -> list[str]:
        """Those of the function that crashed, and of the functions around it."""
        if self.statement is None:
            return []
        inside = list(ast.walk([self.statement, *self.code.around(self.statement)][-1]))
        stored = [node.id for node in inside if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
        functions = [node.name for node in inside[1:] if isinstance(node, ast.FunctionDef)]
        return [*stored, *functions, *(node.arg for node in inside if isinstance(node, ast.arg))]

    def _is_own_object(self) -> bool:
        owner = re.match(r"'(\w+)' object", self.accident.text)
        return bool(owner and (owner[1] == self.exercise.subject.class_name or owner[1] in self.runner.functions))

    def _unbound(self) -> Message | None:
        found = re.search(r"'(\w+)'", self.accident.text)
        if not found or not self._function:
            return None
        if found[1] in self.exercise.subject.attributes:
            return _cause("no_self", name=found[1])
        is_outer = self.code.parent(self._function) and self._variables().count(found[1]) > sum(
            isinstance(node, ast.Name) and node.id == found[1] and isinstance(node.ctx, ast.Store)
            for node in ast.walk(self._function)
        )
        return _cause("outer_variable" if is_outer else "no_value_yet", name=found[1])

    def _unknown_name(self, name: str) -> Message:
        for (module, line), skipped in self.runner.passed_over:
            words = re.findall(r"\w+", self.runner.program.place(line, module).code)
            if skipped.kind == "ModuleNotFoundError" and name in words:
                return _cause("no_module", module=skipped.missing)
        if name == "self":
            return _cause("no_self_in_def", name=self._function.name if self._function else self.exercise.name)
        if name in self._members:
            return _cause("no_self", name=name)
        members = [
            node.attr for node in self._expressions if isinstance(node, ast.Attribute) and name_of(node.value) == name
        ]
        is_module = name in sys.stdlib_module_names and members and not hasattr(deque, members[0])  # not `queue.pop`
        if is_module or name in _FROM_MODULES:
            return _cause("not_imported", name=name)
        if members and members[0] in self._members:
            return _cause("other_for_self", name=name, member=members[0])
        known = [*self._variables(), *self.runner.functions, "True", "False", "None", "range", "len", "print"]
        if near := near_name(name, known):
            return _cause("misspelt", name=name, meant=near)
        return _cause("unknown_name", name=name)

    def _unknown_member(self, name: str) -> Message | None:
        if not name:
            return None
        if unattached := not_attached(name, self.runner):
            return unattached.message
        is_on_self = f"self.{name}" in map(ast.unparse, self._expressions)
        if is_on_self and (name in self._variables() or name in self.runner.functions):
            return _cause("needless_self", name=name)
        if near := near_name(name, self._members):
            return _cause("misspelt", name=name, meant=near)
        return _cause("misplaced" if index_of(self.runner.program.source).find(name) else "unknown_member", name=name)

    def _miscounted_call(self) -> ast.Call | None:
        found = _COUNTS.search(self.accident.text)
        calls = (node for node in self._expressions if isinstance(node, ast.Call) and found)
        names = (found[1], f"<function {found[1]}>") if found else ()
        return next(
            (c for c in calls if name_of(c.func) in names or repr(self.values.get(ast.unparse(c.func))) in names), None
        )

    def _miscounted(self) -> Message | None:
        if not (found := _COUNTS.search(self.accident.text)):
            return None
        name, call, index = found[1], self._miscounted_call(), index_of(self.runner.program.source)
        surplus = int(found[3]) - int(found[2]) if found[2] else -int(found[4])
        definition = index.find(name)
        is_method = definition and not definition.is_local and name in methods_of(self.runner)
        if definition and is_method and surplus == 1 and not re.match(r"\s*\(\s*self\b", index.body(definition)):
            return _cause("no_self_in_def", name=name)
        if not self.accident.frames and name == self.exercise.name:
            return _cause("other_head", name=name, params=", ".join(("self",) * bool(is_method) + self.exercise.params))
        if call and owner_of(call) == self.exercise.subject.class_name != "" and surplus == -1:
            return _cause("class_for_self", code=ast.unparse(call))
        if call is None or any(isinstance(argument, ast.Starred) for argument in call.args):
            return _cause("parameters", name=name)
        if is_method and surplus == 1 and call.args and name_of(call.args[0]) == "self":
            return _cause("self_twice", code=ast.unparse(call))
        given = len(call.args) + len(call.keywords)
        return _cause("miscounted", code=ast.unparse(call), name=name_of(call.func), given=given, takes=given - surplus)

    def _not_a_function(self) -> Message | None:
        """Round brackets for square ones, or the other way round, or a variable that hides a function."""
        for node in self._expressions:
            if isinstance(node, ast.Call) and "not callable" in self.accident.text:
                name = ast.unparse(node.func)
                if name in self.values and not isinstance(self.values[name], Described):
                    hides = hasattr(builtins, name) or name_of(node.func) in methods_of(self.runner)
                    key = "not_a_function" if node.args else "not_a_method"
                    return _cause("hidden_function" if hides else key, **self._about(node.func))
            if isinstance(node, ast.Subscript) and re.search(
                "(method|function)' object is not sub", self.accident.text
            ):
                name, value = name_of(node.value), self.values.get(ast.unparse(node.value))
                is_function = isinstance(value, Described) and value.is_function
                if is_function or name in methods_of(self.runner) or hasattr(list, name):
                    return _cause("square_brackets", name=ast.unparse(node.value))
        return None

    def _about(self, node: ast.expr) -> dict[str, Any]:
        value = self.values[ast.unparse(node)]
        return {"name": ast.unparse(node), "value": brief(value), "kind": _kind(type(value).__name__)}

    def _failed_lookups(self) -> Iterator[Message]:
        for whole, index in self._lookups():
            items, position = self.values[ast.unparse(whole)], self.values[ast.unparse(index)]
            about = {"name": ast.unparse(whole), "index": ast.unparse(index), "value": brief(position)}
            if self.accident.kind == "KeyError" and isinstance(items, dict) and repr(position) == self.accident.text:
                yield _cause("missing_key", **about)
            elif self.accident.kind == "IndexError" and isinstance(items, list | tuple | str) and type(position) is int:
                if not items:
                    yield _cause("index_of_empty", **about)
                elif not -len(items) <= position < len(items):
                    key = "fixed_index" if isinstance(index, ast.Constant) else "past_the_end"
                    yield _cause(key, **about, count=len(items), last=len(items) - 1)
        if self.accident.kind == "KeyError":
            yield _cause("some_key_missing", value=self.accident.text)
        elif (
            self.accident.kind == "IndexError" and "pop" not in self.accident.text and "empty" not in self.accident.text
        ):
            yield _cause("some_index")

    def _lookups(self) -> Iterator[tuple[ast.expr, ast.expr]]:
        pairs = ((node.value, node.slice) for node in reversed(self._expressions) if isinstance(node, ast.Subscript))
        return (pair for pair in pairs if all(ast.unparse(part) in self.values for part in pair))

    def _of_type(self, type_name: str, nodes: Iterable[Any]) -> Iterator[dict[str, Any]]:
        """Python names the type of the value that did not fit. This finds the value."""
        known = (node for node in nodes if node and ast.unparse(node) in self.values)
        return (self._about(node) for node in known if type(self.values[ast.unparse(node)]).__name__ == type_name)

    def _all(self, kind: type[N]) -> list[N]:
        return [node for node in self._expressions if isinstance(node, kind)]

    def _unfit_values(self) -> Iterator[Message]:
        for pattern, explain in _BY_TYPE.items():
            if found := re.search(pattern, self.accident.text):
                yield from explain(self, *found.groups())

    def _no_attribute(self, type_name: str, member: str) -> Iterator[Message]:
        key = f"no_attribute.{type_name}" if type_name in ("list", "set", "dict", "tuple") else "unfit"
        owners = (node.value for node in self._all(ast.Attribute) if node.attr == member)
        return (_cause(key, member=member, **about) for about in self._of_type(type_name, owners))

    def _no_index(self, type_name: str) -> Iterator[Message]:
        key, wholes = "tuple_changed" if type_name == "tuple" else "no_index", self._all(ast.Subscript)
        return (_cause(key, **about) for about in self._of_type(type_name, (node.value for node in wholes)))

    def _no_items(self, type_name: str) -> Iterator[Message]:
        heads = [getattr(self.statement, part, None) for part in ("iter", "value")]
        searched = [test.comparators[0] for test in self._all(ast.Compare)]
        suspected = (*heads, *self._arguments(), *searched)
        return (_cause("no_items", **about) for about in self._of_type(type_name, suspected))

    def _no_number(self, type_name: str) -> Iterator[Message]:
        if any(name_of(call.func) == "pop" and call.args for call in self._all(ast.Call)):
            yield _cause("pop_item")
        yield from (_cause("not_a_number", **about) for about in self._of_type(type_name, self._arguments()))

    def _arguments(self) -> list[ast.expr]:
        """What a function that was handed in does with its own is not known."""
        calls = (call for call in self._all(ast.Call) if ast.unparse(call.func) not in self.values)
        return [argument for call in calls for argument in call.args]

    def _unpacking(self) -> Iterator[Message]:
        target, *_ = getattr(self.statement, "targets", None) or [getattr(self.statement, "target", None)]
        if isinstance(target, ast.Tuple):
            yield _cause("unpacking", code=ast.unparse(target).strip("()"), count=len(target.elts))

    def _not_there(self) -> Iterator[Message]:
        sought = (
            call.args[0] for call in self._all(ast.Call) if name_of(call.func) in ("remove", "index") and call.args
        )
        return (_cause("not_there", **self._about(node)) for node in sought if ast.unparse(node) in self.values)

    def _do_not_mix(self, left: str, right: str) -> Iterator[Message]:
        if {left, right} == {"list", "tuple"} and "concatenate" in self.accident.text:
            yield _cause("adds_sequences")
        elif "NoneType" not in (left, right):
            about = next(chain(*(self._of_type(name, self._all(ast.Name)) for name in (left, right))), {})
            yield _cause("do_not_mix", left=_kind(left), right=_kind(right), name=about.get("name"))

    def _none_used(self) -> Iterator[Message]:
        yield _cause("none_used", name=next(self._of_type("NoneType", self._all(ast.Name)), {}).get("name"))


_BY_TYPE: dict[str, Callable[..., Iterator[Message]]] = {
    r"'(\w+)' object has no attribute '(\w+)'": Crash._no_attribute,
    r"'(\w+)' object (?:is not subscriptable|does(?: not|n't) support item)": Crash._no_index,
    r"'(\w+)' (?:object is not iterable|is not a container|is not iterable|has no len)": Crash._no_items,
    r"cannot unpack non-iterable (\w+)": Crash._no_items,
    r"'(\w+)' object cannot be interpreted as an integer": Crash._no_number,
    r"values to unpack": Crash._unpacking,
    r"x not in (?:list|deque)": Crash._not_there,
    r"""(?:for \S+:|instances of|concatenate) '?(\w+)'? (?:and '|\(not ")(\w+)""": Crash._do_not_mix,
    r"NoneType": Crash._none_used,
}
