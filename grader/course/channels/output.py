"""What a call prints, and how much it reads."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from grader.core.call import Answer, Call, Trial
from grader.core.message import Message
from grader.core.result import Finding
from grader.core.texts import brief
from grader.course.channels.dialogue import (
    NUMBER,
    Line,
    asides,
    lines_of,
    patterns_of,
    rows_of,
    said_by_solution,
    typed_in,
)
from grader.course.channels.screen import Screen
from grader.course.channels.values import is_same

Mark = tuple[int, int] | None

_DIGITS_OF_NOISE = 10
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_THOUSANDS = re.compile(r"(?<=\d)[,'](?=\d{3}\b)")
_MOST_OTHER_NUMBERS = 8
_ALIKE = 0.4
_MOST_CANDIDATES = 12


def more_input(call: Call, answer: Answer, right: Answer) -> Finding | None:
    """In a terminal, the student's code would still be waiting when the solution is done."""
    may_read_on = right.seen.met_the_end
    if not answer.seen.ran_out or right.raised == "EOFError" or (may_read_on and answer.raised != "EOFError"):
        return None
    if call.watch and call.watch.output:  # an earlier difference is nearer to the cause
        earlier = other_output(call, answer, right)
        if earlier and earlier.key == "compare.line":
            return earlier
    rows = rows_of(until_input_ends(answer))
    mark = (len(rows) - 1, len(rows[-1][0])) if rows else None
    key = "compare.end_of_input" if may_read_on else "compare.more_input"
    return Finding(key, pictures=_screens(until_input_ends(answer), right, mark, None))


def until_input_ends(answer: Answer) -> Answer:
    reads = answer.seen.reads
    if (end := next((n for n, read in enumerate(reads) if read.line is None), None)) is None:
        return answer
    return answer.but(printed=answer.printed[: reads[end].at], seen=answer.seen._replace(reads=reads[: end + 1]))


def other_output(call: Call, answer: Answer, right: Answer) -> Finding | None:
    if not (call.watch and call.watch.output) or (answer.printed == right.printed and not call.comparison.numbers):
        return None
    expected = said_by_solution(right)
    if expected and not answer.printed.strip() and answer.value is not None and right.value is None:
        return Finding("compare.returned_not_printed", yours=brief(answer.value), right=brief(expected[0].text))
    if call.comparison.numbers:
        return _other_numbers(call, answer, right, expected)
    finding = None
    for open_lines_ask in (False, True) if answer.seen.reads else (False,):
        lines = lines_of(answer, open_lines_ask)
        spare = asides_in(call, answer, lines, right)
        if not (place := _first_difference(call, lines, spare, expected)):
            return None
        finding = _told(answer, right, *place)
    return finding


def asides_in(call: Call, answer: Answer, lines: Sequence[Line], right: Answer) -> dict[int, bool]:
    own = call.comparison.own_lines
    return asides(lines, own | patterns_of(right), typed_in(answer), call.comparison)


def other_greeting(trials: Iterator[Trial]) -> Finding | None:
    """Prints nothing of its own but prompts, a greeting and a farewell."""
    always: set[str] | None = None
    added: set[str] = set()
    for call, answer in trials:
        right = call.reference
        if not right or not call.comparison.is_framed or call.comparison.numbers or call.comparison.is_random:
            continue
        lines, solutions = lines_of(answer, open_lines_ask=True), {line.text for line in lines_of(right)}
        if [line.text for line in lines_of(answer) if not line.is_prompt] == [s.text for s in said_by_solution(right)]:
            extra = []
        else:
            spare = asides_in(call, answer, lines, right)
            extra = [lines[n] for n in sorted(spare) if spare[n] and lines[n].text not in solutions]
        here = {line.text for line in lines} | solutions
        always = here if always is None else always & here
        if line := next((line for line in extra if line.text not in always), None):
            pictures = _screens(answer, right, (line.row, 0), None)
            return Finding("compare.aside", yours=repr(line.text), pictures=pictures)
        if lost := added - always:
            pictures = _screens(answer, right, None, None)
            return Finding("compare.aside_elsewhere", yours=repr(min(lost)), pictures=pictures)
        added |= {line.text for line in extra}
    return None


def is_same_line(yours: str, right: str, tolerance: float = 0) -> bool:
    """Numbers must be written alike, as 2.50 and 2.5 are not, unless one shows the noise of rounding."""
    if yours == right:
        return True
    pairs = zip(NUMBER.findall(yours), NUMBER.findall(right), strict=False)
    return NUMBER.split(yours) == NUMBER.split(right) and all(_is_same_number(*pair, tolerance) for pair in pairs)


def _is_same_number(yours: str, right: str, tolerance: float) -> bool:
    decimals = [number for number in (yours, right) if not number.lstrip("-").isdigit()]
    is_noisy = any("e" in number or len(number.partition(".")[2]) >= _DIGITS_OF_NOISE for number in decimals)
    if is_noisy or (tolerance and right in decimals):
        return is_same(float(yours), float(right), tolerance)
    return yours == right or (yours.lstrip("-") == right.lstrip("-") and float(right) == 0)


