import random


def penalties(shots: int) -> int:
    """Play this many penalty shots, from 0 to 10, and return the number of goals.
    Each shot is a goal in 3 out of 4 cases, whatever the others were.

    >>> penalties(0)
    0
    >>> 0 <= penalties(5) <= 5
    True
    """
    assert 0 <= shots <= 10
    goals = 0
    for _ in range(shots):
        if random.random() < 0.75:
            goals += 1
    return goals
