"""What a run printed, line by line, and which of those lines only ask for input."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.core.call import Answer, Comparison, Read
from grader.course.channels.screen import Row

NUMBER = re.compile(r"(?:(?<![\w)])-)?\d+(?:\.\d+)?(?:e[-+]\d+)?", re.ASCII)
_ASKS = ("?", ":", ">")
_RUN = re.compile(r"(.{1,2}?)\1+")
_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_PATTERN = 200


class Line(NamedTuple):
    text: str  # never blank, and without spaces at its end
    row: int  # on the screen, from 0
    column: int = 0
    is_prompt: bool = False  # it was given to `input`, or left open before it
    seems_prompt: bool = False  # it is the last whole line before a read, and there is no other question
    ends_block: bool = False  # a read comes next
    is_early: bool = False  # a line was typed after it


def rows_of(answer: Answer) -> list[Row]:
    rows: list[Row] = []
    for text, read in _chunks(answer):
        *whole, last = (text + ((read and read.prompt) or "")).split("\n")
        rows += [(line, None) for line in whole]
        if read and read.line is not None:
            rows.append((last, read.line))
        elif last or (read and read.prompt is not None):
            rows.append((last, None))
    return rows


def lines_of(answer: Answer, open_lines_ask: bool = False) -> list[Line]:
    """A line that is left open before a read goes on after it, unless it ends like a question or `open_lines_ask`."""
    lines: list[Line] = []
    row, begun = 0, ""
    for text, read in _chunks(answer):
        *whole, last = (begun + text).split("\n")
        block = [Line(line.rstrip(), row + number) for number, line in enumerate(whole)]
        row += len(whole)
        asks = read is not None and (open_lines_ask or last.rstrip().endswith(_ASKS))
        begun = "" if asks or not read else last
        prompts = ((read and read.prompt) or "").split("\n")
        block += [Line(last.rstrip(), row, is_prompt=asks)] * (not begun)
        block += [Line(one.rstrip(), row + n, len(last) * (not n), is_prompt=True) for n, one in enumerate(prompts)]
        is_early = read is not None and read.line is not None
        block = [line._replace(is_early=is_early) for line in block if line.text]
        if read and (said := [n for n, line in enumerate(block) if not line.is_prompt]):
            has_question = any(_WORD.search(line.text) for line in block if line.is_prompt)
            line = block[said[-1]]
            block[said[-1]] = line._replace(seems_prompt=not has_question or line.text.endswith(_ASKS), ends_block=True)
        lines += block
        row += len(prompts) - (read is not None and read.line is None and read.prompt is None and not last)
    return lines


def said_by_solution(right: Answer) -> list[Line]:
    """The lines that count. A solution's own questions are known by their last sign."""
    asked = [read for read in right.seen.reads if _WORD.search(read.prompt or "")]
    is_bare = len(asked) < len(right.seen.reads)
    said = (line for line in lines_of(right) if not line.is_prompt and line.text not in right.seen.unasked)
    return [line for line in said if not (is_bare and line.seems_prompt and line.text.endswith(_ASKS))]


def unasked_lines(runs: Sequence[Answer], statement: str) -> frozenset[str]:
    """The solution's own greeting, farewell and questions: the same in all runs, and nowhere in the statement."""
    if len({run.printed for run in runs}) < 2:
        return frozenset()
    met: dict[object, set[str]] = defaultdict(set)
    for run in runs:
        met["last"].add(run.printed.rstrip().rpartition("\n")[2])
        for number, (text, read) in enumerate(_chunks(run)):
            if read and not number:
                met["first"].add(text)
            if read and not read.prompt:
                met[read.place].add(text.rstrip().rpartition("\n")[2])
    constant = (line.rstrip() for texts in met.values() if len(texts) == 1 for line in min(texts).split("\n"))
    told = " ".join(_WORD.findall(statement.lower()))
    return frozenset(line for line in constant if " ".join(_WORD.findall(line.lower())) not in told)


def typed_in(answer: Answer) -> frozenset[str]:
    return frozenset(word.lower() for read in answer.seen.reads for word in _WORD.findall(read.line or ""))


@lru_cache(maxsize=4096)
def pattern_of(text: str, typed: frozenset[str]) -> str:
    """The same for lines that one `print` makes: without their numbers, typed words and repeated signs."""
    text = NUMBER.sub("0", text.strip()[:_LONGEST_PATTERN].lower())
    text = _WORD.sub(lambda word: "_" if word[0] in typed else word[0], text)
    return _RUN.sub(r"\1", "".join(text.split()))


def patterns_of(right: Answer) -> set[str]:
    typed = typed_in(right)
    return {pattern_of(line.text, used) for line in said_by_solution(right) for used in (typed, frozenset())}


def asides(lines: Sequence[Line], own: Collection[str], typed: frozenset[str], how: Comparison) -> dict[int, bool]:
    """By position, the lines that need not count, as they are unlike the solution's `own`.

    True marks one that is no prompt: a greeting, a farewell, or more words before a question.
    """

    def is_foreign(line: Line) -> bool:
        patterns = (pattern_of(line.text, used) for used in (typed, frozenset()))
        return line.text != "None" and not any(pattern in own for pattern in patterns)

    def asks(line: Line) -> bool:
        """What comes before a last pause is a farewell, where there is a check for those."""
        return line.is_prompt or (line.seems_prompt and (line.is_early or not how.is_framed))

    found = {n: False for n, line in enumerate(lines) if asks(line) and is_foreign(line)}
    last = len(lines) - 1
    walks = [range(last + 1), *(range(n, -1, -1) for n, line in enumerate(lines) if line.ends_block or n == last)]
    for walk in walks if how.is_framed else ():
        for n in walk:
            if not lines[n].is_prompt and not is_foreign(lines[n]):
                break
            if walk.step < 0 and n != walk.start and lines[n].ends_block:  # its own walk goes on from here
                break
            if not lines[n].is_prompt:
                found.setdefault(n, not (how.answers_last and lines[n].is_early))
    return found


def _chunks(answer: Answer) -> Iterator[tuple[str, Read | None]]:
    start = 0
    for read in answer.seen.reads:
        yield answer.printed[start : read.at], read
        start = max(start, read.at)
    yield answer.printed[start:], None
