"""The functions that an exercise is handed, made from tables."""

from collections.abc import Callable, Sequence
from typing import Any

_MOST_LOGGED = 200_000  # more than any reply may hold

Made = tuple[Callable[..., Any], Callable[[], Any] | None]
"""The function, and how to read its log."""
told_of_picks: list[Callable[[Any], None]] = []  # while the call is watched


def costs(lengths: dict[Any, float], logged: bool) -> Made:
    asked = set()

    def cost(a: Any, b: Any) -> float:
        if type(a) is not tuple or type(b) is not tuple:
            a, b = tuple(a), tuple(b)
        edge = (a, b) if a < b else (b, a)
        if (length := lengths.get(edge)) is None:
            raise ValueError(f"cost({a}, {b}): no open edge joins these two cells")
        if logged:
            asked.add(edge)
        return length

    return cost, (lambda: [i for i, edge in enumerate(lengths) if edge in asked]) if logged else None


def lookup(table: dict[Any, Any], default: Any) -> Made:
    kind = type(next(iter(table), None))

    def look_up(key: Any) -> Any:
        key = tuple(key) if type(key) is list else key
        if type(key) is not kind and table and key not in table and not isinstance(key, kind):
            raise TypeError(f"this function takes a {kind.__name__}, not {key!r:.40}")
        return table.get(key, default)

    return look_up, None


def picks(numbers: tuple[int, ...], logged: bool) -> Made:
    seen: list[Any] = []
    lengths: list[int] = []

    def pick(todo: Any) -> int:
        if len(todo) == 0:
            raise ValueError("pick(todo): the to-do list is empty")
        if len(seen) > _MOST_LOGGED:
            raise MemoryError
        seen.extend(todo if logged else ())
        lengths.append(len(todo))
        index = numbers[(len(lengths) - 1) % len(numbers)] % len(todo)
        for tell in told_of_picks if told_of_picks and isinstance(todo, Sequence) else ():
            tell(todo[index])
        return index

    return pick, (lambda: [seen, lengths]) if logged else None


MAKERS: dict[str, Callable[..., Made]] = {"costs": costs, "lookup": lookup, "picks": picks}
