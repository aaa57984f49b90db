"""Verdicts as data. Words and layout come later."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from grader.core.call import Case
from grader.core.message import Message
from grader.core.program import Place
from grader.core.texts import Texts

Status = Literal["passed", "failed", "not-started", "grader-error"]


class Picture(Protocol):
    """A course's drawing. The pictures of one finding are drawn together, by the first one's methods."""

    def as_text(self, pictures: Sequence[Any], texts: Texts, width: int) -> str: ...

    def as_html(self, pictures: Sequence[Any], texts: Texts) -> str: ...


@dataclass(init=False)
class Finding(Message):
    """What a check holds against an answer. Without `pictures`, the call's object is drawn."""

    pictures: Sequence[Picture]

    def __init__(self, key: str, /, *, pictures: Sequence[Picture] = (), **values: Any) -> None:
        super().__init__(key, **values)
        self.pictures = pictures


@dataclass(frozen=True)
class Feedback:
    """A finding, and all that helps the student to see it."""

    finding: Finding
    case: Case = ()  # the smallest found; the fault shows in its last call
    call: str = ""  # that call as Python, such as "top_k([3, 9], 1)"
    diagnosis: Message | None = None  # the likely misconception
    place: Place | None = None  # the cause's line, or the one that crashed or loops; else the exercise's `def`
    frames: tuple[Place, ...] = ()  # for a crash: the student's frames, outermost first
    printed: str = ""
    replay: str | None = None
    values: tuple[Message, ...] = ()  # for a crash: what the line was working with
    test_line: Place | None = None  # the line of a teacher's test that failed
    broken_diagnoses: tuple[str, ...] = ()  # faults in the course's diagnoses, for verify

    @property
    def met_at(self) -> Place | None:
        """The line that the finding speaks of. The cause may lie in another."""
        return self.frames[-1] if self.frames else self.place


@dataclass(frozen=True)
class CheckResult:
    name: str
    status: Status | Literal["skipped"]  # skipped: a check that it comes after did not pass
    points: int
    max_points: int
    feedback: Feedback | None = None


@dataclass(frozen=True)
class Mend:
    """A small edit that makes an exercise pass, confirmed by running it. A student sees only its place."""

    place: Place
    before: str  # the lines that change
    after: str


@dataclass(frozen=True)
class ExerciseResult:
    name: str
    unit: str
    status: Status
    points: float  # in quarters, and an int where it is whole
    max_points: int
    checks: tuple[CheckResult, ...]
    place: Place | None = None  # its `def`
    follows_from: tuple[str, ...] = ()  # with these mended, it was seen to pass
    growth: Message | None = None  # how a passing solution's work grows with its input
    growth_place: Place | None = None  # where most of its steps go
    reason: Message | None = None  # one line on why a failed exercise has this many points
    mend: Mend | None = None
    judged_with: tuple[str, ...] = ()  # it also fails with right ones of these, and its checks show that fault
    needs_review: bool = False  # real code, but no run showed it doing any of the work: the teacher sets its points

    @property
    def is_unchecked(self) -> bool:
        """It is begun, in an exam that has no example for it."""
        return self.status == "passed" and all(check.status == "skipped" for check in self.checks)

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
    def points(self) -> float:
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
