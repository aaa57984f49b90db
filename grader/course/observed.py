"""What was seen of an attempt that fails on ordinary cases."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from grader.core.call import Answer, Call, Trial
from grader.core.recording import Held


class Observed(NamedTuple):
    calls: Sequence[Call]  # the public ones of the basic checks
    trials: Sequence[Trial]  # those of them that it answered
    answer: Callable[[Call], Answer | None]  # runs any call; None if it crashes or does not end
    variables: Callable[[Call], Sequence[Mapping[str, Held]]]  # runs the start of a call: their values at each line
