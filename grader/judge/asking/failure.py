"""A check's rule, applied to what a case gave."""

from dataclasses import dataclass

from grader.core.call import Case
from grader.core.result import Finding
from grader.course.exercise import Cases, Check
from grader.course.loading import describe_fault
from grader.judge.asking.accidents import finding_for
from grader.sandbox.protocol import Stopped
from grader.sandbox.wire import Accident, Outcome


class CheckFault(Exception):
    """A check of the course's broke. That says nothing about the student."""


@dataclass(frozen=True)
class Failure:
    check: Check  # whose rule found it
    family: Cases
    case: Case  # ends with the call that went wrong
    outcome: Outcome
    finding: Finding

    @property
    def sign(self) -> tuple[object, ...]:
        """The same for two failures that one fault is behind."""
        if isinstance(self.outcome, Accident):
            return self.finding.key, self.outcome.kind, self.outcome.frames[-1:]
        return (self.finding.key,)


def failure_in(check: Check, family: Cases, case: Case, outcomes: list[Outcome]) -> Failure | None:
    """The first call of the case that went wrong. For a sample's check, only an accident counts."""
    for position, outcome in enumerate(outcomes):
        if isinstance(outcome, Accident):  # it breaks no condition, and is left to the checks that follow
            finding = None if check.kind == "condition" else finding_for(outcome, case[position])
        else:
            finding = None if check.is_sample else applied(check, case[position], outcome)
        if finding:
            # A stopped sandbox cannot say in which call it was.
            return Failure(check, family, case if is_stop(outcome) else case[: position + 1], outcome, finding)
    return None


def is_stop(outcome: Outcome) -> bool:
    return isinstance(outcome, Accident) and outcome.stopped


def applied(check: Check, *arguments: object) -> Finding | None:
    try:
        finding = check.rule(*arguments)
    except Stopped:  # in a sample, the rule's reading is what runs the sandbox
        raise
    except Exception as error:
        raise CheckFault(describe_fault(error)) from error
    if finding is not None and not isinstance(finding, Finding):
        raise CheckFault(f"{check.name} returned {finding!r:.60}, but a check returns a Finding or None")
    return finding
