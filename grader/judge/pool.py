"""Grades many programs on all cores. Each result is cached by all that it depends on, so a run can be resumed."""

import gc
import os
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from grader.cache import forget_old, recall, remember
from grader.errors import GraderError
from grader.files import digest, has_reference, teacher_folder
from grader.judge.judge import Judge
from grader.judge.terms import Terms
from grader.judge.threads import cores
from grader.model.program import Program
from grader.model.result import Result

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_MOST_POOLS = 3


def grade_all(
    terms: Terms, programs: Sequence[Program], jobs: int | None = None, progress: Callable[[], object] = lambda: None
) -> list[Result]:
    judge = Judge(terms)
    reference = (teacher_folder("reference") / "laby.py").read_bytes() if terms.follow_on and has_reference() else b""
    basis = digest(judge.course.digest, judge.cases_digest, [e.name for e in judge.exercises], terms.limits, reference)
    keys = [digest(basis, program) for program in programs]
    copies = Counter(keys)
    results: dict[str, Result] = {}

    def finish(key: str, result: Result) -> None:
        results[key] = result
        for _ in range(copies[key]):
            progress()

    for key in copies:
        if result := recall("results", key):
            finish(key, result)
    waiting = {key: program for key, program in zip(keys, programs, strict=True) if key not in results}
    jobs = jobs or cores()
    if waiting:
        judge.prepare()
        for kind in ("results", "passes", "cases"):
            forget_old(kind)
    if len(waiting) <= 2 or jobs == 1:
        for key, program in waiting.items():
            finish(key, _graded(judge, key, program, jobs))
    else:
        _in_workers(terms, waiting, jobs, finish)
    return [results[key] for key in keys]


def _in_workers(terms: Terms, waiting: dict[str, Program], jobs: int, finish: Callable[[str, Result], None]) -> None:
    from concurrent.futures import ProcessPoolExecutor, as_completed
    from concurrent.futures.process import BrokenProcessPool
    from multiprocessing import get_context

    # A new Python would import from the working folder, which may be the class's.
    os.environ["PYTHONSAFEPATH"] = "1"
    context = get_context("spawn")
    for _ in range(_MOST_POOLS):
        lifeline, held = context.Pipe(duplex=False)
        pool = ProcessPoolExecutor(min(jobs, len(waiting), 61), context, _begin_worker, (lifeline, gc.get_threshold()))
        try:
            # The last programs get a second thread, for the cores that fall idle.
            threads = [1] * (len(waiting) - jobs) + [2] * jobs
            futures = {
                pool.submit(_graded_in_worker, terms, key, program, count): key
                for (key, program), count in zip(waiting.items(), threads, strict=False)
            }
            for future in as_completed(futures):
                finish(futures[future], future.result())
                del waiting[futures[future]]
            return
        except BrokenProcessPool:
            continue  # a worker was killed; new ones go on from here
        finally:
            held.close()
            pool.shutdown(cancel_futures=True)
    raise GraderError("Workers keep being ended, perhaps for lack of memory. Try --jobs 1; what is finished is kept.")


def _begin_worker(lifeline: "Connection", gc_threshold: tuple[int, ...]) -> None:
    """A worker ends as soon as the run lets go of the other end, however the run ends."""
    import signal

    def wait() -> None:
        try:
            lifeline.recv()
        finally:
            os._exit(0)

    gc.set_threshold(*gc_threshold)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the run's to report
    threading.Thread(target=wait, daemon=True).start()


@cache
def _judge(terms: Terms) -> Judge:
    return Judge(terms)


def _graded_in_worker(terms: Terms, key: str, program: Program, jobs: int) -> Result:
    return _graded(_judge(terms), key, program, jobs)


def _graded(judge: Judge, key: str, program: Program, jobs: int) -> Result:
    result = judge.grade(program, jobs)
    if not result.has_grader_error:
        remember("results", key, result)
    return result
