def longest_hike(filename: str) -> str:
    """Each line of the file has a hike's name and its whole kilometres, as in
    "Rigi;14". There is at least one line. Return the name of the longest hike.
    If several are equally long, return the first of them.

    >>> longest_hike("spring.csv")
    'Napf'
    >>> longest_hike("summer.csv")
    'Leuk'
    """
    best_name, best_length = "", -1
    with open(filename, encoding="utf-8") as file:
        for line in file:
            name, length = line.strip().split(";")
            if int(length) > best_length:
                best_name, best_length = name, int(length)
    assert best_name
    return best_name
