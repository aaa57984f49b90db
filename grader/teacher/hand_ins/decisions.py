"""What the teacher has decided about hand-ins. No decision changes a drop, so each can be undone."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from grader.teacher.gradebook.stored.record import FOLDER, VERSION, stored, write_durably
from grader.teacher.gradebook.stored.storing import from_json, to_json

FILE = Path(FOLDER, "decisions.json")
LATEST, BEST = "latest", "best"

Kind = Literal["assign", "merge", "aside", "aside_drop", "count"]


@dataclass(frozen=True)
class Decision:
    """
    | kind       | `about`         | `to`                              |
    | assign     | a hand-in's id  | a student's key                   |
    | merge      | a student's key | a student's key                   |
    | aside      | a hand-in's id  |                                   |
    | aside_drop | a drop's number |                                   |
    | count      | a student's key | a hand-in's id, LATEST or BEST    |
    """

    kind: Kind
    about: str
    to: str = ""
    name: str = ""  # of the student `to`, whom no download may know
    ids: Mapping[str, str] = field(default_factory=dict)
    subject: str = ""  # the name of what it is `about`
    number: int = 0
    time: str = ""
    last_drop: int = 0  # that the teacher could see


def in_force(decisions: Sequence[Decision], kind: Kind) -> dict[str, Decision]:
    """By what they are about. The later one holds."""
    return {decision.about: decision for decision in decisions if decision.kind == kind}


def drops_aside(decisions: Sequence[Decision]) -> set[int]:
    return set(map(int, in_force(decisions, "aside_drop")))


def read_decisions(out: Path) -> tuple[Decision, ...]:
    if not (out / FILE).exists():
        return ()
    with stored(out / FILE, "hand_ins.damaged_decisions") as content:
        return tuple(from_json(decision, Decision) for decision in content["decisions"])


def save_decisions(out: Path, decisions: Sequence[Decision]) -> None:
    content = {"version": VERSION, "decisions": [to_json(decision, Decision) for decision in decisions]}
    write_durably(out / FILE, json.dumps(content, indent=1).encode())
