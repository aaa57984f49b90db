"""Adding `sorted` mends any attempt at sorting, and also an empty one. Such an edit shows nothing about the attempt."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from grader.core.program import Program
from grader.course.exercise import Exercise
from grader.judge.points.structure import structure_of
from grader.judge.slips.editor import Edited
from grader.judge.slips.search import SlipSearch


class WholeWork:
    def __init__(self, search: SlipSearch, params: Sequence[str], course: Mapping[str, Exercise]) -> None:
        self._search, self._params, self._course = search, params, course
        self._exercise, self._runner = search.examination.exercise, search.editor.runner

    def is_done_by(self, edited: Edited) -> bool:
        if self._search.accidents or self._exercise.method or not self._params:
            return False
        return self._size(edited.program) > self._size_as_written and self._is_one_edit_from_nothing

    def _size(self, program: Program) -> int:
        return structure_of(program, self._exercise, self._course, self._runner.sandbox).size

    @cached_property
    def _size_as_written(self) -> int:
        return self._size(self._runner.program)

    @cached_property
    def _is_one_edit_from_nothing(self) -> bool:
        name, params = self._exercise.name, self._params
        for body in (f"return {params[0]}", "pass"):
            empty = self._search.examined(Program(name, f"def {name}({', '.join(params)}):\n    {body}\n"))
            if empty.failures and SlipSearch(empty, self._course).mended(is_thorough=False):
                return True
        return False
