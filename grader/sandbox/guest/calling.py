"""Puts a batch of cases to the loaded program."""

import marshal
from typing import Any

from . import subject
from .crossing.student import replay
from .environment import surroundings
from .environment.output import screen
from .errors import described
from .loading import Loaded, start_afresh
from .plain import plain
from .staged_calls import CaseState, Script, program
from .watching import observing, recording

_BY_LINE = ("loops", "lines")
_AS_WRITTEN = 6000  # over a call's bytes. Small calls skip nothing, so that a crash or a side effect in a `print` shows


def run(name: str, result: str, cases: list[list[bytes]], afresh: bool, observe: str) -> list[list[Any]]:
    """For each case, one reply for each call, up to the first that raises."""
    replies = []
    screen.clear()
    for case in cases:
        if afresh:
            start_afresh()
            screen.clear()
        replies.append(_run_case(name, result, case, observe))
    return replies


def _run_case(name: str, result: str, case: list[bytes], observe: str) -> list[Any]:
    replies: list[Any] = []
    lazy: list[str]
    target, case_state = None, CaseState()
    for call in case:
        seed, state, same_object, args, originals, functions, wanted = marshal.loads(call)
        watched = observe if observe and len(replies) == len(case) - 1 else ""
        if watched:
            _observe(watched)
        reply: dict[str, Any] = {"value": None}
        try:
            if wanted and "afresh" in wanted and not replies:
                start_afresh()
            if state is not None:
                made_of = getattr(Loaded.main, Loaded.class_name)
                target, read_back = subject.prepared(made_of, target if same_object else None, state, result)
            logs = []
            for position, kind, table in functions:
                args[position], read_log = subject.MAKERS[kind](*table)
                if read_log:
                    logs.append((position, read_log))
            if result == "tests":
                function: Any = replay
            else:
                function = program() if result == "program" else getattr(Loaded.main if state is None else target, name)
            script = Script(case_state, function, args, reply, **wanted) if wanted else None
            if watched in _BY_LINE:  # anew, so that the loops that made the object are not blamed
                observing.tell_lines(Loaded.tell, every=watched == "lines")
            finish = (
                recording.begin(watched, case_state.made if state is None else target, Loaded.tell) if watched else None
            )
            surroundings.begin(seed)
            screen.runs_anyway = _AS_WRITTEN // len(call)
            value, printed_before, lazy = None, len(screen.text), []
            if script:
                with script:
                    value = _called(script.call, (), result, finish, reply, lazy, script.view)
            else:
                value = _called(function, args, result, finish, reply, lazy)
            if lazy and state is None:
                reply.setdefault("seen", {})["lazy"] = lazy[0]
            if value is None and result in ("value", "program") and screen.text:
                reply.setdefault("printed", screen.text[printed_before:])
            if state is not None and (left := read_back()) is not None:
                reply["state"] = plain(left)
            if logs:
                reply["logs"] = [(position, plain(read_log())) for position, read_log in logs]
            if originals:
                view = script.view if script else None
                changed = [(i, plain(args[i], None, view)) for i, original in originals if original != args[i]]
                reply["changed"] = [*reply.get("changed", ()), *changed]
                if any(value is args[i] for i, _ in originals):
                    reply["is_argument"] = True
        except BaseException as error:
            reply = {"error": described(error)}
        if watched:
            reply.setdefault("printed", screen.text)
        if "printed" in reply:  # else it may stay full, so that printing is free
            screen.clear()
        replies.append(reply)
        if "error" in reply:
            break
    return replies


def _called(
    function: Any, args: Any, result: str, finish: Any, reply: dict[str, Any], lazy: list[str], view: Any = None
) -> Any:
    value = None
    try:
        value = function(*args)
    finally:
        if finish:
            finish()
    if result in ("value", "tests") and value is not None:
        reply["value"] = plain(value, lazy, view)
    return value


def _observe(what: str) -> None:
    screen.clear()
    observing.tell_calls(Loaded.tell)
    if what in _BY_LINE:
        observing.tell_lines(Loaded.tell, every=what == "lines")
