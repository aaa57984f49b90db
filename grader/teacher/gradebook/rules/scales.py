"""From a share of the points to a grade, in exact arithmetic."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from grader.core.formats.numbers import number

_GERMAN = dict(zip("654321", (0, 30, 50, 67, 81, 92), strict=True))
_GERMAN_15 = {str(n): start for n, start in enumerate((0, 20, 27, 33, *range(40, 100, 5)))}

KINDS = ("swiss", "german", "german-15", "percent", "table")


@dataclass(frozen=True)
class Scale:
    starts: Mapping[str, Fraction]  # each grade, from worst to best, with the share of the points that earns it
    kind: str
    step: Fraction | None  # of a linear scale
    full_at: Fraction

    def grade(self, share: Fraction) -> str:
        return list(self.starts)[bisect_right(list(self.starts.values()), share) - 1]


def make_scale(
    kind: str = "swiss",
    step: Fraction | None = None,
    full_at: Fraction = Fraction(100),
    table: Mapping[str, Fraction] | None = None,
) -> Scale:
    """`full_at` percent of the points count as all of them. `table` gives each grade's lowest percentage."""
    if kind == "swiss":
        starts = _linear(1, 6, step := step or Fraction(1, 10))
    elif kind == "percent":
        starts = _linear(0, 100, step := step or Fraction(1))
    else:
        percents = {"german": _GERMAN, "german-15": _GERMAN_15, "table": table or {}}[kind]
        starts = {grade: Fraction(percents[grade]) / 100 for grade in sorted(percents, key=percents.__getitem__)}
    return Scale({grade: start * full_at / 100 for grade, start in starts.items()}, kind, step, full_at)


def _linear(worst: int, best: int, step: Fraction) -> dict[str, Fraction]:
    """A grade starts half a step below itself, so that ties go up."""
    grades = (worst + n * step for n in range((best - worst) // step + 1))
    return {number(grade): (grade - step / 2 - worst) / (best - worst) for grade in grades}
