"""The likely cause of a failure. The surest sources are asked first, and the first that speaks is shown."""

import ast
from collections.abc import Callable, Iterator
from functools import partial

from grader.core.call import Answer, Call
from grader.core.message import Message
from grader.course.evidence import Cause, Evidence
from grader.course.loading import describe_fault
from grader.judge.asking.examination import Examination
from grader.judge.asking.failure import Failure, failure_in, is_stop
from grader.judge.explaining.crashes import methods_of
from grader.judge.explaining.failed_call import FailedCall
from grader.judge.explaining.names import decimal_comma, hidden_method, nothing_called, uncalled_function
from grader.judge.explaining.suspects import common_slip, idle_code, none_kept, returns_nothing, silent_helper
from grader.sandbox.protocol import Stopped

Source = Callable[[], Message | None]


def diagnosed(failure: Failure, examination: Examination, failed: FailedCall) -> tuple[Message | None, tuple[str, ...]]:
    """The diagnosis, and the faults of those that broke. A guess that breaks is no guess, and costs nobody."""
    faults: list[str] = []
    for source in _sources(failure, examination, failed):
        try:
            if message := source():
                return message, tuple(faults)
        except Stopped:
            continue
        except Exception as error:
            faults.append(describe_fault(error))
    return None, tuple(faults)


def _sources(failure: Failure, examination: Examination, failed: FailedCall) -> Iterator[Source]:
    exercise, call, outcome = examination.exercise, failure.case[-1], failure.outcome

    def passes(other: Call) -> bool:
        strict = next(check for check in exercise.checks if check.name == failure.check.name)  # with no slip overlooked
        return failure_in(strict, failure.family, (other,), examination.alone((other,)).outcomes) is None

    def ask(diagnosis: Callable[[Evidence], Message | None]) -> Message | None:
        answer = outcome if isinstance(outcome, Answer) else None
        seen = examination.trials(), examination.crashed(), failed.code, failed.statement, failed.stack
        return diagnosis(Evidence(failure.finding, call, answer, *seen))

    yield lambda: hidden_method(failed)
    yield lambda: failed.crash.certain_cause() if failed.crash else None
    if not is_stop(outcome):
        if len(failure.case) > 1 and not failure.check.is_sample and not call.method:
            yield lambda: _left_behind(failed, call) if passes(call) else None
        yield lambda: exercise.subject.cause(exercise, call, passes)
    yield lambda: common_slip(failed.code, methods_of(failed.runner))
    yield from (partial(find, failed) for find in (uncalled_function, nothing_called, decimal_comma))
    yield lambda: _returns_nothing(examination, failed, call)
    yield lambda: silent_helper(failed.code) if exercise.result == "value" or failed.crash else None
    yield from (partial(ask, diagnosis) for diagnosis in exercise.diagnoses)
    yield lambda: none_kept(failed.code) if "NoneType" in getattr(outcome, "text", "") else None
    yield failed.mismatch
    yield failed.plain_cause
    yield lambda: idle_code(failed.code)


def _left_behind(failed: FailedCall, call: Call) -> Message:
    """For a call that is right on its own, and wrong after others."""
    for function in failed.code.nodes(ast.FunctionDef):
        for default in function.args.defaults:
            if isinstance(default, ast.List | ast.Dict | ast.Set | ast.Call):
                return Cause("run.cause.default_kept", default, name=function.name)
    return Message("run.cause.state" if call.same_object or not call.state else "run.cause.shared_state")


def _returns_nothing(examination: Examination, failed: FailedCall, call: Call) -> Message | None:
    """Only where a value is wanted, and the function has no `return` that could give one."""
    exercise, answer = examination.exercise, failed.outcome
    function = next((function for function in failed.code.functions if function.name == exercise.name), None)
    if not function or not isinstance(answer, Answer) or answer.value is not None or exercise.result != "value":
        return None
    if call.reference and call.reference.value is None:
        return None
    if not returns_nothing(function, failed.code):
        return None
    return Message("run.cause.printed" if answer.printed.strip() else "run.cause.no_return")
