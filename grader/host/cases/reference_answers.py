"""Cases with the solution's answers in them, so that a check's own file needs no solution."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from grader.core.call import Case, Watch, size_of
from grader.core.errors import GraderError
from grader.core.message import Message
from grader.course.comparing import equals_reference, keeps_restrictions
from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.host.wasm import sandbox_for
from grader.judge.asking.case_set import families
from grader.judge.asking.conditions import Conditions
from grader.judge.asking.reference import ASSERTED, Reference
from grader.judge.replay import call_text
from grader.sandbox.wire import Accident

_WATCHED_FOR_RESTRICTIONS = 40
_AMOUNTS_OF_RECURSION = 4  # or fewer than the solution shows, since a student may have more base cases


def reference_for(course: Course, exercise: Exercise) -> Reference:
    if not exercise.solution or not exercise.solution.file:
        raise GraderError(Message("course.no_solution", name=exercise.name))
    return Reference(exercise, replace(sandbox_for(course), files=course.data()))


def with_answers(reference: Reference, made: list[list[Case]], public: list[Case]) -> list[list[Case]]:
    """The cases of each family of a checks file. `public` is empty if these are the public ones."""
    wanted = [number for number, family in enumerate(families(reference.exercise)) if family.from_reference]
    filled = {number: _answered(reference, made[number]) for number in wanted}
    if not public and not all(filled.values()):
        raise GraderError(Message("course.no_cases", name=reference.exercise.name))
    effects = Effects(public or [case for cases in filled.values() for case in cases])
    filled = {number: [*map(effects.watched, cases)] for number, cases in filled.items()}
    enforcing = (check for check in reference.exercise.checks if check.rule in (equals_reference, keeps_restrictions))
    if check := next(enforcing, None):
        number = families(reference.exercise).index(check.cases[0])
        filled[number] = [*filled.get(number, ()), *restricted(reference, filled.get(number, ()), not public)]
    return [filled.get(number, cases) for number, cases in enumerate(made)]


def _answered(reference: Reference, cases: Sequence[Case]) -> list[Case]:
    """Without those that trip an assert. Any other accident is a fault of the course."""
    filled = []
    for case, outcome in zip(cases, reference.answered(cases), strict=True):
        if not isinstance(outcome, Accident):
            filled.append(outcome)
        elif outcome.kind != ASSERTED:
            name, call = reference.exercise.name, call_text(reference.exercise, case[-1])
            raise GraderError(Message("course.no_answer", name=name, call=call, problem=problem_of(outcome)))
    return filled


def problem_of(accident: Accident) -> str:
    return f"{accident.kind}: {accident.text}" if accident.text else accident.kind


class Effects:
    """Output and arguments count in every call of a function or method that prints or changes them in any."""

    def __init__(self, known: Iterable[Case]) -> None:
        self._prints: set[str] = set()
        self._changes: dict[str, set[int]] = defaultdict(set)
        for call in (call for case in known for call in case):
            assert call.reference
            self._changes[call.method] |= call.reference.changed_args.keys()
            if call.reference.printed.strip():
                self._prints.add(call.method)

    def watched(self, case: Case, literals: bool = False) -> Case:
        calls = []
        for call in case:
            output, arguments = call.method in self._prints, tuple(sorted(self._changes[call.method]))
            watch = (call.watch or Watch())._replace(output=output, arguments=arguments, literals=literals)
            calls.append(call.but(watch=watch if any(watch) else None))
        return tuple(calls)


def restricted(reference: Reference, cases: Sequence[Case], is_public: bool) -> list[Case]:
    """Some of these cases, of all sizes, to see that `Forbidden:` and `Required:` are kept."""

    def with_watch(case: Case, **wanted: Any) -> Case:
        return tuple(call.but(watch=(call.watch or Watch())._replace(**wanted)) for call in case)

    forbidden, recursion = reference.solution.restrictions
    spread = sorted(cases, key=size_of)[:: -(len(cases) // _WATCHED_FOR_RESTRICTIONS + 1)]
    found = [with_watch(case, forbidden=forbidden) for case in reversed(spread) if forbidden]
    if recursion and spread and is_public:  # one call may end at its base case, so they are judged together
        own, _ = Conditions(reference.exercise, reference.runner).recursion_in(spread)
        amounts = max((len(function.amounts) for function in own.values()), default=0)
        row = tuple(call for case in spread for call in case)
        found.append(with_watch(row, must_recurse=max(1, min(amounts - 1, _AMOUNTS_OF_RECURSION))))
    return found
