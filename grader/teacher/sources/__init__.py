"""Classes that do not come as files: git repositories, and a platform's export of SCORM responses.

Each is made into an ordinary download before anything is stored, so a later force push takes nothing away.
"""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.course.loading import Course
from grader.intake.folders import names
from grader.intake.folders.sought import Sought
from grader.intake.folders.tree import Node
from grader.teacher.platforms import learning_platforms
from grader.teacher.sources import scorm_export
from grader.teacher.sources.sidecar import packing

_SIGNS_OF_GIT = ("*/.git", "*/HEAD", "*/*/.git", "*/*/HEAD")


def converted(source: Path, course: Course, due: str, into: Path, skip: Collection[Path] = ()) -> Path:
    """A zip in the folder `into`, or `source` itself if it is a download already. `skip` is no part of it."""
    if due or source.suffix.lower() == ".txt" or any(any(source.glob(sign)) for sign in _SIGNS_OF_GIT):
        from grader.teacher.sources.commits import Snapshots, deadline
        from grader.teacher.sources.places import places

        if found := places(source):
            snapshots = Snapshots(Sought.of(course), deadline(due) if due else None)
            with packing(target := _zip_for(source, into)) as packer:
                snapshots.pack(source, found, packer, {path.resolve() for path in skip})
            return target
    if due:
        raise UsageError(Message("git.due_needs_git", path=str(source)))
    return from_export(source, course, into, skip)


def from_export(source: Path, course: Course, into: Path, skip: Collection[Path] = ()) -> Path:
    """For what is dropped on the page. That may be a student's file, so no address in it is followed."""
    exports = list(filter(is_export, _teachers_files(source))) if source.is_dir() else [source]
    if len(exports) > 1:
        raise UsageError(Message("keeping.export.several", names=", ".join(path.name for path in exports)))
    if not exports or not (responses := scorm_export.responses_in(exports[0])):
        return source
    with packing(target := _zip_for(source, into)) as packer:
        scorm_export.pack(responses, packer)
        if source.is_dir():
            packer.add_rest(source, {path.resolve() for path in (*skip, *exports)}, Sought.of(course))
    return target


def is_export(path: Path) -> bool:
    """Whether a table holds students' work, and so is no class list."""
    with suppress(UsageError):
        return bool(scorm_export.responses_in(path))
    return False


def _teachers_files(folder: Path) -> list[Path]:
    """A student's table must not speak for the class."""
    files = sorted(path for path in folder.iterdir() if path.is_file() and not path.is_symlink())
    students = {names.stem(path.name) for path in files if names.is_code(path.name)}
    formats = [platform.download for platform in learning_platforms()]
    own = (path for path in files if names.without_proofs(path.name) not in students)
    return [path for path in own if not any(one.parts(Node(path.name), "") for one in formats)]


def _zip_for(source: Path, into: Path) -> Path:
    return into / f"{source.resolve().name if source.is_dir() else source.stem}.zip"
