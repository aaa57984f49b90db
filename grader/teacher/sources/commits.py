"""Which commit of each student's repository is handed in, and what else the teacher should know of it."""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from pathlib import Path

from dulwich.objects import Commit

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.intake.folders.sought import Sought
from grader.intake.folders.tree import Node, OnDisk
from grader.intake.proofs import named_like_proofs
from grader.student.updating import HIDDEN
from grader.teacher.sources.places import Place, class_folder, for_each
from grader.teacher.sources.repository import PUBLISHED, Committed, Repository, Unreadable, git_folder
from grader.teacher.sources.sidecar import Packer, Work

_CLOCKS_DIFFER = 300  # seconds
_MOST_BRANCHES = 50


def deadline(text: str) -> datetime:
    """The last second of the minute or day that is named, in this computer's time zone unless it says another."""
    iso = re.sub(r"^(\d\d?)\.(\d\d?)\.(\d{4}),?", lambda d: f"{d[3]}-{d[2]:0>2}-{d[1]:0>2}", " ".join(text.split()))
    iso = re.sub(r" (\d:)", r" 0\1", iso)
    try:
        seconds = 24 * 3600 - 1 if len(iso) <= 10 else 0 if re.search(r"[ T]\d\d:\d\d:", iso) else 59
        return (datetime.fromisoformat(iso) + timedelta(seconds=seconds)).astimezone()
    except (ValueError, OverflowError):
        raise UsageError(Message("git.no_time", text=text)) from None


class Snapshots:
    def __init__(self, sought: Sought, due: datetime | None) -> None:
        self._sought, self._due = sought, due
        self._edited: dict[object, list[str]] = {}  # by the engine's tree, which most of a class share

    def pack(self, source: Path, places: Sequence[Place], packer: Packer, skip: Collection[Path]) -> None:
        works = for_each(places, self._work_at)
        for place, work in zip(places, works, strict=True):
            packer.add(place.name, work)
        if folder := class_folder(source):
            taken = {Path(place.address).resolve() for place in places}
            packer.add_rest(folder, {*skip, *taken}, self._sought, [Message("git.undated")] * bool(self._due))

    def _work_at(self, place: Place) -> Work:
        folder = Path(place.address)
        is_checkout = not place.is_remote and git_folder(folder) not in (folder, None)
        try:
            with place.opened() as repository:
                return self._work_of(repository, OnDisk(folder, ()) if is_checkout and not self._due else None)
        except Unreadable as trouble:
            work = Work.of(OnDisk(folder, ()), self._sought) if is_checkout else Work()
            work.notes += [trouble.message, *[Message("git.undated")] * bool(self._due and is_checkout)]
            return work

    def _work_of(self, repository: Repository, checkout: Node | None) -> Work:
        """Without a deadline, a checkout counts as it lies there."""
        head = repository.head()
        history = list(repository.history(head).values()) if head else []
        # The teacher's commits may be the newest and yet stand on old work.
        own = [commit for commit in history if PUBLISHED not in commit.message]
        timely = [commit for commit in own if not self._due or commit.commit_time <= self._due.timestamp()]
        parents = {parent for commit in timely for parent in commit.parents}
        last = max(timely, key=lambda commit: (commit.id not in parents, commit.commit_time), default=None)
        chosen = last if self._due else head
        work = Work.of(checkout, self._sought) if checkout else self._committed(repository, chosen)
        if self._due and head and len(timely) < len(own):
            later = self._committed(repository, head)
            if self._pages(later) != self._pages(work):
                newest = max(own, key=lambda commit: commit.commit_time)
                later.at, later.commit, work.later = _time(newest), _short(newest), later
                said = {"count": len(own) - len(timely), "last": _named(newest)}
                work.notes.append(
                    Message("git.later", graded=_named(chosen), **said) if chosen else Message("git.all_late", **said)
                )
        work.notes += self._remarks(repository, chosen, history)
        return work

    def _remarks(self, repository: Repository, chosen: Commit | None, history: Sequence[Commit]) -> Iterator[Message]:
        known = {commit.id: commit for commit in history}
        others = [(name, tip) for name, tip in repository.branches().items() if tip.id not in known]
        ours = self._pages(self._committed(repository, history[0] if history else None)) if others else {}
        branches = [n for n, tip in others[:_MOST_BRANCHES] if self._pages(self._committed(repository, tip)) != ours]
        if branches:
            yield Message("git.branches", names=", ".join(branches))
        if not chosen:
            return
        committed = Committed(repository, chosen)
        if (engine := committed.entry(HIDDEN)) not in self._edited:
            self._edited[engine] = committed.edited_checks()
        if engine and (edited := self._edited[engine]):
            yield Message("git.edited", names=", ".join(edited[:3]), count=len(edited))
        if self._due:
            times = [commit.commit_time for commit in repository.history(chosen).values()]
            if max(times) > max(chosen.commit_time + _CLOCKS_DIFFER, self._due.timestamp()):
                yield Message("git.backdated", graded=_named(chosen))
            if any(parent not in known for commit in history for parent in commit.parents):
                yield Message("git.shallow")

    def _committed(self, repository: Repository, commit: Commit | None) -> Work:
        if commit is None:
            return Work()
        work = Work.of(repository.files(commit), self._sought)
        work.at, work.commit = _time(commit), _short(commit)
        return work

    def _pages(self, work: Work) -> dict[str, bytes]:
        """What can earn points. The lesson and the README change with each week."""
        return {
            path: data
            for path, data in work.files.items()
            if self._sought.is_code(path) or named_like_proofs(path.rpartition("/")[2])
        }


def _time(commit: Commit) -> str:
    return datetime.fromtimestamp(commit.commit_time).astimezone().isoformat()


def _short(commit: Commit) -> str:
    return commit.id.decode()[:7]


def _named(commit: Commit) -> str:
    return f"{_short(commit)} ({_time(commit)[:16].replace('T', ' ')})"
