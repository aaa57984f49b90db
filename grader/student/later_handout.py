"""What a later handout changes in a folder that somebody works in."""

import json
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple, Protocol

from grader.core.digest import digest
from grader.student.updating import HIDDEN, RECORD, START

PROJECT = "pyproject.toml"


class Folder(Protocol):
    """On a disk, or in a commit."""

    def has(self, name: str) -> bool: ...
    def holds(self, name: str, data: bytes) -> bool: ...
    def read(self, name: str) -> bytes | None: ...
    def hidden_files(self) -> Iterable[str]: ...


class Changes(NamedTuple):
    files: dict[str, bytes | None]  # None for one that goes
    kept: list[str]  # the teacher's files that the student has made their own


def record_in(folder: Folder) -> dict[str, str]:
    """The digest of each file, as it was handed out."""
    try:
        return dict(json.loads(folder.read(RECORD) or b"{}"))
    except (ValueError, TypeError):
        return {}


def is_as_recorded(folder: Folder, name: str, expected: str | None) -> bool:
    data = folder.read(name)
    return data is not None and expected in (digest(data), digest(data.replace(b"\r\n", b"\n")))


def changes(folder: Folder, handout: Mapping[str, bytes], students: Collection[str]) -> Changes:
    """`students` are the files that they work in. Those are at most added, and what was deleted stays so."""
    files = {**handout, **{f"{START}/{name}": handout[name] for name in sorted(students)}}
    files[RECORD] = json.dumps({name: digest(data) for name, data in files.items()}, indent=0).encode()
    record, found = record_in(folder), Changes({name: None for name in folder.hidden_files() if name not in files}, [])
    for name, data in files.items():
        if folder.holds(name, data):
            continue
        if name.startswith(f"{HIDDEN}/") or name == PROJECT or not (folder.has(name) or name in record):
            found.files[name] = data
        elif folder.has(name) and name not in students:
            if not record or is_as_recorded(folder, name, record.get(name)):
                found.files[name] = data
            else:
                found.kept.append(name)
    return found
