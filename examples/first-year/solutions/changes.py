def changes(readings: list[int]) -> list[int]:
    """Return a new list that tells by how much each reading differs from the one
    before it. With fewer than two readings, it is empty.

    >>> changes([12, 15, 15, 9])
    [3, 0, -6]
    """
    found = []
    for i in range(1, len(readings)):
        found.append(readings[i] - readings[i - 1])
    return found
