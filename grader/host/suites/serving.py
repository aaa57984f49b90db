"""The process that runs tests. It reads jobs, and writes each test's report as it begins and as it ends."""

import faulthandler
import gc
import os
import pickle
import shutil
import signal
import sys
import threading
from functools import lru_cache
from pathlib import Path
from time import monotonic

from grader.host.suites.confinement import Confinement
from grader.host.wasm.instance import WasmInstance, backstop_seconds
from grader.judge.suites.running import root_of, run_tests
from grader.sandbox.test_runs import Report

_MOST_BYTES = 3 << 30


def serve(scratch: Path) -> None:
    jobs, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the run's to report
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, resource.getrlimit(resource.RLIMIT_DATA)[1]))

    def write(told: object) -> None:
        pickle.dump(told, reports)
        reports.flush()

    @lru_cache(maxsize=1)  # setting it starts a thread, which takes longer than most tests
    def end_at(second: int) -> None:
        faulthandler.dump_traceback_later(second - monotonic(), exit=True, file=nowhere)

    def tell(report: Report, budget: int) -> None:
        """Steps end a student's code. This clock is for what a test does with its answer."""
        if budget:
            end_at(round(monotonic()) + backstop_seconds(budget))
        write(report)

    threading.stack_size(1 << 20)  # a test may start a thousand, and their stacks count as memory
    confinement = Confinement()
    gc.set_threshold(50_000)
    gc.freeze()
    while jobs.peek(1):
        extension, memory_mb, job = pickle.load(jobs)
        instance = WasmInstance(extension, memory_mb)
        with confinement.to(root_of(job.suite, scratch)):
            found = run_tests(job, instance, scratch, tell)
        faulthandler.cancel_dump_traceback_later()
        end_at.cache_clear()
        instance.close()
        write(found[:1])
        del instance, found
        gc.collect()


if __name__ == "__main__":
    try:
        serve(Path(sys.argv[1]))
    except BrokenPipeError:
        pass
    finally:
        shutil.rmtree(sys.argv[1], ignore_errors=True)
