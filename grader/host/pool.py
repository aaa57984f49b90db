"""Grades many programs on all cores. Each result is cached by all that it depends on, so a run can be resumed."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from grader.core.digest import digest
from grader.core.options import Options
from grader.core.program import Program
from grader.core.result import Result
from grader.host.cache import forget_old, recall, remember
from grader.host.drawing_ahead import draw_ahead
from grader.host.local_judge import LocalJudge
from grader.host.threads import cores
from grader.host.wasm import build_image

if TYPE_CHECKING:
    from grader.host.workers import Workers

_FEWEST_FOR_WORKERS = 3


def grade_all(
    options: Options,
    programs: Sequence[Program],
    jobs: int | None = None,
    progress: Callable[[], object] = lambda: None,
    meanwhile: Callable[[], object] = lambda: None,
) -> list[Result]:
    """`meanwhile` is called if and when this process has only to wait for the workers."""
    judge, jobs = LocalJudge(options), jobs or cores()
    with ExitStack() as ending:

        @cache
        def workers() -> "Workers":
            from grader.host.workers import Workers

            names = [exercise.name for exercise in judge.exercises]
            return ending.enter_context(closing(Workers(options, min(jobs, len(programs)), names, [options.seed])))

        if jobs > 1 and len(programs) >= _FEWEST_FOR_WORKERS and not judge.cases.is_drawn(judge.exercises[-1]):
            workers()  # with new cases, no result can be known
            build_image(judge.course)
            workers().wait_until_ready()
        else:
            draw_ahead(judge.course, judge.exercises, [options.seed], jobs)
        keys = _keys(judge, programs)
        copies = Counter(keys)
        results: dict[str, Result] = {}

        def finish(key: str, result: Result) -> None:
            results[key] = result
            for _ in range(copies[key]):
                progress()

        for key in copies:
            if result := recall("results", key):
                finish(key, result)
        if waiting := {key: program for key, program in zip(keys, programs, strict=True) if key not in results}:
            judge.prepare()
            here = ((key, judge.grade(program, jobs)) for key, program in waiting.items())
            is_shared = jobs > 1 and len(waiting) >= _FEWEST_FOR_WORKERS
            for key, result in workers().graded(waiting, meanwhile) if is_shared else here:
                if not result.has_grader_error:
                    remember("results", key, result)
                finish(key, result)
            for kind in ("results", "cases"):
                forget_old(kind)
    return [results[key] for key in keys]


def _keys(judge: LocalJudge, programs: Sequence[Program]) -> list[str]:
    reference = judge.course.reference() if judge.options.follow_on else ""
    names = [exercise.name for exercise in judge.exercises]
    basis = digest(
        judge.course.digest, judge.cases_digest, names, replace(judge.options, course=None, only=(), seed=0), reference
    )
    return [digest(basis, program) for program in programs]
