"""Processes that grade. They end with the run, however it ends, and one that is killed is replaced."""

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed, wait
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from importlib import import_module
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path

from grader.core.errors import GraderError
from grader.core.message import Message
from grader.core.options import Options
from grader.core.program import Program
from grader.core.result import Result
from grader.host.cases.case_bank import CaseBank
from grader.host.local_judge import LocalJudge

_MOST_STARTS = 3
_LAST_ROUNDS = 3  # a slow program outlasts several others
_MOST_ON_WINDOWS = 61


class Workers:
    """They start at once, and draw those cases of these exercises and seeds that the cache lacks."""

    def __init__(self, options: Options, count: int, exercises: Sequence[str], seeds: Sequence[int]) -> None:
        self._options, self._count = options, min(count, _MOST_ON_WINDOWS)
        self._exercises, self._seeds = exercises, seeds
        # A new Python would import from the working folder, which may be the class's.
        os.environ["PYTHONSAFEPATH"] = "1"
        import_module("grader.host.wasm.instance")  # once, for all that are forked
        self._start()

    def wait_until_ready(self) -> None:
        wait(self._getting_ready)

    def graded(self, programs: Mapping[str, Program], meanwhile: Callable[[], object]) -> Iterator[tuple[str, Result]]:
        waiting = dict(programs)
        for _ in range(_MOST_STARTS):
            try:
                # The last programs get a second thread, for the cores that fall idle.
                last = _LAST_ROUNDS * self._count
                threads = [1] * (len(waiting) - last) + [2] * last
                keys = {
                    self._pool.submit(_grade, self._options, program, jobs): key
                    for (key, program), jobs in zip(waiting.items(), threads, strict=False)
                }
                meanwhile()
                for future in as_completed(keys):
                    yield keys[future], future.result()
                    del waiting[keys[future]]
                return
            except BrokenProcessPool:
                self.close()
                self._start()
        raise GraderError(Message("host.workers_end"))

    def close(self) -> None:
        self._held.close()
        self._pool.shutdown(cancel_futures=True)

    def _start(self) -> None:
        # A fork spares each worker its imports, but is safe only on Linux, and before any thread has started.
        can_fork = len([*Path("/proc/self/task").glob("*")]) == 1
        context = get_context("fork") if can_fork else get_context("spawn")
        self._lifeline, self._held = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(self._count, context, _begin, (self._lifeline, self._held, gc.get_threshold()))
        self._getting_ready = [self._pool.submit(_draw, self._options, name, self._seeds) for name in self._exercises]


def _begin(lifeline: Connection, other_end: Connection, gc_threshold: tuple[int, ...]) -> None:
    def end_when_the_run_lets_go() -> None:
        try:
            lifeline.recv()
        finally:
            os._exit(0)

    other_end.close()
    gc.set_threshold(*gc_threshold)
    gc.freeze()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the run's to report
    threading.Thread(target=end_when_the_run_lets_go, daemon=True).start()


@cache
def _judge(options: Options) -> LocalJudge:
    return LocalJudge(options)


def _draw(options: Options, name: str, seeds: Sequence[int]) -> None:
    course = _judge(options).course
    for seed in seeds:
        CaseBank(course, seed).digest(course[name])


def _grade(options: Options, program: Program, jobs: int) -> Result:
    return _judge(options).grade(program, jobs)
