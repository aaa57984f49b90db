"""Calls as the guest takes them, and its replies as answers. A student can forge a reply, so none is trusted."""

import marshal
from dataclasses import dataclass
from typing import Any

from grader.model.call import Answer, Call, Case, Costs, Lookup, Opaque, Picks
from grader.model.maze import Maze

Frame = tuple[str, int, str]
"""Module ("" for the main file), line and function."""


@dataclass(frozen=True)
class Accident:
    """A call that gave no answer. `kind` is an exception's name, or why the sandbox stopped."""

    kind: str
    text: str = ""
    missing: str = ""  # the name, attribute or module that was not found
    frames: tuple[Frame, ...] = ()
    printed: str = ""
    stopped: bool = False


Outcome = Answer | Accident
_WITH_LOGS = (Costs, Picks)
MALFORMED = (TypeError, ValueError, LookupError, AttributeError, RecursionError, OverflowError)


def packed(call: Call) -> tuple[Any, ...]:
    """All that the sandbox learns of a call. An argument that could be changed goes twice, to compare afterwards."""
    args, originals, functions = list(call.args), [], list[tuple[int, str, tuple[Any, ...]]]()
    for position, arg in enumerate(call.args):
        if isinstance(arg, Costs):
            functions.append((position, "costs", (dict(arg.lengths), arg.logged)))
        elif isinstance(arg, Lookup):
            functions.append((position, "lookup", (dict(arg.table), arg.default)))
        elif isinstance(arg, Picks):
            functions.append((position, "picks", (arg.numbers, arg.logged)))
        else:
            try:
                hash(arg)
            except TypeError:
                originals.append((position, arg))
            continue
        args[position] = None
    board = call.maze and (call.maze.width, call.maze.height, call.maze.openings)
    return call.seed, board, call.same_object, dict(call.marks), args, originals, functions


def encoded(request: Any) -> bytes:
    """Version 2 of the format knows no shared references, so each list arrives as a copy of its own."""
    return marshal.dumps(request, 2)


def outcomes(case: Case, replies: Any) -> list[Outcome]:
    """One outcome for each call, up to the first accident."""
    found: list[Outcome] = []
    for position, call in enumerate(case):
        try:
            found.append(_outcome(call, replies[position]))
        except MALFORMED:
            found.append(Accident("TooLarge"))
        if isinstance(found[-1], Accident):
            break
    return found


def accident(description: Any, printed: str = "") -> Accident:
    kind, text, missing, frames = description
    places = tuple((str(module)[:200], line_number(line), str(function)[:80]) for module, line, function in frames[:8])
    return Accident(str(kind)[:80], str(text)[:300], str(missing)[:80], places, printed)


def line_number(value: Any) -> int:
    return min(max(int(value), 1), 10**6)


def _outcome(call: Call, reply: Any) -> Outcome:
    printed = str(reply.get("printed", ""))[:2000]
    if "error" in reply:
        return accident(reply["error"], printed)
    answer = Answer(_value(reply["value"]), call.maze, printed=printed)
    if len(reply) > 1:
        if "walls" in reply and call.maze:
            answer.maze = None if reply["walls"] is None else _maze(call.maze, bytes.fromhex(reply["walls"]))
        answer.marks = _value(reply.get("marks"))
        answer.changed_args = {range(len(call.args))[i]: _value(value) for i, value in reply.get("changed", ())}
    if logged := [i for i, arg in enumerate(call.args) if isinstance(arg, _WITH_LOGS) and arg.logged]:
        logs = dict(reply["logs"])
        answer.logs = {position: _log(call.args[position], logs[position]) for position in logged}
    return answer


def _maze(before: Maze, openings: bytes) -> Maze:
    if len(openings) != before.size or max(openings) > 3:
        raise ValueError
    return Maze(before.width, before.height, openings)


def _log(arg: Costs | Picks, log: Any) -> Any:
    if isinstance(arg, Costs):
        edges = list(arg.lengths)
        return {edges[i] for i in log}
    seen, start, picks = list(_value(log[0])), 0, []
    for turn, length in enumerate(log[1]):
        if type(length) is not int or not 0 < length <= len(seen) - start:
            raise ValueError
        picks.append((seen[start : start + length], arg.numbers[turn % len(arg.numbers)] % length))
        start += length
    return picks


def _value(data: Any, depth: int = 0) -> Any:
    if not isinstance(data, (dict, list)):
        return data
    if depth > 100:
        raise ValueError
    if isinstance(data, list):
        return [_value(item, depth + 1) for item in data]
    ((tag, content),) = data.items()
    if tag == "pairs":
        return [(x + 0, y + 0) for x, y in content]  # the sums turn down what is no number
    if tag == "other":
        return Opaque(str(content)[:60])
    items = list(_value(content, depth + 1))
    if tag == "tuple":
        return tuple(items)
    return {_key(item) for item in items} if tag == "set" else {_key(key): value for key, value in items}


def _key(value: Any) -> Any:
    """Frozen sets and hashable iterables arrive as sets and lists."""
    if isinstance(value, list | tuple):
        return tuple(map(_key, value))
    return frozenset(value) if isinstance(value, set) else value
