"""A teacher's own test files, and the exercises that they make."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from grader.course.exercise import Check, Exercise
from grader.course.solution import ANSWERS

TESTS = "tests"
"""The `result` of such an exercise."""
STORED_SUITES = f"{ANSWERS}/suites.pickle"
_SECRET = re.compile(r"(?<![a-z])(secret|hidden|geheim)(?![a-z])")


@dataclass(frozen=True)
class Material:
    """All that the first trial of the tests depends on."""

    tests: Mapping[str, bytes]  # by path from `tests/`
    solutions: Mapping[str, str]  # by the student's file
    tested: tuple[str, ...]  # those of the files that the tests name
    starters: Mapping[str, str]
    provided: Mapping[str, str]  # by file: the modules in `tests/` that a solution or a starter imports
    given: str
    given_names: tuple[str, ...]
    data: Mapping[str, bytes]
    guest: Path | None


@dataclass(frozen=True)
class Test:
    """One test, and what the solution did in it."""

    __test__ = False

    key: str  # its file, its name, and which of the variants of that name it is
    exercise: str
    name: str  # of its check
    title: str
    points: int  # 0 if the starter passes it
    steps: int = 0
    operators: frozenset[str] = frozenset()  # all that the test may use on a student's objects
    answers: frozenset[str] = frozenset()  # the values that calls gave
    messages: tuple[str, ...] = ()  # the test's and the solution's in turn; none if they are many


@dataclass(frozen=True)
class Suite:
    """Tests that run together. The public ones never do with the secret ones."""

    files: Mapping[str, bytes]  # by path from `tests/`
    is_secret: bool
    modules: tuple[str, ...]  # the student's
    tests: tuple[Test, ...] = ()  # none before the solution has run
    names: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by module: what the solution defines
    attributes: frozenset[str] = frozenset()  # all that the tests may read of a student's objects
    decoys: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by class: code for objects that all differ
    drawn: Mapping[str, bytes] = field(default_factory=dict)  # by test: what Hypothesis gave it, for a browser


@dataclass(frozen=True)
class Outline:
    """All that is known once the solution and the starter have met the tests."""

    suites: tuple[Suite, ...]
    files: Mapping[str, str]  # the student's file of each exercise, in their order
    stubs: Mapping[str, str]  # for each exercise that is a function or a class
    starters: Mapping[str, str]  # what each of the files holds at first
    provided: Mapping[str, str]
    begun: frozenset[str]  # the exercises that have code in their starter
    working: frozenset[str]  # of those, the ones whose starter passes every test: they are to be tidied up

    def for_students(self, names: Collection[str], with_secrets: bool) -> "Outline":
        suites = (suite for suite in self.suites if with_secrets or not suite.is_secret)
        return replace(
            self,
            suites=tuple(replace(one, tests=tuple(t for t in one.tests if t.exercise in names)) for one in suites),
            stubs={name: stub for name, stub in self.stubs.items() if name in names},
            files={name: file for name, file in self.files.items() if name in names},
        )

    def exercises(self) -> list["Tested"]:
        return [Tested(name, self) for name in self.files]


class Tested(Exercise):
    """It is named after the function or class that its tests are about, or else after its file."""

    __test__ = False

    def __init__(self, name: str, outline: Outline) -> None:
        super().__init__(name, method=False, result=TESTS)
        self.outline = outline
        self.tests = [test for suite in outline.suites for test in suite.tests if test.exercise == name]
        self.checks = [_check(test.name, test.title, test.points) for test in self.tests]
        if not self.max_points:  # its other tests are secret
            self.checks.append(_check(BEGUN, "", 1))

    @property
    def is_whole_file(self) -> bool:
        return self.name not in self.outline.stubs


BEGUN = "begun"


def _check(name: str, title: str, points: int) -> Check:
    def rule() -> None:
        pass

    rule.__doc__ = title
    return Check(name, rule, (), points, ())


def is_secret(path: str, modules: Iterable[str]) -> bool:
    """By a word in a folder's name or in its own, unless it has that from one of the student's `modules`."""
    folders, _, name = path.lower().rpartition("/")
    for module in modules:
        name = name.replace(module.lower(), "", 1)
    return bool(_SECRET.search(f"{folders}/{name}"))


def holds_tests(path: str, data: bytes) -> bool:
    """Else it is a helper, or data."""
    file = PurePosixPath(path)
    if file.suffix == ".py" and re.fullmatch(r"test.*|.*_tests?", file.stem, re.IGNORECASE):
        return True
    return file.suffix in (".py", ".txt", ".rst", ".md", ".doctest") and bool(re.search(rb"(?m)^\s*>>> ", data))
