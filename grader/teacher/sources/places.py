"""Where a class's repositories are: in a folder, or on a list of addresses."""

import os
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from grader.core.errors import UsageError
from grader.core.formats.decoding import text_of
from grader.core.message import Message
from grader.intake.folders import limits, names
from grader.teacher.sources.repository import Repository, Unreadable, git_folder, opened

_REMOTE = r"(?:https?|ssh|git)://\S+|\w[\w.-]*@\w[\w.-]*:\S+"
_LINE = re.compile(rf"""(?P<name>.*?)[\s,;"]*(?P<address>{_REMOTE}|file://\S+|[^\s,;"]+\.git/?)[\s,;"]*""")
_LONGEST_LIST, _SECONDS, _AT_ONCE = 1_000_000, 300, 8
T = TypeVar("T")


@dataclass(frozen=True)
class Place:
    name: str
    address: str  # a folder, unless `is_remote`

    @property
    def is_remote(self) -> bool:
        return bool(re.fullmatch(_REMOTE, self.address))

    @classmethod
    def at(cls, name: str, address: str, beside: Path) -> "Place":
        place = cls(name, address)
        return place if place.is_remote else cls(name, str(beside / address.removeprefix("file://")))

    @contextmanager
    def opened(self, *options: str) -> Iterator[Repository]:
        """git itself runs only in a copy that it has just made, with the teacher's own login."""
        if not self.is_remote:
            with opened(Path(self.address)) as repository:
                yield repository
            return
        with tempfile.TemporaryDirectory(prefix="laby-git-", ignore_cleanup_errors=True) as scratch:
            copy = Path(scratch, "copy.git")
            # Large files come when they are asked for, since each repository holds the sandbox.
            git(
                copy,
                "clone",
                "-q",
                "--bare",
                "--template=",
                "--filter=blob:limit=2m",
                *options,
                "--",
                self.address,
                ".",
            )
            with opened(copy, lambda id_: git(copy, "cat-file", "-s", id_.decode())) as repository:
                yield repository


def class_folder(source: Path) -> Path | None:
    """The folder that holds the repositories, which may lie in `source` inside others."""
    for _ in range(limits.WRAPPERS):
        folders = _folders(source)
        if any(map(git_folder, folders)):
            return source
        if len(folders) != 1:
            break
        source = folders[0]
    return None


def places(source: Path) -> list[Place]:
    """None, if `source` is something else."""
    if source.is_file():
        return _listed(source) if source.suffix.lower() == ".txt" and source.stat().st_size < _LONGEST_LIST else []
    folders = [path for path in _folders(folder) if git_folder(path)] if (folder := class_folder(source)) else []
    return [Place(path.name.removesuffix(".git"), str(path)) for path in folders]


def git(copy: Path, *words: str) -> None:
    if not shutil.which("git"):
        raise UsageError(Message("git.not_installed"))
    copy.mkdir(exist_ok=True)
    environment = {name: value for name, value in os.environ.items() if name != "GIT_WORK_TREE"} | {"GIT_DIR": "."}
    try:
        done = subprocess.run(["git", *words], cwd=copy, env=environment, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise Unreadable("no_answer", seconds=_SECONDS) from None
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())
        raise Unreadable("refused", said=re.sub(r"//[^/\s]*@", "//", said))


def for_each(places: Sequence[Place], work: Callable[[Place], T]) -> Iterator[T]:
    """The first goes alone, so that git asks for a login once."""
    yield from map(work, places[:1])
    with ThreadPoolExecutor(_AT_ONCE) as threads:
        yield from threads.map(work, places[1:])


def _folders(source: Path) -> list[Path]:
    inside = sorted(source.iterdir()) if source.is_dir() else []
    return [path for path in inside if path.is_dir() and not path.is_symlink() and not names.is_clutter(path.name)]


def _listed(file: Path) -> list[Place]:
    """A line has an address, and before it perhaps the student's name."""
    numbered = enumerate(map(str.strip, text_of(file.read_bytes()).removeprefix("\ufeff").split("\n")), 1)
    lines = [(number, _LINE.fullmatch(line[:500])) for number, line in numbered if line and line[0] != "#"]
    found = {match["address"].rstrip(',;"'): match["name"].strip('" ') for _, match in lines if match}
    if 2 * len(found) < len(lines):
        return []
    if unclear := [number for number, match in lines[1:] if not match]:  # the first may be a heading
        raise UsageError(Message("git.no_address", file=str(file), line=unclear[0]))
    words = {address: re.split("[/:]", address.rstrip("/").removesuffix(".git")) for address in found}
    endings = Counter(parts[-1] for parts in words.values())
    # Forks have one name, and differ in their owner.
    called = {a: name or words[a][-1 if endings[words[a][-1]] == 1 else -2] for a, name in found.items()}
    if twice := [name for name, count in Counter(called.values()).items() if count > 1]:
        raise UsageError(Message("git.twice", file=str(file), name=twice[0]))
    return [Place.at(name, address, file.parent) for address, name in called.items()]
