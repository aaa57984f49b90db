"""Calls as the guest takes them, and its replies as answers. A student can forge a reply, so none is trusted."""

import marshal
import struct
from dataclasses import dataclass
from typing import Any

from grader.core.call import Answer, Call, Case, FunctionArgument, Held, Made, Opaque, Read, Seen, Watch
from grader.core.drawing import Drawing
from grader.course.subject import Subject

_MOST_PRINTED = 50_000
_MOST_READS = 2000
_FOR_THE_HOST = ("arguments", "comparison")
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
    built = tuple(position for position, arg in enumerate(call.args) if not call.state and _holds_objects(arg))
    for position, arg in enumerate(call.args):
        if position in built:
            args[position] = _to_build(arg)
            continue
        if isinstance(arg, FunctionArgument):
            functions.append((position, *arg.packed()))
        else:
            try:
                hash(arg)
            except TypeError:
                originals.append((position, arg))
            continue
        args[position] = None
    return call.seed, subject.packed(call), call.same_object, args, originals, functions, _script(call, built)


def _script(call: Call, built: tuple[int, ...]) -> dict[str, Any] | None:
    """For the guest's `Script`. Most calls need none."""
    watch = {name: value for name, value in (call.watch or Watch())._asdict().items() if name not in _FOR_THE_HOST}
    more = {"on": call.on, "keywords": call.keywords, "built": built, "put": dict(call.files or {})}
    wanted = {name: value for name, value in (watch | more).items() if value}
    if not (call.method or wanted) and call.typed is None:
        return None
    return {"method": call.method, "typed": call.typed, **wanted}


def _holds_objects(value: Any) -> bool:
    if isinstance(value, list | tuple | set | frozenset | dict):
        return any(map(_holds_objects, value.items() if isinstance(value, dict) else value))
    return isinstance(value, Made | Held)


def _to_build(value: Any) -> Any:
    """As the guest's `built` reads it."""
    if isinstance(value, Made):
        return ..., value.name, _to_build(value.args), value.module
    if isinstance(value, list | tuple | set | frozenset | dict):
        return type(value)(map(_to_build, value.items() if isinstance(value, dict) else value))
    return (..., value.number, None, "") if isinstance(value, Held) else value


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
    if "tally" in reply and call.watch and call.watch.repeats:
        once = call.but(watch=None)
        runs = [(_outcome(once, run, subject), int(count)) for run, count in reply["tally"]]
        if not all(isinstance(run, Answer) and count > 0 for run, count in runs):
            raise ValueError
        answer.seen = answer.seen._replace(tally=tuple(runs))  # type: ignore[arg-type]
    if "files" in reply:
        written = ((str(name)[:200], text) for name, text in reply["files"][:50])
        answer.files = {name: None if text is None else str(text)[:_MOST_PRINTED] for name, text in written}
    if "drawing" in reply:
        answer.drawing = Drawing.from_log(reply["drawing"])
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
        message=str(told.message)[:300],
        shown=str(told.shown)[:2000],
        reads=tuple(_read(*read) for read in told.reads[:_MOST_READS]),
        ran_out=bool(told.ran_out),
        overwritten=tuple(str(name)[:200] for name in told.overwritten[:50]),
        branches=frozenset(map(int, told.branches)),
        lines=frozenset(map(int, told.lines)),
        path=int(told.path),
        rounds=int(told.rounds),
        work=int(told.work),
    )


def _read(at: Any, prompt: Any, line: Any, place: Any) -> Read:
    prompt, line = (None if text is None else str(text)[:2000] for text in (prompt, line))
    return Read(max(int(at), 0), prompt, line, int(place))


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
        name, shown, parts = content
        return Opaque(
            str(name)[:60], str(shown)[:300], tuple((str(key)[:60] or "?", _value(v, depth + 1)) for key, v in parts)
        )
    items = list(_value(content, depth + 1))
    if tag == "tuple":
        return tuple(items)
    return {_key(item) for item in items} if tag == "set" else {_key(key): value for key, value in items}


def _key(value: Any) -> Any:
    """Frozen sets and hashable iterables arrive as sets and lists."""
    if isinstance(value, list | tuple):
        return tuple(map(_key, value))
    return frozenset(value) if isinstance(value, set) else value
