"""Which checks of one exercise a program passes.

A case's verdict is the one it gets on a freshly loaded program. For speed the cases share an instance, and only a
failure is run again alone. If it then passes, the program carries state from call to call.
Each fault is held against one check: see `_fault` and `_blame`.
"""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from grader.core.call import Answer, Call, Case, Trial
from grader.course.exercise import Cases, Check, Exercise, Kind
from grader.judge.asking.case_set import CaseSet
from grader.judge.asking.conditions import Conditions
from grader.judge.asking.failure import CheckFault, Failure, applied, failure_in, is_stop
from grader.judge.asking.memorised import DOUBTFUL, MEMORISED, chance_of_misses
from grader.judge.asking.readings import Readings
from grader.sandbox.runner import Observed
from grader.sandbox.session import Session
from grader.sandbox.wire import Accident, Outcome

_MOST_STOPS = 3
_EARLIER_CASES_TRIED = 12


class Judged(NamedTuple):
    call: Call  # the last of a case
    right: Answer | None  # as it was meant; None if a check objects


class _Ends(BaseException):
    """Leaves a sample's rule at a failure."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class Examination:
    def __init__(self, exercise: Exercise, case_set: CaseSet, session: Session) -> None:
        self.exercise, self.case_set, self.session = exercise, case_set, session
        self.failures: dict[Check, Failure] = {}
        self.passed: list[Check] = []
        self.kinds: dict[Check, Kind] = {}  # of each failure; its check's, unless the fault is of a lighter kind
        self.missed_in_secret: list[Check] = []  # they passed all their public cases
        self.is_memorised = False
        self.readings = Readings(exercise)
        self._outcomes: dict[int, tuple[Case, list[Outcome]]] = {}
        self._alone: dict[tuple[int, str], tuple[Case, Observed]] = {}
        self._conditions = Conditions(exercise, session.runner, session.stand_ins)
        self._leak: Failure | None = None
        self._is_hasty = False

    def run(self, until_failure: bool = False) -> "Examination":
        """With `until_failure` it only finds out whether the exercise passes."""
        self._is_hasty = until_failure
        for check in self.exercise.checks:
            if all(earlier in self.passed for earlier in check.after):
                self.passed.append(check)
                if (failure := self._first_failure(check, secret=False)) and self._is_counted(failure, check):
                    self.passed.remove(check)  # each of its cases met an earlier fault, so it could not be judged
                elif failure:
                    self._fail(check, failure, check.kind)
                    if until_failure:
                        return self
        self._judge_in_secret()
        if until_failure and self.failures:
            return self
        self._conditions.close()
        self._blame(self._leak, "detail", [check for check in self.exercise.checks if check.repeats])
        self._blame(self.readings.fault, "form", [check for check in self.exercise.checks if check.kind == "form"])
        return self

    def judged(
        self, checks: list[Check], secret: bool, some: Callable[[list[Case]], list[Case]] = list
    ) -> list[Judged]:
        """Each case of these checks. After a few calls that had to be stopped, those not yet asked count as wrong."""
        found: list[Judged] = []
        for family in dict.fromkeys(family for check in checks if not check.is_sample for family in check.cases):
            cases, judges = some(self._cases(family, secret)), [check for check in checks if family in check.cases]
            _ask_on(self._asked(cases))
            for case in cases:
                outcomes = self._outcomes.get(id(case), (case, []))[1]
                is_right = outcomes and not any(self._objects(check, family, case, outcomes) for check in judges)
                last = outcomes[-1] if is_right else None
                found.append(
                    Judged(case[-1], self.readings.meant(case[-1], last) if isinstance(last, Answer) else None)
                )
        return found

    def trials(self) -> list[Trial]:
        pairs = (pair for case, outcomes in self._outcomes.values() for pair in zip(case, outcomes, strict=False))
        return [Trial(call, outcome) for call, outcome in pairs if isinstance(outcome, Answer)]

    def crashed(self) -> list[Call]:
        ends = ((case, outcomes) for case, outcomes in self._outcomes.values() if isinstance(outcomes[-1], Accident))
        return [case[len(outcomes) - 1] for case, outcomes in ends]

    def alone(self, case: Case, watching: str = "calls", budget: int = 0) -> Observed:
        key = id(case), watching
        if key not in self._alone:
            runner, stand_ins = self.session.runner, self.session.stand_ins
            observed = runner.observe(self.exercise, case, watching, budget, stand_ins)
            self._alone[key] = case, replace(observed, outcomes=self._conditions.noted(case, observed.outcomes))
        return self._alone[key][1]

    def _asked(self, cases: list[Case], most: int = 0) -> Iterator[tuple[Case, list[Outcome]]]:
        """Each case with its outcomes. No case is asked twice."""
        new = [case for case in cases if id(case) not in self._outcomes]
        running = self.session.run(self.exercise, new, afresh=self._leak is not None, most=most)
        for case in cases:
            if id(case) not in self._outcomes:
                self._outcomes[id(case)] = case, self._conditions.noted(case, next(running))
            yield self._outcomes[id(case)]

    def _cases(self, family: Cases, secret: bool) -> list[Case]:
        return (self.case_set.secret if secret else self.case_set.public)[family]

    def _judge_in_secret(self) -> None:
        """Once a public case has failed, secret ones only look for memorised answers, so that no seed moves a score."""
        checks = list(self.passed)
        if not (is_failing := self.failures or self._leak or self.readings.fault):
            self._ask_secret_cases()
        elif not self._is_worse_in_secret():
            checks = [check for check in checks if check.is_sample or check.kind == "condition"]
        for check in checks:
            if failure := self._first_failure(check, secret=True):
                self.missed_in_secret += [check] * (check.kind != "condition")
                self._fail(check, failure, check.kind)
                if self._is_hasty:
                    return
        if self.missed_in_secret and not is_failing:
            self._is_worse_in_secret()

    def _is_worse_in_secret(self) -> bool:
        """Also settles `is_memorised`. What it asks leaves no other trace."""
        checks = [one for one in self.exercise.checks if one in (*self.passed, *self.failures) or one.kind == "basic"]
        checks = [one for one in checks if not one.is_sample and one.kind != "condition"]
        kept = {*self._outcomes, *(id(case) for cases in self.case_set.public.values() for case in cases)}
        readings = copy(self.readings)
        self.session.close()  # what a program keeps from call to call must not pass for a table, or hang on the seed
        chance = 1 if self._is_hasty else chance_of_misses(checks, self.case_set, self._misses, self.exercise.subject)
        self.session.close()
        self.is_memorised = chance < MEMORISED
        self._outcomes, self.readings = {key: pair for key, pair in self._outcomes.items() if key in kept}, readings
        return chance < DOUBTFUL

    def _misses(self, check: Check, family: Cases, cases: list[Case]) -> Iterator[bool]:
        for case, outcomes in self._asked(cases):
            yield self._objects(check, family, case, outcomes)
            if is_stop(outcomes[-1]):  # too costly to meet again, so it counts for the rest
                yield True
                return

    def _ask_secret_cases(self) -> None:
        """Most families have only a few, and each request to the sandbox takes time."""
        families = dict.fromkeys(family for check in self.passed if not check.is_sample for family in check.cases)
        cases = (case for family in families for case in self._cases(family, secret=True))
        _ask_on(self._asked(sorted(cases, key=lambda case: case[0].size)))

    def _first_failure(self, check: Check, secret: bool) -> Failure | None:
        if check.is_sample:
            cases = self._cases(check.cases[0], secret)
            return self._sampled(self.readings.lenient(check), cases) if cases else None
        known, is_ever_right = None, secret
        for family in check.cases:
            asked = self._asked(self._cases(family, secret), most=int(check.growth))  # alone, to count its steps
            for case, outcomes in asked:
                if (seen := self._fault(check, family, case, outcomes)) is None:
                    is_ever_right = True
                    if is_stop(outcomes[-1]):  # only a condition lets that pass
                        return None
                elif self._is_hasty:
                    return seen
                elif self._is_counted(seen, check):
                    known = known or seen
                    if is_stop(seen.outcome):  # too dear to meet again and again
                        return None if secret else known
                elif failure := self._confirmed(seen, case):
                    if isinstance(failure.outcome, Answer):
                        _ask_on(asked)  # for the diagnoses
                    return failure
                else:
                    return self._first_failure(check, secret)
        return None if is_ever_right else known

    def _objects(self, check: Check, family: Cases, case: Case, outcomes: list[Outcome]) -> bool:
        """A check that was skipped need not be ready for the answers that those before it refuse."""
        try:
            return self._fault(check, family, case, outcomes) is not None
        except CheckFault:
            if all(earlier in self.passed for earlier in check.after):
                raise
            return True

    def _fault(self, check: Check, family: Cases, case: Case, outcomes: list[Outcome]) -> Failure | None:
        """What is wrong apart from the answer's form."""
        failure = failure_in(check, family, case, outcomes)
        if failure is None or self._is_hasty:
            return failure
        self.readings.learn_from(failure)
        lenient = self.readings.lenient(check)
        return failure if lenient is check else failure_in(lenient, family, case, outcomes)

    def _is_counted(self, seen: Failure, check: Check) -> bool:
        """Whether a check on a detail, the form or a corner meets a fault again that an earlier one has found."""
        earlier = self.exercise.checks[: self.exercise.checks.index(check)]
        found = [self.failures[other].sign for other in earlier if other in self.failures]
        return check.kind in ("detail", "form", "corner") and seen.sign in found

    def _sampled(self, check: Check, cases: list[Case]) -> Failure | None:
        family = check.cases[0]
        read: list[tuple[Case, Answer]] = []

        def trials() -> Iterator[Trial]:
            for case, outcomes in self._asked(cases, family.batch):
                if accident := failure_in(check, family, case, outcomes):
                    raise _Ends(accident)
                for position, answer in enumerate(outcomes):
                    assert isinstance(answer, Answer)
                    read.append((case[: position + 1], answer))
                    yield Trial(case[position], answer)

        try:
            finding = applied(check, trials())
        except _Ends as end:
            return end.failure
        if finding is None:
            return None
        shown = self.exercise.subject.pictured_in(finding, read) or (read[-1] if read else ((), Answer()))
        return Failure(check, family, *shown, finding)

    def _confirmed(self, seen: Failure, case: Case) -> Failure | None:
        """The failure as it is on a fresh program. None the first time that it needs earlier cases."""
        if is_stop(seen.outcome):
            return seen
        failure = failure_in(seen.check, seen.family, case, self.alone(case).outcomes)
        if failure or self._leak:
            return failure or seen
        self._leak = self._with_earlier_cases(seen, case)
        self._outcomes.clear()
        self.readings = Readings(self.exercise)
        return None

    def _with_earlier_cases(self, seen: Failure, case: Case) -> Failure:
        history = self.session.history
        earlier = history[: max(i for i, other in enumerate(history) if other is case)]
        singles = [*earlier[::-1][:_EARLIER_CASES_TRIED], *earlier[:_EARLIER_CASES_TRIED]]
        for before in [*singles, tuple(call for other in earlier for call in other)]:
            both = (*before, case[0].but(same_object=False), *case[1:])
            if failure := failure_in(seen.check, seen.family, both, self.alone(both).outcomes):
                return failure
        return seen

    def _blame(self, failure: Failure | None, kind: Kind, meant_for: list[Check]) -> None:
        """Hold a fault that any check may meet against the one that is meant for it, or else the one that met it."""
        if failure:
            met_by = [check for check in self.exercise.checks if check.name == failure.check.name]
            if (check := (meant_for or met_by)[0]) in self.passed:
                self._fail(check, failure, kind)

    def _fail(self, check: Check, failure: Failure, kind: Kind) -> None:
        self.passed.remove(check)
        if kind in ("idea", "algorithm") and isinstance(failure.outcome, Accident):
            kind = "detail"  # the basic checks have passed, and an accident says nothing about the idea
            if failure.outcome.stopped and not self.failures and not self.missed_in_secret:
                check = next((other for other in self.exercise.checks if other.growth), check)
        self.failures[check], self.kinds[check] = failure, kind


def _ask_on(asked: Iterator[tuple[Case, list[Outcome]]]) -> None:
    """Gather more answers, until they are dear to get."""
    stops = 0
    while stops < _MOST_STOPS and (pair := next(asked, None)):
        last = pair[1][-1]
        stops += isinstance(last, Accident) and (last.stopped or last.kind in ("MemoryError", "TooLarge"))
