"""Draws a teacher's exercises on all cores. Each takes a second or more, and whoever needs them asks one by one."""

import sys
from collections.abc import Sequence
from contextlib import closing

from grader.core.options import Options
from grader.core.texts import Texts, run_language
from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.course.one_file.exercises import is_from_one_file
from grader.host.cases.case_bank import CaseBank
from grader.host.threads import cores

_FEWEST_FOR_WORKERS = 3


def draw_ahead(course: Course, exercises: Sequence[Exercise], seeds: Sequence[int], jobs: int | None = None) -> None:
    """Into the cache. A fault in an exercise is left for the one who asks for its cases."""
    banks, jobs = [CaseBank(course, seed) for seed in seeds], jobs or cores()
    own = (one for one in exercises if one.solution and one.solution.file and is_from_one_file(one))
    names = [one.name for one in own if not all(bank.is_drawn(one) for bank in banks)]
    if jobs > 1 and len(names) >= _FEWEST_FOR_WORKERS:
        from grader.host.workers import Workers

        print(Texts(run_language.get())("start.drawing", count=len(names)), file=sys.stderr, flush=True)
        with closing(Workers(Options(course.folder), min(jobs, len(names)), names, seeds)) as workers:
            workers.wait_until_ready()
