"""Reading a whole download, one student at a time."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.intake.folders import names
from grader.intake.folders.limits import Refused
from grader.intake.folders.model import Download, Submission
from grader.intake.folders.part import Format, Part
from grader.intake.folders.sought import Sought
from grader.intake.folders.submission import submission_of
from grader.intake.folders.tree import Node, OnDisk, open_zip
from grader.intake.folders.work import work_in
from grader.teacher.downloads.assignments import of_assignment
from grader.teacher.downloads.layout import Layouts
from grader.teacher.sources.sidecar import with_facts


def read_download(
    source: Path,
    sought: Sought,
    formats: Sequence[Format],
    *,
    choices: Mapping[str, str] | None = None,
    assignment: str = "",
    copies: Path | None = None,
) -> Download:
    """The class in a folder or zip.

    With `choices`, the files to grade by origin, only those students are read. Attachments are copied to `copies`.
    """
    try:
        with _opened(source) as nodes:
            layout = Layouts(formats, sought).recognise(
                nodes, source.resolve().name if source.is_dir() else source.stem
            )
            parts, remarks = of_assignment(layout.parts, assignment, sought)
            students = {origin: own for origin, own in _by_origin(parts).items() if not choices or origin in choices}
            submissions = [
                submission_of(own, sought, (choices or {}).get(o, ""), copies) for o, own in students.items()
            ]
            submissions = with_facts(submissions, nodes, lambda part: submission_of([part], sought, "", copies))
    except Refused as refusal:
        raise UsageError(refusal.about(str(source))) from refusal
    handouts = [s for s in submissions if _is_handout(s, students[s.origin], submissions, sought)]
    begun = tuple(s for s in handouts if s.program and work_in(s.program, sought).started)
    remarks += [Message("download.handout", path=handout.student) for handout in handouts if handout not in begun]
    submissions = [submission for submission in submissions if submission not in handouts]
    if not submissions:
        raise UsageError(Message("download.nobody", path=str(source)))
    submissions.sort(key=lambda submission: (names.folded(submission.student), submission.key))
    problems: list[Message] = [*remarks, *layout.problems[:20]]
    return Download(layout.name, tuple(submissions), tuple(problems), begun)


def is_one_students(source: Path, sought: Sought) -> bool:
    """Whether it is a file that one student has sent, or a zip that may be one."""
    if source.suffix.lower() != ".zip":
        is_archive = source.suffix.lower() in ("", ".7z", ".rar", ".tar", ".gz", ".tgz")
        return source.is_file() and not is_archive and not names.is_paperwork(source.name)
    with suppress(Refused), _opened(source) as nodes:
        return any(sought.is_named(node.name) for node in nodes)
    return False


def _by_origin(parts: Sequence[Part]) -> dict[str, list[Part]]:
    groups: dict[str, list[Part]] = {}
    for part in parts:
        groups.setdefault(part.owner.key, []).append(part)
    by_origin: dict[str, list[Part]] = {}
    for key, own in groups.items():
        origin = own[0].owner.origin or f"{key}/{own[0].owner.name}"
        while origin in by_origin:
            origin += "+"
        by_origin[origin] = own
    return {
        origin: [replace(part, owner=replace(part.owner, origin=origin)) for part in own]
        for origin, own in by_origin.items()
    }


@contextmanager
def _opened(source: Path) -> Iterator[list[Node]]:
    if source.is_dir():
        yield OnDisk(source.resolve(), ()).children()
    elif not source.is_file():
        raise UsageError(Message("download.no_source", path=str(source)))
    elif names.is_code(source.name):
        raise UsageError(Message("download.one_file", path=str(source)))
    else:
        with source.open("rb") as file:
            yield open_zip(file)


def _is_handout(one: Submission, parts: Sequence[Part], everyone: Sequence[Submission], sought: Sought) -> bool:
    """Whether it is the teacher's own copy, lying beside the students."""
    if not one.program or not sought.is_handout(one.student) or not any(s.program for s in everyone if s is not one):
        return False
    is_loose = all(part.path for part in parts)
    among_folders = all(s.program is None or names.stem(s.program.file) != s.student for s in everyone if s is not one)
    return (is_loose and among_folders) or not work_in(one.program, sought).started
