"""Calls as the guest takes them, and its replies as answers. A student can forge a reply, so none is trusted."""

import marshal
import struct
from dataclasses import dataclass
from typing import Any

from grader.core.call import Answer, Call, Case, FunctionArgument, Opaque, Seen, Watch
from grader.course.subject import Subject

_MOST_PRINTED = 50_000
_PAIR = struct.Struct("<6xixi")  # two whole numbers in a tuple, as `marshal` writes them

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
MALFORMED = (TypeError, ValueError, LookupError, AttributeError, RecursionError, OverflowError, struct.error)


def packed(case: Case, subject: Subject) -> list[bytes]:
    """Each call is encoded once, however many programs are asked it."""
    for call in case:
        call.encoded = call.encoded or encoded(_parts(call, subject))
    return [call.encoded for call in case]


def _parts(call: Call, subject: Subject) -> tuple[Any, ...]:
    """All that the sandbox learns of a call. An argument that could be changed goes twice, to compare afterwards."""
    args, originals, functions = list(call.args), [], list[tuple[int, str, tuple[Any, ...]]]()
    for position, arg in enumerate(call.args):
        if isinstance(arg, FunctionArgument):
            functions.append((position, *arg.packed()))
        else:
            try:
                hash(arg)
            except TypeError:
                originals.append((position, arg))
            continue
        args[position] = None
    return call.seed, subject.packed(call), call.same_object, args, originals, functions, _script(call)


def _script(call: Call) -> dict[str, Any] | None:
    """For the guest's `Script`. Most calls need none."""
    if not (call.method or call.watch or call.files) and call.typed is None:
        return None
    wanted = {name: value for name, value in (call.watch or Watch())._asdict().items() if value and name != "arguments"}
    return {"method": call.method, "typed": call.typed, "files": dict(call.files or {}), **wanted}


def encoded(request: Any) -> bytes:
    """Version 2 of the format knows no shared references, so each list arrives as a copy of its own."""
    return marshal.dumps(request, 2)


def outcomes(case: Case, replies: Any, subject: Subject) -> list[Outcome]:
    """One outcome for each call, up to the first accident."""
    found: list[Outcome] = []
    for position, call in enumerate(case):
        try:
            found.append(_outcome(call, replies[position], subject))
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


def _outcome(call: Call, reply: Any, subject: Subject) -> Outcome:
    printed = str(reply["printed"])[:_MOST_PRINTED] if "printed" in reply else ""
    if "error" in reply:
        return accident(reply["error"], printed)
    state = subject.read_back(call, _value(reply["state"]) if "state" in reply else None)
    answer = Answer(_value(reply["value"]), printed=printed, state=state, is_new="is_argument" not in reply)
    if "raised" in reply:
        answer.raised = str(reply["raised"])[:80]
    if "seen" in reply:
        answer.seen = _seen(Seen(**reply["seen"]))
    if "changed" in reply:
        answer.changed_args = {range(len(call.args))[i]: _value(value) for i, value in reply["changed"]}
    if logged := [i for i, arg in enumerate(call.args) if isinstance(arg, FunctionArgument) and arg.logged]:
        logs = dict(reply["logs"])
        answer.logs = {position: call.args[position].read_log(_value(logs[position])) for position in logged}
    return answer


def _seen(told: Seen) -> Seen:
    return Seen(
        lazy=str(told.lazy)[:60],
        raised_bases=tuple(str(name)[:80] for name in told.raised_bases[:8]),
        was_deliberate=bool(told.was_deliberate),
        unprompted=str(told.unprompted)[:_MOST_PRINTED],
        path=int(told.path),
        rounds=int(told.rounds),
        work=int(told.work),
    )


def _value(data: Any, depth: int = 0) -> Any:
    if not isinstance(data, (dict, list)):
        return data
    if depth > 100:
        raise ValueError
    if isinstance(data, list):
        return [_value(item, depth + 1) if isinstance(item, (dict, list)) else item for item in data]
    ((tag, content),) = data.items()
    if tag == "pairs":
        return list(_PAIR.iter_unpack(bytes.fromhex(content)))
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
