"""Files that the student opens in the page."""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.core.source import Index
from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.intake.carrying import carried
from grader.intake.proofs import read_proofs, split_proofs
from grader.intake.source import MAX_SOURCE_BYTES, program_from
from grader.reports.wording import Wording

_MOST_IN_A_ZIP = 100


def opened(
    given: Mapping[str, bytes],
    files: Mapping[str, str],
    skeleton: Mapping[str, str],
    exercises: Sequence[Exercise],
    words: Wording,
) -> dict[str, Any]:
    """The files and proofs that change. `files` is what the editor holds now. Raises if nothing can be taken."""
    changed, proofs, remarks, refusals = dict[str, str](), dict[str, str](), list[str](), list[UsageError]()
    for name, data in (one for file in given.items() for one in _unpacked(*file)):
        try:
            source, found = _read(name, data, words.course)
            if source.strip():
                file = _file_for(name, source, skeleton, words.course)
                here = [exercise for exercise in exercises if words.course.student_file(exercise) == file]
                changed[file], remark = _joined(
                    name, source, changed.get(file, files[file]), skeleton[file], here, words
                )
            else:
                remark = words("workbench.open.proofs", file=name)
        except UsageError as refusal:
            refusals.append(refusal)
            continue
        proofs |= found
        remarks.append(remark)
    if not remarks:
        raise refusals[0]
    return {"files": changed, "proofs": proofs, "remark": " ".join([*remarks, *map(str, refusals[:3])])}


def _unpacked(name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    """The Python files in a zip file, such as Save makes. Anything else is itself."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [one for one in archive.infolist() if one.filename.endswith(".py") and "/._" not in one.filename]
            found = [
                (PurePosixPath(one.filename).name, archive.open(one).read(MAX_SOURCE_BYTES + 1))
                for one in members[:_MOST_IN_A_ZIP]
            ]
    except Exception:  # each kind of damage has an error of its own
        found = []
    yield from found or [(name, data)]


def _read(name: str, data: bytes, course: Course) -> tuple[str, Mapping[str, str]]:
    """Its code and its proofs, of which it has at least one."""
    program = program_from(name, data, {}, course)
    source, proofs = split_proofs(program.source)
    is_python = bool(Index(source).definitions) or name.lower().endswith((".py", ".ipynb"))
    source = source.rstrip("\n") + "\n" if is_python and "\0" not in source else ""
    proofs = proofs or read_proofs(name, data)
    if not source.strip() and not proofs:
        key = "workbench.open.no_code" if data.strip() else "workbench.open.empty"
        raise UsageError(program.notes[0] if program.notes else Message(key, file=name))
    return source, proofs


def _file_for(name: str, source: str, skeleton: Mapping[str, str], course: Course) -> str:
    """The student's file that it is a version of: by its exercises, or by its name where none can be found."""
    index, stem = Index(source), name.lower()
    named = [file for file in skeleton if stem.startswith(file.lower().removesuffix(".py"))]  # or "laby (2).py"
    for file in sorted(named, key=len, reverse=True):
        here = [exercise for exercise in course.exercises if course.student_file(exercise) == file]
        if not here or any(exercise.definition_in(index) for exercise in here):
            return file
    homes = [course.student_file(exercise) for exercise in course.exercises if index.find(exercise.name)]
    homes += [course.file] * any(found.name == course.subject.class_name for found in index.definitions)
    if homes := [file for file in homes if file in skeleton]:
        return max(homes, key=homes.count)
    raise UsageError(Message("workbench.open.unrelated", file=name))


def _joined(
    name: str, source: str, code: str, skeleton: str, exercises: Sequence[Exercise], words: Wording
) -> tuple[str, str]:
    """What the file holds afterwards, and what to say."""
    index, course = Index(source), words.course
    if not index.definitions or not _is_of_another_assignment(index, exercises, course):
        return source, words("workbench.open.done", file=name)
    result = carried(source, code, course.subject.class_name)
    if any(exercise.name in result.left for exercise in exercises):  # a rival of the work here, so it replaces it
        result = carried(source, skeleton, course.subject.class_name)
    left = [found for found in result.left if found not in (method.name for method in course.given)]
    key = "workbench.open.carried" if result.brought else "workbench.open.nothing_new"
    remarks = [words(key, file=name, names=", ".join(result.brought))]
    remarks += [words("workbench.open.left", names=", ".join(left))] * bool(left)
    return result.source, " ".join(remarks)


def _is_of_another_assignment(index: Index, exercises: Sequence[Exercise], course: Course) -> bool:
    """It lacks a whole unit of this one, or all its work is on other exercises."""
    present = {exercise: found for exercise in course.exercises if (found := index.find(exercise.name))}
    begun = {exercise for exercise, found in present.items() if not index.is_stub(found)}
    units = {exercise.unit for exercise in exercises if exercise.callee}
    lacks_a_unit = not units <= {exercise.unit for exercise in exercises if exercise in present}
    return lacks_a_unit or (bool(begun and exercises) and begun.isdisjoint(exercises))
