"""Threads for the sandbox to run on. It needs a deeper stack than a main thread has, and someone to watch the clock."""

import threading
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")

WASM_STACK_BYTES = 8 << 20

_idle: list["_Thread"] = []
_starting = threading.Lock()


class Stuck(BaseException):
    """A call to the sandbox outlasted its time. Its thread is left behind."""


class _Thread(threading.Thread):
    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.jobs: SimpleQueue[Callable[[], Any]] = SimpleQueue()
        self.ends: SimpleQueue[tuple[Any, BaseException | None]] = SimpleQueue()
        self.seconds_left: list[int] = []  # empty between calls to the sandbox
        with _starting:
            usual = threading.stack_size(WASM_STACK_BYTES + (8 << 20))
            self.start()
            threading.stack_size(usual)

    def run(self) -> None:
        while True:
            try:
                self.ends.put((self.jobs.get()(), None))
            except BaseException as error:
                self.ends.put((None, error))


class Beside:
    """A job on such a thread that stops to ask the thread that started it, which may have more work for it first."""

    def __init__(self) -> None:
        self._thread = _idle.pop() if _idle else _Thread()

    def start(self, job: Callable[[], Any]) -> None:
        self._thread.jobs.put(lambda: (True, job()))

    def ask(self, question: Any) -> Any:
        """Called by the job."""
        self._thread.ends.put(((False, question), None))
        return self._thread.jobs.get()()

    def answer(self, value: Any) -> None:
        self._thread.jobs.put(lambda: value)

    def next(self) -> tuple[bool, Any]:
        """Whether the job has ended, and its result or its question."""
        value, error = self._thread.ends.get()
        if error or value[0]:
            _idle.append(self._thread)
        if error:
            raise error
        return value  # type: ignore[no-any-return]


def within(seconds: int, call: Callable[[], T]) -> T:
    """The result of one call to the sandbox, or TimeoutError. Inside `on_deep_stack`, that raises Stuck instead."""
    if not isinstance(thread := threading.current_thread(), _Thread):
        try:
            return on_deep_stack(lambda: within(seconds, call))
        except Stuck:
            raise TimeoutError from None
    thread.seconds_left = [seconds]
    try:
        return call()
    finally:
        thread.seconds_left = []


def on_deep_stack(job: Callable[[], T]) -> T:
    """The job's result. Its calls to the sandbox then need no change of thread, which would cost a twentieth."""
    try:
        thread = _idle.pop()
    except IndexError:
        thread = _Thread()
    thread.jobs.put(partial(copy_context().run, job))
    while True:
        try:
            value, error = thread.ends.get(timeout=1)
        except Empty:
            if left := thread.seconds_left:  # counted one by one, so that a pause of the whole process is one second
                left[0] -= 1
                if left[0] < 0:
                    raise Stuck from None
            continue
        _idle.append(thread)
        try:
            if error:
                raise error
            return value  # type: ignore[no-any-return]
        finally:
            del error  # its traceback holds this frame, and in such a cycle an instance's memory would wait
