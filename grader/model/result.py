"""Verdicts as data. Words and layout come later."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from grader.model.call import Case
from grader.model.message import Message
from grader.model.picture import Picture
from grader.model.program import Place

Status = Literal["passed", "failed", "not-started", "grader-error"]


@dataclass(init=False)
class Finding(Message):
    """What a check holds against an answer. Without `pictures`, the call's maze is drawn."""

    pictures: Sequence[Picture]

    def __init__(self, key: str, /, *, pictures: Sequence[Picture] = (), **values: Any) -> None:
        super().__init__(key, **values)
        self.pictures = pictures


@dataclass(frozen=True)
class Feedback:
    """A finding, and all that helps the student to see it."""

    finding: Finding
    case: Case = ()  # the smallest found; the fault shows in its last call
    call: str = ""  # that call as Python, such as "maze.bfs((0, 0), (2, 1))"
    diagnosis: Message | None = None  # the likely misconception
    place: Place | None = None  # the line that crashed, loops or cannot be read; else the exercise's `def`
    frames: tuple[Place, ...] = ()  # for a crash: the student's frames, outermost first
    printed: str = ""
    replay: str | None = None


@dataclass(frozen=True)
class CheckResult:
    name: str
    status: Status | Literal["skipped"]  # skipped: a check that it comes after did not pass
    points: int
    max_points: int
    feedback: Feedback | None = None


@dataclass(frozen=True)
class ExerciseResult:
    name: str
    unit: str
    status: Status
    points: int
    max_points: int
    checks: tuple[CheckResult, ...]
    place: Place | None = None  # its `def`
    follows_from: tuple[str, ...] = ()  # it failed only through these earlier exercises, and has its points
    growth: Message | None = None  # how a passing solution's work grows with the maze

    @property
    def first_problem(self) -> CheckResult | None:
        return next((check for check in self.checks if check.feedback), None)


@dataclass(frozen=True)
class Note:
    message: Message
    place: Place | None = None


@dataclass(frozen=True)
class Result:
    """One program, graded."""

    file: str
    exercises: tuple[ExerciseResult, ...]
    broken_given: tuple[ExerciseResult, ...] = ()  # given methods that no longer work; shown before all else
    notes: tuple[Note, ...] = ()
    suspicions: tuple[Note, ...] = ()  # for the teacher alone: code that looks into frames, closures or the sandbox

    @property
    def points(self) -> int:
        return sum(exercise.points for exercise in self.exercises)

    @property
    def max_points(self) -> int:
        return sum(exercise.max_points for exercise in self.exercises)

    @property
    def has_grader_error(self) -> bool:
        return any(exercise.status == "grader-error" for exercise in self.exercises)

    @property
    def next_step(self) -> ExerciseResult | None:
        """The one thing to do next: mend a given method, else a failed exercise, else start a new one."""
        unfinished = [e for e in (*self.broken_given, *self.exercises) if e.status != "passed"]
        return min(unfinished, key=lambda e: e.status == "not-started", default=None)
