"""Cases for a solution that draws: few, since pictures are slow to compare, and large enough to show a fault."""

from collections.abc import Iterable
from random import Random

from grader.core.call import Case
from grader.host.cases.candidates import Entry, Pool

COUNT = 48
_TELLING_SIDES = (60, 800)  # in a smaller picture, a wrong angle hides in the width of a line
_FACTORS = (5, 10, 20)
_MOST_ENLARGED = 60


def has_drawings(cases: Iterable[Case]) -> bool:
    return any(map(_side, cases))


def add_enlarged(pool: Pool, chance: Random) -> None:
    """Drawn numbers are small. Which of them is a length shows only in what the solution draws."""
    small = [one.case for one in pool.entries if len(one.case) == 1 and _side(one.case) < _TELLING_SIDES[0]]
    larger = [
        (call.but(args=(*call.args[:n], arg * chance.choice(_FACTORS), *call.args[n + 1 :]), watch=None),)
        for (call,) in chance.sample(small, min(len(small), _MOST_ENLARGED))
        for n, arg in enumerate(call.args)
        if type(arg) in (int, float)
    ]
    pool.ask([(case, None) for case in larger])


def telling(entries: list[Entry]) -> list[Entry]:
    """Those of a good size, and those in which the solution draws nothing. All, if that leaves too few."""
    least, most = _TELLING_SIDES
    good = [entry for entry in entries if least <= _side(entry.case) <= most]
    blank = [entry for entry in entries if not _side(entry.case)][:2]
    return good + blank if len(good) >= COUNT // 4 else entries


def _side(case: Case) -> float:
    boxes = (call.reference.drawing.box() for call in case if call.reference)
    return max((max(right - left, top - bottom) for left, bottom, right, top in boxes), default=0)
