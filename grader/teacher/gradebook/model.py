"""A graded class, as the pages and tables show it. All points are exact."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal

from grader.core.message import Message
from grader.core.program import Program
from grader.core.result import Result
from grader.core.texts import Texts
from grader.intake.folders.model import Attachment
from grader.teacher.gradebook.rules.scales import Scale, make_scale
from grader.teacher.gradebook.similarity import Pair

OVERALL = "overall"
"""The name of the task that stands for a student's whole work."""

HandInState = Literal["counts", "adds", "earlier", "later", "aside", "waiting"]
"""One that only adds has no code, but may have proofs or documents. A later one came after the deadline."""


@dataclass(frozen=True)
class Task:
    """An exercise, a proof or a task of the teacher's own, with the points that the settings give it."""

    name: str
    max_points: Fraction
    is_proof: bool = False
    by_hand: bool = False  # the grader gives it no points


def title_of(task: str, words: Texts) -> str:
    """A proof's name is for files and settings. An exercise goes by the name of its function."""
    return str(words.entry(f"proofs.name.{task}") or (words("class.overall") if task == OVERALL else task))


def with_titles(message: Message, words: Texts) -> str:
    """In words, with the titles of the tasks that it names."""
    names = {name: str(message.values[name]) for name in ("task", "tasks", "names") if name in message.values}
    titles = {name: ", ".join(title_of(task, words) for task in said.split(", ")) for name, said in names.items()}
    return words(message.key, **{**message.values, **titles})


@dataclass(frozen=True)
class Mark:
    """What the teacher entered for one student and task, or for one mistake."""

    points: Fraction | None = None
    comment: str = ""
    changed: bool = False  # the work has changed since
    ticks: tuple[int, ...] = ()  # positions in the rubric
    excused: bool = False
    extension: bool = False
    days_late: int | None = None  # in place of what the platform says
    conflict: "Mark | None" = None  # what the sheet says instead
    withdrawn: tuple[str, ...] = field(default=(), compare=False)  # earlier comments, which a platform may still have
    version: int = field(default=0, compare=False)  # differs whenever the mark or the work does

    @property
    def is_marked(self) -> bool:
        return self.points is not None or bool(self.comment)


@dataclass(frozen=True)
class Score:
    task: Task
    automatic: Fraction | None  # scaled to the task's points; None by hand, and where there is no verdict
    mark: Mark = Mark()
    mistake: str = ""  # the key of what made the exercise fail
    shared: Mark = Mark()  # for everyone who made that mistake
    needs_review: bool = False  # no run showed what the code is worth

    @property
    def is_to_review(self) -> bool:
        return self.needs_review and not self.mark.excused and (not self.set_by_hand or self.counted.changed)

    @property
    def counted(self) -> Mark:
        return self.shared if self.mark.points is None else self.mark

    @property
    def set_by_hand(self) -> bool:
        return self.counted.points is not None

    @property
    def points(self) -> Fraction | None:
        """None while it is unmarked, which is not zero, and where it is excused."""
        if self.mark.excused:
            return None
        by_hand = self.counted.points
        return self.automatic if by_hand is None else min(by_hand, self.task.max_points)

    @property
    def comments(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.shared.comment, self.mark.comment)))


@dataclass(frozen=True)
class Student:
    """One person or group, and what they handed in."""

    key: str  # tells namesakes apart, and stays the same from run to run
    name: str
    label: str  # the name, with an addition for namesakes
    slug: str  # unique in the class, and safe as a file name or HTML id
    ids: Mapping[str, str] = field(default_factory=dict)  # by platform, and "login"
    folder: str = ""  # the platform's name for their folder
    team: str = ""
    listed_as: str = ""  # the key that they had while only the class list knew them
    team_key: str = ""  # the key that their group had while no list named its members
    handed_in: bool = True  # False: known from the class list alone
    program: Program | None = None  # None if nothing that they handed in is code
    proofs: Mapping[str, str] = field(default_factory=dict)  # their answers, by the proof's name
    other_files: tuple[str, ...] = ()  # handed in, and not graded
    late: bool = False
    undecided: bool = False  # their file cannot be read, or another might be the one to grade
    number: int = 0  # stands for the name in blind marking, and never changes
    contact: Mapping[str, str] = field(default_factory=dict)  # "email", "login" and "id" from the class list
    attachments: tuple[Attachment, ...] = ()
    rivals: tuple[str, ...] = ()  # other files that might be the one to grade
    minutes_late: int | None = None  # if the platform says

    @property
    def page(self) -> str:
        return f"students/{self.slug}.html"

    @property
    def review(self) -> str:
        """The same page for the teacher."""
        return f"review/{self.number}.html"


