"""A later handout, as one commit in each student's repository. `student/updating.py` is the other half."""

import time
import tomllib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dulwich.config import StackedConfig
from dulwich.object_store import commit_tree_changes
from dulwich.objects import ZERO_SHA, Blob, Commit, ObjectID, Tree
from dulwich.repo import get_user_identity

from grader.core.message import Message
from grader.core.texts import LANGUAGES, Texts
from grader.student.later_handout import PROJECT, changes
from grader.teacher.material.student_package import Files
from grader.teacher.sources.places import Place, git
from grader.teacher.sources.repository import PUBLISHED, Committed, Repository, Unreadable

_FILE_MODE = 0o100644
_TRIES = 2  # a student may push at the same moment


@dataclass(frozen=True)
class Handout:
    files: Files
    students: frozenset[str]  # the files that they work in
    title: str


@dataclass(frozen=True)
class Publisher:
    handout: Callable[[str], Handout]  # by language
    lang: str | None  # else each repository keeps its own
    only: Sequence[str]

    def __call__(self, place: Place) -> tuple[bool, list[Message]]:
        """Whether the repository has the handout now, and what to say."""
        for _ in range(_TRIES):
            try:
                return True, self._publish(_home_of(place))
            except Unreadable as trouble:
                problem = trouble.message
        return False, [problem]

    def _publish(self, place: Place) -> list[Message]:
        with place.opened("--depth=1") as repository:
            if not repository.is_bare:
                raise Unreadable("no_origin")
            head = repository.head()
            committed = Committed(repository, head)
            project = (committed.read(PROJECT) or b"").decode(errors="replace")
            settings = _settings(project)
            if not self.only and (only := [name for name in map(str, settings.get("only", ())) if " " not in name]):
                raise Unreadable("needs_only", only=",".join(only))
            lang = self.lang or next((lang for lang in LANGUAGES if lang == settings.get("lang")), "en")
            handout = self.handout(lang)
            files = handout.files | {PROJECT: _for_old_installs(handout.files[PROJECT], project, lang)}
            new, kept = changes(committed, files, handout.students)
            said = [Message("git.kept", names=", ".join(kept))] if kept else []
            if edited := committed.edited_checks():
                said.append(Message("git.restored", names=", ".join(edited[:3])))
            if not new:
                return [Message("git.had_it"), *said]
            commit = _commit(repository, head, new, Texts(lang)("git.commit", title=handout.title))
            if not repository.refs.set_if_equals(repository.branch, head.id if head else ZERO_SHA, commit.id):
                raise Unreadable("refused", said=repository.branch.decode())
            if place.is_remote:
                git(repository.path, "push", "--quiet", "origin", repository.branch.decode())
        return [Message("git.published", commit=commit.id.decode()[:7]), *said]


def _home_of(place: Place) -> Place:
    """A clone stands for the repository that it came from."""
    if place.is_remote:
        return place
    with place.opened() as repository:
        if repository.is_bare and not Place("", repository.origin).is_remote:
            return place
        if not repository.origin:
            raise Unreadable("no_origin")
        return Place.at(place.name, repository.origin, Path(place.address))


def _settings(project: str) -> dict[str, Any]:
    with suppress(ValueError, KeyError, TypeError):
        return dict(tomllib.loads(project)["tool"]["laby"])
    return {}


def _for_old_installs(project: bytes, before: str, lang: str) -> bytes:
    """0.2.0 never looks at the repository's checks. It does stop at an exercise that it does not know, and names it."""
    notes = [Texts(one)("update.old_grader") for one in (lang, *LANGUAGES)]
    if "grader.frontends." not in before and not any(note in before for note in notes):
        return project
    return project.replace(b"\nonly = [", f'\nonly = ["{notes[0]}", '.encode(), 1)


def _commit(repository: Repository, head: Commit | None, files: dict[str, bytes | None], subject: str) -> Commit:
    blobs = {name: None if data is None else Blob.from_string(data) for name, data in files.items()}
    repository.store.add_objects([(blob, None) for blob in {b.id: b for b in blobs.values() if b}.values()])
    entries: list[tuple[bytes, int | None, ObjectID | None]] = [
        (name.encode(), _FILE_MODE, None if blob is None else blob.id) for name, blob in blobs.items()
    ]
    commit = Commit()
    commit.tree = commit_tree_changes(repository.store, head.tree if head else Tree(), entries)
    commit.parents = [head.id] if head else []
    commit.author = commit.committer = get_user_identity(StackedConfig.default())
    commit.author_time = commit.commit_time = int(time.time())
    commit.author_timezone = commit.commit_timezone = time.localtime().tm_gmtoff
    commit.message = f"{subject}\n\n".encode() + PUBLISHED + b"\n"
    repository.store.add_object(commit)
    return commit
