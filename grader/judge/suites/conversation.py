"""The test's side of the conversation with a student's code. Nothing that the other side says is trusted."""

import builtins
import sys
import threading
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from grader.core.message import Message
from grader.course.tested.suites import Suite, Test
from grader.judge.suites import lending
from grader.judge.suites.missing import Missing
from grader.judge.suites.surroundings import Surroundings
from grader.judge.suites.transcripts import gist
from grader.sandbox import wire
from grader.sandbox.guest.crossing.mirrors import ARITHMETIC, Mirror, is_asked_for
from grader.sandbox.guest.crossing.side import END, REQUEST, Side
from grader.sandbox.guest.crossing.values import data_base
from grader.sandbox.protocol import Instance, Stopped
from grader.sandbox.test_runs import COLLECTING, Failure, Report

globals()["__builtins__"] = dict(vars(builtins))  # a test may patch `sorted`, to see that it is not used
_STEPS_A_MESSAGE = 10**6  # about as long as it takes this side
_STEPS_A_CHARACTER = 1000
_MOST_SHARED = 3000  # items, in the containers of earlier calls that are still kept alike on both sides
_MOST_LOGGED = 1_000_000
_OPERATORS = {
    **{f"__{prefix}{name}__": name for name in ARITHMETIC.split() for prefix in ("", "r", "i")},
    **dict.fromkeys(("__lt__", "__le__", "__gt__", "__ge__"), "order"),
    **dict.fromkeys(("__eq__", "__ne__"), "eq"),
    "__contains__": "contains",
}
"""These would show an object what the test expects, and let it decide."""
_PLAIN_DECOYS = (-987_654, "decoy", ("decoy",))


def _works(action: str, args: tuple[Any, ...]) -> bool:
    """Else it is an import, or pytest looks at an object."""
    is_read = action == "getattr" and type(args[0]).__name__ != "module" and not args[1].startswith("_")
    return is_read or action == "call" or (action == "special" and args[1] in _OPERATORS)


class Halted(BaseException):
    """The test has failed, whatever it makes of this."""


