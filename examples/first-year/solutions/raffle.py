import random


def raffle(tickets: int) -> tuple[int, int]:
    """The tickets have the numbers from 1 to tickets, which is between 2 and 12.
    Draw the first prize and the second, and return the two numbers as a tuple.
    No ticket wins twice, and all have the same chance.

    >>> sorted(raffle(2))
    [1, 2]
    """
    assert 2 <= tickets <= 12
    first, second = random.sample(range(1, tickets + 1), 2)
    return first, second
