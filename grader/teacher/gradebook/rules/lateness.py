"""What handing in late costs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil

DAY = 24 * 60  # in minutes


@dataclass(frozen=True)
class Lateness:
    penalty_percent: Fraction = Fraction(0)  # of the points earned, once
    penalty_points: Fraction = Fraction(0)
    percent_per_day: Fraction = Fraction(0)
    points_per_day: Fraction = Fraction(0)
    grace_hours: Fraction = Fraction(0)
    students: tuple[str, ...] = ()  # late, though the download does not say so
    extensions: tuple[str, ...] = ()
    days: Mapping[str, Fraction] = field(default_factory=dict)  # how late, by student

    @property
    def needs_the_time(self) -> bool:
        return bool(self.percent_per_day or self.points_per_day or self.grace_hours)

    def days_charged(self, minutes: Fraction | int | None) -> int:
        """Each day that was begun after the grace period. One, if nobody knows how late it was."""
        return 1 if minutes is None else max(ceil((minutes - 60 * self.grace_hours) / DAY), 0)

    def penalty(self, earned: Fraction, days: int) -> Fraction:
        percent = self.penalty_percent + days * self.percent_per_day
        points = self.penalty_points + days * self.points_per_day
        return min(earned, earned * percent / 100 + points) if days else Fraction(0)
