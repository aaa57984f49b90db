"""What counts of all that one student has handed in: one version's code, and all their proofs and documents."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

from grader.core.imports import module_name
from grader.core.message import Message
from grader.core.program import Program
from grader.intake.folders.model import Submission
from grader.teacher.hand_ins.decisions import BEST, Decision
from grader.teacher.hand_ins.version import Owner, Version

_ABOUT_NO_CODE = ("download.no_code", "download.empty")


@dataclass
class History:
    owner: Owner
    versions: Sequence[Version]  # from first to last, without those set aside
    files: Sequence[str]  # the course's
    rule: str  # for the whole class
    decision: Decision | None = None

    @cached_property
    def with_code(self) -> list[Version]:
        """From the oldest code to the newest. A download that brings the old code with a new photo is no newer."""
        places: dict[Version, int] = {}
        last: dict[str, Version] = {}
        for place, version in enumerate(self.versions):
            if (program := version.work.program) and (program.source.strip() or not program.notes):
                before = None if version.is_sent_alone else last.get(version.work.origin)
                places[version] = places[before] if before and before.work.program == program else place
                last[version.work.origin] = version
        return sorted(places, key=places.__getitem__)

    @property
    def in_time(self) -> list[Version]:
        return [version for version in self.with_code if not version.is_later]

    @property
    def pinned(self) -> Version | None:
        return next((version for version in self.with_code if self.decision and version.id == self.decision.to), None)

    @property
    def wants_the_best(self) -> bool:
        return (self.decision.to if self.decision else self.rule) == BEST

    @property
    def latest(self) -> Version:
        """The one that counts, unless its points or a given solution speak against it."""
        in_time = [version for version in self.versions if not version.is_later] or self.versions
        readable_or_not = [version for version in in_time if version.work.program]
        return self.pinned or (self.in_time or readable_or_not or in_time)[-1]

    def program(self, version: Version) -> Program | None:
        """Of a course's several files, one that did not come again is the earlier one."""
        program = version.work.program
        if not program or len(self.files) == 1 or not self._named(program) or version not in self.with_code:
            return program
        earlier: dict[str, str] = {}
        for other in self.with_code[: self.with_code.index(version)]:
            assert other.work.program
            main = self._named(other.work.program) or module_name(self.files[0])
            earlier |= {**other.work.program.modules, main: other.work.program.source}
        earlier.pop(self._named(program), None)
        return replace(program, modules=earlier | dict(program.modules))

    def _named(self, program: Program) -> str:
        stem = PurePosixPath(program.file).stem.lower()
        return next((name for name in map(module_name, self.files) if name.lower() == stem), "")

    def submission(self, counted: Version) -> Submission:
        versions = [version for version in self.versions if not version.is_later or version is counted]
        own = [v.work for v in versions if not v.is_plain and v.named_for and v.owner is self.owner]
        own = [v.work for v in versions if not v.is_plain and v.named_for is self.owner] or own[: not self.owner.ids]
        face = own[-1] if own else Submission("", self.owner.name, ids=self.owner.ids, folder=self.owner.name)
        proofs: Mapping[str, str] = {}
        for version in (*versions, *filter(None, [self.pinned])):
            proofs = {**proofs, **version.work.proofs}
        attachments = {file.stored: file for version in versions for file in version.work.attachments}
        return replace(
            face,
            key=self.owner.key,
            program=self.program(counted),
            late=counted.work.late,
            proofs=proofs,
            other_files=tuple(
                dict.fromkeys((*counted.work.other_files, *(file.path for file in attachments.values())))
            ),
            rivals=counted.work.rivals,
            problems=(*counted.work.problems, *self.doubts(counted)),
            attachments=tuple(attachments.values()),
        )

    def doubts(self, counted: Version) -> Iterator[Message]:
        """Why something that came later might be the work to grade."""
        for version in self.versions[self.versions.index(counted) + 1 :]:
            work = version.work
            if version not in self.with_code and not version.is_later:
                yield from (problem for problem in work.problems if problem.key not in _ABOUT_NO_CODE)
                yield from work.program.notes if work.program else ()
        if self.decision and self.pinned and any(v.drops[0].number > self.decision.last_drop for v in self.with_code):
            yield Message("hand_ins.newer_than_chosen")
