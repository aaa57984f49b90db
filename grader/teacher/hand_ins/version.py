"""One student's part of a drop, and whose it is."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from grader.core.digest import digest
from grader.core.message import Message
from grader.core.program import Program
from grader.intake.folders.model import Submission
from grader.teacher.gradebook.model import day_of
from grader.teacher.hand_ins.drops import Drop


@dataclass(eq=False)
class Owner:
    key: str
    name: str
    ids: Mapping[str, str] = field(default_factory=dict)
    is_on_a_platform: bool = False


@dataclass(eq=False)
class Version:
    """One student's part of a drop. If it comes again unchanged, it is still the same version."""

    id: str
    work: Submission  # as the last of its drops has it
    drops: list[Drop]
    named_for: Owner | None = None  # whose it is by its own name
    owner: Owner | None = None  # None while it waits
    why: Message | None = None  # it waits
    candidates: Sequence[Owner] = ()
    is_aside: bool = False
    is_sent_alone: bool = False  # then it is meant to count, even if it was there before
    is_later: bool = False  # made after the deadline, beside work that was there in time

    @property
    def is_plain(self) -> bool:
        """Whether nothing but the name of a file or folder says whose it is."""
        return not (self.work.ids or self.work.at) and bool(re.search(r"(/|\.\*)\+*$", self.work.origin))

    @property
    def time(self) -> str:
        return self.work.at or self.drops[0].time

    @property
    def day(self) -> str:
        return day_of(self.time)

    @property
    def files(self) -> tuple[str, ...]:
        return (*([self.work.program.file] if self.work.program else ()), *self.work.other_files)

    @property
    def shown_name(self) -> str:
        """A file that came on its own is known by its whole name."""
        return self.files[0] if ".*" in self.work.origin and len(self.files) == 1 else self.work.student

    @cached_property
    def content(self) -> str:
        work = self.work
        code = work.program or Program("", "")
        return digest(
            code.source.encode("utf-8", "replace"),
            dict(code.modules),
            dict(work.proofs),
            [file.stored for file in work.attachments],
        )

    def repeats(self, other: "Version") -> bool:
        return self.content == other.content and self.work.other_files == other.work.other_files
