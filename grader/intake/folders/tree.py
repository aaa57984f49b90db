"""Folders and zips as one tree, which is listed and read on demand. Nothing is unpacked to disk."""

from __future__ import annotations

import io
import os
import re
import stat
import unicodedata
import zipfile
from collections.abc import Collection
from pathlib import Path
from typing import IO, Any

from grader.intake.folders import limits
from grader.intake.folders.limits import MB, Refused
from grader.intake.folders.names import is_notebook
from grader.intake.source import MAX_SOURCE_BYTES

_LONGEST_NAME = 500  # twice what a disk allows
_JUNCTION = 0xA0000003  # Windows' other kind of link
_NAME_IS_UTF8, _ENCRYPTED = 0x800, 0x1
# Only these can be unpacked in bounded steps; a few bytes of bzip2 can fill the memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_USUAL_LETTERS = frozenset("äöüÄÖÜßéèêëàâçïîôûñíóúÉ")


class Node:
    """A file or a folder. As it stands, one that is never opened: a link, a device, a path that leads outside."""

    def __init__(self, name: str, *, is_folder: bool = False, size: int = 0, refusal: str = "") -> None:
        self.spelling = name[:_LONGEST_NAME]  # as the download has it; two spellings can have one `name`
        self.name = unicodedata.normalize("NFC", self.spelling)
        self.is_folder, self.size, self.refusal = is_folder, size, refusal

    @property
    def is_archive(self) -> bool:
        return not self.is_folder and self.name.lower().endswith(".zip")

    def children(self) -> list[Node]:
        """What a folder or a zip holds, by name; nothing for any other file."""
        if self.is_archive and not self.refusal:
            return open_zip(io.BytesIO(self.read()))
        return sorted(self._list(), key=lambda node: node.spelling) if self.is_folder else []

    @property
    def readable_size(self) -> int:
        """Of a text, a byte past the limit is enough to tell that it is too long."""
        is_text = not self.is_archive and not is_notebook(self.name)
        size = min(self.size, MAX_SOURCE_BYTES + 1) if is_text else self.size
        if size > limits.FILE_BYTES:
            raise Refused("file_size", limit=limits.FILE_BYTES // MB)
        return size

    def read(self, most: int | None = None) -> bytes:
        return self._read(self.readable_size if most is None else min(self.size, most))

    def _list(self) -> list[Node]:
        raise Refused(self.refusal)

    def _read(self, size: int) -> bytes:
        raise Refused(self.refusal)


class OnDisk(Node):
    def __init__(self, path: Path, skip: Collection[Path], *, is_folder: bool = True, size: int = 0) -> None:
        super().__init__(_decoded(os.fsencode(path.name)), is_folder=is_folder, size=size)
        self.path, self._skip = path, skip

    def _list(self) -> list[Node]:
        try:
            return [self._child(path) for path in self.path.iterdir() if path not in self._skip]
        except OSError as error:
            raise Refused("system", error=error.strerror) from error

    def _child(self, path: Path) -> Node:
        facts = path.lstat()
        is_folder = stat.S_ISDIR(facts.st_mode) and getattr(facts, "st_reparse_tag", 0) != _JUNCTION
        if is_folder or stat.S_ISREG(facts.st_mode):
            return OnDisk(path, self._skip, is_folder=is_folder, size=facts.st_size)
        return Node(_decoded(os.fsencode(path.name)), refusal="link")

    def _read(self, size: int) -> bytes:
        try:
            with self.path.open("rb") as file:
                return file.read(size)
        except OSError as error:
            raise Refused("system", error=error.strerror) from error


class _ZipFolder(Node):
    def __init__(self, name: str) -> None:
        super().__init__(name, is_folder=True)
        self.members: list[tuple[str, zipfile.ZipInfo, zipfile.ZipFile]] = []  # each with the rest of its path

    def _list(self) -> list[Node]:
        folders: dict[str, _ZipFolder] = {}
        files: list[Node] = []
        for path, info, archive in self.members:
            name, slash, rest = path.partition("/")
            if not name and not slash:
                continue
            if name in ("", "..") or re.fullmatch(r"[A-Za-z]:", name):
                files.append(Node(path, refusal="outside"))
            elif slash:
                if name not in folders:
                    folders[name] = _ZipFolder(name)
                folders[name].members.append((rest, info, archive))
            elif stat.S_ISLNK(info.external_attr >> 16):
                files.append(Node(name, refusal="link"))
            else:
                files.append(_ZipMember(name, info, archive))
        return [*folders.values(), *files]


class _ZipMember(Node):
    def __init__(self, name: str, info: zipfile.ZipInfo, archive: zipfile.ZipFile) -> None:
        super().__init__(name, size=info.file_size)
        self._info, self._archive = info, archive

    def _read(self, size: int) -> bytes:
        if self._info.flag_bits & _ENCRYPTED:
            raise Refused("password")
        if self._info.compress_type not in _METHODS:
            raise Refused("method")
        try:
            with self._archive.open(self._info) as member:
                return member.read(size)
        except Exception as error:  # zipfile lets a dozen kinds through for damaged data
            raise Refused("damaged") from error


class _IndexGuard:
    """A zip's file. `zipfile` reads the index in one piece, so too large a one is refused before it is parsed."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.is_on = file, True

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)

    def read(self, size: int = -1) -> bytes:
        if not self.is_on:
            return self._file.read(size)
        if (
            size > limits.ARCHIVE_INDEX_BYTES
            or (data := self._file.read(size)).count(b"PK\1\2") > limits.ARCHIVE_ENTRIES
        ):
            raise Refused("entries", limit=limits.ARCHIVE_ENTRIES)
        return data


def open_zip(file: IO[bytes]) -> list[Node]:
    """The top of a zip. Its nodes can be read for as long as `file` is open."""
    guard: Any = _IndexGuard(file)
    try:
        archive = zipfile.ZipFile(guard)
    except Refused:
        raise
    except Exception as error:
        raise Refused("damaged") from error
    guard.is_on = False
    if sum(info.file_size for info in archive.filelist) > limits.ARCHIVE_UNPACKED_BYTES:
        raise Refused("unpacked", limit=limits.ARCHIVE_UNPACKED_BYTES // MB)
    top = _ZipFolder("")
    top.members = [(_path_of(info), info, archive) for info in archive.filelist]
    return top.children()


def _path_of(info: zipfile.ZipInfo) -> str:
    path = info.orig_filename
    if not info.flag_bits & _NAME_IS_UTF8:
        path = _decoded(path.encode("cp437"))
    return re.sub(r"(?<![^/])\./+|(?<=/)/+", "", path.replace("\\", "/"))


def _decoded(name: bytes) -> str:
    """A name with no stated encoding. It is too short for a detector, but the old code pages share few letters."""
    try:
        return name.decode("utf-8")
    except UnicodeDecodeError:
        readings = (name.decode(page, "replace") for page in ("cp850", "cp1252"))
        return max(readings, key=lambda reading: sum(letter in _USUAL_LETTERS for letter in reading))
