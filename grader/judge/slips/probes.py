"""The cases that edits are tried on."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from grader.core.call import Case, size_of
from grader.course.exercise import Cases, Check, Exercise
from grader.judge.asking.case_set import CaseSet
from grader.judge.asking.failure import Failure, failure_in
from grader.sandbox.wire import Accident, Outcome

_EACH_FAMILY = 8
_LARGEST = 40
_SAMPLE_SIZE = 16


@dataclass(eq=False)
class Probe:
    case: Case
    checks: list[tuple[Check, Cases]] = field(default_factory=list)
    lines: int = 0  # that the unedited program ran for it, if it came to an answer
    unedited: list[Outcome] | None = None  # what it gave, if it ended

    @classmethod
    def of(cls, failure: Failure) -> "Probe":
        return cls(failure.case, [(failure.check, failure.family)])

    @property
    def size(self) -> int:
        return size_of(self.case)

    @property
    def ticks(self) -> int:
        """What a plain solution takes."""
        return usual_ticks(self.case)

    def accepts(self, outcomes: list[Outcome] | None) -> bool:
        """None stands for a run that did not end."""
        if outcomes is None or isinstance(outcomes[-1], Accident):
            return False
        if not self.checks:  # of a sample, where a mend must change something
            return outcomes != self.unedited
        return not any(failure_in(check, family, self.case, outcomes) for check, family in self.checks)


def usual_ticks(case: Case) -> int:
    return sum(30 + 14 * call.size for call in case)


def sample_probe(sample: list[Case], others: list[Probe]) -> Probe:
    """A few small calls of a failed sample, or else like them. No answer is wrong by itself, but a mend changes one."""
    own = [case for case in sample[:6] if size_of(case) <= _SAMPLE_SIZE]
    alike = [probe.case for probe in others if probe.size <= _SAMPLE_SIZE][::-3]
    calls = [call for case in own or alike or sample[:1] for call in case]
    totals = accumulate(call.size for call in calls)
    return Probe(tuple(calls[: max(sum(total <= 2 * _SAMPLE_SIZE for total in totals), 1)]))


def small_probes(exercise: Exercise, case_set: CaseSet) -> list[Probe]:
    """Some public cases of each family, the smallest first.

    Conditions on the code itself are left out: behind the switch, it holds all the edits at once.
    """
    probes: dict[int, Probe] = {}
    for check in exercise.checks:
        for family in () if check.is_sample or check.kind == "condition" else check.cases:
            for case in _some(case_set.public[family]):
                probes.setdefault(id(case), Probe(case)).checks.append((check, family))
    return sorted(probes.values(), key=lambda probe: probe.size)


def _some(cases: list[Case]) -> Iterator[Case]:
    small = [case for case in cases if size_of(case) <= _LARGEST]
    count = min(len(small), _EACH_FAMILY)
    return (small[i * len(small) // count] for i in range(count))
