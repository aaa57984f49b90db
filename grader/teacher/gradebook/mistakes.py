"""From a student's failed exercises to the faults behind them, each with a key that all who made it share."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from grader.core.message import Message
from grader.core.result import CheckResult, ExerciseResult, Feedback, Result
from grader.teacher.gradebook.stored.record import fingerprint

_TELLING_ANSWERS = ("True", "False", "None", "[]")


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong in one student's code."""

    exercise: ExerciseResult  # where it is explained
    check: CheckResult
    feedback: Feedback
    repeats: list[ExerciseResult] = field(default_factory=list)  # they show the very same fault
    sharers: list[ExerciseResult] = field(default_factory=list)  # of those, the ones that meet it in the same line
    followers: list[ExerciseResult] = field(default_factory=list)  # they fail only through `exercise`

    @cached_property
    def key(self) -> str:
        """What is said of one fault must hold for all with its key. Teachers' marks are stored under it."""
        finding, diagnosis = self.feedback.finding, self.feedback.diagnosis
        cause: tuple[object, ...]
        if self._is_accident:
            said = re.sub(r"\d+", "0", str(finding.values.get("text", "")))
            cause = self.exercise.name, finding.key, finding.values.get("error"), said, diagnosis and diagnosis.key
        elif diagnosis:
            cause = diagnosis.key, *(v for v in diagnosis.values.values() if isinstance(v, str) and v.isidentifier())
        else:
            failed = (check for check in self.exercise.checks if check.feedback)
            cause = self.exercise.name, *((c.name, _behaviour(c.feedback.finding)) for c in failed if c.feedback)
        return fingerprint(repr(cause))

    @property
    def lies_elsewhere(self) -> bool:
        """Whether it was met outside the exercise's own lines."""
        frames = self.feedback.frames
        function = frames[-1].function if frames else self.feedback.finding.values.get("function")
        return bool(self.exercise.follows_from) or function not in (None, "", self.exercise.name)

    def traces(self) -> Iterator[Hashable]:
        """Two of a student's exercises that share one of these have the same fault."""
        feedback, mend = self.feedback, self.exercise.mend
        if mend:
            yield "mend", mend.place.file, mend.place.cell, mend.place.line
        if self._is_accident and feedback.place:
            yield feedback.finding.key, feedback.place.file, feedback.place.cell, feedback.place.line
        elif feedback.diagnosis and not mend:
            yield self.key

    @property
    def _is_accident(self) -> bool:
        """The call gave no answer."""
        return bool(self.feedback.frames) or "error" in self.feedback.finding.values


def faults(result: Result) -> list[Fault]:
    failed = [
        Fault(exercise, check, check.feedback)
        for exercise in (*result.broken_given, *result.exercises)
        if exercise.status == "failed" and (check := exercise.first_problem) and check.feedback
    ]
    found: list[Fault] = []
    by_trace: dict[Hashable, Fault] = {}
    by_exercise: dict[str, Fault] = {}
    for fault in sorted(failed, key=lambda fault: fault.lies_elsewhere):
        exercise = fault.exercise
        if exercise.follows_from:
            if not (root := next((by_exercise[name] for name in exercise.follows_from if name in by_exercise), None)):
                continue
            root.followers.append(exercise)
        elif root := next((by_trace[trace] for trace in fault.traces() if trace in by_trace), None):
            root.repeats.append(exercise)
            if any(by_trace.get(trace) is root for trace in fault.traces() if trace != fault.key):
                root.sharers.append(exercise)
        else:
            found.append(root := fault)
            by_trace |= dict.fromkeys(fault.traces(), fault)
        by_exercise[exercise.name] = root
    return found


def mistakes_of(result: Result) -> dict[str, str]:
    """Each failed exercise's cause, but for follow-on errors."""
    return {exercise.name: fault.key for fault in faults(result) for exercise in (fault.exercise, *fault.repeats)}


def _behaviour(message: Message) -> tuple[object, ...]:
    """A finding without its particular case: its kind, its truth values, and which of its numbers is the greater."""
    values = message.values
    numbers = sorted((value, name) for name, value in values.items() if type(value) in (int, float))
    truths = [(name, str(value)) for name, value in values.items() if str(value) in _TELLING_ANSWERS]
    inner = [_behaviour(value) for value in values.values() if isinstance(value, Message)]
    return message.key, *truths, *inner, *(name for _, name in numbers)
