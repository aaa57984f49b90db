"""The teacher's run: an exercise earns what it earns when the reference stands in for what it calls.

Only points, their reason and the mend leave those runs, never an answer or a printed line.
"""

import ast
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from grader.core.message import Message
from grader.core.result import ExerciseResult
from grader.core.source import Index, parsed
from grader.course.exercise import GIVEN, Exercise
from grader.course.loading import Course
from grader.judge.asking.examination import Examination
from grader.judge.follow_on.callees import Callees, Judged, fails_alike
from grader.judge.points.scoring import in_quarters
from grader.judge.verdict import Verdict
from grader.sandbox.session import Session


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
        bad = [tool for tool in tools if callees.fails(tool) or callees.listed_pair(tool)]
        given = callees.broken_given(exercise)
        unseen = [method for method in given if method not in bad]
        named = [tool for tool in bad if self._is_cause(tool, given)] or unseen[:1]

        # Each step replaces more, and counts if it earns more.
        best, replaced, latest = own, list[Exercise](), examination
        passing = [tool for tool in tools if tool not in bad and tool.unit != GIVEN]
        causes: list[Exercise] = []
        for more, is_known in ((bad + unseen, bool(bad)), (passing, False)):
            if more and latest.failures:
                session = self._session(examination, replaced + more)
                if is_known or not fails_alike(latest, session):
                    result, again = self.verdict_in(exercise, session)
                    if again and (is_known or result.points > best.points):
                        replaced, latest = replaced + more, again
                    if again and result.points > best.points:
                        best, causes = result, named or more
        if faulty and latest.failures:
            result, again = self.verdict_in(exercise, self._session(examination, replaced + faulty))
            if again and result.points > best.points:
                needed = faulty if again.failures else self._needed(examination, replaced, faulty)
                return Judged(self._handed_on(own, best, result, causes, needed), bool(again.failures))
        return Judged(_credited(own, best, causes) if causes else own, best.status != "passed")

    def _is_tool(self, other: Exercise, caller: Exercise) -> bool:
        is_earlier_unit = other.unit != caller.unit and self.callees.is_earlier(other, caller)
        return other.tool or other.unit == GIVEN or (is_earlier_unit and other not in self.assignment)

    def _is_cause(self, tool: Exercise, broken_given: list[Exercise]) -> bool:
        """And not itself the victim of another."""
        if tool.unit == GIVEN:
            return not self.callees.is_victim(tool, broken_given)
        if self.callees.fails(tool):
            return self.judged(tool).is_at_fault
        return not any(map(self.callees.listed_pair, self.callees.of(tool)))

    def _session(self, examination: Examination, replaced: Sequence[Exercise]) -> Session:
        names = sorted(exercise.name for exercise in replaced)
        return Session(examination.session.runner, (lifted(self.callees.course, tuple(names)), names))

    def _needed(self, examination: Examination, tools: list[Exercise], faulty: list[Exercise]) -> list[Exercise]:
        """Those whose faults the caller really meets."""
        needed = faulty
        for other in reversed(faulty):
            if rest := [kept for kept in needed if kept is not other]:
                session = self._session(examination, tools + rest)
                if not Examination(examination.exercise, examination.case_set, session).run(True).failures:
                    needed = rest
        return needed

    def _handed_on(
        self,
        own: ExerciseResult,
        without: ExerciseResult,
        earned: ExerciseResult,
        tools: list[Exercise],
        needed: list[Exercise],
    ) -> ExerciseResult:
        """`earned` is the result with the reference in place of those `needed`, and `without` is the best without."""
        weakest = min((self.judged(other).result for other in needed), key=_share)
        credited = _credited(own, earned, tools + needed)
        if _share(weakest) >= 0.5:
            return credited
        points = in_quarters(_share(weakest) * _share(earned), own.max_points)
        if points < without.points and not self.callees.only_hands_on(self.callees.course[own.name]):
            return _credited(own, without, tools + needed)  # it does work of its own, which earns more
        return replace(credited, points=points, reason=Message("follow_on.same_share", cause=weakest.name))


def _share(result: ExerciseResult) -> float:
    return result.points / result.max_points if result.max_points else 0


def _credited(own: ExerciseResult, earned: ExerciseResult, causes: Sequence[Exercise]) -> ExerciseResult:
    names = tuple(cause.name for cause in causes)
    reason = earned.reason or Message("follow_on.kept", causes=", ".join(names))
    own = replace(own, mend=earned.mend, needs_review=earned.needs_review)
    return replace(own, points=earned.points, reason=reason, follows_from=names)


@cache
def lifted(course: Course, names: tuple[str, ...]) -> str:
    """The reference, cut down to these exercises and what they use."""
    source, class_name = course.reference(), course.subject.class_name
    module = parsed(source)
    module.body = [node for node in module.body if not isinstance(node, ast.If)]
    scopes: list[ast.Module | ast.ClassDef] = [module]
    scopes += [node for node in module.body if isinstance(node, ast.ClassDef) and node.name == class_name]
    definitions = ast.FunctionDef | ast.ClassDef
    others = " ".join(ast.unparse(node) for node in module.body if not isinstance(node, definitions))
    needed = Index(source).reached({*names, "__init__", class_name, *re.findall(r"\w+", others)}, [class_name])
    for scope in scopes:
        scope.body = [node for node in scope.body if not isinstance(node, definitions) or node.name in needed]
    return ast.unparse(module)
