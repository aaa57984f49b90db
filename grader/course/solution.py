"""What a course knows of one exercise's solution."""

import ast
import pickle
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.core.call import Case, Comparison, Watch
from grader.core.errors import GraderError
from grader.core.message import Message
from grader.core.program import Program
from grader.course.folder.source_file import Definition, SourceFile
from grader.course.one_file.classes import classes_in, views
from grader.course.one_file.restrictions import Restrictions, restrictions_in
from grader.course.one_file.statement import comparison_in, statement_of

if TYPE_CHECKING:
    from grader.course.one_file.signature import Signature

_MOST_YIELDED = 30  # a generator may be endless

ANSWERS = "answers"
"""The folder that stands in for `solutions/` in a course that students get."""


class StoredCases(NamedTuple):
    public: list[Case]
    spare: list[Case]  # small ones, to show in place of a large one that failed


@dataclass(eq=False)
class Solution:
    """The teacher's install has the `file`. A handout has only the answers that it gave."""

    name: str
    folder: Path
    program: Callable[[], Program]  # the course's whole reference, with this one's file as the main one
    file: SourceFile | None = None
    given: tuple[SourceFile, ...] = ()
    class_name: str = ""  # of which it is a method
    callee: str = ""  # as its exercise has it
    runner: Any = None  # the judge keeps the compiled reference here,
    outcomes: dict[bytes, Any] = field(default_factory=dict)  # and what it answered,
    variants: Any = None  # and those that round another way

    @property
    def node(self) -> Definition | ast.Module:
        """A whole program has no definition."""
        assert self.file
        return self.file.definitions(self.class_name).get(self.callee, self.file.tree)

    @cached_property
    def statements(self) -> str:
        return statement_of(self.node)

    @cached_property
    def watch(self) -> Watch:
        """What all its calls have in common."""
        assert self.file
        classes = {name: node for name, node in classes_in([*self.given, self.file]).items() if name != self.class_name}
        comparison = comparison_in(self.file, self.node)
        is_lazy = any(isinstance(part, ast.Yield | ast.YieldFrom) for part in ast.walk(self.node))
        return Watch(
            views=views(classes, classes_in(self.given)) if self.callee else (),
            first=_MOST_YIELDED * (is_lazy or comparison.must_be_lazy),
            comparison=None if comparison == Comparison() else comparison,
        )

    @cached_property
    def restrictions(self) -> Restrictions:
        return restrictions_in(self.file, self.node) if self.file else Restrictions()

    @cached_property
    def signature(self) -> "Signature":
        from grader.course.one_file.signature import Signature  # a check at home never needs it

        assert self.file
        return Signature(self.file, self.node, self.given)

    @cached_property
    def stored(self) -> dict[int, StoredCases]:
        """By the number of the family."""
        path = self.folder / stored_name(self.name)
        if not path.is_file():
            raise GraderError(Message("course.no_answers", name=self.name))
        # The course folder is the teacher's code, so its pickles are trusted as its checks are.
        return dict(pickle.loads(path.read_bytes()))


def stored_name(exercise: str) -> str:
    return f"{ANSWERS}/{exercise}.pickle"
