"""Write a folder, and never over someone's work."""

import json
import os
from contextlib import suppress
from pathlib import Path

from grader.core.digest import digest
from grader.core.errors import UsageError
from grader.core.message import Message
from grader.course.loading import Course
from grader.host.files import write_atomically
from grader.teacher.material.student_package import Files


def write_folder(folder: Path, files: Files, record: str) -> None:
    """Replace or remove only files that are still as an earlier run wrote them; `record` keeps their digests."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(Message("handout.is_a_file", folder=str(folder)))
    untouched = _untouched(folder, folder / record)
    present = [name for name in files if name not in untouched and (folder / name).exists()]
    if work := [name for name in present if not _holds(folder / name, digest(files[name]))]:
        names = ", ".join(work[:5]) + (", ..." if work[5:] else "")
        raise UsageError(Message("handout.would_overwrite", folder=str(folder), names=names))
    for name in untouched - files.keys():
        (folder / name).unlink()
        with suppress(OSError):  # its folders go too, as far as they are empty
            os.removedirs((folder / name).parent)
    for name, data in files.items():
        write_atomically(folder / name, data)
    write_atomically(folder / record, json.dumps({name: digest(data) for name, data in files.items()}, indent=0))


def refuse_beside_solutions(folder: Path, course: Course) -> None:
    if course.folder and course.folder.is_relative_to(folder.resolve()):
        raise UsageError(Message("handout.holds_solutions", folder=str(folder)))


def _untouched(folder: Path, record: Path) -> set[str]:
    try:
        written = dict(json.loads(record.read_bytes()))
    except (OSError, ValueError, TypeError):
        return set()
    inside = (name for name in written if (folder / name).resolve().is_relative_to(folder.resolve()))
    return {name for name in inside if _holds(folder / name, written[name])}


def _holds(path: Path, expected: str) -> bool:
    return path.is_file() and digest(path.read_bytes()) == expected
