"""The Run button: what the student's file prints, and how it ends."""

from typing import Any

from grader.core.program import Program
from grader.core.texts import Texts, printable
from grader.sandbox import wire
from grader.sandbox.protocol import Sandbox, Stopped
from grader.sandbox.runner import Runner

_MOST_LINES, _MOST_CHARACTERS = 5000, 200_000
_SIZE = 1600  # a run may take as long as a check's call of this size


def run(program: Program, sandbox: Sandbox, typed: list[str], seed: int, texts: Texts) -> dict[str, Any]:
    """A program that asks for more than was `typed` ends there. It goes on by being run again, with the same seed."""
    instance = Runner(Program(program.file, ""), sandbox).loaded()  # it has the course's data files
    values = {"source": program.source, "file": program.file, "typed": typed, "seed": seed}
    try:
        error = instance.ask(sandbox.limits.budget(_SIZE), "main", most=(_MOST_LINES, _MOST_CHARACTERS), **values)
        accident = error and wire.accident(error)
    except Stopped as stop:
        accident = wire.Accident(stop.reason, stopped=True)
    except wire.MALFORMED:
        accident = wire.Accident("system", stopped=True)
    printed = "".join(instance.told)
    is_cut = len(instance.told) >= _MOST_LINES or len(printed) >= _MOST_CHARACTERS
    waits = bool(accident and accident.kind == "WaitsForInput")
    endings = [texts("workbench.run.cut")] * is_cut + [_ending(accident, bool(printed), texts)] * (not waits)
    return {
        "printed": printable(printed[:_MOST_CHARACTERS], keep="\n\t"),
        "waits": waits,
        "failed": bool(accident) and not waits,
        "ending": " ".join(endings),
        "line": accident.frames[-1][1] if accident and accident.frames and not waits else None,
    }


def _ending(accident: wire.Accident | None, has_printed: bool, texts: Texts) -> str:
    if not accident:
        return texts("workbench.run.done" if has_printed else "workbench.run.silent")
    known = texts.entry("workbench.run.ended").get(accident.kind)
    return str(known or texts("workbench.run.error", error=accident.kind, text=accident.text))
