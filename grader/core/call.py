"""Questions for a student's code, and its answers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self


class FunctionArgument:
    """An argument that arrives as a function. The course's guest code makes it from a table."""

    logged: bool = False  # whether the answer's `logs` say what it was asked

    def packed(self) -> tuple[str, tuple[Any, ...]]:
        """The name of its maker in the guest's `MAKERS`, and the plain data to make it from."""
        raise NotImplementedError

    def read_log(self, log: Any) -> Any:
        """The log as checks get it. A student can forge `log`; raise ValueError if it makes no sense."""
        raise NotImplementedError

    def definition(self, name: str) -> Iterable[str]:
        """Lines of Python that define it in a replay."""
        raise NotImplementedError


class _WithState:
    """Keywords beyond the fields describe the course's object, and are attributes too."""

    state: Mapping[str, Any]

    def but(self, **changes: Any) -> Self:
        """A copy, with other values for these fields or parts of the state."""
        return replace(self, **changes)  # type: ignore[type-var]

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


CONSTRUCTOR = "__init__"
"""The `method` of the call that makes an object of the exercise's class."""
PROPERTY = "@"
"""Stands before a `method` that is read, not called."""


class Watch(NamedTuple):
    """What matters about a call, besides its value."""

    output: bool = False  # all that it prints
    arguments: tuple[int, ...] = ()  # what becomes of these
    exception: bool = False  # one is an answer, not an accident
    forbidden: tuple[str, ...] = ()
    must_recurse: int = 0  # in so many different amounts, over the calls of the case
    literals: bool = False  # equal numbers and strings are one object, as they are in a replay
    branches: int = 0  # tell which were taken, and give up after this many


class Seen(NamedTuple):
    """What the sandbox saw of a call, besides its value."""

    lazy: str = ""  # the type of what arrives as a list but was none
    raised_bases: tuple[str, ...] = ()  # what the student's own exception class is derived from
    was_deliberate: bool = False  # the exception came from a `raise`
    unprompted: str = ""  # what was printed, without what looks like a prompt
    forbidden: tuple[str, str, int] | None = None  # name, module and line of what the answer depends on
    recursion: str = ""  # "none" or "idle", where it is required
    path: int = 0  # the same for calls that took the same branches
    rounds: int = 0  # the same if they also took each about as often
    work: int = 0  # how many branches were taken


@dataclass(init=False)
class Call(_WithState):
    """One call of an exercise: a method of the object that `state` describes, a function, a class or a program."""

    args: tuple[Any, ...]  # plain data or FunctionArguments
    same_object: bool  # the previous call's object is used again, and brought into `state`
    seed: int  # for the module `random`
    expected: Any  # facts for the checks, worked out once; they never enter the sandbox
    state: Mapping[str, Any]
    method: str = ""  # for a class: CONSTRUCTOR, or what is called on the object that it made
    typed: Sequence[str] | None = None  # the lines that `input()` gives
    files: Mapping[str, str] | None = None  # by name, what `open` finds
    watch: Watch | None = None
    reference: "Answer | None" = None  # the solution's whole answer, for cases `from_reference`
    encoded = b""  # as the sandbox takes it, once it has been sent

    def __init__(
        self,
        args: tuple[Any, ...] = (),
        *,
        same_object: bool = False,
        seed: int = 0,
        expected: Any = None,
        state: Mapping[str, Any] | None = None,
        method: str = "",
        typed: Sequence[object] | str | None = None,
        files: Mapping[str, str] | None = None,
        watch: Watch | None = None,
        reference: "Answer | None" = None,
        **named: Any,
    ) -> None:
        self.args, self.same_object, self.seed, self.expected = args, same_object, seed, expected
        self.method, self.files, self.watch, self.reference = method, files, watch, reference
        if typed is not None:
            self.typed = tuple(typed.splitlines() if isinstance(typed, str) else map(str, typed))
        self.state = {**state, **named} if state else named
        vars(self).update(self.state)

    @cached_property
    def size(self) -> int:
        """What budgets grow with, and what makes one counterexample smaller than another."""
        of_state = sum(getattr(part, "size", 0) for part in self.state.values())
        return of_state or sum(len(repr(part)) for part in (self.args, self.typed, self.files) if part) // 4 + 1


Case = tuple[Call, ...]
"""Calls in a row, on a freshly loaded program. Most cases have one."""


def size_of(case: Case) -> int:
    return sum(call.size for call in case)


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


@dataclass(init=False)
class Answer(_WithState):
    """What one call gave back and left behind. All of it is the student's, so it may have any shape.

    `value` is None, bool, int, float, str, list, tuple, set, dict or Opaque, nested. A subclass arrives as its
    base, a Fraction as a float, and any other iterable (a deque, a generator, `dict.keys()`) as a list.
    """

    value: Any
    changed_args: Mapping[int, Any]  # by position: what the call made of them
    logs: Mapping[int, Any]  # by position of the FunctionArgument
    printed: str  # filled in where the value is None, where the call's `watch` asks for it, and for diagnoses
    state: Mapping[str, Any]  # the course's object afterwards
    raised: str = ""  # the exception's name, where the solution raises one too
    is_new: bool = True  # the value is not one of the lists, sets or dicts that were passed in
    seen: Seen = Seen()  # noqa: RUF009

    def __init__(
        self,
        value: Any = None,
        *,
        changed_args: Mapping[int, Any] | None = None,
        logs: Mapping[int, Any] | None = None,
        printed: str = "",
        state: Mapping[str, Any] | None = None,
        raised: str = "",
        is_new: bool = True,
        seen: Seen = seen,
        **named: Any,
    ) -> None:
        self.raised, self.is_new, self.seen = raised, is_new, seen
        self.value, self.changed_args, self.logs, self.printed = value, changed_args or {}, logs or {}, printed
        self.state = {**state, **named} if state else named
        vars(self).update(self.state)


class Trial(NamedTuple):
    call: Call
    answer: Answer
