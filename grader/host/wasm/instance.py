"""One running sandbox. It gets no WASI: only a made-up clock, and a way to tell the host a text."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wasmtime import Store, WasmtimeError
from wasmtime.component import Linker, Record

from grader.core.errors import GraderError
from grader.core.limits import STEPS_PER_SECOND
from grader.core.message import Message
from grader.host.wasm.deep_stack import Beside, within
from grader.host.wasm.image import engine, image
from grader.host.wasm.text_call import call_with_text
from grader.sandbox.protocol import MOST_CHARACTERS, MOST_HOST_CALLS, Stopped
from grader.sandbox.wire import encoded

if TYPE_CHECKING:
    from grader.sandbox.test_runs import Job, Report

_running = threading.local()
_setting_up = threading.Lock()


def backstop_seconds(budget: int) -> int:
    """Steps end every loop and no import can block, so this is for faults below us, on a busy machine."""
    return 30 + int(40 * budget / STEPS_PER_SECOND)


class WasmInstance:
    def __init__(self, extension: Path | None, memory_mb: int) -> None:
        with _setting_up:
            linker = _linker(extension)
        self._store = Store(engine())
        self._store.set_limits(memory_size=memory_mb << 20)
        self._store.set_fuel(10**9)
        try:
            function = linker.instantiate(self._store, image(extension)).get_func(self._store, "call")
        except WasmtimeError as error:
            raise GraderError(Message("host.not_started", problem=str(error).splitlines()[0])) from None
        assert function is not None
        self._function, self._made_from = function, (extension, memory_mb)
        self._beside: Beside | None = None  # while a test's request is open
        self._host_calls = self._characters = 0
        self.told: list[str] = []
        self.steps = 0

    def ask(self, budget: int, operation: str, **arguments: Any) -> Any:
        """The guest's reply. Afterwards `steps` is what it took, and `told` what it told on the way."""
        request = encoded((operation, arguments)).decode("latin-1")
        self.told, self._host_calls, self._characters, self.steps = [], 0, 0, budget
        try:
            reply = within(backstop_seconds(budget), lambda: self._call(request, budget))
        except TimeoutError:
            raise Stopped("clock") from None
        try:
            if len(reply) <= MOST_CHARACTERS:
                return json.loads(reply)
        except (ValueError, RecursionError):
            pass
        raise Stopped("answer")

    def converse(self, budget: int, message: str, answer: Callable[[str], str]) -> str:
        """A component cannot be entered twice, so a request from within `answer` goes as the reply to `exchange`."""
        if beside := self._beside:
            beside.answer(message)
        else:
            self._host_calls, self._characters, beside = 0, 0, Beside()
            self._beside = beside
            beside.start(partial(self._call, encoded(("converse", {"message": message})).decode("latin-1"), budget))
        while not (text := self._heard(beside)).startswith("="):
            try:
                reply = answer(text)
            except BaseException:
                self.close()
                raise
            beside.answer(reply)
        return text

    def run_tests(self, job: "Job") -> "list[Report]":
        from grader.host.suites.processes import run_apart

        return run_apart(*self._made_from, job)

    def close(self) -> None:
        """End a request that is still open."""
        if beside := self._beside:
            beside.answer(None)
            with suppress(Stopped):
                self._heard(beside)

    def _heard(self, beside: Beside) -> str:
        has_ended = True
        try:
            has_ended, text = beside.next()
        finally:
            self._beside = None if has_ended else beside
        if len(text) > MOST_CHARACTERS or (has_ended and not text.startswith('"=')):
            raise Stopped("answer")
        with suppress(ValueError):
            return str(json.loads(text) if has_ended else text)
        raise Stopped("answer")

    def _call(self, request: str, budget: int) -> str:
        _running.instance = self
        self._store.set_fuel(budget)
        try:
            return call_with_text(self._function, self._store, request)
        except WasmtimeError as error:
            error.__traceback__ = None  # it is in a cycle that would hold on to this instance
            endless = self._store.get_fuel() == 0 or self._host_calls > MOST_HOST_CALLS
            raise Stopped("steps" if endless else "stack" if "stack exhausted" in str(error) else "system") from None
        finally:
            self.steps = budget - self._store.get_fuel()
            _running.instance = None

    def _count_host_call(self, characters: int = 0) -> int:
        """Calls to the host take no steps, so they have limits of their own."""
        self._host_calls += 1
        self._characters += characters
        if self._host_calls > MOST_HOST_CALLS or self._characters > MOST_CHARACTERS:
            raise WasmtimeError("too many calls to the host")
        return self._host_calls


def _tell(store: object, text: str) -> None:
    instance = _running.instance
    instance._count_host_call(len(text))
    instance.told.append(text)


def _exchange(store: object, text: str) -> str:
    beside = _running.instance._beside
    if beside is None or (reply := beside.ask(text)) is None:
        raise WasmtimeError("no test is listening")
    return str(reply)


def _nanoseconds(store: object) -> int:
    return int(_running.instance._count_host_call() * 1_000_000)


def _date(store: object) -> Record:
    date = Record()
    seconds, nanoseconds = divmod(_nanoseconds(store), 10**9)
    vars(date).update(seconds=1_800_000_000 + seconds, nanoseconds=nanoseconds)
    return date


def _none(store: object) -> list[Any]:
    _running.instance._count_host_call()
    return []


_ANSWERED: dict[str, dict[str, Callable[..., Any]]] = {
    "wasi:clocks/monotonic-clock": {"now": _nanoseconds},
    "wasi:clocks/wall-clock": {"now": _date},
    "wasi:filesystem/preopens": {"get-directories": _none},
    "wasi:cli/environment": {"get-environment": _none, "get-arguments": _none},
}


@cache
def _linker(extension: Path | None) -> Linker:
    linker = Linker(engine())
    with linker.root() as root:
        root.add_func("tell", _tell)
        root.add_func("exchange", _exchange)
        for name in image(extension).type.imports(engine()):
            if functions := _ANSWERED.get(name.partition("@")[0]):
                with root.add_instance(name) as interface:
                    for function_name, function in functions.items():
                        interface.add_func(function_name, function)
    linker.define_unknown_imports_as_traps(image(extension))
    return linker
