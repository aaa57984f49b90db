"""Classes that do not come as files: git repositories, and a platform's export of SCORM responses.

Each is made into an ordinary download before anything is stored, so a later force push takes nothing away.
"""

from collections.abc import Collection
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.course.loading import Course
from grader.intake.folders.sought import Sought
from grader.teacher.sources import scorm_export
from grader.teacher.sources.sidecar import packing


def converted(source: Path, course: Course, due: str, into: Path, skip: Collection[Path] = ()) -> Path:
    """A zip in the folder `into`, or `source` itself if it is a download already. `skip` is no part of it."""
    target = into / f"{source.resolve().name if source.is_dir() else source.stem}.zip"
    if not due and (responses := scorm_export.responses_in(source)):
        with packing(target) as packer:
            scorm_export.pack(responses, packer)
        return target
    if source.suffix.lower() == ".txt" or any(source.glob("*/.git")) or any(source.glob("*/HEAD")) or due:
        from grader.teacher.sources.commits import Snapshots, deadline
        from grader.teacher.sources.places import places

        if found := places(source):
            snapshots = Snapshots(Sought.of(course), deadline(due) if due else None)
            with packing(target) as packer:
                snapshots.pack(source, found, packer, {path.resolve() for path in skip})
            return target
    if due:
        raise UsageError(Message("git.due_needs_git", path=str(source)))
    return source


def is_export(path: Path) -> bool:
    """Whether a table holds students' work, and so is no class list."""
    return bool(scorm_export.responses_in(path))
