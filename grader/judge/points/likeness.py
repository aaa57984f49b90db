"""How near wrong answers come to the solution's, where the exercise has its answers.

Only what differs from case to case counts, and only beyond what a constant or an argument handed back would have.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import chain, islice
from statistics import fmean
from typing import Any, NamedTuple

from grader.core.call import Answer, Call, Case, Opaque, Trial, Watch
from grader.course.channels.dialogue import said_by_solution

Parts = tuple[Hashable, ...]

_MOST_CALLS = 24  # on which constants are tried
_MOST_PARTS = 150
_NOT_ALL = 0.9
_CONSTANTS_TRIED = 5
_WORD = re.compile(r"-?\d+(?:\.\d+)?|[^\W\d]+|([^\w\s])\1*")


class _Pair(NamedTuple):
    call: Call
    yours: Parts | None  # None without an answer
    right: Parts


def nearness(cases: Sequence[Case], trials: Sequence[Trial]) -> float:
    """From 0 to 1, and 1 only if all answers are the same but for how they are written.

    Each method of a class counts alike, and each channel, such as the value and what is printed.
    """
    answers = {id(call): answer for call, answer in trials}
    groups: dict[tuple[str, int], list[_Pair]] = {}
    for call in (call for case in cases for call in case if call.reference and not (call.watch and call.watch.repeats)):
        channels = zip(_channels(call, answers.get(id(call))), _channels(call, call.reference), strict=True)
        for channel, (yours, right) in enumerate(channels):
            groups.setdefault((call.method, channel), []).append(_Pair(call, yours, right or ()))
    telling = [pairs for pairs in groups.values() if len({pair.right for pair in pairs}) > 1]
    fixed = [
        fmean(_alike(pair.yours, pair.right) for pair in pairs) for pairs in groups.values() if pairs not in telling
    ]
    if not telling:  # such as a program that reads nothing
        return min(fixed, default=0)
    shares = [_beyond_no_work(pairs) for pairs in telling]
    is_the_rest_right = min(fixed, default=1) == 1 and None not in shares
    return min(fmean([share for share in shares if share is not None] or [0]), 1 if is_the_rest_right else _NOT_ALL)


def _beyond_no_work(pairs: list[_Pair]) -> float | None:
    """None if doing no work gets all these answers right."""
    always, own = _in_all([pair.right for pair in pairs]), _in_all([pair.yours or () for pair in pairs])
    right = [_without(pair.right, always) for pair in pairs]
    yours = [None if pair.yours is None else _without(pair.yours, always | own) for pair in pairs]
    some = range(0, len(pairs), len(pairs) // _MOST_CALLS + 1)
    idle = [[constant] * len(some) for constant, _ in Counter(right).most_common(_CONSTANTS_TRIED)]
    echoes = zip(*(_echoes(pairs[number].call) for number in some), strict=False)
    idle += [[_without(echo, always) for echo in of_one_argument] for of_one_argument in echoes]
    for_free = max(fmean(map(_alike, answers, (right[number] for number in some))) for answers in idle)
    return max(fmean(map(_alike, yours, right)) - for_free, 0) / (1 - for_free) if for_free < 1 else None


def _alike(yours: Parts | None, right: Parts) -> float:
    return 0 if yours is None else yours == right or SequenceMatcher(None, yours, right, autojunk=False).ratio()


def _in_all(answers: Sequence[Parts]) -> set[Hashable]:
    return set(answers[0]).intersection(*answers)


def _without(answer: Parts, parts: set[Hashable]) -> Parts:
    return tuple(part for part in answer if part not in parts)


def _echoes(call: Call) -> list[Parts]:
    typed = [] if call.typed is None else [_words(" ".join(call.typed))]
    return [tuple(islice(parts, _MOST_PARTS)) for parts in (*typed, *map(_pieces, call.args))]


def _channels(call: Call, answer: Answer | None) -> list[Parts | None]:
    """All that is compared of an answer, in small pieces."""
    watch, given = call.watch or Watch(), answer or Answer()
    changed = [given.changed_args.get(i, call.args[i]) for i in watch.arguments if i < len(call.args)]
    said = " ".join(line.text for line in said_by_solution(given)) if watch.output else ""
    channels = [
        chain(filter(None, [given.raised]), _pieces([given.value, *given.state.values()])),
        _words(said),
        _pieces(changed),
        _pieces(list(given.files.values())),
    ]
    return [_shortened(parts) if answer else None for parts in channels]


def _shortened(parts: Iterator[Hashable]) -> Parts:
    """The rest of a long answer is one part."""
    return (*islice(parts, _MOST_PARTS), *filter(None, [tuple(parts)]))


def _pieces(value: Any) -> Iterator[Hashable]:
    if isinstance(value, str):
        yield from _words(value) if len(value.split()) > 1 else value.lower()
    elif isinstance(value, set | frozenset | Mapping):
        yield from _pieces(sorted(value.items() if isinstance(value, Mapping) else value, key=repr))
    elif isinstance(value, list | tuple):
        yield from (piece for item in value for piece in _pieces(item))
    elif isinstance(value, Opaque):
        yield from _pieces([value.shown, *(part for _, part in value.parts)])
    elif value is not None:
        yield f"{value:.9g}" if isinstance(value, float) else repr(value)[:80]


def _words(text: str) -> Iterator[str]:
    """Spaces and letter case do not count, nor does 7.0 differ from 7."""
    return (found[0].removesuffix(".0") for found in _WORD.finditer(text.lower()))
