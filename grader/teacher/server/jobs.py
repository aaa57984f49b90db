"""Work that takes longer than a request: grading, and making files."""

import traceback
from collections.abc import Callable
from contextvars import copy_context
from dataclasses import dataclass, field
from itertools import count
from threading import Lock, Thread

from grader.core.errors import GraderError, UsageError
from grader.core.message import Message
from grader.core.texts import run_language
from grader.teacher.pages.on_page import OnPage


@dataclass
class Job:
    number: int
    doing: Message
    go: str = ""  # where the browser goes afterwards
    done: int = 0
    total: int = 0
    files: dict[str, bytes] = field(default_factory=dict)
    basis: str = ""  # of what the `files` were made from
    made: str = ""  # what the page says at the end
    found: object = None  # for the page that comes next
    error: str = ""
    ended: bool = False
    lang: str = field(default_factory=run_language.get)

    def advance(self, done: int, total: int) -> None:
        self.done, self.total = done, total


class Jobs:
    """Each job has a place, such as one assignment's grading. A place remembers its latest job only."""

    def __init__(self) -> None:
        self._latest: dict[str, Job] = {}
        self._numbers, self._lock = count(1), Lock()

    def start(self, place: str, doing: Message, work: Callable[[Job], str], joins: bool = False) -> Job:
        """`work` gives the address to go on to. If it `joins`, a job that is running there will do."""
        with self._lock:
            if running := self.running(place):
                if joins:
                    return running
                raise UsageError(Message("open.busy"))
            job = self._latest[place] = Job(next(self._numbers), doing)
        Thread(target=copy_context().run, args=(_run, job, work), daemon=True).start()
        return job

    def latest(self, place: str) -> Job | None:
        return self._latest.get(place)

    def running(self, place: str) -> Job | None:
        return job if (job := self.latest(place)) and not job.ended else None

    @property
    def are_idle(self) -> bool:
        return all(job.ended for job in list(self._latest.values()))

    def forget(self, place: str) -> None:
        self._latest.pop(place, None)

    def numbered(self, number: int) -> Job | None:
        return next((job for job in list(self._latest.values()) if job.number == number), None)


def in_words(error: Exception) -> str:
    words = OnPage(run_language.get())
    if isinstance(error, UsageError | GraderError) and isinstance(error.message, Message):
        return words.say(error.message)
    if isinstance(error, UsageError | GraderError | OSError):
        return str(error)
    traceback.print_exception(error)
    return words("open.fault", error=repr(error))


def _run(job: Job, work: Callable[[Job], str]) -> None:
    try:
        job.go = work(job)
    except Exception as error:
        job.error = in_words(error)
    finally:
        job.ended = True
