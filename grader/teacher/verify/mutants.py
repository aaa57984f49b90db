"""Right solutions with one small change each."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.core.source import Index
from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.judge.reach import Piece, pieces_of
from grader.teacher.verify.judges import Judges
from grader.teacher.verify.operators import Change, changes
from grader.teacher.verify.verdicts import solutions

Key = tuple[str, str, str]
"""Solution, function and change. No line number is in it, so it holds when code moves."""


@dataclass(frozen=True)
class Mutant:
    key: Key
    change: Change
    exercises: tuple[Exercise, ...]  # those that the function is part of

    def survives(self, judges: Judges) -> bool:
        grading = judges.of(self.exercises[0]).grading(judges.program(self.change.source, self.exercises[0]))
        return all(map(grading.passes, self.exercises))


def mutants(course: Course, exercises: Sequence[Exercise]) -> Iterator[Mutant]:
    names = [exercise.name for exercise in (*course.given, *course.exercises)]
    for solution, (source, solved) in solutions(course, exercises).items():
        index, users = Index(source), dict[Piece, list[Exercise]]()
        files = set(map(course.student_file, solved))
        for exercise in (exercise for exercise in course.exercises if course.student_file(exercise) in files):
            for piece in pieces_of(exercise, index, names, _line_of(exercise, index)):
                users.setdefault(piece, []).append(exercise)
        for piece, sharing in sorted(users.items(), key=lambda item: item[0].first):
            if not set(sharing).isdisjoint(solved):
                is_member = piece.owner not in ("", course.subject.class_name)
                function = f"{piece.owner}.{piece.name}" if is_member else piece.name or sharing[0].name
                foreign = set() if piece.name else _unused_by_program(index, names)
                for text, change in _named(one for one in changes(source, piece) if one.line not in foreign):
                    yield Mutant((solution, function, text), change, tuple(sharing))


def _unused_by_program(index: Index, course_names: list[str]) -> set[int]:
    """The lines of the definitions that only share a whole program's file."""
    outer = {found.name: range(found.first, found.last + 1) for found in index.definitions if not found.parent}
    inside = {line for lines in outer.values() for line in lines}
    main = " ".join(code for line, code in enumerate(index.code, 1) if line not in inside)
    own = index.reached(re.findall(r"\w+", main), beyond=course_names).difference(course_names)
    return {line for name, lines in outer.items() if name not in own for line in lines}


def _line_of(exercise: Exercise, index: Index) -> int:
    """A function and a method may have the same name."""
    found = [one for one in index.all_named(exercise.name) if not one.is_local and bool(one.parent) == exercise.method]
    return found[-1].line if found else 0


def _named(found: Iterator[Change]) -> Iterator[tuple[str, Change]]:
    repeats = Counter[str]()
    for change in found:
        text = f"without: {change.old_line}" if change.new_line == "pass" else change.new_line
        repeats[text] += 1
        yield text + f" ({repeats[text]})" * (repeats[text] > 1), change
