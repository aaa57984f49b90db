"""Questions for a student's code, and its answers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from grader.core.drawing import Drawing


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
SETTER = "="
"""Stands before a `method` that is given its one argument as a new value."""
EXAMPLE = ">>>"
"""The `method` of a call whose one argument is a line of a doctest."""


@dataclass(frozen=True, repr=False)
class Made:
    """An argument that the sandbox builds: `name(*args)`, or what `name` means if `args` is None."""

    name: str
    args: tuple[Any, ...] | None = ()
    module: str = ""  # that has the name, if the student's file does not

    def __repr__(self) -> str:
        return self.name if self.args is None else f"{self.name}({', '.join(map(repr, self.args))})"


@dataclass(frozen=True)
class Held:
    """An argument that is one of the case's objects."""

    number: int


class Comparison(NamedTuple):
    """How an answer is set against the solution's. This never enters the sandbox."""

    numbers: bool = False  # of what is printed, only the numbers count
    any_order: bool = False
    tolerance: float = 0
    must_be_lazy: bool = False  # where the solution gives a generator, a list will not do
    own_lines: frozenset[str] = frozenset()  # the patterns of all lines that the solution prints
    is_framed: bool = False  # a greeting and a farewell are allowed
    answers_last: bool = False  # the solution reads all before it prints, so whatever comes earlier is a prompt
    kept: tuple[int, ...] = ()  # these arguments must stay as they are
    is_random: bool = False  # only the call that `repeats` is judged


class Watch(NamedTuple):
    """What matters about a call, besides its value."""

    output: bool = False  # all that it prints
    arguments: tuple[int, ...] = ()  # what becomes of these
    exception: bool = False  # one is an answer, not an accident
    forbidden: tuple[str, ...] = ()
    must_recurse: int = 0  # in so many different amounts, over the calls of the case
    literals: bool = False  # equal numbers and strings are one object, as they are in a replay
    branches: int = 0  # tell which were taken, and give up after this many
    files: bool = False  # all that it writes
    drawing: bool = False  # all that its turtles draw
    views: tuple[tuple[str, tuple[str, ...]], ...] = ()  # by class: the methods that tell what an object of it is like
    first: int = 0  # take only so many items of a generator
    may_pause: bool = False  # when the typed lines are used up, one more `input()` gets an empty line
    afresh: bool = False  # load the program anew for the case, since the solution too remembers earlier calls
    repeats: int = 0  # run the case up to here this often, and count the answers
    stocks: tuple[tuple[int, tuple[str | None, ...]], ...] = ()  # by the place that reads: what is typed next
    comparison: Comparison | None = None


class Read(NamedTuple):
    """One line that a call asked for."""

    at: int  # how much it had printed
    prompt: str | None  # None if it read from `sys.stdin`
    line: str | None  # None if the input had ended
    place: int = 0  # in the code


class Seen(NamedTuple):
    """What the sandbox saw of a call, besides its value."""

    lazy: str = ""  # the type of what arrives as a list but was none
    raised_bases: tuple[str, ...] = ()  # what the student's own exception class is derived from
    was_deliberate: bool = False  # the exception came from a `raise`
    message: str = ""  # the exception's; the solution's only if the statement quotes it
    shown: str = ""  # what Python's prompt shows for the value of an example
    reads: tuple[Read, ...] = ()
    unasked: frozenset[str] = frozenset()  # of the solution's printed lines, those that students need not print
    ran_out: bool = False  # `input()` raised EOFError
    overwritten: tuple[str, ...] = ()  # those of the written files that were there before
    tally: "tuple[tuple[Answer, int], ...]" = ()  # for `repeats`: each answer and its count, the commonest first
    forbidden: tuple[str, str, int] | None = None  # name, module and line of what the answer depends on
    recursion: str = ""  # "none" or "idle", where it is required
    path: int = 0  # the same for calls that took the same branches
    rounds: int = 0  # the same if they also took each about as often
    work: int = 0  # how many branches were taken
    branches: frozenset[int] = frozenset()  # which, for a call that has lines typed
    lines: frozenset[int] = frozenset()  # and which lines of the code ran

    @property
    def met_the_end(self) -> bool:
        """Of the input, and not only in a last pause."""
        return self.ran_out or any(read.line is None and read.prompt is None for read in self.reads)


