"""How a right solution's work grows with its input, and in which line it is done."""

import math
import re

from grader.core.call import Case, size_of
from grader.core.message import Message
from grader.core.program import Place, Program
from grader.judge.asking.examination import Examination

# A square term starts small beside the linear one, so it shows in the exponent long before that reaches 2.
_LINEAR, _SQUARE = 1.12, 1.25
_MOST_FOR_LARGER = 24  # times the steps of the largest case
_ROUNDS_PER_ITEM = 32  # more than a line of a linear solution runs
_SCANS = (
    r"\b(min|max|sum|sorted|list|set|heapify)\(\s*[\w.]+\s*(\)|,\s*key)"
    r"|\.(index|remove|count|sort|copy)\(|\+ *\[|= *\[.*\] *\+|\[1?:\]"
)


def growth(examination: Examination) -> tuple[Message | None, Place | None]:
    """Steps are counted exactly, so two sizes of one shape show how the work grows."""
    exercise, session = examination.exercise, examination.session
    check = next((check for check in exercise.checks if check.growth), None)
    if check is None:
        return None, None
    small, large = (end(examination.case_set.public[check.cases[0]], key=size_of) for end in (min, max))
    steps = [session.steps_for(exercise, case) for case in (small, large)]
    if size_of(large) < 4 * size_of(small):
        return None, None
    watched = large if exercise.larger else small
    if exercise.larger and _exponent(small, large, steps) < _SQUARE:
        small, large = large, (exercise.larger(),)
        steps = [steps[1], session.steps_for(exercise, large, _MOST_FOR_LARGER * steps[1])]
    if (power := _exponent(small, large, steps)) < _SQUARE:
        return Message("points.growth.linear") if power < _LINEAR else None, None
    note = Message("points.growth.square", size=round(size_of(large) / size_of(small)), steps=int(steps[1] / steps[0]))
    return note, _busiest(examination, watched)


def _exponent(small: Case, large: Case, steps: list[int]) -> float:
    """1 if the steps grow in proportion to the size, 2 if with its square."""
    return math.log(steps[1] / steps[0], size_of(large) / size_of(small))


def _busiest(examination: Examination, case: Case) -> Place | None:
    """A line that runs far more often than the input is large, else the most frequent that reads a whole list."""
    program, told = examination.session.runner.program, examination.alone(case, "loops", 2 * 10**9).told
    found = filter(None, (re.fullmatch(r"total (\d{1,9}) (\d{1,7}) ([\w.]*)", text) for text in told))
    for match in sorted(found, key=lambda match: -int(match[1])):
        place = program.place(int(match[2]), match[3])
        if int(match[1]) >= _ROUNDS_PER_ITEM * size_of(case) or _reads_a_list(place.code, program):
            return place
    return None


def _reads_a_list(code: str, program: Program) -> bool:
    searched = re.findall(r"\bin\s+(?:\w+\.)?(\w+)\b(?![.(\[])", re.sub(r"\bfor\b.*?\bin\b", "", code))
    is_list = (re.search(rf"\b{name}\s*=\s*(\[|list\(|(\w+\.)?deque\()", program.source) for name in searched)
    return any(is_list) or bool(re.search(_SCANS, code))
