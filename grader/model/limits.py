"""What one call of a student's code may use."""

from dataclasses import dataclass

STEPS_PER_SECOND = 12e9


@dataclass(frozen=True)
class Limits:
    steps: float = 1.0  # multiplies every step budget
    memory_mb: int = 256

    def budget(self, size: float) -> int:
        """Steps for one call on `size` cells: about three seconds of sandbox time at 40x40."""
        per_cell = min(6e5 * size, 2.5e7)  # less on tiny mazes, where endless loops are met
        return int(self.steps * (1e8 + per_cell * min(size, 10_000)))
