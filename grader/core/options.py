"""Everything but the program that a verdict depends on."""

from dataclasses import dataclass, field
from pathlib import Path

from grader.core.limits import Limits

HOME_SEED = 0
"""The seed of a student's own runs. Its cases are drawn once and cached."""


@dataclass(frozen=True)
class Options:
    course: Path | None = None  # a teacher's own course folder
    only: tuple[str, ...] = ()
    seed: int = HOME_SEED
    follow_on: bool = False  # needs the reference, so only the teacher's run has it
    checks_only: bool = False  # credit for passed checks, and for nothing else
    find_lines: bool = False  # look for the slip also where that cannot change the points
    limits: Limits = field(default_factory=Limits)
