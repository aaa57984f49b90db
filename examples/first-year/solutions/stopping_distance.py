def stopping_distance(speed: float, braking: float) -> float:
    """Return how many metres a car needs to stop. speed is in km/h and not negative,
    and braking is in m/s² and at least 1. With v as the speed in m/s, the car rolls
    v metres while the driver reacts, and then v² / (2 * braking) more. Do not round.

    >>> stopping_distance(36, 5)
    20.0
    """
    assert speed >= 0 and braking >= 1
    v = speed / 3.6
    return v + v**2 / (2 * braking)
