"""What one call of a student's code may use."""

from dataclasses import dataclass

STEPS_PER_SECOND = 12e9


@dataclass(frozen=True)
class Limits:
    steps: float = 1.0  # multiplies every step budget
    memory_mb: int = 256

    def budget(self, size: float) -> int:
        """Steps for one call of this size. At 1,600 they are about three seconds' work for an ordinary Python."""
        per_item = min(6e5 * size, 2.5e7)  # less for tiny calls, where endless loops are met
        for_slow_methods = 3e4 * min(size, 1600) ** 2
        return int(self.steps * (1e8 + max(per_item * min(size, 10_000), for_slow_methods)))

    def for_drawing(self, points: int) -> int:
        """More steps, for a picture with so many corners: enough to draw it several times over."""
        return int(self.steps * 5e5 * points)