def _first_difference(
    call: Call, lines: list[Line], spare: dict[int, bool], expected: list[Line]
) -> tuple[Line | None, Line | None] | None:
    """The student's line and the solution's. One is None at the end of its output, or empty at a gap."""
    tolerance = call.comparison.tolerance
    if call.comparison.any_order:
        left = [line for n, line in enumerate(lines) if n not in spare]
        for wanted in expected:
            if not (found := next((one for one in left if is_same_line(one.text, wanted.text, tolerance)), None)):
                return None, wanted
            left.remove(found)
        return next(((line, None) for line in left if not line.is_prompt), None)
    reached, since = {0}, 0  # how many of the expected lines may be behind us, and since which of the student's
    for n, line in enumerate(lines):
        further = {k + 1 for k in reached if k < len(expected) and is_same_line(line.text, expected[k].text, tolerance)}
        if not further and not line.is_prompt and n not in spare:
            if max(reached) == len(expected):
                return line, None
            wanted, after = expected[max(reached)], expected[max(reached) + 1 :]
            found = _likeliest(lines[since : n + 1], wanted) or line
            is_early = found is line and any(is_same_line(line.text, later.text, tolerance) for later in after)
            is_short = sum(not one.is_prompt for one in lines[n:]) <= len(after)
            return line._replace(text="") if is_early and is_short else found, wanted
        since = n + 1 if further else since
        reached = further | reached if line.is_prompt or n in spare else further
    if max(reached) == len(expected):
        return None
    return _likeliest(lines[since:], expected[max(reached)]), expected[max(reached)]


def _likeliest(candidates: list[Line], wanted: Line) -> Line | None:
    """A wrong line may have passed for a greeting or a prompt. One that a read follows must look the part."""
    from difflib import SequenceMatcher

    said = [line for line in candidates if not line.is_prompt][:_MOST_CANDIDATES]
    likeness = {line: SequenceMatcher(None, line.text[:200], wanted.text[:200]).ratio() for line in said}
    fitting = (line for line in said if likeness[line] >= _ALIKE or not (line.is_early or line.ends_block))
    return max(fitting, key=likeness.__getitem__, default=None)


def _told(answer: Answer, right: Answer, yours: Line | None, wanted: Line | None) -> Finding:
    if not (yours and yours.text):
        assert wanted
        end = yours.row if yours else len(rows_of(answer))
        key = "compare.line_absent" if answer.printed.strip() else "compare.nothing_printed"
        pictures = _screens(answer, right, (end, 0), (wanted.row, 0))
        return Finding(key, number=wanted.row + 1, right=repr(wanted.text), pictures=pictures)
    if wanted is None:
        pictures = _screens(answer, right, (yours.row, 0), None)
        return Finding("compare.line_too_many", yours=repr(yours.text), pictures=pictures)
    column = first_other_column(yours.text, wanted.text)
    return Finding(
        "compare.line",
        where=Message("compare.position", number=yours.row + 1, column=column + 1),
        yours=repr(yours.text),
        right=repr(wanted.text),
        pictures=_screens(answer, right, (yours.row, yours.column + column), (wanted.row, column)),
    )


def first_other_column(yours: str, right: str) -> int:
    return next((n for n, (one, other) in enumerate(zip_longest(yours, right)) if one != other), 0)


def _other_numbers(call: Call, answer: Answer, right: Answer, expected: list[Line]) -> Finding | None:
    """Others may stand between them, such as those that were typed. But not so many that guessing would do."""
    wanted = [(line, found) for line in expected for found in NUMBER.finditer(line.text)]
    text = "\n".join(line.text for line in lines_of(answer) if not line.is_prompt)
    given = len(NUMBER.findall(f"{call.typed} {call.args}"))
    furthest = 0
    for reading in dict.fromkeys((text, _DECIMAL_COMMA.sub(".", text), _THOUSANDS.sub("", text))):
        numbers, count = NUMBER.findall(reading), 0
        for number in numbers:
            count += count < len(wanted) and _is_worth(number, wanted[count][1][0], call.comparison.tolerance)
        if count == len(wanted):
            if len(numbers) <= 3 * (len(wanted) + given) + _MOST_OTHER_NUMBERS:
                return None
            return Finding("compare.many_numbers", pictures=_screens(answer, right, None, None))
        furthest = max(furthest, count)
    line, missing = wanted[furthest]
    return Finding(
        "compare.numbers",
        right=", ".join(found[0] for _, found in wanted),
        missing=missing[0],
        pictures=_screens(answer, right, None, (line.row, missing.start())),
    )


def _is_worth(yours: str, right: str, tolerance: float) -> bool:
    if yours.lstrip("-").isdigit() and right.lstrip("-").isdigit() and len(yours) < 1000:
        return int(yours) == int(right)
    return is_same(float(yours), float(right), tolerance)


def _screens(answer: Answer, right: Answer, yours: Mark, theirs: Mark) -> list[Screen]:
    return [
        Screen.around(Message("compare.screen.yours"), rows_of(answer), yours),
        Screen.around(Message("compare.screen.right"), rows_of(right), theirs),
    ]
