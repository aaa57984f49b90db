"""Which results can come, and how often. One call is made again and again, and set against the solution's runs.

A result with many possible values seldom comes twice, so its features are counted too: its length, its first item, its
sum. Each count is one test of `statistics.py`, and the evidence needed grows with their number.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from math import isfinite, log
from typing import Any, NamedTuple

from grader.core.call import Answer, Call, Opaque
from grader.core.message import Message
from grader.core.result import Finding
from grader.course.channels.dialogue import NUMBER, asides, lines_of, rows_of, said_by_solution, typed_in
from grader.course.channels.output import until_input_ends
from grader.course.channels.screen import Screen
from grader.course.statistics import CONVICTED, evidence_of_difference

Feature = tuple[str, str, int]
"""What is measured, of which kind of part, and at which position."""
Counts = dict[Feature, Counter[Any]]

WHOLE: Feature = ("whole", "", 0)
_MOST_VALUES = 400
_POSITIONS = 4
_LONGEST_ROW = 300
_RARE = (1, 3, 10)


class Frequencies(NamedTuple):
    """What the solution gave."""

    runs: int
    counts: Counts  # without the features that have too many values
    runs_out: bool  # in some runs, the typed lines were not enough
    is_certain: bool  # it always gave the same
    usual_numbers: Counter[Any]  # those that it prints at one place in most runs


class _Event(NamedTuple):
    feature: Feature
    relation: str  # "is", "at_most" or "rare"
    value: Any
    hits: int
    right_hits: int


def frequencies(call: Call, right: Answer) -> Frequencies:
    runs_out = any(one.raised == "EOFError" for one, _ in right.seen.tally)
    counts, _ = _counted(call, right, runs_out, is_solution=True)
    kept = {feature: count for feature, count in counts.items() if len(count) <= _MOST_VALUES}
    runs = counts[WHOLE].total()
    places = (count for (measure, kind, _), count in counts.items() if kind == "numbers" and measure in ("at", "last"))
    usual = Counter(number for count in places for number, times in count.items() if times > 0.8 * runs)
    return Frequencies(runs, kept, runs_out, len(counts[WHOLE]) == 1, usual)


def other_frequencies(call: Call, answer: Answer) -> Finding | None:
    right: Frequencies = call.expected
    counts, examples = _counted(call, answer, right.runs_out, is_solution=False)
    if (runs := counts[WHOLE].total()) != (call.watch and call.watch.repeats):
        return Finding("compare.chance.unfinished")
    events = [event for feature, theirs in right.counts.items() for event in _events(feature, counts[feature], theirs)]
    needed = CONVICTED + log(max(len(events), 1))
    evidence = ((evidence_of_difference(event.hits, runs, event.right_hits, right.runs), event) for event in events)
    if not (proven := [(weight, event) for weight, event in evidence if weight >= needed]):
        return None
    shown = _some_runs(call, answer)
    if len(counts[WHOLE]) == 1 and not right.is_certain and next(iter(counts[WHOLE])) in right.counts.get(WHOLE, ()):
        return Finding(
            "compare.chance.constant", runs=runs, yours=next(iter(counts[WHOLE])), likeness=0, pictures=shown
        )

    def clearness(proof: tuple[float, _Event]) -> tuple[bool, bool, bool, bool, float]:
        weight, event = proof
        return event.relation == "is", event.feature == WHOLE, not event.right_hits, not event.hits, weight

    event = max(proven, key=clearness)[1]
    measure, kind, position = event.feature
    what = Message(f"compare.feature.{measure}", parts=Message(f"compare.parts.{kind}"), position=position)
    said = Message(f"compare.event.{event.relation}", what=what, value=event.value)
    if event.feature != WHOLE and (example := examples.get((event.feature, event.value))):
        said = Message("compare.event.as_in", event=said, example=example)
    key = "impossible" if not event.right_hits else "never" if not event.hits else "often"
    usual = round(event.right_hits * runs / right.runs)
    likeness = 0 if len(counts[WHOLE]) == 1 else _overlap(counts, runs, right)
    figures = {"hits": event.hits, "runs": runs, "usual": usual, "likeness": likeness}
    return Finding(f"compare.chance.{key}", event=said, pictures=shown, **figures)


def _overlap(counts: Counts, runs: int, right: Frequencies) -> float:
    """From 0 to 1: how much of the solution's spread the student's covers, in the features that have one."""
    shares = [
        sum(min(counts[feature][value] / runs, times / right.runs) for value, times in theirs.items())
        for feature, theirs in right.counts.items()
        if 1 < len(theirs) <= runs // 4
    ]
    return round(sum(shares) / len(shares), 2) if shares else 0


def _events(feature: Feature, yours: Counter[Any], right: Counter[Any]) -> Iterator[_Event]:
    """Each is defined by both samples together, as Fisher's test needs."""
    both = yours + right
    yield from (_Event(feature, "is", value, yours[value], right[value]) for value in both if both[value] > _RARE[0])
    for most in _RARE:
        if rare := [value for value in both if both[value] <= most]:
            example = next((value for value in rare if not right[value]), rare[0])
            yield _Event(feature, "rare", example, sum(yours[v] for v in rare), sum(right[v] for v in rare))
    if len(numbers := sorted(value for value in both if type(value) in (int, float))) > 2:
        sums = (accumulate(map(count.__getitem__, numbers)) for count in (yours, right))
        yield from (_Event(feature, "at_most", *row) for row in zip(numbers, *sums, strict=True))


