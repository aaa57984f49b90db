"""The teacher's run: an exercise earns what it earns when the reference stands in for what it calls.

Only points, their reason, the mend and which cases fail leave those runs, never an answer or a printed line.
"""

import ast
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from grader.core.message import Message
from grader.core.result import ExerciseResult
from grader.core.source import Index, parsed
from grader.course.exercise import GIVEN, Exercise
from grader.course.loading import Course
from grader.judge.asking.examination import Examination
from grader.judge.follow_on.callees import Callees, Judged, fails_alike
from grader.judge.follow_on.own_fault import fewest, own_faults
from grader.judge.points.scoring import in_quarters
from grader.judge.verdict import Verdict
from grader.sandbox.session import Session


class _Run(NamedTuple):
    result: ExerciseResult
    examination: Examination
    replaced: list[Exercise]


class Credit:
    def __init__(
        self,
        callees: Callees,
        assignment: Sequence[Exercise],
        judged: Callable[[Exercise], Judged],
        verdict_in: Callable[[Exercise, Session], Verdict],
    ) -> None:
        self.callees, self.assignment, self.judged, self.verdict_in = callees, assignment, judged, verdict_in

    def __call__(self, own: ExerciseResult, examination: Examination) -> Judged:
        exercise, callees = examination.exercise, self.callees
        called = callees.of(exercise)
        tools = [other for other in called if self._is_tool(other, exercise)]
        earlier = [other for other in called if other not in tools and callees.is_earlier(other, exercise)]
        faulty = [other for other in earlier if self.judged(other).is_at_fault]
        faulty = [other for other in callees.of(exercise, beyond=faulty) if other in faulty]
        bad = [tool for tool in tools if callees.is_bad(tool)]
        given = callees.broken_given(exercise)
        unseen = [method for method in given if method not in bad]
        passing = [tool for tool in tools if tool not in bad and tool.unit != GIVEN]

        # Each step replaces more, and counts if it earns more. What is known to be bad is replaced in any case.
        best = _Run(own, examination, [])
        for more, is_known in ((bad + unseen, bool(bad)), (passing, False)):
            if more and best.examination.failures:
                session = self._session(examination, best.replaced + more)
                if is_known or not fails_alike(best.examination, session):
                    result, again = self.verdict_in(exercise, session)
                    if again and (result.points > best.result.points or is_known):
                        best = _Run(_no_less(result, best.result), again, best.replaced + more)
        if faulty and best.examination.failures:
            replaced = best.replaced + faulty
            result, again = self.verdict_in(exercise, self._session(examination, replaced))
            if again and result.points > best.result.points:
                credited = self._credited(own, examination, _Run(result, again, replaced))
                return Judged(self._handed_on(credited, best.result, faulty), bool(again.failures))
            best = _Run(_no_less(result, best.result), again, replaced) if again else best
        return Judged(self._credited(own, examination, best) if best.replaced else own, bool(best.examination.failures))

    def _credited(self, own: ExerciseResult, examination: Examination, run: _Run) -> ExerciseResult:
        """It fails through others only if it passes without their faults. Else its own fault is what it shows."""
        earned, exercise = run.result, examination.exercise
        credited = replace(own, points=earned.points, mend=earned.mend, needs_review=earned.needs_review)
        if not run.examination.failures:
            names = self._needed(examination, run.replaced)
            return replace(credited, reason=Message("follow_on.kept", causes=", ".join(names)), follows_from=names)
        at_fault = [other for other in run.replaced if self.judged(other).is_at_fault]
        names = tuple(other.name for other in at_fault or run.replaced)
        told = own_faults(own, examination, run.examination, ", ".join(names)) if exercise in self.assignment else {}
        checks = tuple(replace(check, feedback=told.get(check.name)) for check in earned.checks)
        if earned.points == own.points and fails_alike(examination, self._session(examination, run.replaced)):
            names = ()  # they made no difference
        return replace(credited, reason=earned.reason, checks=checks, judged_with=names)

    def _is_tool(self, other: Exercise, caller: Exercise) -> bool:
        is_earlier_unit = other.unit != caller.unit and self.callees.is_earlier(other, caller)
        return other.tool or other.unit == GIVEN or (is_earlier_unit and other not in self.assignment)

    def _session(self, examination: Examination, replaced: Sequence[Exercise]) -> Session:
        names = sorted(exercise.name for exercise in replaced)
        return Session(examination.session.runner, (lifted(self.callees.course, tuple(names)), names))

    def _needed(self, examination: Examination, replaced: list[Exercise]) -> tuple[str, ...]:
        """Those whose faults the caller really meets. A stand-in also hides the faults of what the real one calls."""

        def is_enough(some: list[Exercise]) -> bool:
            session = self._session(examination, some)
            return not Examination(examination.exercise, examination.case_set, session).run(True).failures

        course = self.callees.course
        needed = fewest([other for other in (*course.given, *course.exercises) if other in replaced], is_enough)
        results = [self.judged(other).result for other in needed]
        causes = ((*one.judged_with, *(one.follows_from or [one.name])) for one in results)
        return tuple(dict.fromkeys(name for names in causes for name in names))

    def _handed_on(self, credited: ExerciseResult, without: ExerciseResult, faulty: list[Exercise]) -> ExerciseResult:
        """`credited` has the reference in place of the `faulty` ones, and `without` is the best result without."""
        needed = [other for other in faulty if other.name in credited.follows_from] if credited.follows_from else faulty
        weakest = min((self.judged(other).result for other in needed), key=_share, default=None)
        if weakest is None or _share(weakest) >= 0.5:
            return credited
        points = in_quarters(_share(weakest) * _share(credited), credited.max_points)
        if points < without.points and not self.callees.only_hands_on(self.callees.course[credited.name]):
            return _with_points_of(without, credited)  # it does work of its own, which earns more
        reason = Message("follow_on.same_share", cause=weakest.name)
        return replace(credited, points=points, reason=reason, needs_review=False)


