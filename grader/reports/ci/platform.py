"""What a CI format's module provides as its `PLATFORM`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from grader.core.result import Result
from grader.reports.wording import Wording

Render = Callable[[Result, Wording], str]


@dataclass(frozen=True)
class Autograder:
    """How a bundle runs on the platform. Paths start at its working folder."""

    submission: str
    results: Mapping[str, Render] = field(default_factory=dict)
    jobs: int | None = None


@dataclass(frozen=True)
class CiPlatform:
    report: Render  # for standard output
    autograder: Autograder | None = None

    def has_failed(self, result: Result) -> bool:
        """For an autograder, a failed run means a broken grader. On a push, an exercise not started is no failure."""
        statuses = {exercise.status for exercise in (*result.broken_given, *result.exercises)}
        return self.autograder is None and "failed" in statuses
