"""Has the guest record a call, and reads what it told. A student's code can tell anything, so nothing is trusted."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from grader.core.call import Case
from grader.core.program import Program
from grader.core.recording import Compound, Held, Step
from grader.core.source import index_of
from grader.course.exercise import Exercise
from grader.sandbox import wire
from grader.sandbox.runner import Runner

_RECORDING_STEPS = 20 * 10**9  # more than the guest's limits on a recording come to
_MOST_TOLD = 4100
_KINDS = ("list", "tuple", "set", "dict", "object", "text")


@dataclass(frozen=True)
class Recording:
    steps: Sequence[Step]
    is_cut: bool  # the call went on unrecorded; a last step that raises is from its very end
    outcome: wire.Outcome
    told: Sequence[Step | str]  # the steps, and between them all else that the guest told


def record(runner: Runner, exercise: Exercise, case: Case, budget: int = 0) -> Recording:
    """The case's last call. The given methods are not entered. A `budget` replaces the usual steps."""
    qualified = [f"{runner.sandbox.class_name}.{name}" for name in exercise.subject.given if name != exercise.name]
    # A call that never ends would use up the steps that are meant for recording it, so it is tried out first.
    tried = None if budget else runner.observe(exercise, case, "").outcomes[-1]
    stop = tried if isinstance(tried, wire.Accident) and tried.stopped else None
    settings = {"lines": {"passed": qualified, "halts": bool(stop), **_statements(runner.program)}}
    request = _request(settings)
    observed = runner.observe(exercise, case, request, budget or runner.budget(exercise, case) + _RECORDING_STEPS)
    told = list(_read(observed.told))
    steps = [step for step in told if isinstance(step, Step)]
    return Recording(steps, "cut" in told, stop or observed.outcomes[-1], told)


def watched(runner: Runner, exercise: Exercise, case: Case, budget: int) -> tuple[wire.Outcome, list[str]]:
    """The outcome of the case's last call, and what the course's guest code told about it."""
    observed = runner.observe(exercise, case, _request({"watch": {}}), budget)
    return observed.outcomes[-1], observed.told


def _request(settings: Mapping[str, Any]) -> str:
    return f"record {json.dumps(settings)}"


def _statements(program: Program) -> dict[str, Any]:
    continued: dict[str, int] = {}
    loops = []
    for module, source in {"": program.source, **program.modules}.items():
        for lines, code in statements_in(source):
            continued |= {f"{module}:{line}": lines[0] for line in lines[1:]}
            if re.match(r"(for|while)\b", code) and not code.endswith(":"):
                loops.append(f"{module}:{lines[0]}")
    return {"continued": continued, "loops": loops}


@lru_cache(maxsize=4)
def statements_in(source: str) -> list[tuple[range, str]]:
    """The lines and the code of each simple statement, and of each head of a block."""
    index = index_of(source)
    return [(lines, " ".join(index.code[number - 1].strip() for number in lines)) for lines in index.statements]


def _read(told: Iterable[str]) -> Iterator[Step | str]:
    values: list[Held] = []
    stack: list[Step] = []
    count = 0
    for text in told:
        if not text.startswith("step "):
            stack = [] if text == "cut" else stack
            yield text
        elif (count := count + 1) <= _MOST_TOLD:
            with suppress(*wire.MALFORMED):
                yield _step(json.loads(text[5:]), values, stack)


def _step(data: Any, values: list[Held], stack: list[Step]) -> Step:
    """`values` and `stack` are brought up to date."""
    kind, module, line, function, depth, numbers, new, printed = data
    values += map(_held, new)
    if kind not in ("line", "return", "raise") or not 0 < depth < 2000 or type(depth) is not int:
        raise ValueError
    variables = {str(name)[:80]: values[number] for name, number in list(numbers.items())[:50]}
    while stack and (stack[-1].depth > depth or stack[-1].kind == "return"):
        stack.pop()
    before = stack.pop() if stack and stack[-1].depth == depth else None
    place = str(module)[:200], wire.line_number(line), str(function)[:80]
    stack.append(Step(kind, *place, depth, variables, str(printed)[:4000], before, stack[-1] if stack else None))
    return stack[-1]


def _held(data: Any, depth: int = 0) -> Held:
    if data is None or isinstance(data, int | float | str):
        return data
    kind, name, items, left_out = data
    if kind not in _KINDS or depth > 10:
        raise ValueError
    if kind in ("dict", "object"):
        pairs = (Compound("tuple", "tuple", (_held(key, depth + 1), _held(item, depth + 1))) for key, item in items)
        return Compound(kind, str(name)[:80], tuple(pairs), int(left_out))
    return Compound(kind, str(name)[:200], tuple([_held(item, depth + 1) for item in items]), int(left_out))
