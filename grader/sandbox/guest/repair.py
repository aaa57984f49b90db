"""Make a file with syntax errors compile, losing only the functions and statements that hold them.

Every line keeps its number. A broken function becomes one that reports the error when it is called.
"""

import keyword
import re
from collections.abc import Callable
from typing import NamedTuple

_DEF = re.compile(r"(\s*)(?:async\s+)?def\s+(\w+)")  # pasted code may be indented with no-break spaces
_HEAD = re.compile(r"(\s*)(?:\w+\s+)?(\w+)\s*\(\s*self\b.*:\s*(#.*)?$")  # of a method, with or without its `def`
_CLASS = re.compile(r"class\s+(\w+)", re.IGNORECASE)
_OUTER_DEFINITION = re.compile(r"(async\s+)?(def|class)\s", re.IGNORECASE)
_CONTINUES = re.compile(r"(else|elif|except|finally)\b|[)\]}#\s]|$")
_MOST_LINES_JOINED = 200


class Fault(NamedTuple):
    line: int
    message: str
    function: str  # empty for a statement outside any function


def first_error(source: str) -> tuple[int, str] | None:
    try:
        compile(source, "<check>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error.lineno or 1, error.msg
    except (ValueError, RecursionError, MemoryError, OverflowError) as error:
        return 1, str(error) or "nested too deeply"
    return None


def repaired(source: str) -> tuple[str, list[Fault]]:
    lines = source.replace("\0", "\ufffd").split("\n")
    faults: list[Fault] = []
    start, indent = 0, None  # `indent` is that of the methods, while inside a class
    while start < len(lines):
        line = lines[start]
        at_margin = line[:1].strip() and not line.startswith("#")
        has_slipped = at_margin and _is_spoilt_head(lines, start, indent)
        if at_margin and not has_slipped:
            indent = _body_indent(lines, start) if _CLASS.match(line) else None
        stop = _end_of_piece(lines, start, indent)
        stop = next((i for i in range(start + 1, stop) if _is_spoilt_head(lines, i, indent)), stop)
        error = (
            (0, "unindent does not match the other methods") if has_slipped else _error_in(lines[start:stop], indent)
        )
        if error and (longer := _end_of_string(lines, start, stop, indent)):
            stop = longer
        elif error and indent is not None and (stray := _stray_lines(lines, start, stop, indent)):
            faults.append(Fault(stray.start + 1, error[1], ""))
            lines[stray.start : stop] = [""] * len(stray)
        elif error:
            faults.append(_replace(lines, start, stop, indent, error))
        start = stop
    # What is wrong only in the whole, such as a late `from __future__`.
    while (error := first_error("\n".join(lines))) and len(faults) < 50 and 0 < error[0] <= len(lines):
        faults.append(Fault(*error, ""))
        lines[error[0] - 1] = ""
    return "" if error else "\n".join(lines), faults


def _body_indent(lines: list[str], header: int) -> str:
    """The indentation that most of the class's methods have."""
    body = lines[header + 1 : _next(lines, header, lambda line: bool(_CLASS.match(line)))]
    methods = [found[1] for line in body if (found := _DEF.match(line)) and found[1] and "self" in line]
    others = [line[: -len(line.lstrip())] for line in body if line[:1].isspace() and line.strip()]
    indent = max(methods, key=methods.count) if methods else others[0] if others else "    "
    return re.sub(r"[^\t]", " ", indent)


def _next(lines: list[str], start: int, is_wanted: Callable[[str], bool]) -> int:
    return next((i for i in range(start + 1, len(lines)) if is_wanted(lines[i])), len(lines))


def _is_method(line: str, indent: str) -> bool:
    """Also for one that is indented a little too far, which a nested function never is."""
    found = _DEF.match(line) or re.match(r"([ \t]*)@", line)
    width = len(indent.expandtabs(4))
    return found is not None and 0 < len(found[1].expandtabs(4)) < width + min(width, 4)


def _is_spoilt_head(lines: list[str], number: int, indent: str | None) -> bool:
    """A method's first line, wrongly indented or without `def`, above a body that stands where bodies do."""
    if indent is None or not (head := _HEAD.match(lines[number])) or _is_method(lines[number], indent):
        return False
    if not _DEF.match(lines[number]) and (head[1] != indent or keyword.iskeyword(lines[number].split()[0])):
        return False
    body = _next(lines, number, lambda line: bool(line.strip()))
    if body == len(lines) or not re.match(rf"{indent * 2}\S", lines[body]):
        return False
    # At the margin it is a plain function, unless more methods follow.
    after = _next(lines, number, lambda line: _is_method(line, indent) or not _CONTINUES.match(line))
    return bool(head[1]) or (after < len(lines) and _is_method(lines[after], indent))


def _end_of_piece(lines: list[str], start: int, indent: str | None) -> int:
    """A piece is one method with its decorators, the head of a class, or one top-level statement."""
    while lines[start].lstrip().startswith("@") and start + 1 < len(lines):
        start += 1
    top_level = _next(lines, start, lambda line: not _CONTINUES.match(line) or _is_method(line, indent or ""))
    if indent is None or top_level == len(lines) or _is_method(lines[top_level], indent):
        return top_level
    # A line at the margin with more methods after it has slipped out of this one.
    below = _next(lines, top_level, lambda line: bool(line.strip()))
    own = top_level if below < len(lines) and lines[below].startswith(indent * 2) else top_level - 1  # a nested `def`
    after = _next(lines, own, lambda line: _is_method(line, indent) or bool(_OUTER_DEFINITION.match(line)))
    return after if after < len(lines) and _is_method(lines[after], indent) and "self" in lines[after] else top_level


def _error_in(piece: list[str], indent: str | None) -> tuple[int, str] | None:
    """The first error, with its line counted from 0 within the piece."""
    is_head = indent is not None and _CLASS.match(piece[0])
    before = ["class _:", f"{indent}pass"] if indent is not None and not is_head else []
    after = [f"{indent}pass"] if indent is not None and (not is_head or re.search(r":\s*(#.*)?$", piece[0])) else []
    error = first_error("\n".join([*before, *piece, *after, ""]))
    if error is None:
        return None
    last = max((i for i, line in enumerate(piece) if line.strip()), default=0)
    return max(0, min(error[0] - 1 - len(before), last)), re.sub(
        r" \(detected at line \d+\)| on line \d+", "", error[1]
    )


def _end_of_string(lines: list[str], start: int, stop: int, indent: str | None) -> int | None:
    """Where the piece really ends, if it was cut inside a long string or inside brackets."""
    text = "\n".join(lines[start:stop])
    quotes = [quote for quote in ('"""', "'''") if text.count(quote) % 2]
    if quotes:
        closing = _next(lines, stop - 1, lambda line: quotes[0] in line)
        ends = [_end_of_piece(lines, closing, indent)] if closing < len(lines) else []
    else:
        reach = _next(lines, stop - 1, lambda line: bool(_DEF.match(line) or _CLASS.match(line)))
        is_open = sum(map(text.count, "([{")) > sum(map(text.count, ")]}")) or text.endswith("\\")
        candidates = range(stop + 1, min(reach, stop + _MOST_LINES_JOINED) + 1) if is_open else ()
        ends = [end for end in candidates if end == len(lines) or not _CONTINUES.match(lines[end]) or end == reach]
    return next((end for end in ends if not _error_in(lines[start:end], indent)), None)


def _stray_lines(lines: list[str], start: int, stop: int, indent: str) -> range:
    """Text at the margin between two whole methods, such as a merge conflict's marker."""
    stray = range(min(_next(lines, start, lambda line: not _CONTINUES.match(line)), stop), stop)
    belongs = any(re.match(r"return\b|\s+[^\s#]", lines[i]) for i in stray)
    return range(0) if belongs or _error_in(lines[start : stray.start], indent) else stray


def _replace(lines: list[str], start: int, stop: int, indent: str | None, error: tuple[int, str]) -> Fault:
    line, message = start + error[0] + 1, error[1]
    first = next((i for i in range(start, stop) if not lines[i].lstrip().startswith("@")), start)
    function = _DEF.match(lines[first]) or (_HEAD.match(lines[first]) if indent else None)
    head = _CLASS.match(lines[first])
    kept = lines[start:stop]
    lines[start:stop] = [""] * (stop - start)
    if function:
        lines[first] = f"{indent or ''}def {function[2]}(*args, **options): __unreadable__({line}, {message!r})"
    elif head and indent is not None:
        lines[first] = f"class {head[1]}:"
        if first + 1 < stop and not _error_in([lines[first], *kept[first - start + 1 :]], indent):
            lines[first + 1 : stop] = kept[first - start + 1 :]
    return Fault(line, message, function[2] if function else "")
