"""The sandbox's back end in a browser: a second Pyodide, which the worker's script meters and resets."""

import itertools
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from grader.sandbox.protocol import MOST_CHARACTERS, Stopped
from grader.sandbox.test_runs import Job, Report
from grader.sandbox.wire import encoded

STEPS_PER_INSTRUCTION = 1.2
"""The same work takes this Python 0.86 to 1.16 times the desktop's instructions, and the page must not be milder."""

_numbers = itertools.count()


class PageInstance:
    def __init__(self, guest: Any) -> None:
        self._guest, self._number = guest, next(_numbers)
        self.told: list[str] = []
        self.steps = 0

    def ask(self, budget: int, operation: str, **arguments: Any) -> Any:
        return self._read(self._guest.ask(self._number, _request(operation, arguments), budget / STEPS_PER_INSTRUCTION))

    def converse(self, budget: int, message: str, answer: Callable[[str], str]) -> str:
        """No exception may pass through the guest's frames, so the worker ends the guest, and it is raised here."""
        errors: list[BaseException] = []

        def answered(question: str) -> str | None:
            try:
                return answer(question)
            except BaseException as error:
                errors.append(error)
                return None

        request = _request("converse", {"message": message})
        reply = self._guest.converse(self._number, request, budget / STEPS_PER_INSTRUCTION, answered)
        if errors:
            raise errors.pop()
        return str(self._read(reply))

    def run_tests(self, job: Job) -> list[Report]:
        from grader.judge.suites.running import run_tests

        return run_tests(job, self, Path("/tmp"))

    def attend(self, screen: Any, operation: str, **arguments: Any) -> Any:
        """With no budget, since the student can stop it. After Stopped("input"), ask the same again."""
        return self._read(self._guest.attend(self._number, _request(operation, arguments), screen))

    def _read(self, reply: Any) -> Any:
        self.steps, self.told = round(reply.steps * STEPS_PER_INSTRUCTION), json.loads(reply.told)
        if reply.stopped:
            raise Stopped(reply.stopped)
        try:
            if len(text := reply.text) <= MOST_CHARACTERS:
                return json.loads(text)
        except (ValueError, RecursionError):
            pass
        raise Stopped("answer")

    def __del__(self) -> None:
        self._guest.drop(self._number)


def _request(operation: str, arguments: dict[str, Any]) -> str:
    return encoded((operation, arguments)).decode("latin-1")
