"""From the exception that ended a test to what was expected, and what came."""

import doctest
import linecache
import re
import unittest.case
from pathlib import Path
from traceback import walk_tb
from typing import Any

from grader.core.message import Message
from grader.core.texts import brief
from grader.judge.suites.conversation import Conversation
from grader.sandbox.guest.crossing.mirrors import Mirror
from grader.sandbox.test_runs import Failure

_COMPARING = re.compile(r"assert(?!Not|Greater|Less)(\w*Equal|Is)")
_AGAINST = {"assertTrue": True, "assertFalse": False, "assertIsNone": None}


def failure_of(error: BaseException, compared: tuple[Any, Any] | None, conversation: Conversation) -> Failure:
    """`compared` are the two sides of an `assert` that failed."""
    failure = Failure(error=f"{type(error).__name__}: {_text(error)}", end=len(conversation.report.messages))
    place(failure, error, conversation.surroundings.tests)
    error = getattr(error, "failures", [error])[0] if type(error).__name__ == "MultipleDoctestFailures" else error
    if isinstance(error, doctest.UnexpectedException | doctest.DocTestFailure):
        failure.file, failure.code = Path(error.test.filename or "").name, error.example.source.strip()
        failure.line = (error.test.lineno or 0) + error.example.lineno + 1
        if isinstance(error, doctest.DocTestFailure):
            got, wanted = error.got.strip(), error.example.want.strip()
            got, wanted = (text.rpartition("\n")[2] if text.startswith("Traceback") else text for text in (got, wanted))
            failure.finding = Message("compare.value", yours=got or "None", right=wanted or "None")
            failure.error = f"{got} != {wanted}"
            return failure
        error = error.exc_info[1]
    ends = {id(value): end for value, end in conversation.received}
    if accident := conversation.errors.get(id(error)):
        failure.accident, failure.end = accident, ends.get(id(error), failure.end)
    elif isinstance(error, AssertionError) and (pair := _asserted(error) or compared):
        _describe(failure, pair, ends, conversation)
    return failure


def place(failure: Failure, error: BaseException, tests: Path) -> None:
    """The teacher's innermost line."""
    places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 0))
    for file, line in places:
        if Path(file).is_relative_to(tests):
            failure.file, failure.line = Path(file).relative_to(tests).as_posix(), line
            failure.code = _statement(file, line)


def _statement(file: str, line: int) -> str:
    code = ""
    for text in linecache.getlines(file)[line - 1 : line + 30]:
        code += (
            text.strip() if code.endswith(tuple("([{")) or text.strip().startswith(tuple(")]}")) else f" {text.strip()}"
        )
        if sum(map(code.count, "([{")) <= sum(map(code.count, ")]}")):
            break
    return code.strip()


def _asserted(error: AssertionError) -> tuple[Any, Any] | None:
    """The arguments of unittest's method."""
    for frame, _ in walk_tb(error.__traceback__):
        code = frame.f_code
        if code.co_filename == unittest.case.TestCase.run.__code__.co_filename and code.co_name.startswith("assert"):
            values = [frame.f_locals.get(name) for name in code.co_varnames[1:3]]
            if code.co_name in _AGAINST:
                return values[0], _AGAINST[code.co_name]
            return (values[0], values[1]) if _COMPARING.fullmatch(code.co_name) else None
    return None


def _describe(failure: Failure, pair: tuple[Any, Any], ends: dict[int, int], conversation: Conversation) -> None:
    def is_printed(value: Any) -> bool:
        return type(value) is str and bool(value) and conversation.printed.rstrip().endswith(value.rstrip())

    # Where both came from the student's code, the usual order says which is expected.
    yours, right = sorted(pair, key=lambda value: id(value) not in ends and not is_printed(value))
    with conversation.aside():
        shown = _shown(yours, conversation), _shown(right, conversation)
    if shown[0] == shown[1] or any(" object at 0x" in text for text in shown):
        return
    if id(yours) in ends or is_printed(yours):
        key = "compare.value" if id(yours) in ends else "suite.printed"
        failure.finding = Message(key, yours=shown[0], right=shown[1])
        failure.end = ends.get(id(yours), failure.end) if id(right) not in ends else failure.end
    elif type(yours) is not bool:
        failure.finding = Message("suite.differ", left=shown[0], right=shown[1])


def _shown(value: Any, conversation: Conversation) -> str:
    """An object that has no way to show itself is shown by its attributes."""
    try:
        if isinstance(kind := type(value), Mirror) and not any("__repr__" in vars(base) for base in kind.__mro__[:-1]):
            held = conversation.request("getattr", value, "__dict__").items()
            return f"{kind.__name__}({', '.join(f'{name}={part!r}' for name, part in held)})"
        return text if len(text := repr(value)) <= 280 else brief(value)
    except Exception:
        return object.__repr__(value)


def _text(error: BaseException) -> str:
    try:
        return str(error).strip().split("\n")[0][:300]
    except Exception:
        return ""
