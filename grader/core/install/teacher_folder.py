"""The folders that only the teacher's install has."""

import importlib.util
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.message import Message


def teacher_folder(name: str) -> Path:
    """The folder `reference` or `assignments`, which only the teacher's install has."""
    spec = importlib.util.find_spec(f"grader.{name}")
    if spec is None or spec.origin is None:
        raise UsageError(Message("course.teachers_only"))
    return Path(spec.origin).parent
