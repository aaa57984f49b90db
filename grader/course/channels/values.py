"""What a call returns, raises, and makes of its arguments."""

import math
from collections.abc import Iterator
from typing import Any

from grader.core.call import Answer, Call, Comparison, Opaque
from grader.core.result import Finding
from grader.core.texts import brief

ROUNDING = 1e-9


def is_same(yours: Any, right: Any, tolerance: float = 0) -> bool:
    """Python's `==`, but floats may differ by rounding, and nan equals nothing."""
    if isinstance(right, list | tuple):
        is_alike = type(yours) is type(right) and len(yours) == len(right)
        return is_alike and all(is_same(one, other, tolerance) for one, other in zip(yours, right, strict=True))
    if isinstance(right, dict):
        is_alike = isinstance(yours, dict) and yours.keys() == right.keys()
        return is_alike and all(is_same(yours[key], right[key], tolerance) for key in right)
    if isinstance(right, Opaque):
        is_alike = isinstance(yours, Opaque) and (yours.type_name, yours.shown) == (right.type_name, right.shown)
        return is_alike and is_same(yours.parts, right.parts, tolerance)
    if yours == right:
        return True
    if {type(yours), type(right)} in ({float}, {int, float}):
        is_float = isinstance(right, float)
        try:  # a whole number has no rounding that grows with it
            return math.isclose(yours, right, rel_tol=ROUNDING * is_float, abs_tol=ROUNDING + tolerance)
        except OverflowError:
            return False
    return False


def objects_in(value: Any) -> Iterator[Opaque]:
    if isinstance(value, Opaque):
        yield value
        value = value.parts
    if isinstance(value, list | tuple | set | frozenset | dict):
        for item in value.items() if isinstance(value, dict) else value:
            yield from objects_in(item)


def other_exception(call: Call, answer: Answer, right: Answer) -> Finding | None:
    if answer.raised == right.raised or right.raised in answer.seen.raised_bases:
        if right.seen.message in ("", answer.seen.message):
            return None
        return Finding("compare.message", yours=brief(answer.seen.message), right=brief(right.seen.message))
    if not right.raised:
        return Finding("compare.raised", yours=answer.raised)
    if answer.raised:
        return Finding("compare.other_exception", yours=answer.raised, right=right.raised)
    return Finding("compare.no_exception", yours=brief(answer.value), right=right.raised)


def other_arguments(call: Call, answer: Answer, right: Answer) -> Finding | None:
    for position in call.watch.arguments if call.watch else ():
        if position >= len(call.args):
            continue
        before = call.args[position]
        yours, expected = answer.changed_args.get(position, before), right.changed_args.get(position, before)
        if _agrees(yours, expected, call.comparison if position in right.changed_args else Comparison()):
            continue
        key = "compare.argument" if position in answer.changed_args else "compare.argument_unchanged"
        key = key if position in right.changed_args else "compare.argument_changed"
        return Finding(key, before=brief(before), yours=brief(yours), right=brief(expected))
    return None


def other_value(call: Call, answer: Answer, right: Answer) -> Finding | None:
    if answer.seen.lazy and not right.seen.lazy:
        return Finding("compare.lazy", kind=answer.seen.lazy, right=brief(right.value))
    yours, expected = answer.value, right.value
    if call.watch and call.watch.first and isinstance(yours, list):
        yours = yours[: call.watch.first]
    if not _agrees(yours, expected, call.comparison):
        return _difference(yours, expected, call.comparison)
    if call.comparison.must_be_lazy and right.seen.lazy and not answer.seen.lazy:
        return Finding("compare.not_lazy", yours=brief(yours))
    if answer.seen.shown != right.seen.shown and next(objects_in(expected), None):
        return Finding("compare.shown", yours=answer.seen.shown, right=right.seen.shown)
    return None


def _agrees(yours: Any, right: Any, comparison: Comparison) -> bool:
    if not (comparison.any_order and isinstance(right, list | tuple) and type(yours) is type(right)):
        return is_same(yours, right, comparison.tolerance)
    left = list(yours)
    for item in right:
        found = next((i for i, other in enumerate(left) if is_same(other, item, comparison.tolerance)), None)
        if found is None:
            return False
        del left[found]
    return not left


def _difference(value: Any, right: Any, comparison: Comparison) -> Finding:
    yours, expected = brief(value), brief(right)
    if right is None:
        return Finding("compare.not_none", yours=yours)
    kinds = [getattr(one, "type_name", type(one).__name__) for one in (value, right)]
    if kinds[0] != kinds[1] and value is not None and not {*kinds} <= {"int", "float", "bool"}:
        return Finding("compare.type", yours=yours, right=expected, kind=kinds[0], right_kind=kinds[1])
    if comparison.any_order and isinstance(right, list | tuple):
        return Finding("compare.any_order", yours=yours, right=expected)
    if yours == expected and isinstance(right, list | tuple | str):  # it is in what was cut off
        ends = (i for i in range(len(right)) if not is_same(value[i : i + 1], right[i : i + 1], comparison.tolerance))
        start = next(ends, len(right))
        return Finding("compare.part", place=f"[{start}:]", yours=brief(value[start:]), right=brief(right[start:]))
    if isinstance(value, Opaque):  # `brief` would cut out the middle
        yours, expected = repr(value), repr(right)
    return Finding("compare.value", yours=yours, right=expected)
