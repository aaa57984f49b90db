"""The folder `answers/`, which stands in for `solutions/` in a course that students get."""

import json
import pickle
from collections.abc import Sequence
from itertools import islice
from random import Random

from grader.core.call import EXAMPLE, Case
from grader.core.options import HOME_SEED
from grader.course.exercise import Cases, Exercise
from grader.course.loading import LAYOUT, OUTLINES, Course
from grader.course.one_file.exercises import Drawn, is_from_one_file, outline_of
from grader.course.solution import StoredCases, stored_name
from grader.course.tested.suites import STORED_SUITES, Tested
from grader.host.cases.case_bank import CaseBank, seals_name
from grader.host.cases.reference_answers import reference_for
from grader.host.drawing_ahead import draw_ahead
from grader.judge.asking.case_set import families
from grader.judge.asking.seals import sealed
from grader.judge.asking.shrinking import Simpler, weight

_SEALS = 4  # a program with one rare fault keeps at least one whole. Twice as many where the sets are small
_DESCENTS = 10
_MOST_LEVELS = 25
_BRANCHING = 6
_MOST_SPARE = 150


def answer_files(
    course: Course, exercises: Sequence[Exercise], seed: int, is_private: bool = False
) -> dict[str, bytes]:
    """By their paths in the course's folder. Another seed than that of students' own runs adds seals."""
    own, case_bank = [exercise for exercise in exercises if exercise.solution], CaseBank(course, HOME_SEED)
    outlines = [outline_of(exercise) for exercise in own if is_from_one_file(exercise)]
    files = {OUTLINES: json.dumps(outlines).encode()} if outlines else {}
    if layout := course.parts[-1].layout:
        files[LAYOUT] = json.dumps(layout).encode()
    if tested := {exercise.name: exercise.outline for exercise in own if isinstance(exercise, Tested)}:
        files[STORED_SUITES] = pickle.dumps(next(iter(tested.values())).for_students(tested, is_private), protocol=5)
    if seed != HOME_SEED:
        draw_ahead(course, own, range(seed, seed + _SEALS))
    for exercise in own:
        if wanted := {number: family for number, family in enumerate(families(exercise)) if family.from_reference}:
            public = case_bank[exercise].public
            stored = {
                number: StoredCases(public[family], _spare(course, exercise, family, public[family]))
                for number, family in wanted.items()
            }
            files[stored_name(exercise.name)] = pickle.dumps(stored, protocol=5)
            if seed != HOME_SEED:
                count = _SEALS if is_from_one_file(exercise) else 2 * _SEALS
                sets = (CaseBank(course, seed + number)[exercise].secret for number in range(count))
                asked = ([case for family in wanted.values() for case in secret[family]] for secret in sets)
                files[seals_name(exercise)] = pickle.dumps([sealed(cases) for cases in asked if cases], protocol=5)
    return files


def _spare(course: Course, exercise: Exercise, family: Cases, cases: list[Case]) -> list[Case]:
    """What shrinking meets on its way down from a few of the cases, since a handout has no solution to ask.

    Single drawn calls need none: the smallest are public, and the others may be secret.
    """
    if isinstance(family, Drawn) and all(len(case) == 1 or case[0].method == EXAMPLE for case in cases):
        return []
    reference, chance = reference_for(course, exercise), Random(exercise.name)
    simpler, met = Simpler(exercise, family, reference.sandbox), dict[bytes, Case]()
    for case in chance.sample(cases, min(len(cases), _DESCENTS)):
        for _ in range(_MOST_LEVELS):
            if not (below := list(islice(simpler.than(case), _BRANCHING))):
                break
            met |= {reference.key(other): other for other in below}
            case = chance.choice(below)
    return sorted(met.values(), key=weight)[:_MOST_SPARE]
