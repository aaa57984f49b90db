"""What the class was given, as their files show it. No single student can decide it."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

from grader.core.source import Index, index_of
from grader.core.texts import LANGUAGES, Texts
from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.teacher.gradebook.model import Student

_SAMPLE = 40


def without_points(students: Sequence[Student], course: Course) -> tuple[str, ...]:
    """The exercises above which the handout says that they carry no points."""
    marked = _below_remarks(students, course, "skeleton.solved", "skeleton.earlier")
    return tuple(exercise.name for exercise in course.exercises if exercise.name in marked)


def to_solve(students: Sequence[Student], course: Course, given: Collection[str]) -> list[str]:
    """The rest of that handout, as for `--only`. Empty if the files show no sign of being a part of the course."""
    present = _in_most_files(students, course, bool)
    if not given and not _below_remarks(students, course, "skeleton.last"):
        # Many write a program over its whole file. Two who kept the remark will do, if the others' files fit theirs.
        kept = [one for one in students if _below_remarks([one], course, "skeleton.last")]
        usual, present = present, _in_most_files(kept, course, bool)
        if len(kept) < 2 or not usual <= present:
            return []
    rest = [exercise for exercise in course.exercises if exercise.name in present and exercise.name not in given]
    broken_up = {exercise.unit for exercise in course.exercises if exercise not in rest}
    return list(dict.fromkeys(f"exercise:{e.name}" if e.unit in broken_up else e.unit for e in rest))


def _below_remarks(students: Sequence[Student], course: Course, *keys: str) -> set[str]:
    remarks = {f"# {Texts(lang, course.texts)(key)}" for lang in LANGUAGES for key in keys}
    return _in_most_files(students, course, lambda above: not remarks.isdisjoint(map(str.strip, above)))


def _in_most_files(students: Sequence[Student], course: Course, counts: Callable[[list[str]], bool]) -> set[str]:
    programs = [student.program for student in students if student.program]
    sample = programs[:: len(programs) // _SAMPLE + 1]
    names = Counter(
        exercise.name
        for program in sample
        for exercise in course.exercises
        if counts(_lines_above(exercise, index_of(course.seen_by(exercise, program).source)))
    )
    return {name for name, count in names.items() if 2 * count > len(sample)}


def _lines_above(exercise: Exercise, file: Index) -> list[str]:
    """Where a handout's remark on it would stand: anywhere, for a whole program. Empty if it is not there."""
    if exercise.is_whole_file:
        return [line for line in file.lines if line.strip()]
    return [file.lines[found.first - 2] for found in file.definitions if found.name == exercise.name]
