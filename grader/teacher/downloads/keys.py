"""Marks hang on a student's key, so a key that was once given is never given to anyone else."""

from collections.abc import Iterable, Mapping


def given_keys(wishes: Iterable[tuple[str, str]], known: Mapping[str, str]) -> dict[str, str]:
    """A key for each (origin, key that it would like). `known` are those given so far, by origin."""
    taken, keys = set(known.values()), {}
    for origin, key in wishes:
        if origin in known:
            key = known[origin]
        else:
            while key in taken:
                key += "+"
            taken.add(key)
        keys[origin] = key
    return keys
