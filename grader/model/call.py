"""Questions for a student's code, and its answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.model.maze import Cell, Edge, Maze


@dataclass(frozen=True)
class Costs:
    """An argument that arrives as `cost(a, b)`. Its log, if kept, is the set of edges asked about."""

    lengths: Mapping[Edge, float]  # keyed by `edge_between`; asking about any other pair is an error
    logged: bool = False


@dataclass(frozen=True)
class Lookup:
    """An argument that arrives as a function of one value, such as `estimate(c)`. It keeps no log."""

    table: Mapping[Any, Any]
    default: Any = 0


@dataclass(frozen=True)
class Picks:
    """An argument that arrives as `pick(todo)`. Call i answers `numbers[i % len(numbers)] % len(todo)`.

    Its log is a list of `(todo, index)`, with each `todo` as a list.
    """

    numbers: tuple[int, ...]
    logged: bool = True


@dataclass(frozen=True)
class Call:
    """One call of an exercise: a method of `maze`, or a plain function if there is none."""

    args: tuple[Any, ...] = ()  # plain data, Costs, Lookup or Picks
    maze: Maze | None = None
    same_object: bool = False  # the previous call's Laby is used again, with its walls set to `maze`
    marks: Mapping[Cell, str] = field(default_factory=dict)  # put on the maze first
    seed: int = 0  # for the module `random`
    expected: Any = None  # facts for the checks, worked out once; they never enter the sandbox

    @property
    def size(self) -> int:
        """What budgets grow with, and what makes one counterexample smaller than another."""
        return self.maze.size if self.maze else len(repr(self.args)) // 4 + 1


Case = tuple[Call, ...]
"""Calls in a row, on a freshly loaded program. Most cases have one."""


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that is not plain data. It equals nothing but itself."""

    type_name: str

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)

    def __repr__(self) -> str:
        return f"<{self.type_name}>"


@dataclass(slots=True)
class Answer:
    """What one call gave back and left behind. All of it is the student's, so it may have any shape.

    `value` is None, bool, int, float, str, list, tuple, set, dict or Opaque, nested. A subclass arrives as its
    base, a Fraction as a float, and any other iterable (a deque, a generator, `dict.keys()`) as a list.
    """

    value: Any = None
    maze: Maze | None = None  # the walls afterwards, gaps in the outer wall included; None if `canGo` was wrecked
    marks: Any = None  # `mark` afterwards, for an exercise with `result="marks"`
    changed_args: Mapping[int, Any] = field(default_factory=dict)  # by position: what the call made of them
    logs: Mapping[int, Any] = field(default_factory=dict)  # by position of the Costs or Picks argument
    printed: str = ""  # filled in for diagnoses only


class Trial(NamedTuple):
    call: Call
    answer: Answer
