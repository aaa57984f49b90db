"""Cases with the solution's answers in them, so that a check's own file needs no solution."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from grader.core.call import EXAMPLE, Answer, Call, Case, Comparison, Made, Watch, size_of
from grader.core.errors import GraderError
from grader.core.message import Message
from grader.course.channels.dialogue import patterns_of, said_by_solution, unasked_lines
from grader.course.channels.values import objects_in
from grader.course.comparing import equals_reference, keeps_restrictions
from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.course.one_file.statement import leaves_arguments_alone
from grader.host.wasm import sandbox_for
from grader.judge.asking.case_set import families
from grader.judge.asking.conditions import Conditions
from grader.judge.asking.reference import ASSERTED, Reference
from grader.judge.replay import call_text
from grader.sandbox.wire import Accident

_MOST_PATTERNS = 300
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
    effects = Effects(public or [case for cases in filled.values() for case in cases], reference.solution.statements)
    filled = {number: [*map(effects.watched, cases)] for number, cases in filled.items()}
    enforcing = (check for check in reference.exercise.checks if check.rule in (equals_reference, keeps_restrictions))
    for one in reference.exercise.checks:
        for family in one.cases if one.rule is equals_reference else ():
            refuse_unseen(reference, filled.get(families(reference.exercise).index(family), ()))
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


def refuse_unseen(reference: Reference, cases: Iterable[Case]) -> None:
    """An answer that cannot be looked at would pass whatever it is."""
    for call in (call for case in cases for call in case if call.method != EXAMPLE):
        if found := next((one for one in objects_in(call.expected) if not one.is_known), None):
            raise fault_of(reference, "course.not_plain", kind=found.type_name)


def fault_of(reference: Reference, key: str, **values: Any) -> GraderError:
    solution = reference.solution
    assert solution.file
    node = solution.node.body[0] if isinstance(solution.node, ast.Module) else solution.node
    return solution.file.fault(node, key, name=solution.name, **values)


def problem_of(accident: Accident) -> str:
    return f"{accident.kind}: {accident.text}" if accident.text else accident.kind


class Effects:
    """Output, files, drawings and arguments count in every call of a function that has such an effect in any."""

    def __init__(self, known: Iterable[Case], statement: str, is_framed: bool = False) -> None:
        """With `is_framed`, a check of its own looks at greetings and farewells."""
        self._prints: set[str] = set()
        self._changes: dict[str, set[int]] = defaultdict(set)
        self._is_framed, self._leaves_alone = is_framed, leaves_arguments_alone(statement)
        self._answers_last = True
        self.writes = self._draws = self._answers = False
        patterns, calls = set[str](), [call for case in known for call in case]
        self._unasked = frozenset[str]().union(*(run.seen.unasked for call in calls for run in _runs(call)))
        if is_framed and not any(call.comparison.is_framed for call in calls):
            self._unasked = unasked_lines([run for call in calls for run in _runs(call)], statement)
        for call in calls:
            patterns |= call.comparison.own_lines
            self._answers_last &= call.comparison.answers_last or not call.comparison.is_framed
            self._prints |= {call.method} if call.watch and call.watch.output else set()
            for run in map(self._told, _runs(call)):
                self._changes[call.method] |= run.changed_args.keys()
                self.writes |= bool(run.files)
                self._draws |= bool(run.drawing.marks)
                self._answers |= run.value is not None or bool(run.raised)
                if run.printed.strip() and (said := said_by_solution(run)):
                    self._prints.add(call.method)
                    self._answers_last &= not said[0].is_early
                    patterns |= patterns_of(run) if run.seen.reads or is_framed else set()
        self._own_lines = frozenset(sorted(patterns, key=lambda text: (len(text), text))[:_MOST_PATTERNS])

    @property
    def are_none(self) -> bool:
        return not (self._answers or self._prints or self.writes or self._draws or any(self._changes.values()))

    def watched(self, case: Case, literals: bool = False) -> Case:
        calls = []
        for call in case:
            is_silent = call.method == EXAMPLE and not (call.reference and call.reference.printed.strip())
            output, changed = call.method in self._prints and not is_silent, self._changes[call.method]
            kept = tuple(n for n, arg in enumerate(call.args) if n not in changed and self._must_stay(arg))
            comparison = call.comparison._replace(kept=kept)
            if output and call.typed is not None:
                comparison = comparison._replace(
                    own_lines=self._own_lines, is_framed=self._is_framed, answers_last=self._answers_last
                )
            watch = (call.watch or Watch())._replace(
                output=output,
                arguments=tuple(sorted({*changed, *kept})),
                literals=literals,
                files=self.writes,
                drawing=self._draws,
                comparison=None if comparison == Comparison() else comparison,
            )
            right = call.reference and self._told(call.reference)
            calls.append(call.but(watch=watch if any(watch) else None, reference=right))
        return tuple(calls)

    def _told(self, right: Answer) -> Answer:
        if not self._unasked:
            return right
        tally = tuple((self._told(run), count) for run, count in right.seen.tally)
        return right.but(seen=right.seen._replace(unasked=self._unasked, tally=tally))

    def _must_stay(self, arg: object) -> bool:
        is_object = isinstance(arg, Made) and arg.module != "turtle"
        return is_object or (self._leaves_alone and isinstance(arg, list | set | dict))


def _runs(call: Call) -> list[Answer]:
    assert call.reference
    return [run for run, _ in call.reference.seen.tally] or [call.reference]


def restricted(reference: Reference, cases: Sequence[Case], is_public: bool) -> list[Case]:
    """Some of these cases, of all sizes, to see that `Forbidden:` and `Required:` are kept."""

    def with_watch(case: Case, **wanted: Any) -> Case:
        return tuple(call.but(watch=(call.watch or Watch())._replace(**wanted)) for call in case)

    forbidden, recursion = reference.solution.restrictions
    cases = [case for case in cases if case[0].method != EXAMPLE]
    spread = sorted(cases, key=size_of)[:: -(len(cases) // _WATCHED_FOR_RESTRICTIONS + 1)]
    found = [with_watch(case, forbidden=forbidden) for case in reversed(spread) if forbidden]
    if recursion and spread and is_public:  # one call may end at its base case, so they are judged together
        own, _ = Conditions(reference.exercise, reference.runner).recursion_in(spread)
        amounts = max((len(function.amounts) for function in own.values()), default=0)
        row = tuple(call for case in spread for call in case)
        found.append(with_watch(row, must_recurse=max(1, min(amounts - 1, _AMOUNTS_OF_RECURSION))))
    return found
