"""Whether a program does so much worse on new cases than on known ones that chance cannot be the reason."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import comb, prod

from grader.core.call import Case, size_of
from grader.course.exercise import Cases, Check
from grader.course.subject import Subject
from grader.judge.asking.case_set import CaseSet
from grader.sandbox.wire import packed

Misses = Callable[[Check, Cases, list[Case]], Iterator[bool]]
"""Whether each case goes wrong. They are asked as far as this is read."""

MEMORISED, DOUBTFUL = 1e-4, 1e-2
_MOST_MISSED = 0.1
_SUSPECT = (1, 0.5, 0.2, 0.1, 0.01, 0.01, 0.01, 0)  # after each set: a smaller chance asks for another


@dataclass
class _Tally:
    known: int
    known_missed: int
    new: int = 0
    missed: int = 0

    @property
    def chance(self) -> float:
        """That so many of all the misses fall on the new cases: Fisher's exact test."""
        misses = self.missed + self.known_missed
        ways = (comb(self.new, some) * comb(self.known, misses - some) for some in range(self.missed, misses + 1))
        return sum(ways) / comb(self.new + self.known, misses)


def chance_of_misses(checks: Sequence[Check], case_set: CaseSet, misses: Misses, subject: Subject) -> float:
    """That a program with no table does as badly on secret cases. One set raises a suspicion, and more settle it."""
    tallies: dict[Cases, dict[Check, _Tally]] = {}
    for check in checks:
        for family in check.cases:
            if tally := _known(check, family, case_set, misses, subject):
                tallies.setdefault(family, {})[check] = tally
    for number, suspect in enumerate(_SUSPECT):
        secret = case_set.further(number) if number else case_set.secret
        for family, of_checks in tallies.items():
            for check, tally in of_checks.items():
                missed = list(misses(check, family, secret.get(family, [])))
                tally.new, tally.missed = tally.new + len(missed), tally.missed + sum(missed)
        chance = prod(min(tally.chance for tally in of_checks.values()) for of_checks in tallies.values())
        if not MEMORISED <= chance < suspect:
            break
    return MEMORISED if chance < MEMORISED and _misses_known_ones(checks, case_set, misses) else chance


def _misses_known_ones(checks: Sequence[Check], case_set: CaseSet, misses: Misses) -> bool:
    """Then it is only doubted. A table has the ordinary public cases, and a slip may spare one family of them."""
    ordinary = ((check, family) for check in checks if check.kind == "basic" for family in check.cases)
    missed = [one for check, family in ordinary for one in misses(check, family, case_set.public[family])]
    return sum(missed) > max(_MOST_MISSED * len(missed), 1)


def _known(check: Check, family: Cases, case_set: CaseSet, misses: Misses, subject: Subject) -> _Tally | None:
    """None if the public cases show the fault too. Smaller ones than the secret ones are easier, so they are left out.

    A table may lack one ordinary case. Beyond the basics, one miss may be the case that was made for an honest slip.
    """
    if not (secret := case_set.secret[family]):
        return None
    least = min(map(size_of, secret))
    alike = [case for case in case_set.public[family] if size_of(case) >= least]
    missed = len(list(islice(filter(None, misses(check, family, alike)), 2)))
    known = len({_question(case, subject) for case in alike})
    return _Tally(known, missed) if missed < min(1 + (check.kind == "basic"), known) else None


def _question(case: Case, subject: Subject) -> object:
    """One question under many seeds is one piece of evidence."""
    return b"".join(packed(tuple(call.but(seed=0) for call in case), subject)) if case[0].seed else id(case)
