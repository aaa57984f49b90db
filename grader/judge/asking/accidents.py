"""What to call it when a call gives no answer."""

import re

from grader.core.call import Call
from grader.core.result import Finding
from grader.sandbox.wire import Accident

LARGE = 400
"""Above this size, running out of steps or depth need not mean that the code would never end."""

_KEYS = {
    "steps": "endless",
    "clock": "endless",
    "stack": "recursion",
    "RecursionError": "recursion",
    "MemoryError": "memory",
    "system": "system",
    "WaitsForEver": "waits",
    "WaitsForInput": "input",
    "SystemExit": "exit",
    "answer": "absurd",
    "TooLarge": "absurd",
    "Unreadable": "syntax",
    "NotImplementedError": "unfinished",
}


def finding_for(accident: Accident, call: Call) -> Finding:
    key = _KEYS.get(accident.kind, "crash")
    if key == "endless" and call.size > LARGE:
        key = "slow"
    function = accident.frames[-1][2] if accident.frames else ""
    text = re.sub(r"\b[\w.]+\.<locals>\.", "", accident.text)
    return Finding(f"run.{key}", error=accident.kind, text=text, function=function)


def near_name(name: str, names: list[str]) -> str | None:
    import difflib

    spelling = {other.lower().replace("_", ""): other for other in names if other != name}
    near = difflib.get_close_matches(name.lower().replace("_", ""), spelling, n=1, cutoff=0.8)
    return spelling[near[0]] if near else None
