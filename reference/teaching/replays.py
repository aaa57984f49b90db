"""Runs the replays of the built-in mistakes in plain Python, and sees whether each shows its fault.

Only our own catalogue comes here. A teacher's mistakes may be copied from students, and stay in the sandbox.
"""

import contextlib
import copy
import io
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, NamedTuple

from grader.core.call import Answer, Call
from grader.mazes.arguments import Costs, Picks
from grader.mazes.maze import DOWN, RIGHT, Maze, edge_between
from grader.teacher.verify.verdicts import Graded

_LINES, _LINES_PER_CELL = 50_000, 2_000


class _Endless(BaseException):
    pass


class _Crash(NamedTuple):
    error: str
    line: int | None  # the last that ran in the program


def confirmed(mistakes: Sequence[Graded]) -> list[bool]:
    """For each, whether its replay ends in the error, or in an answer with the fault, that its feedback names."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        ends = [
            pool.submit(_end, mistake.entry.program.source, feedback.replay, mistake.result.name, feedback.case)
            if (feedback := mistake.feedback) and feedback.replay
            else None
            for mistake in mistakes
        ]
        return [end is not None and _agrees(mistake, end.result()) for mistake, end in zip(mistakes, ends, strict=True)]


def _agrees(mistake: Graded, end: Answer | _Crash) -> bool:
    feedback = mistake.feedback
    assert feedback
    finding = feedback.finding
    if isinstance(end, _Crash):
        if end.error == _Endless.__name__:
            return finding.key in ("run.endless", "run.slow", "run.memory")
        # The replay's own `cost` raises another error than the sandbox's, at the same line.
        return end.error == finding.values.get("error") or end.line in [frame.line for frame in feedback.frames[-1:]]
    # The checks on form and on repeated calls take the blame for what another check's rule found.
    suspects = [other for other in mistake.entry.exercise.checks if not other.is_sample]
    findings = (suspect.rule(feedback.case[-1], end) for suspect in suspects)
    return any(again and again.key == finding.key for again in findings)


def _end(source: str, replay: str, name: str, case: Sequence[Call]) -> Answer | _Crash:
    """What the replay's last call of the exercise gave, or the error that ended it."""
    namespace: dict[str, Any] = {"__name__": "laby"}
    exec(compile(source, "laby.py", "exec"), namespace)
    answers: list[Answer] = []
    real = namespace["Laby"]

    def method(maze: Any, *args: Any) -> Any:
        vars(maze)[name] = getattr(real, name).__get__(maze)  # a recursive call is not the replay's
        try:
            answers.append(_answer(maze, getattr(maze, name), args, case[len(answers)]))
        finally:
            del vars(maze)[name]
        return answers[-1].value

    namespace["Laby"] = type("Laby", (real,), {name: method})
    lines_left = sum(_LINES + _LINES_PER_CELL * call.size for call in case)

    def count(*_: object) -> Any:
        nonlocal lines_left
        lines_left -= 1
        if lines_left < 0:
            raise _Endless
        return count

    sys.settrace(count)
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            exec(replay, namespace)
    except (_Endless, Exception) as error:
        sys.settrace(None)
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "laby.py"]
        return _Crash(type(error).__name__, lines[-1] if lines else None)
    sys.settrace(None)
    answer = answers[-1]
    answer.value = None if isinstance(answer.value, real) else answer.value  # a generator may return a maze
    return answer


def _answer(maze: Any, method: Callable[..., Any], args: Sequence[Any], call: Call) -> Answer:
    before, asked, picked = copy.deepcopy(args), set(), []
    watched, logs = list(args), dict[int, Any]()
    for position, (arg, kind) in enumerate(zip(args, call.args, strict=True)):

        def cost(a: Any, b: Any, given: Any = arg) -> Any:
            asked.add(edge_between(a, b))
            return given(a, b)

        def pick(todo: Iterable[Any], given: Any = arg) -> Any:
            picked.append((list(todo), given(todo)))
            return picked[-1][1]

        if isinstance(kind, Costs | Picks):
            watched[position], logs[position] = (cost, asked) if isinstance(kind, Costs) else (pick, picked)
    value = method(*watched)
    openings = bytes(RIGHT * bool(right) + DOWN * bool(down) for column in maze.canGo for right, down in column)
    changed = {position: arg for position, arg in enumerate(args) if arg != before[position]}
    return Answer(value, maze=Maze(maze.width, maze.height, openings), marks=maze.mark, changed_args=changed, logs=logs)
