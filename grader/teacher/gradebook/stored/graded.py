"""What a run found. It stays in the results folder, so that marking and exporting never need the download again."""

import gzip
import io
import json
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from grader.core.digest import digest
from grader.core.errors import UsageError
from grader.core.message import Message
from grader.core.result import Result
from grader.teacher.gradebook.model import Attention, HandIn, Student
from grader.teacher.gradebook.similarity import Pair
from grader.teacher.gradebook.stored.record import FOLDER, VERSION, write_durably
from grader.teacher.gradebook.stored.storing import from_json, to_json
from grader.teacher.gradebook.stored.version2 import from_version2

FILE = Path(FOLDER, "class.jsonl.gz")


@dataclass(frozen=True)
class GradedClass:
    students: tuple[Student, ...]
    results: Mapping[str, Result]  # by key
    seed: int
    cases_digest: str
    basis: str = ""  # of the settings that the run depended on; empty where the first release graded
    similar: tuple[Pair, ...] = ()
    lists: Mapping[str, bytes] = field(default_factory=dict)  # the class lists, by file name
    remarks: tuple[Attention, ...] = ()  # about the download and the lists
    moved: tuple[Attention, ...] = ()  # each grade that this run changed
    given: tuple[str, ...] = ()  # exercises that the class's handout has without points
    hand_ins: tuple[HandIn, ...] = ()  # from first to last
    intake: str = ""  # a digest of the drops and decisions that it follows from; empty before format 3
    points_basis: str = ""  # of all but the code that the hand-ins' points depend on
    stamps: dict[str, str] = field(default_factory=dict, compare=False)  # a digest of each student's stored line

    @property
    def has_exact_code(self) -> bool:
        """The first release kept code only as listings."""
        return bool(self.basis)


_ABOUT_THE_CLASS = {part.name: part.type for part in fields(GradedClass)[2:-1]}
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)


def save_graded(out: Path, graded: GradedClass) -> None:
    """A line about the class, then one for each student. A file that is right stays, and so do the reports."""
    head = {name: to_json(getattr(graded, name), kind) for name, kind in _ABOUT_THE_CLASS.items()}
    packed = io.BytesIO()
    with io.TextIOWrapper(gzip.GzipFile(fileobj=packed, mode="w", compresslevel=2, mtime=0), "ascii") as file:
        print(json.dumps({"version": VERSION, **head}), file=file)
        for student in graded.students:
            result = graded.results.get(student.key)
            print(line := json.dumps([to_json(student, Student), result and to_json(result, Result)]), file=file)
            graded.stamps[student.key] = digest(line.encode())
    if not (out / FILE).exists() or (out / FILE).read_bytes() != packed.getvalue():
        write_durably(out / FILE, packed.getvalue())


def read_graded(out: Path) -> GradedClass | None:
    path = out / FILE
    if not path.exists():
        return None
    try:
        with gzip.open(path) as file:
            head = json.loads(next(file))
            if (version := head.pop("version")) > VERSION:
                raise UsageError(Message("folder.newer", path=str(path)))
            read = from_version2 if version == 2 else from_json
            records = [(*_record(json.loads(line), read, path), digest(line.rstrip())) for line in file]
        return GradedClass(
            tuple(student for student, _, _ in records),
            {student.key: result for student, result, _ in records if result},
            stamps={student.key: stamp for student, _, stamp in records},
            **{name: read(part, _ABOUT_THE_CLASS[name]) for name, part in head.items()},  # type: ignore[arg-type]
        )
    except (OSError, EOFError, zlib.error, StopIteration, *_UNREADABLE) as error:
        raise UsageError(Message("folder.damaged_class", path=str(path))) from error


def salvaged(path: Path) -> GradedClass:
    """The students and lists that can still be read, without any result."""
    students: list[Student] = []
    lists: Mapping[str, bytes] = {}
    with suppress(OSError, EOFError, zlib.error, StopIteration, *_UNREADABLE), gzip.open(path) as file:
        head = json.loads(next(file))
        read: Callable[[Any, Any], Any] = from_version2 if head["version"] == 2 else from_json
        lists = read(head["lists"], _ABOUT_THE_CLASS["lists"])
        for line in file:
            with suppress(*_UNREADABLE):
                students.append(read(json.loads(line)[0], Student))
    return GradedClass(tuple(students), {}, 0, "", lists=lists)


def _record(line: Any, read: Callable[[Any, Any], Any], path: Path) -> tuple[Student, Result | None]:
    student, result = line
    try:
        return read(student, Student), result and read(result, Result)
    except _UNREADABLE as error:
        name = (student[1] if read is from_version2 else student)["name"]
        raise UsageError(Message("folder.damaged_student", path=str(path), student=name)) from error
