"""Solutions whose verdict is known: the built-in ones under `reference/`, and those in a teacher's `mistakes/`.

Each is a snippet `EXERCISE/LABEL-slug.py`. A comment `# Diagnoses: KEY, KEY` lists what may truly be said of it.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.course.snippets import merged
from grader.decoding import text_of
from grader.errors import UsageError
from grader.files import teacher_folder
from grader.model.program import Program
from grader.model.result import ExerciseResult

_LABELS = ("right", "wrong", "small", "empty")
_KEPT_WHEN_SMALL = 0.7


@dataclass(frozen=True)
class Entry:
    name: str
    exercise: Exercise
    label: str
    program: Program
    is_built_in: bool = False
    diagnoses: frozenset[str] = frozenset()

    def objection(self, result: ExerciseResult) -> str | None:
        """Why `result` is not what the label asks for."""
        score = f"{result.points} of {result.max_points} points"
        if self.label == "right":
            return None if result.status == "passed" else f"is right, but gets {score}"
        if result.status == "passed":
            return "passes every check"
        if self.label == "empty" and result.points:
            return f"should earn nothing, but gets {score}"
        if self.label == "small" and result.points < _KEPT_WHEN_SMALL * result.max_points:
            return f"is right on small cases and should keep {_KEPT_WHEN_SMALL:.0%}, but gets {score}"
        return None


def whole_solutions(course: Course) -> dict[str, str]:
    """The reference, and each differently written solution of all the built-in exercises."""
    reference = course.reference()
    others = sorted((teacher_folder("reference") / "solutions").glob("*.py"))
    return {"reference": reference} | {path.stem: _merged(reference, path)[0] for path in others}


def catalogue(course: Course) -> list[Entry]:
    reference, built_in = course.reference(), teacher_folder("reference")
    folders = [built_in / "solutions", built_in / "mistakes", *([course.folder / "mistakes"] if course.folder else [])]
    exercises = {exercise.name.lower(): exercise for exercise in course.exercises}
    entries = []
    for folder in folders:
        is_built_in = folder.parent == built_in
        for path in sorted(folder.glob("*/*.py" if is_built_in else "**/*.py")):
            exercise = exercises.get(path.parent.name.lower())
            if exercise is None:
                raise UsageError(f"{path} must be in a folder named after its exercise: mistakes/EXERCISE/.")
            source, snippet = _merged(reference, path)
            prefix = re.split(r"[-_ ]", path.stem.lower())[0]
            listed = re.findall(r"^# Diagnoses: (.*)", snippet, re.MULTILINE)
            entries.append(
                Entry(
                    name=f"{exercise.name}/{path.name}",
                    exercise=exercise,
                    label=prefix if prefix in _LABELS else "wrong",
                    program=Program("laby.py", source),
                    is_built_in=is_built_in,
                    diagnoses=frozenset(key.strip() for line in listed for key in line.split(",")),
                )
            )
    return entries


def _merged(reference: str, path: Path) -> tuple[str, str]:
    """The whole program, and the snippet alone."""
    snippet = text_of(path.read_bytes())
    try:
        return merged(reference, snippet), snippet
    except SyntaxError as error:
        raise UsageError(f"{path}, line {error.lineno}: {error.msg}") from error
