"""The exercises that a teacher's tests judge, for one program. All their tests run together."""

import ast
import threading
from collections.abc import Sequence
from dataclasses import replace

from grader.core.message import Message
from grader.core.options import Options
from grader.core.program import Place
from grader.core.result import CheckResult, ExerciseResult, Feedback, Finding, Mend
from grader.core.source import parsed
from grader.course.tested.suites import BEGUN, Tested
from grader.judge.starters import is_unchanged, rounded_down
from grader.judge.suites.runs import reports_of
from grader.judge.verdict import absent_result, defined_at, unchanged_result
from grader.sandbox.runner import Runner
from grader.sandbox.test_runs import Report

_ONE_EDIT_AWAY = 55, 70


class TestedExercises:
    __test__ = False

    def __init__(self, runner: Runner, exercises: Sequence[Tested], options: Options) -> None:
        self._runner, self._exercises, self._options = runner, exercises, options
        self._reports: dict[str, Report] = {}
        self._lock = threading.Lock()

    def result(self, exercise: Tested, explain: bool) -> ExerciseResult:
        place, most = defined_at(exercise, self._runner), exercise.max_points
        reports = self._run(exercise)
        passed = {test.name for test in exercise.tests if reports[test.key].is_passed}
        is_unchanged = self._is_unchanged(exercise)
        definition = self._runner.functions.get(exercise.name)
        is_idle = definition.is_stub if definition else not exercise.is_whole_file
        if not (is_unchanged or is_idle):
            passed.add(BEGUN)
        has_gained = any(check.points for check in exercise.checks if check.name in passed)
        if not has_gained and is_idle:
            return absent_result(exercise, self._runner, place, {one.name: one for one in self._exercises})
        if not has_gained and is_unchanged and exercise.name not in exercise.outline.begun:
            return unchanged_result(exercise, place)
        if all(check.name in passed for check in exercise.checks):
            if is_unchanged and exercise.name in exercise.outline.working:
                return unchanged_result(exercise, place)
            checks = tuple(CheckResult(check.name, "passed", check.points, check.points) for check in exercise.checks)
            return ExerciseResult(exercise.name, exercise.unit, "passed", most, most, checks, place)
        checks = self._checks(exercise, passed, place, explain)
        result = ExerciseResult(exercise.name, exercise.unit, "failed", 0, most, checks, place)
        return self._scored(result, exercise, passed, is_unchanged)

    def _run(self, exercise: Tested) -> dict[str, Report]:
        with self._lock:
            wanted = self._exercises if exercise in self._exercises else [exercise]
            keys = {test.key for one in wanted for test in one.tests} - self._reports.keys()
            for suite in exercise.outline.suites:
                self._reports |= reports_of(self._runner, suite, (test.key for test in suite.tests if test.key in keys))
        return self._reports

    def _is_unchanged(self, exercise: Tested) -> bool:
        starter = exercise.outline.starters[exercise.outline.files[exercise.name]]
        name = "" if exercise.name in exercise.outline.working else exercise.name
        return is_unchanged(self._runner.program.source, starter, name)

    def _checks(
        self, exercise: Tested, passed: set[str], place: Place | None, explain: bool
    ) -> tuple[CheckResult, ...]:
        from grader.judge.suites.feedback import Explainer  # late, since it brings most of the judge with it

        explainer = Explainer(exercise.name, self._runner, place, explain)
        secret = {test.key for suite in exercise.outline.suites if suite.is_secret for test in suite.tests}
        feedback = {
            test.name: explainer.feedback(test, self._reports[test.key], test.key in secret)
            for test in exercise.tests
            if test.name not in passed
        }
        unchanged = Feedback(Finding("suite.unchanged", name=exercise.name), place=place)
        return tuple(
            CheckResult(check.name, "passed", check.points, check.points)
            if check.name in passed
            else CheckResult(check.name, "failed", 0, check.points, feedback.get(check.name, unchanged))
            for check in exercise.checks
        )

    def _scored(self, result: ExerciseResult, exercise: Tested, passed: set[str], is_unchanged: bool) -> ExerciseResult:
        """What the starter passes earns nothing, but to break it costs as much as any test does."""
        tests, most, reports = exercise.tests, exercise.max_points, self._reports
        answers = {answer for test in tests for answer in reports[test.key].answers}
        is_constant = len(answers) == 1 < len({answer for test in tests for answer in test.answers})
        is_constant &= all(reports[test.key].answers for test in tests if test.answers)
        gained = sum(t.points for t in tests if t.name in passed and not (is_constant and reports[t.key].answers))
        broken = sum(not test.points and test.name not in passed for test in tests)
        points = rounded_down(max(gained - most * broken / max(len(tests), 1), 0))
        reason = Message("points.constant" if is_constant else "suite.broken" if broken else "points.checks")
        low, high = _ONE_EDIT_AWAY
        percent = 5 * round((low + (high - low) * (points / most) ** 2) / 5)
        # Where the task is to mend the starter, being one edit away is no progress.
        lifted = 0 if exercise.name in exercise.outline.begun else rounded_down(most * percent / 100)
        is_worth_a_search = (lifted > points and not self._options.checks_only) or self._options.find_lines
        mend = self._mend(exercise, passed) if is_worth_a_search and not is_unchanged else None
        if mend and lifted > points and not self._options.checks_only:
            points, reason = lifted, Message("points.mended", percent=percent)
        return replace(result, points=points, reason=reason, mend=mend)

    def _mend(self, exercise: Tested, passed: set[str]) -> Mend | None:
        """Edits are tried on what the solution was asked. The tests themselves confirm the one that is found."""
        from grader.judge.points.structure import structure_of
        from grader.judge.points.whole_work import WholeWork
        from grader.judge.slips.search import SlipSearch
        from grader.judge.suites.replays import examination_of, telling_cases

        cases = telling_cases(exercise.name, [(test, test.name in passed) for test in exercise.tests], self._runner)
        examination = examination_of(exercise.name, cases, self._runner).run(until_failure=True)
        search = SlipSearch(examination, ())
        edited = search.mended() if examination.failures else None
        examination.session.close()
        if not edited:
            return None
        written = structure_of(self._runner.program, examination.exercise, {}, self._runner.sandbox)
        if WholeWork(search, _parameters(exercise), {}, written).is_done_by(edited):
            return None
        return edited.mend if passes(Runner(edited.program, self._runner.sandbox), exercise) else None


def _parameters(exercise: Tested) -> list[str]:
    """A class or a program has none."""
    stubs = parsed(exercise.outline.stubs.get(exercise.name, "")).body
    own = (node for node in stubs if isinstance(node, ast.FunctionDef) and node.name == exercise.name)
    return [parameter.arg for node in own for parameter in node.args.args]


def passes(runner: Runner, exercise: Tested) -> bool:
    return all(
        report.is_passed
        for suite in exercise.outline.suites
        for report in reports_of(
            runner, suite, (test.key for test in suite.tests if test.exercise == exercise.name), until_failure=True
        ).values()
    )
