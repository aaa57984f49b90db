"""A plain class in a zip, with what files cannot say: times, commits, later work and remarks."""

import json
import re
import zipfile
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from grader.core.message import Message
from grader.intake.folders import limits
from grader.intake.folders.files import StudentFiles
from grader.intake.folders.model import Submission
from grader.intake.folders.part import Owner, Part, inside
from grader.intake.folders.sought import Sought
from grader.intake.folders.tree import Node, OnDisk

_FACTS, _LATER = ".hand-ins.json", ".later"


@dataclass
class Work:
    """One student's, at one time."""

    files: Mapping[str, bytes] = field(default_factory=dict)
    at: str = ""
    commit: str = ""
    notes: list[Message] = field(default_factory=list)
    ids: Mapping[str, str] = field(default_factory=dict)
    later: "Work | None" = None

    @classmethod
    def of(cls, folder: Node, sought: Sought) -> "Work":
        files = StudentFiles([Part(Owner("", ""), folder)], sought)
        read = {path: files.read(file, limits.FILE_BYTES) for path, file in files.by_path.items()}
        return cls({path: data for path, data in read.items() if data is not None}, notes=files.problems)


class Packer:
    """The same work gives the same bytes, so that an unchanged class is not stored again."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, self.facts = archive, dict[str, Any]()

    def add(self, student: str, work: Work, tag: str = "") -> None:
        """`tag` tells namesakes apart."""
        folder = re.sub(r"[/\\:]", " ", f"{student} {tag}").strip(". ~") or "-"
        while folder in self.facts:
            folder += "+"
        self.facts[folder] = self._facts_of(work, folder) | {"name": student}
        if work.later:
            self.facts[folder]["later"] = self._facts_of(work.later, f"{_LATER}/{folder}")

    def add_rest(self, folder: Path, skip: Collection[Path], sought: Sought, notes: Sequence[Message] = ()) -> None:
        """What else the teacher has put into the class's folder, such as mailed work."""
        for node in inside(OnDisk(folder.resolve(), skip)):
            if node.is_folder:
                work = Work.of(node, sought)
                self.add(node.name, replace(work, notes=[*work.notes, *notes]))
            elif not node.refusal and node.size <= limits.FILE_BYTES:
                self.write(node.spelling, node.read(node.size))

    def write(self, path: str, data: bytes) -> None:
        self._archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED, 1)

    def _facts_of(self, work: Work, folder: str) -> dict[str, Any]:
        self.write(f"{folder}/", b"")
        for path, data in sorted(work.files.items()):
            self.write(f"{folder}/{path}", data)
        return {"at": work.at, "commit": work.commit, "ids": work.ids, "notes": list(map(_plain, work.notes))}


@contextmanager
def packing(path: Path) -> Iterator[Packer]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        yield (packer := Packer(archive))
        packer.write(_FACTS, json.dumps(packer.facts).encode())


def with_facts(
    submissions: Sequence[Submission], nodes: Sequence[Node], read: Callable[[Part], Submission]
) -> list[Submission]:
    """`nodes` are the download's top."""
    top = {node.name: node for node in nodes}
    if _FACTS not in top:
        return list(submissions)
    facts = {Node(name).name: one for name, one in json.loads(top[_FACTS].read(top[_FACTS].size)).items()}
    later = {node.name: node for node in top[_LATER].children()} if _LATER in top else {}

    def completed(work: Submission) -> Submission:
        if (own := facts.get(work.folder)) is None:
            return work
        work = _told(replace(work, student=work.student if own["name"] == work.folder else own["name"]), own)
        if "later" not in own:
            return work
        owner = Owner(work.key, work.student, work.ids, work.folder, work.team, work.origin)
        return replace(work, later=(_told(read(Part(owner, later[work.folder], late=True)), own["later"]),))

    return list(map(completed, submissions))


def _told(work: Submission, facts: Mapping[str, Any]) -> Submission:
    problems = (*map(_message, facts["notes"]), *work.problems)
    return replace(work, at=facts["at"], commit=facts["commit"], ids={**work.ids, **facts["ids"]}, problems=problems)


def _plain(value: Any) -> Any:
    return [value.key, {k: _plain(v) for k, v in value.values.items()}] if isinstance(value, Message) else value


def _message(value: Any) -> Any:
    return Message(value[0], **{k: _message(v) for k, v in value[1].items()}) if isinstance(value, list) else value
