"""A case as plain Python, for the end of the student's own file."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from grader.course.exercise import Exercise
from grader.model.call import Call, Case, Costs, Lookup, Picks
from grader.model.maze import Maze

_MOST_WALLS_SPELT_OUT = 8


def call_text(exercise: Exercise, call: Call) -> str:
    names = _names(exercise, call)
    arguments = (
        name if isinstance(arg, Costs | Lookup | Picks) else repr(arg)
        for name, arg in zip(names, call.args, strict=True)
    )
    return f"{'maze.' * exercise.method}{exercise.name}({', '.join(arguments)})"


def replay(exercise: Exercise, case: Case, uses_chance: bool, changes_walls: bool, changed_args: list[int]) -> str:
    lines = ["import random"] * uses_chance
    before: Maze | None = None
    for position, call in enumerate(case):
        is_last = position == len(case) - 1
        if call.maze:
            lines += _set_up(call, before if call.same_object else None)
            before = call.maze
        names = _names(exercise, call)
        lines += (line for name, arg in zip(names, call.args, strict=True) for line in _function(name, arg))
        lines += [f"random.seed({call.seed})"] * uses_chance
        text = call_text(exercise, call)
        for changed in changed_args if is_last else ():
            lines.append(f"{names[changed]} = {call.args[changed]!r}")
            text = text.replace(repr(call.args[changed]), names[changed], 1)
        lines.append(f"print({text})" if exercise.result == "value" else text)
        lines += [f"print({names[changed]})" for changed in changed_args if is_last]
        lines += ["print(maze)"] * (exercise.result != "value" or (changes_walls and is_last))
    return "\n".join(lines) + "\n"


def _names(exercise: Exercise, call: Call) -> list[str]:
    return [*exercise.params, *(f"argument{i + 1}" for i in range(len(exercise.params), len(call.args)))][
        : len(call.args)
    ]


def _set_up(call: Call, before: Maze | None) -> Iterator[str]:
    maze = call.maze
    assert maze
    if before is None:
        yield f"maze = Laby({maze.width}, {maze.height})"
    old = set(before.edges()) if before else set()
    new = set(maze.edges())
    for edges, ending in ((old - new, ", False"), (new - old, "")):
        walls = [(a, int(a[0] == b[0])) for a, b in sorted(edges)]
        if len(walls) <= _MOST_WALLS_SPELT_OUT:
            yield from (f"maze.setEdge({cell}, {direction}{ending})" for cell, direction in walls)
        elif len(walls) <= 40 or ending:
            yield f"for c, d in {_listed(walls)}:"
            yield f"    maze.setEdge(c, d{ending})"
        else:
            rows = [
                "".join(".>v+"[maze.openings[maze.index((x, y))]] for x in range(maze.width))
                for y in range(maze.height)
            ]
            yield f"for y, row in enumerate({_listed(rows)}):"
            yield "    for x, sign in enumerate(row):"
            yield '        maze.setEdge((x, y), 0, sign in ">+")'
            yield '        maze.setEdge((x, y), 1, sign in "v+")'
    if len(call.marks) > 3:
        yield f"for (x, y), sign in {_listed(list(call.marks.items()))}:"
        yield "    maze.mark[x][y] = sign"
    else:
        yield from (f"maze.mark[{x}][{y}] = {sign!r}" for (x, y), sign in call.marks.items())


def _function(name: str, arg: object) -> Iterator[str]:
    if isinstance(arg, Costs) and len(arg.lengths) > 12 and len(lengths := set(arg.lengths.values())) == 1:
        yield f"{name} = lambda a, b: {lengths.pop()}"
    elif isinstance(arg, Costs):
        yield _table("lengths", arg.lengths)
        yield f"{name} = lambda a, b: lengths[tuple(sorted([tuple(a), tuple(b)]))]"
    elif isinstance(arg, Lookup):
        yield _table(f"{name}s", arg.table)
        key = "tuple(c)" if all(isinstance(key, tuple) for key in arg.table) else "c"
        yield f"{name} = lambda c: {name}s.get({key}, {arg.default!r})"
    elif isinstance(arg, Picks):
        yield f"turns = {list(arg.numbers)}"
        yield f"def {name}(todo):"
        yield "    turns.append(turns.pop(0))"
        yield '    print(list(todo), "->", turns[-1] % len(todo))'
        yield "    return turns[-1] % len(todo)"


def _table(name: str, table: Mapping[Any, Any]) -> str:
    return f"{name} = {{{_joined([f'{key!r}: {value!r}' for key, value in table.items()])}}}"


def _listed(values: Sequence[object]) -> str:
    return f"[{_joined([repr(value) for value in values])}]"


def _joined(items: list[str]) -> str:
    per_line = max(1, 72 // (max(map(len, items), default=0) + 2))
    return ",\n        ".join(", ".join(items[i : i + per_line]) for i in range(0, len(items), per_line))
