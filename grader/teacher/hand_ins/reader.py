"""From a drop to its submissions. A drop never changes, so it is read once."""

import gzip
import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from grader.core.digest import digest
from grader.core.errors import UsageError
from grader.core.message import Message
from grader.course.loading import Course
from grader.host.files import write_atomically
from grader.intake.folders.model import ATTACHMENTS, Download, Submission
from grader.intake.folders.sought import Sought
from grader.teacher.downloads.reading import is_one_students
from grader.teacher.gradebook.stored import record
from grader.teacher.gradebook.stored.graded import salvaged
from grader.teacher.gradebook.stored.storing import from_json, to_json
from grader.teacher.hand_ins.drops import Drop
from grader.teacher.platforms import read_class

_READ = Path(record.FOLDER, "read")


@dataclass(frozen=True)
class Reader:
    out: Path
    course: Course
    assignment: str
    keys: Mapping[str, str]  # those given so far, by origin
    release: str

    def __call__(self, drop: Drop) -> Download:
        if drop.is_graded_class:
            return Download("", tuple(self._of_graded_class(drop)))
        path = self.out / _READ / f"{drop.number}.json.gz"
        basis = digest(self.release, self.course.digest, self.assignment, drop.files)
        with suppress(OSError, EOFError, zlib.error, ValueError, LookupError, TypeError):
            content = json.loads(gzip.decompress(path.read_bytes()))
            if content["basis"] == basis and self._has_copies(download := from_json(content["read"], Download)):
                return download
        download = self._read(drop)
        content = {"basis": basis, "read": to_json(download, Download)}
        write_atomically(path, gzip.compress(json.dumps(content).encode(), 1))
        return download

    def with_file(self, drop: Drop, work: Submission, path: str) -> Submission:
        """With the file that the teacher has chosen."""
        if drop.is_graded_class:
            if work.program and work.program.file == path:
                return replace(work, rivals=())
            raise UsageError(Message("folder.needs_download"))
        return next(iter(self._read(drop, {work.origin: path}).submissions), work)

    def _has_copies(self, download: Download) -> bool:
        return all((self.out / file.link).exists() for work in download.submissions for file in work.attachments)

    def _read(self, drop: Drop, choices: Mapping[str, str] | None = None) -> Download:
        """One student's file or zip is read as if it lay in a folder."""
        path = self.out / drop.folder / drop.work
        options = {"assignment": self.assignment, "copies": self.out / ATTACHMENTS, "choices": choices}
        try:
            is_single = is_one_students(path, Sought.of(self.course))
            return read_class(path.parent if is_single else path, self.course, **options)
        except UsageError as error:
            said = error.message
            if isinstance(said, Message) and said.values.get("path") in (str(path), str(path.parent)):
                raise UsageError(Message(said.key, **{**said.values, "path": drop.source or drop.name})) from error
            raise

    def _of_graded_class(self, drop: Drop) -> Iterator[Submission]:
        """A group that a list has split into its members is one submission again."""
        origins = {key: origin for origin, key in self.keys.items() if not origin.startswith("list/")}
        students = salvaged(self.out / drop.folder / drop.work).students
        for key, student in {s.team_key or s.key: s for s in students if s.handed_in}.items():
            name = student.team if student.team_key else student.name
            yield Submission(
                key,
                name,
                student.program,
                {} if student.team_key else student.ids,
                student.folder,
                "" if student.team_key else student.team,
                student.late,
                student.proofs,
                student.other_files,
                student.rivals,
                attachments=student.attachments,
                origin=origins.get(key) or (f"{key}/{name}" if student.ids else f"{key}/"),
            )
