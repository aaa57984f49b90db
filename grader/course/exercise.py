"""An exercise and its checks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Literal, get_args

from grader.core.call import Answer, Call, Case, Trial
from grader.core.message import Message
from grader.core.result import Finding
from grader.core.source import Definition, Index
from grader.course.evidence import Evidence as Evidence
from grader.course.observed import Observed
from grader.course.programs import PROGRAM
from grader.course.subject import NO_OBJECT, Subject

if TYPE_CHECKING:
    from random import Random

    from hypothesis.strategies import SearchStrategy

    from grader.course.solution import Solution

Rule = Callable[[Call, Answer], Finding | None]
SampleRule = Callable[[Iterator[Trial]], Finding | None]
Reading = Callable[[Call, Answer], Answer]
"""An answer as it was meant, if it has a fault of form. Otherwise the answer as it is."""

Kind = Literal["condition", "basic", "idea", "algorithm", "detail", "form", "corner"]
"""What a check measures, and so what failing it costs: see `judge/points/scoring.py`."""

GIVEN = "given"
"""The unit of the methods that students get ready-made. Its exercises carry no points."""


@dataclass(eq=False)
class Cases:
    """A family of questions. Checks that share one share its answers, so each is asked once.

    `strategy` and `examples` give a Call, or a tuple of Calls to be made in a row. The examples and the
    `public` draws are the same for everyone and settle the score. The `secret` draws come from the run's seed;
    they keep memorised answers from earning anything.
    """

    strategy: SearchStrategy[Any] | Callable[[], SearchStrategy[Any]] | None = None  # a function spares the import
    _: KW_ONLY
    examples: Callable[[], Iterable[Call | Case]] = tuple
    public: int = 80
    secret: int = 12
    roll: Callable[[Random, int], Call | Case] | None = None  # in place of a strategy: makes draw 0, 1, 2, ...
    smaller: Callable[[Call], Iterable[Call]] | None = None  # valid, simpler calls to try after a failure
    from_reference: bool = False  # `call.expected` is the value that the reference returned
    batch: int = 0  # for a sample: ask this many at a time, in the order given


@dataclass(eq=False)
class Check:
    name: str
    rule: Callable[..., Finding | None]
    cases: tuple[Cases, ...]
    points: int
    after: tuple[Check, ...]
    kind: Kind = "basic"
    is_sample: bool = False
    repeats: bool = False
    growth: bool = False


Diagnosis = Callable[[Evidence], Message | None]


@dataclass(eq=False)
class Exercise:
    """A method of the course's object, or with `method=False` a plain function."""

    name: str
    params: tuple[str, ...] = ()  # without `self`
    _: KW_ONLY
    unit: str = "extra"
    method: bool = True
    result: str = "value"  # or the part of the object that is judged in its place; "program" runs the whole file
    work: Callable[[int], float] = float  # a call of size n gets the step budget of size work(n)
    hints: Sequence[str] = ()  # from gentle to plain; else the catalogue's `UNIT.hints.NAME`
    tool: bool = False  # other exercises use it, and are not judged by it
    loops: int = 0  # how many loops inside each other every solution needs; recursion is one
    remembers: bool = False  # every solution has to keep track of what it has seen
    draws: bool = False  # every solution draws from the module `random`
    readings: Sequence[Reading] = ()  # the first that makes a wrong answer right is used from then on
    does_nothing: Callable[[Call, Answer], bool] | None = None  # where `result` is a part of the object
    niche: Callable[[Call], bool] | None = None  # code that is wrong only on such calls has one slip
    first_part: Callable[[Observed], bool] | None = None  # whether a failing attempt was seen to begin the work
    larger: Callable[[], Call] | None = None  # beyond the largest case, where that is too small to show growth
    subject: Subject = field(default=NO_OBJECT, init=False)  # for a method; set when the course is loaded
    solution: Solution | None = field(default=None, init=False)  # set when the course is loaded, if it is at hand
    checks: list[Check] = field(default_factory=list, init=False)
    diagnoses: list[Diagnosis] = field(default_factory=list, init=False)

    @property
    def max_points(self) -> int:
        return sum(check.points for check in self.checks)

    @property
    def callee(self) -> str:
        """The name under which it is defined and called. A program has none: its file is run."""
        return "" if self.result == PROGRAM else self.name

    @property
    def is_whole_file(self) -> bool:
        return not self.callee

    def definition_in(self, index: Index) -> Definition | None:
        """Where its code lies. A program's is the whole file, as a definition without a name."""
        return index.find(self.callee) if self.callee else Definition("", False, None, 0, 1, 1, len(index.lines))

    def check(
        self,
        cases: Cases | Sequence[Cases],
        *,
        points: int = 1,
        after: Check | Sequence[Check] = (),
        name: str = "",
        kind: Kind = "basic",
        repeats: bool = False,
        growth: bool = False,
    ) -> Callable[[Rule], Check]:
        """Add a rule that must hold for every call of `cases`. It is skipped unless all of `after` passed.

        With `repeats`, this check takes the blame when a call goes wrong only after other calls.
        With `growth`, its smallest and largest case have one shape, and work in proportion to size is enough.
        """
        return lambda rule: self._add(rule, cases, points, after, name, kind, repeats=repeats, growth=growth)

    def sample(
        self,
        cases: Cases,
        *,
        points: int = 1,
        after: Check | Sequence[Check] = (),
        name: str = "",
        kind: Kind = "basic",
    ) -> Callable[[SampleRule], Check]:
        """Add a rule about many answers together. Calls are made only as far as the rule reads."""
        return lambda rule: self._add(rule, cases, points, after, name, kind, is_sample=True)

    def diagnosis(self, diagnosis: Diagnosis) -> Diagnosis:
        """Add a way to name the misconception behind a failure. The first that speaks is shown."""
        self.diagnoses.append(diagnosis)
        return diagnosis

    def _add(
        self,
        rule: Callable[..., Finding | None],
        cases: Cases | Sequence[Cases],
        points: int,
        after: Check | Sequence[Check],
        name: str,
        kind: Kind,
        **traits: Any,
    ) -> Check:
        families = (cases,) if isinstance(cases, Cases) else tuple(cases)
        prerequisites = (after,) if isinstance(after, Check) else tuple(after)
        check = Check(name or rule.__name__, rule, families, points, prerequisites, kind, **traits)
        if any(other.name == check.name for other in self.checks):
            raise ValueError(f"{self.name} has two checks named {check.name}")
        if not families or not all(isinstance(family, Cases) for family in families):
            raise TypeError(f"{check.name} needs Cases(...) as its first argument")
        if not isinstance(points, int) or points < 0:
            raise ValueError(f"the points of {check.name} must be a whole number, 0 or more")
        if kind not in get_args(Kind):
            raise ValueError(f"the kind of {check.name} must be one of {', '.join(get_args(Kind))}")
        if not all(other in self.checks for other in prerequisites):
            raise ValueError(f"{check.name} can only come after an earlier check of {self.name}")
        self.checks.append(check)
        return check
