"""What the judge needs of a sandbox. wasmtime provides it on a desktop, and Pyodide in a browser."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from grader.core.limits import Limits

if TYPE_CHECKING:
    from grader.sandbox.test_runs import Job, Report

MOST_HOST_CALLS = 20_000
MOST_CHARACTERS = 16_000_000  # in one reply, and in all that one request tells


class Stopped(Exception):
    """The instance is gone. `reason` is steps, clock, stack, system or answer."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Instance(Protocol):
    """One running guest. The attributes are about the last request, also if it was stopped."""

    steps: int
    told: list[str]

    def ask(self, budget: int, operation: str, **arguments: Any) -> Any:
        """The reply to one of `guest/app.py`'s operations. Raises Stopped."""

    def converse(self, budget: int, message: str, answer: Callable[[str], str]) -> str:
        """The reply to a test's request. `answer` gets what the guest asks on the way, and may converse in turn.

        The budget and `steps` are those of the outermost request.
        """

    def run_tests(self, job: "Job") -> "list[Report]":
        """On a guest like this one, wherever that is safe."""


@dataclass(frozen=True)
class Sandbox:
    start: Callable[[], Instance]  # a new guest, which has seen no program
    limits: Limits
    file: str  # the name that the course gives the student's file
    class_name: str  # of the course's object, if it has one
    files: Mapping[str, bytes] = field(default_factory=dict)  # data that programs can open, by path
