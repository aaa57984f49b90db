"""Reading a whole download, one student at a time."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.intake.folders import names
from grader.intake.folders.limits import Refused
from grader.intake.folders.model import Download, Submission
from grader.intake.folders.part import Format, Owner, Part
from grader.intake.folders.sought import Sought
from grader.intake.folders.submission import submission_of
from grader.intake.folders.tree import Node, OnDisk, open_zip
from grader.intake.folders.work import work_in
from grader.teacher.downloads.assignments import of_assignment
from grader.teacher.downloads.keys import given_keys
from grader.teacher.downloads.layout import Layouts


def read_download(
    source: Path,
    sought: Sought,
    formats: Sequence[Format],
    *,
    choices: Mapping[str, str] | None = None,
    assignment: str = "",
    skip: Collection[Path] = (),
    keys: Mapping[str, str] | None = None,
    copies: Path | None = None,
) -> Download:
    """The class in a folder or zip.

    `choices` give the file to grade, by a student's key or unique name. `skip` is what lies in the folder and is no
    part of the download. `keys` are those of earlier runs, by origin. Attachments are copied to `copies`.
    """
    try:
        with _opened(source, skip) as nodes:
            layout = Layouts(formats, sought).recognise(
                nodes, source.resolve().name if source.is_dir() else source.stem
            )
            parts, remarks = of_assignment(layout.parts, assignment, sought)
            students = _by_student(parts, keys or {})
            chosen = _by_key(choices or {}, [own[0].owner for own in students.values()], keys or {})
            submissions = [submission_of(own, sought, chosen.get(key, ""), copies) for key, own in students.items()]
    except Refused as refusal:
        raise UsageError(refusal.about(str(source))) from refusal
    handouts = [s for s in submissions if _is_handout(s, students[s.key], submissions, sought)]
    remarks += [Message("download.handout", path=handout.student) for handout in handouts]
    submissions = [submission for submission in submissions if submission not in handouts]
    if not submissions:
        raise UsageError(Message("download.nobody", path=str(source)))
    submissions.sort(key=lambda submission: (names.folded(submission.student), submission.key))
    problems: list[Message] = [*remarks, *layout.problems[:20]]
    return Download(layout.name, tuple(submissions), tuple(problems))


def _by_student(parts: Sequence[Part], known: Mapping[str, str]) -> dict[str, list[Part]]:
    groups: dict[str, list[Part]] = {}
    for part in parts:
        groups.setdefault(part.owner.key, []).append(part)
    by_origin: dict[str, list[Part]] = {}
    for key, own in groups.items():
        origin = own[0].owner.origin or f"{key}/{own[0].owner.name}"
        while origin in by_origin:
            origin += "+"
        by_origin[origin] = own
    keys = given_keys(((origin, own[0].owner.key) for origin, own in by_origin.items()), known)
    return {
        keys[origin]: [replace(part, owner=replace(part.owner, key=keys[origin], origin=origin)) for part in own]
        for origin, own in by_origin.items()
    }


@contextmanager
def _opened(source: Path, skip: Collection[Path]) -> Iterator[list[Node]]:
    if source.is_dir():
        yield OnDisk(source.resolve(), {path.resolve() for path in skip}).children()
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


def _by_key(choices: Mapping[str, str], owners: Sequence[Owner], known: Mapping[str, str]) -> dict[str, str]:
    """A choice for someone of an earlier run waits for them."""
    found = {}
    for who, path in choices.items():
        keys = [owner.key for owner in owners if owner.key == who] or [
            owner.key for owner in owners if names.folded(who) in (names.folded(owner.key), names.folded(owner.name))
        ]
        if who in known.values() and who not in keys:
            continue
        if len(keys) != 1:
            key = "download.choice_for_several" if keys else "download.choice_for_nobody"
            raise UsageError(Message(key, who=who, keys=", ".join(keys)))
        found[keys[0]] = path
    return found
