"""Each download, folder or file that came in, kept whole in a numbered folder that never changes."""

import hashlib
import json
import os
import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.intake.folders import limits
from grader.intake.folders.limits import MB, Refused
from grader.intake.folders.tree import Node, OnDisk
from grader.teacher.gradebook.stored.folder import HANDED_IN
from grader.teacher.gradebook.stored.record import VERSION, flush, stored, write_durably
from grader.teacher.gradebook.stored.storing import from_json, to_json

NOT_COPIED = (".git", ".venv", ".grader", "venv", "__pycache__", "node_modules", "site-packages")
"""Folders that a program fills, with nothing of the student's own. Their names also stand in choosing.js."""
_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")
_ABOUT, _WORK, _LISTS = "drop.json", "work", "lists"
_DEEPEST = limits.WRAPPERS + limits.FOLDER_DEPTH + 2


@dataclass(frozen=True)
class Drop:
    """Its paths start at its own folder."""

    number: int
    time: str
    name: str  # as the teacher knows it
    source: str = ""  # where `grader grade` found it
    work: str = ""  # the file or folder with the students' work
    lists: Mapping[str, str] = field(default_factory=dict)  # by the option that each stands for
    files: Mapping[str, str] = field(default_factory=dict)  # the SHA-256 of each; empty for a folder
    left_out: tuple[Message, ...] = ()  # links, and what could not be copied
    is_graded_class: bool = False  # an earlier release's record stands for downloads that it did not keep
    is_staged: bool = False  # not yet accepted

    @property
    def folder(self) -> Path:
        return Path(HANDED_IN, ".new" if self.is_staged else str(self.number))


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def drop_numbers(out: Path) -> list[int]:
    return sorted(int(path.name) for path in (out / HANDED_IN).glob("[0-9]*") if path.name.isdecimal())


def read_drops(out: Path) -> tuple[Drop, ...]:
    """From first to last."""

    def read(path: Path) -> Drop:
        if not path.exists():
            raise UsageError(Message("hand_ins.damaged_drop", path=str(path)))
        with stored(path, "hand_ins.damaged_drop") as content:
            return from_json(content, Drop)

    return tuple(read(out / HANDED_IN / str(number) / _ABOUT) for number in drop_numbers(out))


@dataclass(frozen=True)
class Offer:
    """What is about to become a drop."""

    drop: Drop
    paths: Mapping[str, Path]  # where each of its files lies now


def offered(
    drop: Drop, work: Path | None, lists: Mapping[str, Path] | None = None, skip: Collection[Path] = ()
) -> Offer:
    """`skip` is what lies in the folder `work`, and is no part of it."""
    left_out: list[Message] = []
    named = {option: f"{_LISTS}/{option}/{path.name}" for option, path in (lists or {}).items()}
    paths = {named[option]: path for option, path in (lists or {}).items()}
    top = f"{_WORK}/{work.resolve().name or _WORK}" if work else ""
    if work and work.is_dir():
        inside = _files(OnDisk(work.resolve(), {path.resolve() for path in skip}), "", left_out)
        paths |= {top: work, **{f"{top}/{name}": path for name, path in inside}}
    elif work:
        paths[top] = work
    files = {}
    for name, path in paths.items():
        try:
            files[name] = "" if path.is_dir() else digest_of(path)
        except OSError as error:
            left_out.append(Refused("system", error=error.strerror).about(name.removeprefix(f"{top}/")))
    return Offer(replace(drop, work=top, lists=named, files=files, left_out=tuple(left_out[:20])), paths)


def _files(folder: OnDisk, place: str, left_out: list[Message]) -> Iterator[tuple[str, Path]]:
    children: Sequence[Node] = ()
    try:
        if place.count("/") > _DEEPEST:
            raise Refused("folder_depth", limit=limits.FOLDER_DEPTH)
        children = folder.children()
    except Refused as refusal:
        left_out.append(refusal.about(place or folder.name))
    is_environment = bool(place) and any(child.name in _ENVIRONMENT for child in children)
    for child in children:
        if child.name in NOT_COPIED or (is_environment and (child.is_folder or not isinstance(child, OnDisk))):
            continue
        if not isinstance(child, OnDisk):
            left_out.append(Refused(child.refusal).about(place + child.name))
        elif child.size > limits.STUDENT_BYTES:
            left_out.append(Refused("file_size", limit=limits.STUDENT_BYTES // MB).about(place + child.name))
        else:
            yield place + child.path.name, child.path
            if child.is_folder:
                yield from _files(child, f"{place}{child.path.name}/", left_out)


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def staged(out: Path, offer: Offer, earlier: Sequence[Drop]) -> Iterator[Drop]:
    """A copy that can be read. It is gone afterwards, unless it was `accepted`."""
    drop = replace(offer.drop, is_staged=True)
    home = out / drop.folder
    shutil.rmtree(home, ignore_errors=True)
    known = {digest: (one, name) for one in earlier for name, digest in one.files.items()}
    try:
        home.mkdir(parents=True)
        for name, digest in drop.files.items():
            (home / name if not digest else (home / name).parent).mkdir(parents=True, exist_ok=True)
            if digest and not (
                digest in known and _linked(out / known[digest][0].folder / known[digest][1], digest, home / name)
            ):
                shutil.copyfile(offer.paths[name], home / name)
                flush(home / name)
        yield drop
    finally:
        shutil.rmtree(home, ignore_errors=True)


def _linked(kept: Path, digest: str, target: Path) -> bool:
    """So a file that comes ten times takes its room once, where the disk can do that."""
    with suppress(OSError):
        if digest_of(kept) == digest:
            os.link(kept, target)
            return True
    return False


def accepted(out: Path, drop: Drop) -> Drop:
    final = replace(drop, is_staged=False)
    write_durably(
        out / drop.folder / _ABOUT, json.dumps({"version": VERSION, **to_json(final, Drop)}, indent=1).encode()
    )
    (out / drop.folder).rename(out / final.folder)
    flush(out / HANDED_IN)
    return final
