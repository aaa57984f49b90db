"""A quick trial before students get an exercise. What it cannot tell from a wrong answer is not set."""

from collections.abc import Sequence
from contextlib import suppress

from grader.core.digest import digest
from grader.core.errors import UsageError
from grader.core.message import Message
from grader.core.program import Program
from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.host.cache import recall, remember
from grader.host.drawing_ahead import draw_ahead
from grader.judge.asking.failure import CheckFault
from grader.teacher.verify.judges import Judges
from grader.teacher.verify.mutants import mutants
from grader.teacher.verify.verdicts import constant_entries

_MUTANTS_TRIED = 8
_FEWEST_MUTANTS = 4


def refuse_hollow(course: Course, exercises: Sequence[Exercise]) -> None:
    """Only a teacher's own exercises are tried, and each once."""
    judges = Judges(course)
    draw_ahead(course, exercises, judges.seeds)
    for exercise in exercises:
        if exercise in course.own and not recall("cases", key := digest("tried", course.digest, exercise.name)):
            try:
                reason = _why_hollow(judges, exercise)
            except CheckFault as fault:
                reason = Message("verify.hollow.broke", problem=str(fault))
            if reason:
                raise UsageError(Message("verify.hollow.refused", name=exercise.name, reason=reason))
            remember("cases", key, True)


def _why_hollow(judges: Judges, exercise: Exercise) -> Message | None:
    def passes(program: Program) -> bool:
        return judges.of(exercise).grading(program).passes(exercise)

    course = judges.course
    if not course.reference(course.student_file(exercise)).strip():
        return None  # its checks need no solution, and it has none
    if not passes(course.reference_program()):
        return Message("verify.hollow.solution_fails")
    for constant, entry in constant_entries(judges, exercise):
        with suppress(CheckFault):  # `verify` tells of that
            if passes(entry.program):
                return Message("verify.hollow.constant", value=constant)
    # Another number may be as right, above all with chance. That no lost statement is noticed is a sure sign.
    every = list(mutants(course, [exercise]))
    lost = [mutant for mutant in every if mutant.change.new_line == "pass"][-_MUTANTS_TRIED:]
    others = [mutant for mutant in every if mutant.change.new_line != "pass"]
    some = [*reversed(lost), *others[:: len(others) // _MUTANTS_TRIED + 1]]
    with suppress(CheckFault):
        if lost and len(some) >= _FEWEST_MUTANTS and all(mutant.survives(judges) for mutant in some):
            return Message("verify.hollow.mutants", count=len(some), old=lost[-1].change.old_line, new="pass")
    return None
