"""One student's files: folders and zips walked within limits, without what is not the student's work."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.core.message import Message
from grader.intake.folders import limits, names
from grader.intake.folders.limits import MB, Refused
from grader.intake.folders.part import Part
from grader.intake.folders.sought import Sought
from grader.intake.folders.tree import Node

_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".gz", ".tgz")
# A folder that holds all of one of these is a virtual environment, or the grader that a handout carries.
_INSTALLED = ({"pyvenv.cfg"}, {"conda-meta"}, {"sandbox", "judge"})


@dataclass(frozen=True, eq=False)
class File:
    path: str
    node: Node
    part: Part

    @property
    def name(self) -> str:
        return self.saved_path.rpartition("/")[2]

    @property
    def folder(self) -> str:
        return self.path[: self.path.rfind("/") + 1]

    @property
    def is_web_text(self) -> bool:
        return self.part.is_web_text and self.path.lower().endswith(".html")

    @property
    def saved_path(self) -> str:
        """With the name that the student gave it, which is the one that their imports use."""
        is_renamed = self.node is self.part.node and self.part.saved_as
        return self.folder + self.part.saved_as if is_renamed else self.path


class StudentFiles:
    def __init__(self, parts: Iterable[Part], sought: Sought) -> None:
        self._sought = sought
        self.by_path: dict[str, File] = {}
        self.problems: list[Message] = []
        self._entries = self._archives = self._bytes = 0
        for part in sorted(parts, key=lambda part: (bool(part.spare), -part.upload)):
            if part.node and not names.is_clutter(part.path.rpartition("/")[2]):
                self._add(part.node, part.path, part, 0, 0)

    def read(self, file: File, most: int | None = None) -> bytes | None:
        """None, with a problem noted, if it cannot be read, or not whole within `most` bytes."""
        try:
            if most and file.node.size > most:
                raise Refused("file_size", limit=most // MB)
            self._spend(file.node.size if most else file.node.readable_size)
            return file.node.read(most)
        except Refused as refusal:
            self._note(refusal, file.path)
            return None

    def _add(self, node: Node, path: str, part: Part, depth: int, zips: int) -> None:
        try:
            if node.refusal:
                raise Refused(node.refusal)
            if node.is_folder or node.is_archive:
                for child in self._opened(node, depth, zips):
                    self._add(
                        child, f"{path}/{child.name}" if path else child.name, part, depth + 1, zips + node.is_archive
                    )
                return
            if node.name.lower().endswith(_OTHER_ARCHIVES):
                raise Refused("not_zip")
        except Refused as refusal:
            self._note(refusal, path or node.name)
            return
        stem, number = names.stem(path), len(self.by_path)
        ending = path[len(stem) :]
        while path in self.by_path:
            number += 1
            path = f"{stem} [{number}]{ending}"
        self.by_path[path] = File(path, node, part)

    def _opened(self, node: Node, depth: int, zips: int) -> Sequence[Node]:
        if depth > limits.FOLDER_DEPTH:
            raise Refused("folder_depth", limit=limits.FOLDER_DEPTH)
        if node.is_archive:
            self._archives += 1
            if zips >= limits.ARCHIVE_DEPTH:
                raise Refused("archive_depth", limit=limits.ARCHIVE_DEPTH)
            if self._archives > limits.STUDENT_ARCHIVES:
                raise Refused("archives", limit=limits.STUDENT_ARCHIVES)
            self._spend(node.readable_size)
        if self._entries <= limits.STUDENT_ENTRIES:
            children = [child for child in node.children() if not names.is_clutter(child.name)]
            if any(signs <= {child.name for child in children} for signs in _INSTALLED):
                return [child for child in children if self._sought.is_named(child.name)]  # after `python -m venv .`
            self._entries += len(children)
        if self._entries > limits.STUDENT_ENTRIES:
            raise Refused("entries", limit=limits.STUDENT_ENTRIES)
        return children

    def _spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > limits.STUDENT_BYTES:
            raise Refused("student_size", limit=limits.STUDENT_BYTES // MB)

    def _note(self, refusal: Refused, path: str) -> None:
        """Each cause a few times, however often it comes."""
        same = [problem for problem in self.problems if problem.values["why"] == refusal.message]
        if len(same) < 3 and refusal.about(path) not in same:
            self.problems.append(refusal.about(path))