@dataclass(frozen=True)
class HandIn:
    """One student's part of a drop, as the pages list it."""

    id: str
    drops: tuple[int, ...]  # it came in the first, and unchanged in the others
    time: str
    name: str  # under which it came
    files: tuple[str, ...]
    state: HandInState
    owner: str = ""  # a student's `key`, or `team_key`
    code: str = ""  # a digest; empty if it has none
    points: float | None = None  # automatic; known where a student has several
    why: Message | None = None  # it is waiting
    candidates: tuple[str, ...] = ()
    late: bool = False
    minutes_late: int | None = None
    commit: str = ""

    @property
    def day(self) -> str:
        return day_of(self.time)


def day_of(time: str) -> str:
    return time[:16].replace("T", " ")


@dataclass(frozen=True)
class Entry:
    """One student's line in the gradebook."""

    student: Student
    result: Result | None  # None without a program; its points are the course's, before any setting
    scores: Mapping[str, Score]  # by name, in the order of `Gradebook.tasks`
    overall: Mark  # the teacher's comment on the whole; its points, if any, replace the total
    extension: bool
    penalty: Fraction  # taken off for lateness
    total: Fraction | None  # None if there is neither a verdict nor a mark
    max_points: Fraction  # without excused tasks
    open_points: Fraction  # the part of `max_points` that is unmarked; the grade leaves it out
    grade: str | None
    provisional: bool  # total and grade may yet change
    days_late: int = 0  # begun days past the grace period

    @property
    def excused(self) -> bool:
        return self.overall.excused or not self.max_points

    @property
    def total_by_hand(self) -> bool:
        return self.overall.points is not None

    @property
    def automatic(self) -> Fraction | None:
        """The grader's own points, before any mark or penalty."""
        points = [score.automatic for score in self.scores.values() if score.automatic is not None]
        return sum(points, Fraction(0)) if points else None

    @property
    def out_of(self) -> Fraction:
        """The maximum that the grade uses."""
        return self.max_points - self.open_points

    @property
    def share(self) -> Fraction | None:
        return None if self.total is None else self.total / self.out_of

    @property
    def status(self) -> Literal["final", "provisional", "unmarked", "missing", "excused"]:
        if self.excused:
            return "excused"
        if self.total is None:
            return "unmarked" if self.student.handed_in else "missing"
        return "provisional" if self.provisional else "final"


@dataclass(frozen=True)
class Attention:
    """Something that the teacher should decide or look at. Never for students' eyes."""

    message: Message
    students: tuple[str, ...] = ()  # keys of those concerned, whom the message does not name


@dataclass(frozen=True)
class Gradebook:
    title: str
    tasks: tuple[Task, ...]  # exercises, then proofs, then the teacher's own
    entries: tuple[Entry, ...]  # by name
    grades: tuple[str, ...]  # every grade of the scale, from worst to best
    attention: tuple[Attention, ...] = ()  # the most urgent first
    similar: tuple[Pair, ...] = ()  # `a` and `b` are students' keys; the lines are those of `program.source`
    scale: Scale = field(default_factory=make_scale)
    mistakes: Mapping[tuple[str, str], Mark] = field(default_factory=dict)  # by the mistake's key and the exercise
    hand_ins: tuple[HandIn, ...] = ()  # from first to last
    is_out_of_date: bool = False  # grading is due

    @cached_property
    def has_short_list(self) -> bool:
        return any(score.needs_review for entry in self.entries for score in entry.scores.values())
