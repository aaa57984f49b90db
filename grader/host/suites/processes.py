"""Processes that run tests. A student's answer can make a test hang or fill the memory, and then costs only that."""

import atexit
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from grader.core.errors import GraderError
from grader.core.message import Message
from grader.sandbox.test_runs import Failure, Job, Report
from grader.sandbox.wire import Accident


class _Process:
    """It ends when its input does."""

    def __init__(self) -> None:
        self.owner, self._scratch = os.getpid(), tempfile.mkdtemp(prefix="laby-tests-")
        command = [sys.executable, "-P", "-m", f"{__package__}.serving", self._scratch]
        environment = os.environ | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)

    def run(self, extension: Path | None, memory_mb: int, job: Job) -> list[Report]:
        assert self._process.stdin and self._process.stdout
        reports: list[Report] = []
        try:
            pickle.dump((extension, memory_mb, job), self._process.stdin)
            self._process.stdin.flush()
            while isinstance(told := pickle.load(self._process.stdout), Report):
                reports[len(reports) - (bool(reports) and reports[-1].key == told.key) :] = [told]
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
            if not reports:
                raise GraderError(Message("suite.no_process")) from None
            reports[-1].failure = Failure(accident=Accident("answer", stopped=True))
            return reports
        _idle.append(self)
        return [told[0], *reports[1:]]

    def close(self) -> None:
        if self.owner == os.getpid():
            self._process.kill()
            with suppress(OSError):
                self._process.communicate()
            shutil.rmtree(self._scratch, ignore_errors=True)


_idle: list[_Process] = []


def run_apart(extension: Path | None, memory_mb: int, job: Job) -> list[Report]:
    while True:
        try:
            process = _idle.pop()
        except IndexError:
            process = _Process()
        if process.owner == os.getpid():  # else it came with a fork
            return process.run(extension, memory_mb, job)


@atexit.register
def _close_all() -> None:
    for process in _idle:
        process.close()
