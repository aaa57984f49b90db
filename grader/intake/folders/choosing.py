"""Which of a student's files is graded, and which others the teacher should hear of."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.core.message import Message
from grader.core.program import Program
from grader.intake.folders import names
from grader.intake.folders.files import File
from grader.intake.folders.sought import Sought
from grader.intake.folders.work import Work, work_in

_UNNUMBERED = (0, 1, 10**9)  # x.py is likely newer than x_v1.py, and older than x_v2.py


@dataclass(eq=False)
class Candidate:
    file: File
    program: Program
    sought: Sought

    @cached_property
    def work(self) -> Work:
        return work_in(self.program, self.sought)

    @property
    def objection(self) -> Message | None:
        """Why only the teacher can choose it."""
        is_model = names.is_model_solution(self.file.path)
        return Message("download.spare.model_solution") if is_model else self.file.part.spare

    @property
    def version(self) -> tuple[int, ...] | None:
        version = self.sought.version(self.file.saved_path)
        return version if any(version) else None

    def is_part_of(self, other: "Candidate") -> bool:
        """Whether this is one of the course's several files, and was read with the other."""
        return self.sought.is_beside(self.file.name) and self.program.source in other.program.modules.values()

    def builds_on(self, other: "Candidate") -> bool:
        """Whether it imports or runs the other file, and adds work of its own."""
        module = names.stem(other.file.saved_path).removeprefix(self.file.folder).replace("/", ".")
        is_used = self.program.modules.get(module) == other.program.source and other is not self
        return (
            is_used
            and not self.is_part_of(other)
            and not other.is_part_of(self)
            and self.work.adds
            and not names.is_draft(self.file.path)
        )


def best(candidates: Sequence[Candidate]) -> Candidate | None:
    eligible = [candidate for candidate in candidates if not candidate.objection]
    whole = [candidate for candidate in eligible if not candidate.sought.is_beside(candidate.file.name)]
    whole = [candidate for candidate in whole if candidate.sought.is_named(candidate.file.name) or candidate.work.adds]
    eligible = [candidate for candidate in eligible if not any(map(candidate.is_part_of, whole))]
    if len(eligible) <= 1:
        return next(iter(eligible), None)
    chosen = max(eligible, key=_rank)
    while builders := [candidate for candidate in eligible if candidate.builds_on(chosen)]:
        eligible.remove(chosen)
        chosen = max(builders, key=_rank)
    return chosen


def _rank(candidate: Candidate) -> tuple[object, ...]:
    """What speaks for a file, the weightiest first."""
    file, work = candidate.file, candidate.work
    is_named = candidate.sought.is_named(file.name)
    return (
        bool(work.started) or work.is_the_courses or is_named,
        not names.is_draft(file.path),
        bool(work.started),
        work.is_the_courses,
        candidate.version or _UNNUMBERED,
        len(work.started),
        file.part.upload,
        names.copy_number(file.path),
        is_named,
        not file.is_web_text,
        not names.is_notebook(file.name),
        -file.path.count("/"),
        -len(file.path),
    )


def rivals(chosen: Candidate | None, candidates: Sequence[Candidate]) -> list[Candidate]:
    """The files that could earn other points and might be the one that was meant."""
    others = [candidate for candidate in candidates if candidate is not chosen]
    if chosen is None:
        return others
    return [other for other in others if other.work.differs_from(chosen.work) and not _is_outdated(other, chosen)]


def _is_outdated(other: Candidate, chosen: Candidate) -> bool:
    """Whether its name or place puts it behind the chosen file, which has all its exercises."""
    if chosen.builds_on(other):
        return True
    if not other.work.started <= chosen.work.started:
        return False
    if other.objection:
        return other.file.part.upload <= chosen.file.part.upload
    if names.is_draft(other.file.path) and not names.is_draft(chosen.file.path):
        return True
    return bool(other.version and chosen.version and other.version < chosen.version)
