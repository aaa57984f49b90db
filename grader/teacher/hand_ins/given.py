"""Solutions that a later week's handout gives, when they turn up in a student's file."""

import keyword
import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from grader.core.program import Program
from grader.core.source import Index, index_of
from grader.core.texts import LANGUAGES, Texts
from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.teacher.gradebook.stored.record import write_durably
from grader.teacher.material.skeleton import skeleton

_TOKEN = re.compile(r"\.?\w+|[^\w\s'\"(),]")
_NOTED = "given-in-material.txt"
_TOKENS_TO_POINT_OUT = 50  # about ten lines
_TOKENS_BEYOND_CHANCE = 100


def note_given(root: Path, names: Collection[str]) -> None:
    """For the assignments in `root`: material was made that has these exercises solved."""
    if names:
        write_durably(root / _NOTED, "\n".join(sorted({*names, *noted_as_given(root)})).encode())


def noted_as_given(root: Path) -> set[str]:
    path = root / _NOTED
    return set(path.read_text("utf-8", "replace").split()) if path.is_file() else set()


class GivenSolutions:
    """Code alone is not enough: a student may well write the reference's by themselves."""

    def __init__(self, course: Course, expected: Collection[str] = ()) -> None:
        """Those that are `expected` in every file are not looked for."""
        self._course, self._sought = course, [e for e in course.exercises if e.name not in expected]
        self._solved, self._earlier = (
            {f"# {Texts(lang, course.texts)(key)}" for lang in LANGUAGES}
            for key in ("skeleton.solved", "skeleton.earlier")
        )

    def in_program(self, program: Program) -> list[str]:
        """By the handout's code below its remark. Whoever pastes a unit's solutions may leave out some remarks."""
        marked = [
            exercise
            for exercise in self._below(self._solved, program)
            if _shape(self._own(exercise, program)) in map(_shape, self._handed_out(exercise))
        ]
        file_of = self._course.student_file  # a file that is given says nothing about the next one
        beside = (e for e in self._sought if any((e.unit, file_of(e)) == (m.unit, file_of(m)) for m in marked))
        return [e.name for e in beside if e in marked or self._own(e, program) in self._handed_out(e)]

    def word_for_word(self, program: Program) -> list[str]:
        """Those that have the handout's code, with its names, whatever stands above them."""
        return [e.name for e, tokens in self._solutions.items() if self._own(e, program) == tokens]

    def taken(self, same: Collection[str], released: Collection[str]) -> list[str]:
        """Those of `word_for_word` that come from a handout. No handout had a file with many other solutions."""
        names = [name for name in same if name in released]
        is_from_handout = self._size({*same} - {*released}) < _TOKENS_TO_POINT_OUT
        return names if is_from_handout and self._is_much(names, released, _TOKENS_BEYOND_CHANCE) else []

    def is_striking(self, same: Collection[str], counted: Collection[str]) -> bool:
        return self._is_much(same, counted, _TOKENS_TO_POINT_OUT)

    def _is_much(self, names: Collection[str], among: Collection[str], least: int) -> bool:
        """It must also be most of its units, since some of many short exercises are bound to agree."""
        units = {self._course[name].unit for name in names}
        beside = [exercise.name for exercise in self._solutions if exercise.unit in units and exercise.name in among]
        return self._size(names) >= max(least, self._size(beside) / 2)

    def _size(self, names: Collection[str]) -> int:
        return sum(len(tokens) for exercise, tokens in self._solutions.items() if exercise.name in names)

    @cached_property
    def _solutions(self) -> dict[Exercise, list[str]]:
        """As a handout gives them. Not those with a starter, whose one right mending is the solution."""
        course = self._course
        solved = tuple(exercise for exercise in course.exercises if course.part_of(exercise).file_of(exercise))
        files = {exercise: course.student_file(exercise) for exercise in self._sought if exercise in solved}
        return {e: _tokens(e, _handout(course, "en", solved, f)) for e, f in files.items() if f not in course.starters}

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
                yield _tokens(exercise, _handout(self._course, lang, given, self._course.student_file(exercise)))


@lru_cache(maxsize=128)
def _handout(course: Course, lang: str, given: tuple[Exercise, ...], file: str) -> Index:
    return Index(skeleton(course, course.exercises, lang, given, file))


def _tokens(exercise: Exercise, file: Index) -> list[str]:
    """Its code without layout, comments and texts. A whole program has no `def`."""
    found = file.find(exercise.name)
    return _TOKEN.findall(file.body(found) if found else "\n".join(file.code))


def _shape(tokens: Sequence[str]) -> list[int | str]:
    """With numbers for the names."""
    numbers: dict[str, int] = {}
    return [numbers.setdefault(t, len(numbers)) if t.isidentifier() and not keyword.iskeyword(t) else t for t in tokens]