class Conversation(Side):
    letter = "t"

    def __init__(self, instance: Instance, suite: Suite, surroundings: Surroundings, is_recording: bool) -> None:
        super().__init__()
        self.suite, self.is_recording, self.surroundings = suite, is_recording, surroundings
        self.report = Report("")
        self.errors: dict[int, wire.Accident] = {}  # by the `id` of an exception from the other side
        self.received: deque[tuple[Any, int]] = deque(maxlen=20)  # each value, and how many messages led to it
        self.printed = ""
        self.is_over = False
        self._instance, self._lock = instance, threading.RLock()
        self._test: Test | None = None
        self._budget = self._depth = self._logged = 0
        self._news: dict[str, Any] = {}
        self._decoys: dict[str, list[Any]] = {}
        self._is_aside = False

    def begin(self, report: Report, test: Test | None, budget: int) -> None:
        self.report, self._test, self._budget, self._logged, self.printed = report, test, budget, 0, ""
        self._news["begin"] = zlib.crc32(report.key.encode())
        self.received.clear()

    def fail(self, failure: Failure) -> NoReturn:
        failure.end = len(self.report.messages)
        self.report.failure = self.report.failure or failure
        raise Halted

    def may_use(self, operator: str) -> bool:
        """Only if the test does so with the solution."""
        self.report.operators.add(operator)
        return self._test is None or operator in self._test.operators

    def request(self, action: str, /, *args: Any, **keywords: Any) -> Any:
        with self._lock:
            if self.is_over:
                raise Halted
            if not self._depth:
                for change in self.surroundings.patches():
                    self._asked("patch", *change)
                self._news |= self.surroundings.news([*args, *keywords.values()]) | self._to_forget()
            self._note_touched(action, args)
            if self.report.key == COLLECTING and not self.is_recording and not self._depth and _works(action, args):
                return self._or_missing(action, *args, **keywords)
            value = self._asked(action, *args, **keywords)
            self.received.append((value, len(self.report.messages)))
            return value

    def may_read(self, name: str) -> bool:
        if is_asked_for(name) and self.is_recording:
            self.report.attributes.add(name)
        return is_asked_for(name) and (self.is_recording or name in self.suite.attributes)

    def special(self, target: Any, name: str, /, *args: Any, **keywords: Any) -> Any:
        if not (operator := _OPERATORS.get(name)):
            return super().special(target, name, *args, **keywords)
        is_between_theirs = isinstance(type(args[0]), Mirror)
        if not lending.is_matcher(args[0]) and ((operator == "eq" and is_between_theirs) or self.may_use(operator)):
            return self._equal(target, args[0]) if name == "__eq__" else super().special(target, name, *args)
        if usual := getattr(data_base(type(target)), name, None):
            return usual(target, *args)
        return args[0] in iter(target) if operator == "contains" else NotImplemented

    def send(self, text: str) -> str:
        self._charge(text)
        self._depth += 1
        try:
            ending = self._instance.converse(self._budget - self.report.steps, text, self._called_back)
        except Stopped as stop:
            self._stop(stop.reason)
        finally:
            self._depth -= 1
        self.report.steps += 0 if self._depth else self._instance.steps
        self._charge(ending)
        return ending

    def do(self, action: str, /, *args: Any, **keywords: Any) -> Any:
        if self.own.handle_of(args[0]) is None:
            raise TypeError("the test has not handed this over")
        lending.permit(action, args, self.surroundings.tests)
        return super().do(action, *args, **keywords)

    def failure(self, error: BaseException) -> str:
        """What ends a test, such as `pytest.fail` in a callback, is not the student's to catch."""
        if not isinstance(error, Exception | SystemExit):
            self.report.failure = self.report.failure or Failure(error=str(error), end=len(self.report.messages))
            error = AssertionError(str(error))
        return super().failure(error)

    def message(self, sort: str, **parts: Any) -> str:
        self.turn += 1
        return super().message(sort, **parts)

    def news(self) -> dict[str, Any]:
        news, self._news = self._news, {}
        return news | {"turn": self.turn}

    def take_news(self, message: dict[str, Any]) -> None:
        for name, stream in (("out", sys.stdout), ("err", sys.stderr)):
            if name in message and not self._is_aside:
                stream.write(str(message[name]).encode(errors="replace").decode())
        self.printed = (self.printed + message.get("out", ""))[-100_000:]
        if "files" in message:
            self.surroundings.write(message["files"])

    def read(self, text: str) -> dict[str, Any]:
        try:
            message = super().read(text)
            accident = wire.accident(message["error"]) if "raised" in message else None
        except (*wire.MALFORMED, ArithmeticError, MemoryError, OSError):
            self._stop("answer")
        if accident and not isinstance(message["raised"], Exception | SystemExit):
            self.fail(Failure(accident=accident))
        if accident:
            self.errors[id(message["raised"])] = accident
            self.received.append((message["raised"], len(self.report.messages)))
        return message

    def name_of(self, value: Any) -> tuple[str, str] | None:
        return super().name_of(value) or lending.built_in_name(value)

    def encoded(self, value: Any) -> Any:
        if type(value) is Missing:
            value.fail()
        return None if lending.is_inside_view(value) else super().encoded(value)

    def _asked(self, action: str, /, *args: Any, **keywords: Any) -> Any:
        text = self.send(self.message(REQUEST, do=action, args=args, keywords=keywords))
        if text[:1] != END:
            self._stop("answer")
        ending = self.read(text)
        if action in ("call", "getattr", "special") and not self._is_aside and len(self.report.answers) < 3:
            self.report.answers.update(gist(text))
        if "raised" in ending:
            raise ending["raised"]
        return ending["value"]

    def _or_missing(self, action: str, /, *args: Any, **keywords: Any) -> Any:
        try:
            return self._asked(action, *args, **keywords)
        except (Exception, SystemExit) as error:
            failure = Failure(accident=self.errors.get(id(error)))
        except Halted:
            if self.is_over or not self.report.failure:
                raise
            failure, self.report.failure = self.report.failure, None
        return Missing(failure, self)

    def _called_back(self, text: str) -> str:
        self._charge(text)
        if text[:1] != REQUEST:
            self._stop("answer")
        try:
            answer = self.serve(text)
        except wire.MALFORMED:
            self._stop("answer")
        if self.is_over:
            raise Halted
        self._charge(answer)
        return answer

    def _charge(self, text: str) -> None:
        self._logged += len(text)
        if self._logged > _MOST_LOGGED:
            self.report.messages.clear()
        elif not self._is_aside:
            self.report.messages.append(text)
        self.report.steps += _STEPS_A_MESSAGE // 2 + _STEPS_A_CHARACTER * len(text)
        if self.report.steps >= self._budget:
            self._stop("steps")

    def _stop(self, reason: str) -> NoReturn:
        if not self.is_over:
            self.is_over, self.report.failure = True, None
        self.fail(Failure(accident=wire.Accident(reason, stopped=True)))

    def _note_touched(self, action: str, args: tuple[Any, ...]) -> None:
        if self.is_recording and action == "run":
            self.report.touched.append(f"{args[0]}:")
        elif self.is_recording and (handle := self.mirrors.handle_of(args[0])):
            self.report.touched.append(handle + args[1] if handle[-1] == ":" and action.endswith("attr") else handle)
            self.report.touched.append(self.mirrors.handle_of(type(args[0])) or "")

    def _to_forget(self) -> dict[str, Any]:
        """Each message costs a look at all that is shared."""
        size, old = 0, []
        for handle, shared in reversed(self.shared.items()):
            size += len(shared.items) + 10
            if size > _MOST_SHARED:
                old.append(handle)
        for handle in old:
            self.forget(handle)
        return {"forget": old} if old else {}

    def _equal(self, target: Any, other: Any) -> Any:
        """An object that equals most of several that differ for the solution equals nothing."""
        with self.aside():
            decoys = [] if self.is_recording else self._decoys_like(other)
            equal = sum(self._says_equal(target, decoy) for decoy in decoys[::2])
        if (answer := super().special(target, "__eq__", other)) is NotImplemented or not answer:
            return answer
        with self.aside():
            equal += sum(self._says_equal(target, decoy) for decoy in decoys[1::2])
        if equal > max(1, len(decoys) // 2):
            self.fail(Failure(Message("suite.equals_anything", name=type(target).__name__)))
        return answer

    def _says_equal(self, target: Any, decoy: Any) -> bool:
        try:
            return (answer := super().special(target, "__eq__", decoy)) is not NotImplemented and bool(answer)
        except Exception:
            return False

    def _decoys_like(self, other: Any) -> list[Any]:
        if (name := type(other).__name__) not in self._decoys:
            self._decoys[name] = [made for code in self.suite.decoys.get(name, ()) for made in self._made(code)]
        return self._decoys[name] or list(_PLAIN_DECOYS)

    def _made(self, code: str) -> list[Any]:
        try:
            return [self._asked("eval", "eval", code)]
        except Exception:
            return []

    @contextmanager
    def aside(self) -> Iterator[None]:
        """What is said here is no part of the test."""
        was_aside, self._is_aside, news, self._news = self._is_aside, True, self._news, {}
        try:
            yield
        finally:
            self._is_aside, self._news = was_aside, news | self._news
