"""The cases that the judge asks. Where they come from is the host's affair."""

from dataclasses import dataclass
from typing import Protocol

from grader.core.call import Case
from grader.course.exercise import Cases, Exercise


@dataclass(frozen=True)
class CaseSet:
    """The cases of one exercise, by family."""

    public: dict[Cases, list[Case]]
    secret: dict[Cases, list[Case]]


class CaseSource(Protocol):
    def __getitem__(self, exercise: Exercise, /) -> CaseSet: ...


def families(exercise: Exercise) -> list[Cases]:
    return list(dict.fromkeys(family for check in exercise.checks for family in check.cases))
