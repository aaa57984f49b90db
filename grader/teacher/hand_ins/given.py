"""Solutions that a later week's handout gives, when they turn up in a student's file."""

import keyword
import re
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from grader.core.program import Program
from grader.core.source import Index, index_of
from grader.core.texts import LANGUAGES, Texts
from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.teacher.material.skeleton import skeleton

_TOKEN = re.compile(r"\.?\w+|[^\w\s'\"(),]")


class GivenSolutions:
    """It takes both the handout's remark and its code: a student may well write the reference's code by themselves."""

    def __init__(self, course: Course, expected: Collection[str] = ()) -> None:
        """Those that are `expected` in every file are not looked for."""
        self._course, self._sought = course, [e for e in course.exercises if e.name not in expected]
        self._solved, self._earlier = (
            {f"# {Texts(lang, course.texts)(key)}" for lang in LANGUAGES}
            for key in ("skeleton.solved", "skeleton.earlier")
        )

    def in_program(self, program: Program) -> list[str]:
        """The exercises' names."""
        return [e.name for e, file in self._below(self._solved, program) if _shape(e, file) in self._shapes[e]]

    def left_open(self, program: Program) -> list[str]:
        """Those that stand in a later week's file only as a place for the student's earlier work."""
        marked = self._below(self._earlier, program)
        return [e.name for e, file in marked if (found := file.find(e.name)) and file.is_stub(found)]

    def _below(self, remarks: set[str], program: Program) -> Iterator[tuple[Exercise, Index]]:
        if any(remark in text for remark in remarks for text in (program.source, *program.modules.values())):
            for exercise in self._sought:
                file = index_of(self._course.seen_by(exercise, program).source)
                found = file.find(exercise.name)
                above = file.lines[max(found.first - 2, 0) : found.first - 1] if found else file.lines
                if not remarks.isdisjoint(line.strip() for line in above):
                    yield exercise, file

    @cached_property
    def _shapes(self) -> dict[Exercise, list[list[object]]]:
        course, exercises = self._course, self._course.exercises
        solved = {
            file: [Index(skeleton(course, exercises, lang, exercises, file)) for lang in LANGUAGES]
            for file in course.student_files
        }
        return {e: [_shape(e, file) for file in solved[course.student_file(e)]] for e in exercises}


def _shape(exercise: Exercise, file: Index) -> list[object]:
    """Its code without layout, comments and texts, and with numbers for the names. A whole program has no `def`."""
    found = file.find(exercise.name)
    return list(_numbered(_TOKEN.findall(file.body(found) if found else "\n".join(file.code))))


def _numbered(tokens: Iterable[str]) -> Iterable[object]:
    numbers: dict[str, int] = {}
    for token in tokens:
        is_name = token.isidentifier() and not keyword.iskeyword(token)
        yield numbers.setdefault(token, len(numbers)) if is_name else token
