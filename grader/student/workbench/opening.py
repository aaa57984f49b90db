"""A file that the student opens in the page."""

from collections.abc import Sequence
from typing import Any

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.core.source import Index
from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.course.programs import PROGRAM
from grader.intake.carrying import carried
from grader.intake.proofs import read_proofs, split_proofs
from grader.intake.source import program_from
from grader.reports.wording import Wording


def opened(
    name: str, data: bytes, code: str, skeleton: str, exercises: Sequence[Exercise], words: Wording
) -> dict[str, Any]:
    """What the editor and the proofs hold afterwards. `code` is what the editor holds now."""
    program = program_from(name, data, {}, words.course)
    source, proofs = split_proofs(program.source)
    source, proofs = source.rstrip("\n") + "\n", proofs or read_proofs(name, data)
    index, remarks = Index(source), [words("workbench.open.done", file=name)]
    if not index.definitions and proofs:
        source, remarks = code, [words("workbench.open.proofs", file=name)]
    elif not index.definitions and program.notes:
        raise UsageError(program.notes[0])
    elif not index.definitions and not name.lower().endswith(".py"):
        raise UsageError(Message("workbench.open.no_code", file=name))
    elif index.definitions and _is_of_another_assignment(index, exercises, words.course):
        result = carried(source, code, words.course.subject.class_name)
        if any(exercise.name in result.left for exercise in exercises):  # a rival of the work here, so it replaces it
            result = carried(source, skeleton, words.course.subject.class_name)
        left = [found for found in result.left if found not in (method.name for method in words.course.given)]
        key = "workbench.open.carried" if result.brought else "workbench.open.nothing_new"
        source, remarks = result.source, [words(key, file=name, names=", ".join(result.brought))]
        remarks += [words("workbench.open.left", names=", ".join(left))] * bool(left)
    return {"code": source, "proofs": proofs, "remark": " ".join(remarks)}


def _is_of_another_assignment(index: Index, exercises: Sequence[Exercise], course: Course) -> bool:
    """It lacks a whole unit of this one, or all its work is on other exercises."""
    present = {exercise: found for exercise in course.exercises if (found := index.find(exercise.name))}
    begun = {exercise for exercise, found in present.items() if not index.is_stub(found)}
    units = {exercise.unit for exercise in exercises if exercise.result != PROGRAM}
    lacks_a_unit = not units <= {exercise.unit for exercise in exercises if exercise in present}
    return lacks_a_unit or (bool(begun) and begun.isdisjoint(exercises))