def _with_points_of(other: ExerciseResult, result: ExerciseResult) -> ExerciseResult:
    return replace(result, points=other.points, reason=other.reason, needs_review=other.needs_review)


def _no_less(result: ExerciseResult, before: ExerciseResult) -> ExerciseResult:
    return result if result.points >= before.points else _with_points_of(before, result)


def _share(result: ExerciseResult) -> float:
    return result.points / result.max_points if result.max_points else 0


def _guarded(node: ast.stmt) -> ast.stmt:
    """The reference may import a file that the student does not have."""
    lenient = [ast.ExceptHandler(ast.Name("ImportError"), None, [ast.Pass()])]
    is_import = isinstance(node, ast.Import | ast.ImportFrom) and getattr(node, "module", "") != "__future__"
    return ast.Try([node], lenient, [], []) if is_import else node


@cache
def lifted(course: Course, names: tuple[str, ...]) -> str:
    """The reference, cut down to these exercises and what they use."""
    files = dict.fromkeys(course.student_file(course[name]) for name in names)
    source, class_name = "\n".join(map(course.reference, files)), course.subject.class_name
    module = parsed(source)
    module.body = [_guarded(node) for node in module.body if not isinstance(node, ast.If)]
    scopes: list[ast.Module | ast.ClassDef] = [module]
    scopes += [node for node in module.body if isinstance(node, ast.ClassDef) and node.name == class_name]
    definitions = ast.FunctionDef | ast.ClassDef
    others = " ".join(ast.unparse(node) for node in module.body if not isinstance(node, definitions))
    needed = Index(source).reached({*names, "__init__", class_name, *re.findall(r"\w+", others)}, [class_name])
    for scope in scopes:
        scope.body = [node for node in scope.body if not isinstance(node, definitions) or node.name in needed]
    return ast.unparse(module)
