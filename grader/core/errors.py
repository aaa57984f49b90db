"""Errors that end a command with a message instead of a traceback."""

from grader.core.message import Message
from grader.core.texts import Texts, run_language


class _Worded(Exception):
    """Its Message is worded when it is shown, in the run's language."""

    def __init__(self, message: Message | str) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return self.message if isinstance(self.message, str) else Texts(run_language.get()).say(self.message)


class UsageError(_Worded):
    """A wrong call or an unusable source. The message names the cause and the fix; the exit code is 2."""


class GraderError(_Worded):
    """A fault of the grader or of a course's checks, never the student's. The exit code is 3."""


class UnfitSolution(UsageError, GraderError):
    """A course's solution from which no exercise can be made, with its line and what to write instead."""
