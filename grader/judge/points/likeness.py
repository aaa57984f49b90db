"""How near wrong answers come to the solution's, where the exercise has its answers.

Only what differs from case to case counts, and only beyond what a constant or an argument handed back would have.
"""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import chain, islice
from statistics import fmean
from typing import Any

from grader.core.call import Answer, Call, Case, Opaque, Trial, Watch
from grader.course.channels.dialogue import said_by_solution

Parts = Sequence[Hashable]

_MOST_CALLS = 24  # of each method
_MOST_PARTS = 150
_CONSTANTS_TRIED = 5
_WORD = re.compile(r"-?\d+(?:\.\d+)?|[^\W\d]+|([^\w\s])\1*")


def nearness(cases: Sequence[Case], trials: Sequence[Trial]) -> float:
    """From 0 to 1. A class's methods count alike, and a call that gave no answer is near nothing."""
    answers = {id(call): answer for call, answer in trials}
    by_method: dict[str, list[tuple[Call, Answer | None]]] = {}
    for call in (call for case in cases for call in case if call.reference):
        by_method.setdefault(call.method, []).append((call, answers.get(id(call))))
    shares = [_nearness(calls[:: len(calls) // _MOST_CALLS + 1], len(by_method) == 1) for calls in by_method.values()]
    return fmean([share for share in shares if share is not None] or [0])


def _nearness(calls: list[tuple[Call, Answer | None]], is_all: bool) -> float | None:
    """None if doing no work gets all these answers right."""
    right = [_parts(call, call.reference) for call, _ in calls]
    yours = [_parts(call, answer) for call, answer in calls]
    if all(parts == right[0] for parts in right):  # such as a program that reads nothing
        return _alike(yours, right) if is_all and right[0] else None
    always = _in_all(right)
    right, yours = _without(right, always), _without(yours, always | _in_all(yours))
    idle = [[constant] * len(right) for constant in _usual(right)]
    idle += [_without(echo, always) for echo in zip(*(_echoes(call) for call, _ in calls), strict=False)]
    for_free = max(_alike(answers, right) for answers in idle)
    answered = [parts if answer else [None] for parts, (_, answer) in zip(yours, calls, strict=True)]
    return max(_alike(answered, right) - for_free, 0) / (1 - for_free) if for_free < 1 else None


def _alike(yours: Sequence[Parts], right: Sequence[Parts]) -> float:
    return fmean(
        a == b or SequenceMatcher(None, a, b, autojunk=False).ratio() for a, b in zip(yours, right, strict=True)
    )


def _in_all(answers: Sequence[Parts]) -> set[Hashable]:
    return set(answers[0]).intersection(*answers)


def _without(answers: Sequence[Parts], parts: set[Hashable]) -> list[Parts]:
    return [tuple(part for part in answer if part not in parts) for answer in answers]


def _usual(answers: list[Parts]) -> list[Parts]:
    return sorted(dict.fromkeys(answers), key=answers.count, reverse=True)[:_CONSTANTS_TRIED]


def _echoes(call: Call) -> list[Parts]:
    typed = [] if call.typed is None else [_words(" ".join(call.typed))]
    return [tuple(islice(parts, _MOST_PARTS)) for parts in (*typed, *map(_pieces, call.args))]


def _parts(call: Call, answer: Answer | None) -> Parts:
    """All that is compared of an answer, in small pieces."""
    if answer is None:
        return ()
    watch = call.watch or Watch()
    changed = [answer.changed_args.get(i, call.args[i]) for i in watch.arguments if i < len(call.args)]
    told = _words(" ".join(line.text for line in said_by_solution(answer))) if watch.output else ()
    rest = _pieces([answer.value, *changed, *answer.state.values(), *answer.files.values()])
    return tuple(islice(chain(filter(None, [answer.raised]), told, rest), _MOST_PARTS))


def _pieces(value: Any) -> Iterator[Hashable]:
    if isinstance(value, str):
        yield from _words(value) if len(value.split()) > 1 else value.casefold()
    elif isinstance(value, set | frozenset | Mapping):
        yield from _pieces(sorted(value.items() if isinstance(value, Mapping) else value, key=repr))
    elif isinstance(value, list | tuple):
        yield from (piece for item in value for piece in _pieces(item))
    elif isinstance(value, Opaque):
        yield from _pieces([value.shown, *(part for _, part in value.parts)])
    elif value is not None:
        yield f"{value:.9g}" if isinstance(value, float) else repr(value)[:80]


def _words(text: str) -> Iterator[str]:
    """Spaces and letter case do not count."""
    return (found[0] for found in _WORD.finditer(text.casefold()))
