"""A case as plain Python, for the end of the student's own file."""

import keyword
import re
import textwrap
from collections.abc import Iterator

from grader.core.call import CONSTRUCTOR, EXAMPLE, PROPERTY, SETTER, Answer, Call, Case, FunctionArgument, Held, Made
from grader.course.exercise import Exercise
from grader.course.one_file.classes import SPECIAL_METHODS


def call_text(exercise: Exercise, call: Call) -> str:
    """With what was typed, if anything."""
    code = _code(exercise, call, {}) if exercise.callee else exercise.name
    return f"{code}  # input(): {', '.join(map(repr, call.typed))}" if call.typed else code


def replay(exercise: Exercise, case: Case, answer: Answer | None, uses_chance: bool, hidden: str = "") -> str | None:
    """`answer` is the last call's, if it gave one. `hidden` is a name that the replay must not define for the code.

    A whole program has none: the student runs it and types.
    """
    if not exercise.callee:
        return None
    lines = ["import random"] * uses_chance
    if any(call.typed is not None for call in case):
        lines.append("import io, sys")
    lines += dict.fromkeys(line for call in case for line in _imports(call.args))
    for position, call in enumerate(case):
        lines += exercise.subject.set_up(call, case[position - 1] if position and call.same_object else None)
        lines += _lines(exercise, call, answer if position == len(case) - 1 else None, uses_chance)
    lines += ["import turtle", "turtle.done()"] * bool(case[-1].watch and case[-1].watch.drawing)
    text = "\n".join(lines)
    if hidden and re.search(rf"\b{re.escape(hidden)}\b", text):
        text = f"def try_it():\n{textwrap.indent(text, '    ')}\ntry_it()"
    return text + "\n"


def _lines(exercise: Exercise, call: Call, seen: Answer | None, uses_chance: bool) -> Iterator[str]:
    names, subject, right = _names(exercise, call), exercise.subject, call.reference
    for name, arg in zip(names, call.args, strict=True):
        yield from arg.definition(name) if isinstance(arg, FunctionArgument) else ()
    for file, content in (call.files or {}).items():
        yield f"with open({file!r}, 'w', encoding='utf-8') as file:"
        yield f"    file.write({content!r})"
    if call.typed is not None:
        typed = "".join(f"{line}\n" for line in call.typed)
        yield f"sys.stdin = io.StringIO({typed!r})"
    if uses_chance:
        yield f"random.seed({call.seed})"
    watched = {*(seen.changed_args if seen else ()), *(call.watch.arguments if seen and call.watch else ())}
    shown = {position: name for position, name in enumerate(names) if position in watched}
    shown = {position: name for position, name in shown.items() if not isinstance(call.args[position], Held)}
    yield from (f"{name} = {call.args[position]!r}" for position, name in shown.items())
    code = _code(exercise, call, shown)
    gives_nothing = right is not None and right.value is None and (seen is None or seen.value is None)
    if right and right.raised and seen is None and call.method not in ("", CONSTRUCTOR):
        yield from (
            "try:",
            textwrap.indent(code, "    "),
            f"except {right.raised}:",
            "    pass",
        )  # the case goes on after it
    else:
        value = f"list(islice({code}, {call.watch.first}))" if call.watch and call.watch.first else code
        yield from ["from itertools import islice"] * (value != code)
        yield code if exercise.result != "value" or call.method == CONSTRUCTOR or gives_nothing else f"print({value})"
    yield from (f"print({name})" for name in shown.values())
    if exercise.result != "value" or (seen and subject.is_changed(call, seen)):
        yield f"print({subject.variable})"


def _code(exercise: Exercise, call: Call, named: dict[int, str]) -> str:
    if call.method == EXAMPLE:
        return str(call.args[0])
    args = [
        name
        if isinstance(arg, FunctionArgument) or position in named
        else _variable(exercise, arg.number)
        if isinstance(arg, Held)
        else repr(arg)
        for position, (name, arg) in enumerate(zip(_names(exercise, call), call.args, strict=True))
    ]
    labels = [""] * (len(args) - len(call.keywords)) + [f"{name}=" for name in call.keywords]
    listed = ", ".join(map(str.__add__, labels, args))
    if not call.method:
        return f"{exercise.subject.variable}." * exercise.method + f"{exercise.name}({listed})"
    variable = _variable(exercise, call.on)
    if call.method == CONSTRUCTOR:
        return f"{variable} = {exercise.name}({listed})"
    if call.method.startswith((PROPERTY, SETTER)):
        return f"{variable}.{call.method[1:]}" + f" = {listed}" * bool(args)
    return SPECIAL_METHODS.get(call.method, "{0}.{method}({listed})").format(
        variable, *args, method=call.method, listed=listed
    )


def _variable(exercise: Exercise, number: int) -> str:
    variable = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", exercise.name).lower()
    if variable == exercise.name or keyword.iskeyword(variable) or variable in ("list", "set", "dict", "range"):
        variable = f"my_{variable}"
    return f"{variable}{number + 1}" if number else variable


def _imports(value: object) -> Iterator[str]:
    if isinstance(value, Made):
        yield from [f"from {value.module} import {value.name}"] * bool(value.module)
        value = value.args
    if isinstance(value, list | tuple | set | frozenset | dict):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _imports(item)


def _names(exercise: Exercise, call: Call) -> list[str]:
    unnamed = (f"argument{i + 1}" for i in range(len(exercise.params), len(call.args)))
    return [*exercise.params, *unnamed][: len(call.args)]
