"""The questions for an exercise: made once, cached, and the same for the whole class."""

import importlib.util
import pickle
import threading
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from random import Random

from grader.core.call import Call, Case
from grader.core.digest import digest
from grader.core.errors import GraderError, UsageError
from grader.core.message import Message
from grader.core.texts import brief
from grader.course.exercise import Cases, Exercise
from grader.course.loading import Course, describe_fault
from grader.course.one_file.exercises import Drawn, is_from_one_file
from grader.course.solution import ANSWERS
from grader.host.cache import recall, remember
from grader.host.cases.reference_answers import reference_for, with_answers
from grader.judge.asking.case_set import CaseSet, Seal, families
from grader.sandbox.wire import encoded, packed


class CaseBank:
    def __init__(self, course: Course, seed: int) -> None:
        self._course, self._seed = course, seed
        self._made: dict[Exercise, CaseSet] = {}
        self._digests: dict[Exercise, str] = {}
        self._lock = threading.Lock()

    def __getitem__(self, exercise: Exercise) -> CaseSet:
        with self._lock:
            if exercise not in self._made:
                public, secret = (
                    zip(families(exercise), self._part(exercise, seed), strict=True) for seed in (None, self._seed)
                )
                further = cache(partial(self._further, exercise))
                self._made[exercise] = CaseSet(dict(public), dict(secret), further, _seals(exercise))
            return self._made[exercise]

    def digest(self, exercise: Exercise) -> str:
        """Names the questions. It is cached apart from them, since a known result needs nothing else."""
        with self._lock:
            if exercise not in self._digests:
                keys = {seed: self._key(exercise, seed) for seed in (None, self._seed)}
                names = [
                    recall("cases", f"{key}.digest") or self._draw(exercise, seed)[1] for seed, key in keys.items()
                ]
                self._digests[exercise] = digest(*names)
            return self._digests[exercise]

    def is_drawn(self, exercise: Exercise) -> bool:
        return recall("cases", f"{self._key(exercise, self._seed)}.digest") is not None

    def _further(self, exercise: Exercise, number: int) -> dict[Cases, list[Case]]:
        with self._lock:
            return dict(zip(families(exercise), self._part(exercise, self._seed + (number << 64)), strict=True))

    def _key(self, exercise: Exercise, seed: int | None) -> str:
        return digest(self._course.digest, _hypothesis_version(), exercise.name, seed)

    def _part(self, exercise: Exercise, seed: int | None) -> list[list[Case]]:
        """The cases of each family: the public ones for the seed None."""
        return recall("cases", self._key(exercise, seed)) or self._draw(exercise, seed)[0]

    def _draw(self, exercise: Exercise, seed: int | None) -> tuple[list[list[Case]], str]:
        try:
            part = self._families(exercise, seed)
            name = digest(encoded([packed(case, exercise.subject) for family in part for case in family]))
            remember("cases", self._key(exercise, seed), part)
            remember("cases", f"{self._key(exercise, seed)}.digest", name)
        except (GraderError, UsageError):
            raise
        except Exception as error:  # also for an argument that is not plain data
            problem = describe_fault(error)
            raise GraderError(Message("course.cases_broke", name=exercise.name, problem=problem)) from error
        return part, name

    def _families(self, exercise: Exercise, seed: int | None) -> list[list[Case]]:
        solution, kinds = exercise.solution, families(exercise)
        if solution and not solution.file and (solution.folder / ANSWERS).is_dir():
            stored = solution.stored if any(family.from_reference for family in kinds) else {}
            return [
                (stored[number].public if seed is None else []) if number in stored else _made(exercise, number, seed)
                for number in range(len(kinds))
            ]
        if not any(family.from_reference for family in kinds):
            return [_made(exercise, number, seed) for number in range(len(kinds))]
        reference = reference_for(self._course, exercise)
        public = [] if seed is None else self._part(exercise, None)
        known = [case for family, cases in zip(kinds, public, strict=False) if family.from_reference for case in cases]
        if is_from_one_file(exercise):
            from grader.host.cases.choosing import drawn_parts  # it imports Hypothesis

            parts = drawn_parts(reference, seed, known)
            return [parts[family.part] for family in kinds if isinstance(family, Drawn)]
        made = [_made(exercise, number, seed) for number in range(len(kinds))]
        return with_answers(reference, made, known)


def seals_name(exercise: Exercise) -> str:
    return f"{ANSWERS}/{exercise.name}.seals"


def _seals(exercise: Exercise) -> list[Seal]:
    path = exercise.solution and exercise.solution.folder / seals_name(exercise)
    return list(pickle.loads(path.read_bytes())) if path and path.is_file() else []


def _made(exercise: Exercise, number: int, seed: int | None) -> list[Case]:
    family = families(exercise)[number]
    if seed is None:
        made = [*family.examples(), *_drawn(family, family.public, f"{exercise.name} {number}")]
    else:
        simplest = int(family.secret > 0 and not family.roll)  # Hypothesis's first draw is the same for every seed
        made = _drawn(family, family.secret + simplest, f"{exercise.name} {number} {seed}")[simplest:]
    cases = _checked(exercise, made)
    if seed is None and not cases:
        raise GraderError(Message("course.no_cases", name=exercise.name))
    by_size = sorted(cases, key=lambda case: (max(call.size for call in case), len(case)))  # the sizes are cached too
    return cases if family.batch else by_size


@cache
def _hypothesis_version() -> bytes:
    """A seed gives other cases under another version. Importing the library to ask would take longer than a check."""
    spec = importlib.util.find_spec("hypothesis")
    assert spec and spec.origin
    return Path(spec.origin).with_name("version.py").read_bytes()


def _drawn(family: Cases, count: int, seed: str) -> list[Call | Case]:
    if family.roll:
        chance = Random(seed)
        return [family.roll(chance, number) for number in range(count)]
    if family.strategy is None or count == 0:
        return []
    from grader.host.cases.hypothesis_cases import draw

    strategy = family.strategy() if callable(family.strategy) else family.strategy
    return draw(strategy, count, seed)


def _checked(exercise: Exercise, made: Iterable[Call | Case]) -> list[Case]:
    cases, name = [(case,) if isinstance(case, Call) else case for case in made], exercise.name
    for case in cases:
        if not isinstance(case, tuple) or not case or not all(isinstance(call, Call) for call in case):
            raise GraderError(Message("course.not_calls", name=name, value=brief(case)))
        for call in case:
            if bool(call.state) != exercise.method:
                key = "course.needs_object" if exercise.method else "course.takes_no_object"
                raise GraderError(Message(key, name=name, keyword=exercise.subject.variable or next(iter(call.state))))
            if not isinstance(call.args, tuple):
                raise GraderError(Message("course.args_no_tuple", name=name))
    return cases
