"""The student's lines behind an accident."""

import ast
import re
from collections.abc import Sequence

from grader.core.call import Case
from grader.core.source import index_of
from grader.course.evidence import Code
from grader.course.exercise import Exercise
from grader.judge.explaining.own_code import function_at, functions_in
from grader.sandbox.runner import Runner
from grader.sandbox.wire import Accident, Frame

_LOOP_ROUNDS = 32


def is_loop(accident: Accident) -> bool:
    return accident.kind in ("steps", "clock")


def watching(accident: Accident, runner: Runner, exercise: Exercise, case: Case) -> tuple[str, int]:
    """The sandbox cannot say where it was stopped, so the case runs again: what to watch then, and for how long."""
    return "loops" if is_loop(accident) else "lines", min(max(runner.budget(exercise, case) // 4, 2 * 10**8), 10**9)


def frames_of(accident: Accident, told: Sequence[str], runner: Runner, exercise: Exercise) -> list[Frame]:
    """What goes wrong inside a given method is its caller's doing."""
    frames = _stopped_in(accident, told, runner, exercise) if accident.stopped else list(dict.fromkeys(accident.frames))
    given = () if exercise.name in exercise.subject.given or accident.kind == "Unreadable" else exercise.subject.given
    while len(frames) > 1 and frames[-1][2] in given:
        frames.pop()
    return frames


def _stopped_in(accident: Accident, told: Sequence[str], runner: Runner, exercise: Exercise) -> list[Frame]:
    program = runner.program
    begins = max((i for i, text in enumerate(told) if text == "begins"), default=0)
    matches = (re.fullmatch(r"(\d{1,9}) (\d{1,7}) ([\w.]*)", text) for text in told[begins:])
    visits = [(int(match[1]), int(match[2]), match[3]) for match in matches if match]
    if not visits:
        return []
    rounds, line, module = max(visits)
    source = program.modules.get(module, program.source)
    if is_loop(accident) and rounds >= _LOOP_ROUNDS:
        line = _endless_while(source, line, _still_running(told[begins:], module))
    else:
        _, line, module = visits[-1]
    function = function_at(program.modules.get(module, program.source), line)
    return [*_way_in(runner, exercise.name, function), (module, line, function)]


def _still_running(told: Sequence[str], module: str) -> set[int]:
    """The lines whose count still doubled in the last three quarters of the run."""
    matches = (re.fullmatch(rf"total (\d{{1,9}}) (\d{{1,7}}) {re.escape(module)}", text) for text in told)
    totals = [(int(match[1]), int(match[2])) for match in matches if match]
    most = max(totals, default=(0, 0))[0]
    late = next((i for i, (count, _) in enumerate(totals) if 4 * count >= most), 0)
    return {line for _, line in totals[late:]}


def _endless_while(source: str, line: int, running: set[int]) -> int:
    """Of the `while` loops around the line, the outermost that goes on. Those inside it come to an end each time."""
    loops, indent = [], float("inf")
    for number, text in reversed(list(enumerate(index_of(source).code[:line], 1))):
        if (code := text.lstrip()) and len(text) - len(code) < indent:
            indent = len(text) - len(code)
            if code.startswith("def "):
                break
            loops += [number] if re.match(r"while\b", code) else []
    return next((loop for loop in reversed(loops) if loop in running), loops[0] if loops else line)


def _way_in(runner: Runner, exercise: str, function: str) -> list[Frame]:
    """The exercise's line that leads to the function. Of several, the one deepest in loops takes most steps."""
    index, code = index_of(runner.program.source), Code(functions_in(runner, [exercise]))
    leading = [name for name in index.calls(exercise) - {exercise} if function in index.reached([name])]
    call: ast.Call | None = max(code.calls(*leading), key=lambda call: len(code.loops_around(call)), default=None)
    return [("", call.lineno, exercise)] if call and function != exercise else []
