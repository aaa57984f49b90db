"""Ready-made rules: an answer must be the solution's, and keep to what the statement forbids or requires."""

import math
from itertools import zip_longest
from typing import Any

from grader.core.call import Answer, Call, Opaque, Watch
from grader.core.message import Message
from grader.core.result import Finding
from grader.core.texts import brief

_ROUNDING = 1e-9


def equals_reference(call: Call, answer: Answer) -> Finding | None:
    """Does what the solution does."""
    right, watch = call.reference, call.watch or Watch()
    if right is None:
        raise ValueError("equals_reference needs Cases(..., from_reference=True)")
    if finding := keeps_restrictions(call, answer) or _other_exception(answer, right):
        return finding
    if watch.output and (finding := _other_output(answer, right)):
        return finding
    for position in watch.arguments:
        if position < len(call.args) and (finding := _other_argument(call, position, answer, right)):
            return finding
    return _other_value(answer, right)


def keeps_restrictions(call: Call, answer: Answer) -> Finding | None:
    """Keeps to what the statement forbids or requires."""
    if answer.seen.forbidden:
        name, module, line = answer.seen.forbidden
        return Finding("compare.forbidden", name=name, module=module, line=line)
    if answer.seen.recursion:
        return Finding("compare.no_recursion" if answer.seen.recursion == "none" else "compare.idle_recursion")
    return None


def in_the_right_form(call: Call, answer: Answer) -> Answer:
    """A reading: a tuple or a generator for a list, or the right value as a string."""

    def meant(yours: Any, right: Any) -> Any:
        if isinstance(yours, list | tuple) and isinstance(right, list | tuple) and len(yours) == len(right):
            return type(right)(map(meant, yours, right))
        return right if isinstance(yours, str) and yours == str(right) else yours

    return answer.but(value=meant(answer.value, call.expected), seen=answer.seen._replace(lazy=""))


def is_same(yours: Any, right: Any) -> bool:
    """Python's `==`, but floats may differ by rounding, and nan equals nothing."""
    if isinstance(right, list | tuple):
        return type(yours) is type(right) and len(yours) == len(right) and all(map(is_same, yours, right))
    if isinstance(right, dict):
        return (
            isinstance(yours, dict) and yours.keys() == right.keys() and all(is_same(yours[k], right[k]) for k in right)
        )
    if isinstance(right, Opaque):
        return isinstance(yours, Opaque) and yours.type_name == right.type_name
    if yours == right:
        return True
    if {type(yours), type(right)} in ({float}, {int, float}):
        try:  # a whole number has no rounding that grows with it
            return math.isclose(yours, right, rel_tol=_ROUNDING * isinstance(right, float), abs_tol=_ROUNDING)
        except OverflowError:
            return False
    return False


def _other_exception(answer: Answer, right: Answer) -> Finding | None:
    if answer.raised == right.raised or right.raised in answer.seen.raised_bases:
        return None
    if not right.raised:
        return Finding("compare.more_input" if answer.raised == "EOFError" else "compare.raised", yours=answer.raised)
    if answer.raised:
        return Finding("compare.other_exception", yours=answer.raised, right=right.raised)
    return Finding("compare.no_exception", yours=brief(answer.value), right=right.raised)


def _other_value(answer: Answer, right: Answer) -> Finding | None:
    if answer.seen.lazy and not right.seen.lazy:
        return Finding("compare.lazy", kind=answer.seen.lazy, right=brief(right.value))
    if is_same(answer.value, right.value):
        return None
    yours, expected = brief(answer.value), brief(right.value)
    if right.value is None:
        return Finding("compare.not_none", yours=yours)
    kinds = {type(answer.value), type(right.value)}
    if len(kinds) > 1 and answer.value is not None and not kinds <= {int, float, bool}:
        kind = getattr(answer.value, "type_name", type(answer.value).__name__)
        return Finding("compare.type", yours=yours, right=expected, kind=kind, right_kind=type(right.value).__name__)
    if yours == expected and (part := _first_other_part(answer.value, right.value)):  # it is in what was cut off
        return Finding("compare.part", place=part[0], yours=brief(part[1]), right=brief(part[2]))
    return Finding("compare.value", yours=yours, right=expected)


def _first_other_part(yours: Any, right: Any) -> tuple[str, Any, Any] | None:
    if not isinstance(right, list | tuple | str):
        return None
    start = next(i for i in range(len(right) + 1) if i == len(right) or not is_same(yours[i : i + 1], right[i : i + 1]))
    return f"[{start}:]", yours[start:], right[start:]


def _other_argument(call: Call, position: int, answer: Answer, right: Answer) -> Finding | None:
    before = call.args[position]
    yours, expected = answer.changed_args.get(position, before), right.changed_args.get(position, before)
    if is_same(yours, expected):
        return None
    key = "compare.argument" if position in answer.changed_args else "compare.argument_unchanged"
    return Finding(key, before=brief(before), yours=brief(yours), right=brief(expected))


def _other_output(answer: Answer, right: Answer) -> Finding | None:
    """A line printed just before `input()` may be a prompt or not, so either reading will do."""
    yours, expected = ([_lines(one.printed), _lines(one.seen.unprompted or one.printed)] for one in (answer, right))
    if any(reading in expected for reading in yours):
        return None
    if not yours[1] and answer.value is not None and right.value is None:
        return Finding("compare.returned_not_printed", yours=brief(answer.value), right=brief(expected[1][0]))
    number, pair = next((n, p) for n, p in enumerate(zip_longest(yours[1], expected[1]), 1) if p[0] != p[1])
    mine, theirs = (repr(line) for line in pair)
    if pair[0] is None:
        return Finding("compare.line_missing" if yours[1] else "compare.nothing_printed", number=number, right=theirs)
    if pair[1] is None:
        return Finding("compare.line_extra", number=number, yours=mine)
    column = next(n for n, (a, b) in enumerate(zip_longest(*pair), 1) if a != b)
    where = Message("compare.position", number=number, column=column)
    return Finding("compare.line", where=where, yours=mine, right=theirs)


def _lines(printed: str) -> list[str]:
    return [line.rstrip() for line in printed.removesuffix("\n").split("\n")] if printed.strip() else []