@dataclass(init=False)
class Call(_WithState):
    """One call of an exercise: a method of the object that `state` describes, a function, a class or a program."""

    args: tuple[Any, ...]  # plain data or FunctionArguments
    same_object: bool  # the previous call's object is used again, and brought into `state`
    seed: int  # for the module `random`
    expected: Any  # facts for the checks, worked out once; they never enter the sandbox
    state: Mapping[str, Any]
    method: str = ""  # for a class: CONSTRUCTOR, or what is called on the object that it made
    on: int = 0  # which of the case's objects that is
    keywords: tuple[str, ...] = ()  # the last arguments are passed by these names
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
        on: int = 0,
        keywords: tuple[str, ...] = (),
        typed: Sequence[object] | str | None = None,
        files: Mapping[str, str] | None = None,
        watch: Watch | None = None,
        reference: "Answer | None" = None,
        **named: Any,
    ) -> None:
        self.args, self.same_object, self.seed, self.expected = args, same_object, seed, expected
        self.method, self.files, self.watch, self.reference = method, files, watch, reference
        if on or keywords:
            self.on, self.keywords = on, keywords
        if typed is not None:
            self.typed = tuple(typed.splitlines() if isinstance(typed, str) else map(str, typed))
        self.state = {**state, **named} if state else named
        vars(self).update(self.state)

    @cached_property
    def size(self) -> int:
        """What budgets grow with, and what makes one counterexample smaller than another."""
        of_state = sum(getattr(part, "size", 0) for part in self.state.values())
        own = of_state or sum(len(repr(part)) for part in (self.args, self.typed, self.files) if part) // 4 + 1
        return own + (self.watch.repeats // 4 if self.watch else 0)

    @property
    def comparison(self) -> Comparison:
        return (self.watch and self.watch.comparison) or Comparison()


Case = tuple[Call, ...]
"""Calls in a row, on a freshly loaded program. Most cases have one."""


def size_of(case: Case) -> int:
    return sum(call.size for call in case)


@dataclass(frozen=True, eq=False)
class Opaque:
    """Stands for a value that is not plain data. If nothing of it could be seen, it equals nothing but itself."""

    type_name: str
    shown: str = ""  # the `repr` of a value such as a date
    parts: tuple[tuple[str, Any], ...] = ()  # what each of its class's views gave

    @property
    def is_known(self) -> bool:
        return bool(self.shown or self.parts)

    def __eq__(self, other: object) -> bool:
        return self is other or (self.is_known and isinstance(other, Opaque) and vars(self) == vars(other))

    def __hash__(self) -> int:
        return hash((self.type_name, self.shown))

    def __repr__(self) -> str:
        labels = (name[1:] if name[0] == PROPERTY else name.strip("_") + "()" for name, _ in self.parts)
        parts = ", ".join(f"{label}={value!r}" for label, (_, value) in zip(labels, self.parts, strict=True))
        return self.shown or f"<{f'{self.type_name} {parts}'.rstrip()}>"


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
    files: Mapping[str, str | None] = field(
        default_factory=dict
    )  # those that it wrote or removed, where the call's `watch` asks
    drawing: Drawing = Drawing()  # noqa: RUF009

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
        files: Mapping[str, str | None] | None = None,
        drawing: Drawing = drawing,
        **named: Any,
    ) -> None:
        self.drawing = drawing
        self.raised, self.is_new, self.seen, self.files = raised, is_new, seen, files or {}
        self.value, self.changed_args, self.logs, self.printed = value, changed_args or {}, logs or {}, printed
        self.state = {**state, **named} if state else named
        vars(self).update(self.state)


class Trial(NamedTuple):
    call: Call
    answer: Answer
