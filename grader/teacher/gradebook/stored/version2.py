"""Reads the graded class of format 2, in which every value was tagged, and a class was named with its module."""

from typing import Any

from grader.core.message import Message
from grader.core.program import Program
from grader.core.result import CheckResult, ExerciseResult, Feedback, Mend, Note, Result
from grader.intake.folders.model import Attachment
from grader.teacher.gradebook.model import Attention, Student
from grader.teacher.gradebook.similarity import Pair
from grader.teacher.gradebook.stored.open_values import record_types, untagged

_TYPES: dict[str, type] = {
    "Attachment": Attachment,
    "Attention": Attention,
    "Cause": Message,
    "CheckResult": CheckResult,
    "ExerciseResult": ExerciseResult,
    "Feedback": Feedback,
    "Mend": Mend,
    "Note": Note,
    "Pair": Pair,
    "Program": Program,
    "Result": Result,
    "Student": Student,
}


def from_version2(stored: Any, kind: object = None) -> Any:
    types = record_types() | _TYPES
    return untagged(stored, lambda name: types[name.rpartition(":")[2]])
