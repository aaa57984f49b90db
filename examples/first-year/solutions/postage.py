def postage(grams: int, express: bool) -> int:
    """Return what a letter costs, in cents. It weighs at least 1 gram.

    Up to and with 100 grams it costs 120, up to and with 250 grams 170, and above
    that 250. Express costs twice as much.

    >>> postage(100, False)
    120
    >>> postage(180, True)
    340
    """
    assert grams >= 1
    if grams <= 100:
        price = 120
    elif grams <= 250:
        price = 170
    else:
        price = 250
    return 2 * price if express else price
