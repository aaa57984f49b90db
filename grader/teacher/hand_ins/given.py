"""Solutions that a later week's handout gives, when they turn up in a student's file."""

import keyword
import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache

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
        self._handout = cache(lambda lang, given, file: Index(skeleton(course, course.exercises, lang, given, file)))

    def in_program(self, program: Program) -> list[str]:
        """The exercises' names. Whoever pastes a unit's solutions may leave out a remark, such as the first."""
        marked = [
            exercise
            for exercise in self._below(self._solved, program)
            if _shape(self._own(exercise, program)) in map(_shape, self._handed_out(exercise))
        ]
        beside = (exercise for exercise in self._sought if any(exercise.unit == other.unit for other in marked))
        return [e.name for e in beside if e in marked or self._own(e, program) in self._handed_out(e)]

    def left_open(self, program: Program) -> list[str]:
        """Those that stand in a later week's file only as a place for the student's earlier work."""
        marked = ((exercise.name, self._file(exercise, program)) for exercise in self._below(self._earlier, program))
        return [name for name, file in marked if (found := file.find(name)) and file.is_stub(found)]

    def _below(self, remarks: set[str], program: Program) -> Iterator[Exercise]:
        """A remark in a file's first line is about all of it."""
        if any(remark in text for remark in remarks for text in (program.source, *program.modules.values())):
            for exercise in self._sought:
                file = self._file(exercise, program)
                found = file.find(exercise.name)
                above = [file.lines[0], file.lines[max(found.first - 2, 0)]] if found else file.lines
                if not remarks.isdisjoint(line.strip() for line in above):
                    yield exercise

    def _file(self, exercise: Exercise, program: Program) -> Index:
        return index_of(self._course.seen_by(exercise, program).source)

    def _own(self, exercise: Exercise, program: Program) -> list[str]:
        return _tokens(exercise, self._file(exercise, program))

    def _handed_out(self, exercise: Exercise) -> Iterator[list[str]]:
        """In each language, with all of its file given or alone."""
        for given in (self._course.exercises, (exercise,)):
            for lang in LANGUAGES:
                yield _tokens(exercise, self._handout(lang, given, self._course.student_file(exercise)))


def _tokens(exercise: Exercise, file: Index) -> list[str]:
    """Its code without layout, comments and texts. A whole program has no `def`."""
    found = file.find(exercise.name)
    return _TOKEN.findall(file.body(found) if found else "\n".join(file.code))


def _shape(tokens: Sequence[str]) -> list[int | str]:
    """With numbers for the names."""
    numbers: dict[str, int] = {}
    return [numbers.setdefault(t, len(numbers)) if t.isidentifier() and not keyword.iskeyword(t) else t for t in tokens]
