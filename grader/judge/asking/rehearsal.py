"""Whether an exercise can be spared its largest case, which costs as much as all its others together.

Code that is right on a middling case goes wrong on a large one of that shape by a limit of its own, by Python's limit
on recursion, or by work that grows too fast. Any sign of one of these, and the largest case is asked.
"""

import math

from grader.core.call import Case, Watch, size_of
from grader.course.exercise import Check, Exercise
from grader.judge.asking.case_set import CaseSet
from grader.judge.asking.failure import failure_in
from grader.sandbox.session import Session

_FRAMES = 30
_MOST_EXPONENT = 1.05
_SPARE_BUDGET = 20  # a term that is too small to show yet may still grow


def goes_well(check: Check, exercise: Exercise, case_set: CaseSet, session: Session, small: Case) -> bool:
    """The rehearsal passes on a shallow stack, with steps in proportion to those of `small`."""
    assert check.rehearsal
    (plain,) = case_set.public[check.rehearsal]
    case = tuple(call.but(watch=(call.watch or Watch())._replace(frames=_FRAMES)) for call in plain)
    outcomes = session.tried(exercise, case, session.runner.budget(exercise, case) // _SPARE_BUDGET)
    if failure_in(check, check.rehearsal, case, outcomes):
        session.close()  # a call that was broken off may have left anything behind
        return False
    return exponent(small, case, [session.steps_for(exercise, one) for one in (small, case)]) <= _MOST_EXPONENT


def exponent(small: Case, large: Case, steps: list[int]) -> float:
    """1 if the steps grow in proportion to the size, 2 if with its square."""
    return math.log(steps[1] / steps[0], size_of(large) / size_of(small))
