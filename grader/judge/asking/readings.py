"""A fault of form costs once. From then on, every answer is read as it was meant."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from grader.core.call import Answer, Call, Trial
from grader.core.result import Finding
from grader.core.source import parsed
from grader.course.exercise import Check, Exercise, Reading
from grader.course.loading import describe_fault
from grader.judge.asking.failure import CheckFault, Failure, applied


def as_printed(call: Call, answer: Answer) -> Answer:
    """The last line that was printed, or its end, in place of a missing return value."""
    if answer.value is not None or not answer.printed.strip():
        return answer
    line = answer.printed.strip().split("\n")[-1].strip()
    for text in (line, line.rpartition(": ")[2], line.rpartition(" ")[2]):
        try:
            return answer.but(value=ast.literal_eval(parsed(f"({text})").body[0].value))  # type: ignore[attr-defined]
        except (SyntaxError, ValueError, TypeError, LookupError, RecursionError, MemoryError):
            continue
    return answer.but(value=line)


class Readings:
    """Printing for returning, and at most one of the exercise's own, so that None cannot mean both yes and no."""

    def __init__(self, exercise: Exercise) -> None:
        self.fault: Failure | None = None  # the first answer that needed a reading
        self._offered = exercise.readings
        self._can_print = exercise.result == "value"
        self._taken: list[Reading] = []

    def learn_from(self, failure: Failure) -> None:
        """Take up the fewest readings that make this answer right."""
        if not isinstance(answer := failure.outcome, Answer):
            return
        call = failure.case[-1]
        printing: list[list[Reading]] = [[as_printed]] if as_printed in self._taken else [[], [as_printed]]
        taken = [reading for reading in self._taken if reading is not as_printed]
        for first in printing if self._can_print else [[]]:
            for second in [taken] if taken else [[], *([reading] for reading in self._offered)]:
                meant = _read(first + second, call, answer)
                if meant is not answer and repr(meant) != repr(answer) and applied(failure.check, call, meant) is None:
                    self._taken, self.fault = first + second, self.fault or failure
                    return

    def meant(self, call: Call, answer: Answer) -> Answer:
        return _read(self._taken, call, answer)

    def lenient(self, check: Check) -> Check:
        """The check, for answers as they were meant."""

        def rule(call: Call, answer: Answer) -> Finding | None:
            if as_printed in self._taken and answer.value is None and answer.printed[-1:] not in ("", "\n"):
                return None  # cut off at the limit of output, so there is nothing to judge
            return check.rule(call, answer) and check.rule(call, self.meant(call, answer))

        def sample_rule(trials: Iterator[Trial]) -> Finding | None:
            return check.rule(Trial(call, self.meant(call, answer)) for call, answer in trials)

        return replace(check, rule=sample_rule if check.is_sample else rule) if self._taken else check


def _read(readings: list[Reading], call: Call, answer: Answer) -> Answer:
    try:
        for reading in readings:
            answer = reading(call, answer)
    except Exception as error:
        raise CheckFault(describe_fault(error)) from error
    return answer
