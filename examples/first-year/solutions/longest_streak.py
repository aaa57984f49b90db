def longest_streak(won: list[bool]) -> int:
    """Return the greatest number of games that were won in a row.

    >>> longest_streak([True, False, True, True, False])
    2
    >>> longest_streak([])
    0
    """
    longest = 0
    current = 0
    for is_won in won:
        current = current + 1 if is_won else 0
        longest = max(longest, current)
    return longest
