"""Errors that end a command with a message instead of a traceback."""


class UsageError(Exception):
    """A wrong call or an unusable source. The message names the cause and the fix; the exit code is 2."""


class GraderError(Exception):
    """A fault of the grader or of a course's checks, never the student's. The exit code is 3."""
