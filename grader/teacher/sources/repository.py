"""A git repository, read as data. Its settings, hooks and filters are never looked at, but for its origin's address."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from dulwich.config import ConfigFile
from dulwich.errors import NotTreeError
from dulwich.object_store import DiskObjectStore, iter_tree_contents, tree_lookup_path
from dulwich.objects import Blob, Commit, ObjectID, Tree
from dulwich.refs import DiskRefsContainer, Ref

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.intake.folders import limits
from grader.intake.folders.tree import Node
from grader.student.later_handout import is_as_recorded, record_in
from grader.student.updating import HIDDEN

PUBLISHED = b"Laby-Handout: published"
"""The last line of a teacher's commit."""
_MOST_COMMITS = 100_000


class Unreadable(Exception):
    """Costs only the student whose repository it is."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.message = Message(f"git.{key}", **values)


def git_folder(folder: Path) -> Path | None:
    if os.path.lexists(folder / ".git"):
        return folder / ".git"
    return folder if (folder / "HEAD").is_file() and (folder / "objects").is_dir() else None


@contextmanager
def opened(folder: Path, fetch: Callable[[ObjectID], None] = lambda id_: None) -> Iterator["Repository"]:
    """Whatever damage shows while it is in use is `Unreadable`."""
    try:
        repository = Repository(folder, fetch)
        try:
            yield repository
        finally:
            repository.store.close()
    except (Unreadable, UsageError):
        raise
    except Exception as error:  # dulwich lets many kinds through for damaged data
        raise Unreadable("damaged", error=type(error).__name__) from error


class Repository:
    def __init__(self, folder: Path, fetch: Callable[[ObjectID], None]) -> None:
        """`fetch` gets a file that a partial copy lacks."""
        self._fetch = fetch
        path = git_folder(folder)
        if path is None:
            raise Unreadable("none")
        if _leads_elsewhere(path):
            raise Unreadable("linked")
        self.path, self.is_bare = path, path == folder
        self.store = DiskObjectStore(path / "objects", loose_object_size_limit=limits.FILE_BYTES)
        self.lookup = lru_cache(maxsize=200)(self.store.__getitem__)  # for trees, which each path passes through
        self.refs = DiskRefsContainer(path)
        self.branch = self.refs.follow(Ref(b"HEAD"))[0][-1]

    @property
    def origin(self) -> str:
        with suppress(KeyError), (self.path / "config").open("rb") as file:
            return ConfigFile.from_file(file, expand_includes=False).get((b"remote", b"origin"), b"url").decode()
        return ""

    def head(self) -> Commit | None:
        """In a clone that was fetched and not pulled, the newer of the two."""
        names = (self.branch, Ref(self.branch.replace(b"refs/heads/", b"refs/remotes/origin/")))
        tips = [self.commit(self.refs[name]) for name in names if name in self.refs]
        return tips[-1] if tips and tips[0].id in self.history(tips[-1]) else next(iter(tips), None)

    def branches(self) -> dict[str, Commit]:
        found = {}
        for prefix in (b"refs/remotes/origin", b"refs/heads"):
            for name, tip in self.refs.as_dict(Ref(prefix)).items():
                found[name.decode(errors="replace")] = self.commit(tip)
        return {name: tip for name, tip in sorted(found.items()) if name != "HEAD"}

    def commit(self, id_: ObjectID) -> Commit:
        found = self.store[id_]
        assert isinstance(found, Commit)
        return found

    def history(self, tip: Commit) -> dict[ObjectID, Commit]:
        """Children come before their parents on a branch. A shallow clone's ends early."""
        found, unread = {tip.id: tip}, [tip]
        while unread:
            for parent in unread.pop().parents:
                if parent not in found and parent in self.store:
                    found[parent] = self.commit(parent)
                    unread.append(found[parent])
            if len(found) > _MOST_COMMITS:
                raise Unreadable("many_commits", limit=_MOST_COMMITS)
        return found

    def content(self, id_: ObjectID) -> bytes:
        if id_ not in self.store:
            self._fetch(id_)
        return self.store[id_].as_raw_string()

    def files(self, commit: Commit) -> Node:
        return _Folder("", self, commit.tree)


@dataclass(frozen=True)
class Committed:
    """The files of one commit, by path. An empty repository has none."""

    repository: Repository
    commit: Commit | None

    def entry(self, name: str) -> ObjectID | None:
        with suppress(KeyError, NotTreeError):
            if self.commit:
                return tree_lookup_path(self.repository.lookup, self.commit.tree, name.encode())[1]
        return None

    def has(self, name: str) -> bool:
        return self.entry(name) is not None

    def holds(self, name: str, data: bytes) -> bool:
        return self.entry(name) == _id_of(data)

    def read(self, name: str) -> bytes | None:
        return self.repository.content(id_) if (id_ := self.entry(name)) else None

    def hidden_files(self) -> Iterator[str]:
        for count, entry in enumerate(
            iter_tree_contents(self.repository.store, self.entry(HIDDEN), include_trees=True)
        ):
            if count > limits.STUDENT_ENTRIES:
                raise Unreadable("many_files", limit=limits.STUDENT_ENTRIES)
            if not stat.S_ISDIR(entry.mode):
                yield f"{HIDDEN}/{entry.path.decode(errors='replace')}"

    def edited_checks(self) -> list[str]:
        record = record_in(self)
        engine = (name for name in record if name.startswith(f"{HIDDEN}/grader/") and not name.endswith(".wasm.gz"))
        return [name for name in engine if not is_as_recorded(self, name, record[name])]


@lru_cache(maxsize=2000)  # a whole class gets the same files
def _id_of(data: bytes) -> ObjectID:
    return Blob.from_string(data).id


def _leads_elsewhere(path: Path) -> bool:
    """Through a link, one student's repository could pass off another's work."""
    if not stat.S_ISDIR(path.lstat().st_mode) or (path / "objects/info/alternates").exists():
        return True
    inside = (*path.glob("*"), *path.glob("objects/**/*"), *path.glob("refs/**/*"))
    return not all(stat.S_ISDIR(mode) or stat.S_ISREG(mode) for mode in (one.lstat().st_mode for one in inside))


class _Folder(Node):
    def __init__(self, name: str, repository: Repository, id_: ObjectID) -> None:
        super().__init__(name, is_folder=True)
        self._repository, self._id = repository, id_

    def _list(self) -> list[Node]:
        tree = self._repository.store[self._id]
        assert isinstance(tree, Tree)
        return [self._child(name.decode(errors="replace"), mode, id_) for name, mode, id_ in tree.iteritems()]

    def _child(self, name: str, mode: int, id_: ObjectID) -> Node:
        if name in ("", "..") or "/" in name or "\\" in name:
            return Node(name, refusal="outside")
        if stat.S_ISDIR(mode):
            return _Folder(name, self._repository, id_)
        return _File(name, self._repository, id_) if stat.S_ISREG(mode) else Node(name, refusal="link")


class _File(Node):
    """Git tells a file's size only with its content, so that is looked up when it is asked for."""

    def __init__(self, name: str, repository: Repository, id_: ObjectID) -> None:
        super().__init__(name)
        self._repository, self._id = repository, id_
        del self.size

    def __getattr__(self, name: str) -> int:
        if name != "size":
            raise AttributeError(name)
        self.size = len(self._read(None))
        return self.size

    def _read(self, size: int | None) -> bytes:
        return self._repository.content(self._id)[:size]
