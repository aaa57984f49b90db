"""Solutions whose verdict is known: the built-in ones under `reference/`, and those in a teacher's `mistakes/`.

Each is a snippet `EXERCISE/LABEL-slug.py`. A comment `# Diagnoses: KEY, KEY` lists what may truly be said of it,
and `# No replay: REASON` says why plain Python cannot repeat what it does in the sandbox.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.formats.decoding import text_of
from grader.core.install.teacher_folder import teacher_folder
from grader.core.message import Message
from grader.core.program import Program
from grader.core.result import ExerciseResult
from grader.core.source import Index
from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.course.snippets import merged

_LABELS = ("right", "wrong", "small", "empty", "slight")  # slight: wrong, but known to pass
_KEPT_WHEN_SMALL = 0.7


@dataclass(frozen=True)
class Entry:
    name: str
    exercise: Exercise
    label: str
    program: Program
    is_built_in: bool = False
    diagnoses: frozenset[str] = frozenset()
    can_be_replayed: bool = False

    def objection(self, result: ExerciseResult) -> Message | None:
        """Why `result` is not what the label asks for."""
        if self.label == "right":
            key = "" if result.status == "passed" else "fails"
        elif result.status == "passed":
            key = "passes"
        elif self.label == "empty":
            key = "earns" if result.points else ""
        else:
            key = "loses" if self.label == "small" and result.points < _KEPT_WHEN_SMALL * result.max_points else ""
        return Message(f"verify.{key}", name=self.name, points=result.points, most=result.max_points) if key else None


def built_in_folder(course: Course) -> Path | None:
    """Where the known solutions of the built-in exercises are, if the course has those."""
    return None if course.stands_alone else teacher_folder("reference")


def whole_solutions(course: Course) -> dict[str, str]:
    """The reference, and each differently written solution of all the built-in exercises."""
    others = sorted(folder.glob("solutions/*.py")) if (folder := built_in_folder(course)) else []
    return {"reference": course.reference()} | {path.stem: _merged(course, path)[0] for path in others}


def catalogue(course: Course, exercises: Sequence[Exercise]) -> list[Entry]:
    folder, theirs, entries = built_in_folder(course), _teachers_files(course), []
    for exercise in exercises:
        kinds = [folder / "mistakes", folder / "solutions"] if folder and exercise not in course.own else []
        built_in = [path for kind in kinds for path in sorted((kind / exercise.name).glob("*.py"))]
        for path in (*built_in, *(path for path in theirs if path.parent.name.lower() == exercise.name.lower())):
            file = course.student_file(exercise)
            source, snippet = _merged(course, path, file)
            written = [found for found in Index(snippet).all_named(exercise.name) if not found.is_local]
            if exercise.method and written and not any(found.parent for found in written):
                owner = course.subject.class_name
                raise UsageError(Message("verify.outside_class", path=str(path), name=exercise.name, owner=owner))
            prefix = re.split(r"[-_ ]", path.stem.lower())[0]
            listed = re.findall(r"^# Diagnoses: (.*)", snippet, re.MULTILINE)
            entries.append(
                Entry(
                    name=f"{exercise.name}/{path.name}",
                    exercise=exercise,
                    label=prefix if prefix in _LABELS else "wrong",
                    program=course.reference_program(file, source if exercise.callee else snippet),
                    is_built_in=path in built_in,
                    diagnoses=frozenset(key.strip() for line in listed for key in line.split(",")),
                    can_be_replayed=path in built_in and "# No replay:" not in snippet,
                )
            )
    return entries


def _teachers_files(course: Course) -> list[Path]:
    paths = sorted(course.folder.glob("mistakes/**/[!.]*.py")) if course.folder else []
    for path in paths:
        if path.parent.name.lower() not in (exercise.name.lower() for exercise in course.exercises):
            raise UsageError(Message("verify.wrong_folder", path=str(path)))
    return paths


def _merged(course: Course, path: Path, file: str = "") -> tuple[str, str]:
    """The whole program, and the snippet alone."""
    snippet = text_of(path.read_bytes())
    try:
        return merged(course.reference(file), snippet, course.subject.class_name), snippet
    except SyntaxError as error:
        raise UsageError(Message("verify.unreadable", path=str(path), line=error.lineno, problem=error.msg)) from error
