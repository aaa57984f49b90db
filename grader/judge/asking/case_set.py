"""The cases that the judge asks. Where they come from is the host's affair."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from grader.core.call import Case
from grader.course.exercise import Cases, Exercise


class Seal(NamedTuple):
    """Secret cases without their answers: see `seals.py`."""

    questions: list[Case]
    checksum: str


@dataclass(frozen=True)
class CaseSet:
    """The cases of one exercise, by family."""

    public: dict[Cases, list[Case]]
    secret: dict[Cases, list[Case]]
    further: Callable[[int], dict[Cases, list[Case]]] = lambda number: {}  # more secret ones, set 1, 2, 3, ...
    seals: Sequence[Seal] = ()


class CaseSource(Protocol):
    def __getitem__(self, exercise: Exercise, /) -> CaseSet: ...


def families(exercise: Exercise) -> list[Cases]:
    return list(dict.fromkeys(family for check in exercise.checks for family in check.cases))
