"""What kind of case this is, so that a few hundred can stand for thousands."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from grader.core.call import Call, Case, Held, Made, Opaque
from grader.course.channels.dialogue import NUMBER
from grader.course.one_file.shapes import COLLECTIONS, items_of

_FEW_LINES = 3
_ORDERED = (int, float, str)


def parts_of(value: Any) -> Iterator[Any]:
    """All that is inside it."""
    inner = value.args if isinstance(value, Made) else value
    for item in items_of(inner) if isinstance(inner, COLLECTIONS) else ():
        yield item
        yield from parts_of(item)


def inputs_of(call: Call) -> tuple[Any, ...]:
    """Its arguments, and what is typed: a few lines one by one, and more as a list without the one that ends it."""
    typed = [float(line) if NUMBER.fullmatch(line) else line for line in call.typed or ()]
    return (*call.args, *(typed if len(typed) <= _FEW_LINES and all(call.typed or ()) else [typed[:-1]]))


def behaviour(case: Case) -> Hashable:
    """Which way the solution went, and what sort of answer it gave."""
    return frozenset((call.method, _sort_of_answer(call)) for call in case)


def traits(case: Case) -> Hashable:
    """Sizes, signs, ties and order of the arguments, and how they stand to each other and to the answer."""
    call = case[-1]
    assert call.reference
    values = [*inputs_of(call), call.reference.value]
    relations = (_relation(a, b) for i, a in enumerate(values) for b in values[i + 1 :])
    return len(case) // 3, call.reference.seen.rounds, *map(_description, values), *relations


def is_degenerate(case: Case) -> bool:
    """Whether it ends in an exception, or has something empty, zero, missing or alone in its list."""
    if any(call.reference and call.reference.raised for call in case):
        return True
    is_alone = any(isinstance(arg, list | tuple) and len(arg) == 1 for call in case for arg in inputs_of(call))
    return is_alone or any(not part and part is not False for call in case for part in parts_of(inputs_of(call)))


def has_negatives(case: Case) -> bool:
    return any(_is_number(part) and part < 0 for call in case for part in parts_of(inputs_of(call)))


def has_ties(case: Case) -> bool:
    numbers = ([part for part in parts_of(arg) if _is_number(part)] for call in case for arg in inputs_of(call))
    rows = (items_of(arg) for call in case for arg in inputs_of(call) if isinstance(arg, list | tuple))
    return any(_most_often(items) > 1 for items in (*numbers, *rows))


def _sort_of_answer(call: Call) -> Hashable:
    answer = call.reference
    assert answer
    verdict = answer.value if answer.value is None or isinstance(answer.value, bool) else ""
    return answer.seen.path, answer.raised, verdict, answer.value in call.args, bool(answer.changed_args)


def _description(value: Any) -> Hashable:
    if _is_number(value):
        return (value > 0) - (value < 0), len(str(int(abs(value)))), int(value) % 2, value % 1 == 0
    if isinstance(value, Made | Held | Opaque):
        return repr(value) if isinstance(value, Made) and not value.args else type(value).__name__
    if not isinstance(value, (*COLLECTIONS, str)):
        return repr(value)
    items = items_of(value)
    if isinstance(value, str):
        signs: Hashable = frozenset((c.isupper(), c.islower(), c.isdigit(), c.isspace()) for c in value)
    else:
        signs = frozenset((part > 0) - (part < 0) for part in parts_of(value) if _is_number(part))
    order = None
    with suppress(TypeError):
        order = all(a <= b for a, b in pairwise(items)), all(a >= b for a, b in pairwise(items))
    return type(value), min(len(items), 3 + len(items) // 4), min(_most_often(items), 3), order, signs


def _relation(one: Any, other: Any) -> Hashable:
    if isinstance(one, COLLECTIONS) and not isinstance(other, COLLECTIONS):
        one, other = other, one
    if isinstance(other, COLLECTIONS) and not isinstance(one, COLLECTIONS):
        parts = [part for part in parts_of(other) if type(part) is type(one)]
        ends = (
            (one < min(parts), one > max(parts), one == parts[0], one == parts[-1])
            if parts and type(one) in _ORDERED
            else ()
        )
        return min(parts.count(one), 2), ends, _is_number(one) and max(-2, min(int(one) - len(other), 1))
    if _is_number(one) and _is_number(other):
        return one > other, one < other
    if isinstance(one, (*COLLECTIONS, str)) and isinstance(other, (*COLLECTIONS, str)):
        return one == other, (len(one) > len(other)) - (len(one) < len(other))
    return None


def _most_often(items: list[Any]) -> int:
    return max(Counter(map(repr, items)).values(), default=0)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e300
