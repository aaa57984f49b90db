"""One part of a verification: a few lines of figures, and what was found amiss."""

from dataclasses import dataclass, field


@dataclass
class Section:
    figures: list[str]
    problems: list[str] = field(default_factory=list)  # the checks give a wrong verdict or false feedback
    faults: list[str] = field(default_factory=list)  # a check broke
    remarks: list[str] = field(default_factory=list)  # worth a look, and no failure
