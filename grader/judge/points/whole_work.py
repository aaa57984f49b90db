"""Adding `sorted` mends any attempt at sorting, and also an empty one. Such an edit shows nothing about the attempt."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from grader.core.program import Program
from grader.course.exercise import Exercise
from grader.judge.points.structure import Structure, structure_of
from grader.judge.slips.editor import Edited
from grader.judge.slips.search import SlipSearch


class WholeWork:
    def __init__(
        self, search: SlipSearch, params: Sequence[str], course: Mapping[str, Exercise], written: Structure
    ) -> None:
        self._search, self._params, self._course, self._written = search, params, course, written
        self._exercise = search.examination.exercise

    def is_done_by(self, edited: Edited) -> bool:
        if self._search.accidents or self._exercise.method or not self._params:
            return False
        after = structure_of(edited.program, self._exercise, self._course, self._search.editor.runner.sandbox)
        return after.size > self._written.size and self._is_one_edit_from_nothing

    @cached_property
    def _is_one_edit_from_nothing(self) -> bool:
        name, params = self._exercise.name, self._params
        for body in (f"return {params[0]}", "pass"):
            empty = self._search.examined(Program(name, f"def {name}({', '.join(params)}):\n    {body}\n"))
            if empty.failures and SlipSearch(empty, self._course).mended(is_thorough=False):
                return True
        return False
