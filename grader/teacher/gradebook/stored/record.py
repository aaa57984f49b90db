"""What one run leaves for the next. Every later release must read it; tests keep a sample of each version."""

import hashlib
import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.core.errors import UsageError
from grader.core.message import Message

FOLDER = "grader-record"
FILE = Path(FOLDER, "record.json")
VERSION = 3


def fingerprint(*parts: str) -> str:
    """Stored in teachers' sheets, so it can never change."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:12]


@dataclass
class Record:
    seed: int = field(default_factory=lambda: 1 + secrets.randbits(48))
    options: dict[str, str] = field(default_factory=dict)  # those of the command line that a regrade keeps
    only: list[str] = field(default_factory=list)  # the assignment, where the settings name none
    earlier: list[str] = field(default_factory=list)  # format 2's downloads before the source, newest first
    keys: dict[str, str] = field(default_factory=dict)  # all that were ever given, by origin
    numbers: dict[str, int] = field(default_factory=dict)  # by key
    names: dict[str, list[str]] = field(default_factory=dict)  # all that a student was ever called, by fingerprint
    tasks: list[str] = field(default_factory=list)  # all that a sheet ever had rows for
    lent: dict[str, list[str]] = field(default_factory=dict)  # by a merged student's key: who got which of their marks


@contextmanager
def stored(path: Path, advice: str) -> Iterator[dict[str, Any]]:
    """One of the record's JSON files. What goes wrong while it is taken apart is reported as damage."""
    try:
        content = json.loads(path.read_bytes())
        if content["version"] > VERSION:
            raise UsageError(Message("folder.newer", path=str(path)))
        yield content
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError) as error:
        raise UsageError(Message(advice, path=str(path))) from error


def read_record(out: Path) -> Record:
    if not (out / FILE).exists():
        return Record()
    with stored(out / FILE, "folder.damaged_record") as content:
        del content["version"]
        return Record(**content)


def save_record(out: Path, record: Record) -> None:
    write_durably(out / FILE, json.dumps({"version": VERSION, **vars(record)}, indent=1).encode())


def write_durably(path: Path, content: bytes) -> None:
    """Once this returns, the file outlasts a power cut. Until then, the old one does."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(6)}.tmp")
    try:
        draft.write_bytes(content)
        flush(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    flush(path.parent)


def flush(path: Path) -> None:
    if path.is_dir():
        with suppress(OSError):  # Windows cannot open a folder
            _flush(path, os.O_RDONLY)
    else:
        _flush(path, os.O_RDWR)


def _flush(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
