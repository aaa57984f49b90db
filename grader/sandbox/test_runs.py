"""One run of a teacher's tests on one program: what it is given, and what comes of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from grader.core.message import Message
from grader.course.tested.suites import Suite
from grader.sandbox.wire import Accident

COLLECTING = ""
"""In place of a test's key, while pytest imports the test files."""


@dataclass(frozen=True)
class Job:
    suite: Suite
    load: Mapping[str, Any]  # the arguments of the guest's `load`
    keys: frozenset[str] | None = None  # None runs all tests, and records what the program does in them
    steps: float = 1.0  # multiplies every budget
    stops: int = 0  # how many of the program's tests have been stopped so far
    until_failure: bool = False


@dataclass
class Failure:
    finding: Message | None = None  # None for an accident, and where the test does not say what it expected
    accident: Accident | None = None
    error: str = ""  # as pytest would say it
    file: str = ""  # the test's line that failed
    line: int = 0
    code: str = ""
    end: int = 0  # how many of the messages led to it


@dataclass
class Report:
    key: str
    title: str = ""
    failure: Failure | None = None
    is_skipped: bool = False
    steps: int = 0
    messages: list[str] = field(default_factory=list)  # the test's and the program's in turn; kept where needed
    operators: set[str] = field(default_factory=set)
    attributes: set[str] = field(default_factory=set)
    touched: list[str] = field(default_factory=list)  # as `MODULE:NAME`
    answers: set[str] = field(default_factory=set)
    drawn: bytes | None = None  # what Hypothesis gave the test; empty if that cannot be stored

    @property
    def is_passed(self) -> bool:
        return not (self.failure or self.is_skipped)

    @property
    def is_stopped(self) -> bool:
        """The run ends here, since the instance is gone."""
        return bool(self.failure and self.failure.accident and self.failure.accident.stopped)
