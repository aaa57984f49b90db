"""What the turtles had drawn at each step."""

import json
from typing import Any

from grader.core.drawing import Drawing
from grader.sandbox.recording import Recording


def pen_data(recording: Recording) -> dict[str, Any] | None:
    """The log, and for each step its length and the turtles' poses. None if no turtle was there."""
    log, poses, moments = list[Any](), list[Any](), list[Any]()
    try:
        for told in recording.told:
            if not isinstance(told, str):
                moments.append([len(log), poses])
            elif told.startswith("pen "):
                entries, found = json.loads(told[4:])
                log += [[kind, colour, size, numbers, str(text)] for kind, colour, size, numbers, text in entries]
                poses = [[float(x), float(y), float(heading)] for x, y, heading in found]
        Drawing.from_log(log)
        json.dumps([log, moments], allow_nan=False)
    except (ValueError, TypeError, OverflowError, RecursionError):  # a student's code can tell anything
        return None
    return {"log": log, "moments": moments} if log or poses else None
