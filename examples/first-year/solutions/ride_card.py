class RideCard:
    """A card for the bus, with a number of rides on it.

    >>> card = RideCard(1)
    >>> card.ride()
    True
    >>> card.ride()
    False
    >>> card.top_up(10)
    >>> card.left()
    11
    """

    def __init__(self, rides: int) -> None:
        """Make a card with this many rides, 0 or more."""
        assert rides >= 0
        self._rides = rides

    def ride(self) -> bool:
        """Use up one ride and return True. If there is none, return False."""
        if self._rides == 0:
            return False
        self._rides -= 1
        return True

    def top_up(self, rides: int) -> None:
        """Add this many rides, at least 1. Whoever buys 10 or more at once gets one more for free."""
        assert rides >= 1
        self._rides += rides + 1 if rides >= 10 else rides

    def left(self) -> int:
        """Return how many rides are on the card."""
        return self._rides
