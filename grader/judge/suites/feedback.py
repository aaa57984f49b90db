"""A failed test, as a short script of calls with the expected and the real value."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from grader.core.message import Message
from grader.core.program import Place
from grader.core.result import Feedback, Finding
from grader.course.tested.suites import Test
from grader.judge.asking.accidents import finding_for
from grader.judge.asking.failure import CheckFault
from grader.judge.asking.failure import Failure as FailedCase
from grader.judge.explaining.explanation import explained
from grader.judge.suites.replays import case_of, examination_of
from grader.judge.suites.transcripts import Script, essence, exception_name, outermost
from grader.sandbox import wire
from grader.sandbox.runner import Runner
from grader.sandbox.test_runs import Failure, Report

_MOST_EXPLAINED = 2
_MOST_PRINTED = 600


class Explainer:
    """For one exercise. An accident fails every test that meets it, and is looked into once."""

    def __init__(self, name: str, runner: Runner, place: Place | None, is_thorough: bool) -> None:
        self._name, self._runner, self._place = name, runner, place
        self._room = _MOST_EXPLAINED * is_thorough
        self._accidents: dict[object, Feedback] = {}

    def feedback(self, test: Test, report: Report, is_secret: bool) -> Feedback:
        failure = report.failure or Failure(Message("suite.skipped"))
        if is_secret:  # even a line of the student's could tell what it was asked
            return Feedback(Finding("suite.secret"), place=self._place)
        try:
            return self._told(failure, report.messages[: failure.end], test)
        except wire.MALFORMED:  # the messages are partly the student's
            return Feedback(Finding("run.absurd"), place=self._place)

    def _told(self, failure: Failure, messages: list[str], test: Test) -> Feedback:
        finding, difference = failure.finding, _difference(messages, test.messages)
        if failure.accident and not (difference and difference[0].key == "compare.other_exception"):
            return self._accident(failure.accident, messages)
        if difference and (failure.accident or not finding):
            finding, messages = difference[0], messages[: difference[1]]
        finding = finding or Message("suite.error" if failure.error else "suite.failed", text=failure.error)
        source = Place(failure.file, failure.line, code=failure.code[:300])
        return Feedback(
            Finding(finding.key, **finding.values),
            call=self._script(messages),
            place=self._place,
            printed="".join(str(json.loads(text[1:]).get("out", "")) for text in messages[1::2])[-_MOST_PRINTED:],
            test_line=source if failure.line else None,
        )

    def _script(self, messages: list[str]) -> str:
        """The calls that share no object with the last are left out, unless it answers otherwise without them."""
        script = Script(messages)
        if self._room and script.text() != script.text(is_whole=True) and len(messages) % 2 == 0:
            self._room -= 1
            short = [text for start, end in script.needed() for text in messages[start : end + 1]]
            examination = examination_of(self._name, [], self._runner)
            alone = examination.alone(case_of(short)).outcomes[-1]
            if not isinstance(alone, wire.Accident) and essence(alone.value[-1], True) != essence(short[-1], True):
                return script.text(is_whole=True)
        return script.text()

    def _accident(self, accident: wire.Accident, messages: list[str]) -> Feedback:
        sign = accident.kind, accident.frames[-1:], accident.text
        case, program = case_of(messages, raises_at_the_end=True), self._runner.program
        if sign not in self._accidents:
            frames = tuple(program.place(line, module, function) for module, line, function in accident.frames)
            found = Feedback(finding_for(accident, case[0]), place=frames[-1] if frames else self._place, frames=frames)
            if messages and (self._room or accident.kind == "Unreadable"):
                self._room = max(self._room - 1, 0)
                examination = examination_of(self._name, [case], self._runner)
                (check,) = examination.exercise.checks
                failed = FailedCase(check, check.cases[0], case, accident, found.finding)
                with suppress(CheckFault):
                    found = explained(failed, examination, self._place, shrink=False)
            call = Script(messages).text() * (accident.kind != "Unreadable")
            self._accidents[sign] = replace(found, case=(), call=call, replay=None)
        return self._accidents[sign]


def _difference(yours: list[str], right: tuple[str, ...]) -> tuple[Message, int] | None:
    """The last answer that is not the solution's, as long as the test asks both the same. And where it ends."""
    found = None
    for (start, end), (their_start, their_end) in zip(outermost(yours), outermost(right), strict=False):
        if end == len(yours) or essence(yours[start]) != essence(right[their_start]):
            break
        if essence(yours[end]) != essence(right[their_end]):
            mine, theirs = json.loads(yours[end][1:]), json.loads(right[their_end][1:])
            found = _compared(mine, theirs), end + 1
    return found


def _compared(mine: dict[str, Any], theirs: dict[str, Any]) -> Message:
    def shown(ending: dict[str, Any]) -> str:
        return exception_name(ending) or Script([]).shown(ending["value"])

    kinds = {(True, True): "other_exception", (True, False): "raised", (False, True): "no_exception"}
    key = kinds.get(("raised" in mine, "raised" in theirs), "value")
    return Message(f"compare.{key}", yours=shown(mine), right=shown(theirs))
