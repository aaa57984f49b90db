"""A test's messages as an ordinary case, so that the slip search and the explanation of crashes serve tests too."""

import json
from collections.abc import Sequence

from grader.core.call import Answer, Call, Case
from grader.core.result import Finding
from grader.course.exercise import Cases, Exercise
from grader.course.tested.suites import TESTS, Test
from grader.judge.asking.case_set import CaseSet
from grader.judge.asking.examination import Examination
from grader.judge.suites.transcripts import essence, outermost
from grader.sandbox import wire
from grader.sandbox.runner import Runner
from grader.sandbox.session import Session

_SLACK = 40
_LARGEST = 40


def case_of(messages: Sequence[str], raises_at_the_end: bool = False) -> Case:
    """An exception is an answer where there was one, unless it is the crash that ended the test."""
    ends = [(start, end) for start, end in outermost(messages) if end < len(messages) - raises_at_the_end]
    may_raise = tuple(start // 2 for start, end in ends if "raised" in json.loads(messages[end][1:]))
    call = Call((tuple(messages[::2]), may_raise))
    call.size = min(4 + sum(map(len, messages)) // 100, _LARGEST)
    return (call,)


def examination_of(name: str, cases: list[Case], runner: Runner) -> Examination:
    exercise, family = Exercise(name, method=False, result=TESTS, work=lambda size: size + _SLACK), Cases()
    exercise.check(family)(_as_the_solution)
    by_size = sorted(cases, key=lambda case: case[0].size)
    return Examination(exercise, CaseSet({family: by_size}, {family: []}), Session(runner))


def telling_cases(name: str, tests: Sequence[tuple[Test, bool]], runner: Runner) -> list[Case]:
    """The solution's, of the tests that the program passes, or fails, exactly if it answers otherwise."""
    known = [(case_of(test.messages), test.messages[1::2], is_passed) for test, is_passed in tests if test.messages]
    known.sort(key=lambda one: (one[2], one[0][0].size))
    examination, cases, stops = examination_of(name, [], runner), [], 0
    for case, said, is_passed in known:
        if stops and not is_passed:  # each would be waited for
            case[0].expected = False, [essence(text) for text in said]
            cases.append(case)
            continue
        ((outcome,),) = examination.session.run(examination.exercise, [case], afresh=True)
        stops += isinstance(outcome, wire.Accident) and outcome.stopped
        for is_strict in (False, True):
            case[0].expected = is_strict, [essence(text, is_strict) for text in said]
            if is_passed == (isinstance(outcome, Answer) and not _as_the_solution(case[0], outcome)):
                cases.append(case)
                break
    examination.session.close()
    return cases


def _as_the_solution(call: Call, answer: Answer) -> Finding | None:
    is_strict, expected = call.expected
    try:
        is_alike = [essence(text, is_strict) for text in answer.value] == expected
    except wire.MALFORMED:
        is_alike = False
    return None if is_alike else Finding("suite.failed")