def _counted(call: Call, answer: Answer, runs_out: bool, is_solution: bool) -> tuple[Counts, dict[Any, str]]:
    """Also, for each feature and value, a result that has it."""
    runs = [until_input_ends(one) if runs_out else one for one, _ in answer.seen.tally]
    printed = _said(call, runs, is_solution) if call.watch and call.watch.output else [[] for _ in runs]
    results = [(one, said, times) for (one, times), said in zip(answer.seen.tally, printed, strict=True)]
    numbers = [[_plain(float(number)) for number in NUMBER.findall("\n".join(said))] for _, said, _ in results]
    if call.comparison.numbers and not is_solution:
        numbers = _without_additions(numbers, call.expected.usual_numbers)
    counts: Counts = defaultdict(Counter)
    examples: dict[Any, str] = {}
    for (one, said, times), row in zip(results, numbers, strict=True):
        features = list(_features(call, one, said, row, runs_out))
        for feature, value in features:
            counts[feature][value] += times
            examples.setdefault((feature, value), features[0][1])
    return counts, examples


def _without_additions(rows: list[list[Any]], usual: Counter[Any]) -> list[list[Any]]:
    """Where the wording is free, a student may print more numbers, such as the one that was typed, in every run."""
    shortest, wanted = min(map(len, rows), default=0), Counter(usual)
    places = range(shortest) if all(len(row) == shortest for row in rows) else range(-shortest // 2, shortest // 2)
    added = []
    for place in (place for place in places if all(row[place] == rows[0][place] for row in rows)):
        wanted[_coarse(rows[0][place])] -= 1
        added += [place] * (wanted[_coarse(rows[0][place])] < 0)
    return [[number for n, number in enumerate(row) if n not in added and n - len(row) not in added] for row in rows]


def _said(call: Call, runs: list[Answer], is_solution: bool) -> list[list[str]]:
    """The lines that count in each run. A greeting or a farewell is in all of them."""
    comparison = call.comparison
    if is_solution or comparison.numbers:
        return [[line.text for line in said_by_solution(run)] for run in runs]
    printed, said = [lines_of(run, open_lines_ask=True) for run in runs], []
    always = set.intersection(*({line.text for line in lines} for lines in printed)) if runs else set()
    for run, lines in zip(runs, printed, strict=True):
        spare = asides(lines, comparison.own_lines, typed_in(run), comparison)
        counting = [n for n, line in enumerate(lines) if n not in spare or (spare[n] and line.text not in always)]
        said.append([lines[n].text for n in counting or [n for n in sorted(spare) if spare[n]]])
    return said


def _features(
    call: Call, answer: Answer, said: list[str], numbers: list[Any], runs_out: bool
) -> Iterator[tuple[Feature, Any]]:
    watched = [n for n in (call.watch.arguments if call.watch else ()) if n not in call.comparison.kept]
    values = [answer.value, *(answer.changed_args.get(n, call.args[n]) for n in watched if n < len(call.args))]
    values = [_plain(value) for value in values if value is not None]
    if call.comparison.any_order:
        values = [sorted(value, key=repr) if isinstance(value, list) else value for value in values]
        said = sorted(said)
    said = [*said, *((text or "").rstrip() for text in answer.files.values())]
    wording = [*map(str, numbers)] if call.comparison.numbers else said
    raised = "" if runs_out and answer.raised == "EOFError" else answer.raised
    shown = [*map(repr, values[: 1 if len(values) == 1 or answer.value is None else None]), *_in_short(wording), raised]
    yield WHOLE, ", ".join(filter(None, shown)) or "None"
    for value in values[:1]:
        yield ("type", "", 0), "number" if type(value) in (int, float) else type(value).__name__
        if type(value) in (int, float):
            yield ("value", "", 0), _coarse(value)
        elif isinstance(value, list | tuple | str):
            yield from _of_row("characters" if isinstance(value, str) else "items", value)
    if numbers:
        yield from _of_row("numbers", numbers)
    if said and not call.comparison.numbers:
        yield ("count", "lines", 0), len(said)
        yield ("wording", "", 0), repr(NUMBER.sub("#", said[-1]))
        if words := " ".join(said).split():
            yield from _of_row("words", words)
            yield from () if numbers and NUMBER.fullmatch(words[-1]) else _of_row("last_word", words[-1])


def _in_short(lines: list[str]) -> Iterator[str]:
    for line, alike in groupby(lines):
        count = len(list(alike))
        yield f"{count} x {line!r}" if count > 2 else ", ".join([repr(line)] * count)


def _of_row(kind: str, row: Sequence[Any]) -> Iterator[tuple[Feature, Any]]:
    yield ("count", kind, 0), len(row)
    items = [_coarse(item) if type(item) in (int, float) else repr(item) for item in row[:_LONGEST_ROW]]
    yield from ((("at", kind, n), item) for n, item in enumerate(items[:_POSITIONS], 1))
    if len(items) < 2:
        return
    yield ("last", kind, 0), items[-1]
    yield ("distinct", kind, 0), len(set(map(repr, row)))
    yield ("repeats", kind, 0), sum(one == other for one, other in pairwise(row))
    yield ("bag", kind, 0), ", ".join(sorted(map(str, items)))
    if isinstance(row, str):
        for measure, test in (("digits", str.isdigit), ("capitals", str.isupper), ("small", str.islower)):
            yield (measure, kind, 0), sum(map(test, row))
    elif all(type(item) in (int, float) for item in row):
        yield ("rises", kind, 0), sum(one < other for one, other in pairwise(row))
        measures = {"least": min(row), "most": max(row), "sum": sum(row), "balance": sum(row[:-1]) - row[-1]}
        yield from (((measure, kind, 0), _coarse(_plain(value))) for measure, value in measures.items())


def _plain(value: Any) -> Any:
    """Alike for values that count as the same."""
    if isinstance(value, float):
        value = round(value, 9)
        return repr(value) if not isfinite(value) else int(value) if value.is_integer() else value
    if isinstance(value, list | tuple):
        return type(value)(map(_plain, value))
    if isinstance(value, set | frozenset | dict):
        return sorted(map(_plain, value.items() if isinstance(value, dict) else value), key=repr)
    return Opaque(value.type_name, value.shown, _plain(value.parts)) if isinstance(value, Opaque) else value


def _coarse(number: Any) -> Any:
    """So that a number with many digits still comes more than once."""
    if isinstance(number, str) or (type(number) is int and not 200 < abs(number) < 1e300):
        return number
    return _plain(float(f"{number:.2g}") if abs(number) >= 1 else round(number, 2))


def _some_runs(call: Call, answer: Answer) -> list[Screen]:
    if not (call.watch and call.watch.output and answer.seen.tally and call.reference):
        return []
    return [
        Screen.around(Message("compare.screen.your_run"), rows_of(answer.seen.tally[0][0])),
        Screen.around(Message("compare.screen.right_run"), rows_of(call.reference)),
    ]
