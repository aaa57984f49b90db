"""Make a file with syntax errors compile, losing only the functions and statements that hold them.

Every line keeps its number. A broken function becomes one that reports the error when it is called.
The work is linear: each line is compiled a bounded number of times, and every look ahead is bounded or tabled.
"""

import keyword
import re
from collections.abc import Callable
from typing import NamedTuple

_DEF = re.compile(r"(\s*)(?:async\s+)?def\s+(\w+)\s*(?:[(:\[]|self\b|$)")
_HEAD = re.compile(r"(\s*)(?:\w+\s+)?(\w+)\s*\(\s*self\b.*:\s*(#.*)?$")  # of a method, with or without its `def`
_CLASS = re.compile(r"class\s+(\w+)\s*(\([^:]*)?[:;]?\s*(#.*)?$", re.IGNORECASE)
_CONTINUES = re.compile(r"\s*(?:(?:elif|except)\b.*:|(?:else|finally)\s*:|[)\]}])")
_MAY_MATTER = re.compile(r"\s*(?:(?:import|from|if|try|class|for)\b|[\w.]+\s*=|\w+\.\w+\(|\"\"\"|''')")
_NOT_CODE = re.compile(r"""#.*|"[^"]*"|'[^']*'""")
_REPEAT = re.compile(r"^([ \t]*)repeat(?:([ \t]+\w[^:#=\n]*|[ \t]*\([^:#\n]*)|[ \t]*(?=:[ \t]*(?:#|$))):", re.MULTILINE)
_MOST_LINES_JOINED = 200
_MOST_JOINS = 20
_MOST_LINES_SLIPPED = 5
_MOST_FAULTS_OF_THE_WHOLE = 20

Error = tuple[int, str]


class Fault(NamedTuple):
    line: int
    message: str
    function: str  # empty for a statement outside any function


def first_error(source: str) -> Error | None:
    try:
        compile(source, "<check>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error.lineno or 1, error.msg
    except (ValueError, RecursionError, MemoryError, OverflowError) as error:
        return 1, str(error) or "nested too deeply"
    return None


def without_repeat(source: str) -> str:
    """TigerJython's `repeat 4:` and `repeat:`, as Python. No line moves."""

    def loop(found: re.Match[str]) -> str:
        return f"{found[1]}for _round in range(int({found[2].strip()})):" if found[2] else f"{found[1]}while True:"

    return _REPEAT.sub(loop, source) if _REPEAT.search(source) and first_error(source) else source


def repaired(source: str) -> tuple[str, list[Fault]]:
    if (as_python := without_repeat(source)) != source and not first_error(as_python):
        return as_python, []
    repair = _Repair(as_python.replace("\0", "\ufffd").split("\n"))
    lines, faults = repair.lines, repair.faults
    position = 0
    while position < len(lines):
        position = repair.piece(position)
    repair.leave_class()
    for _ in range(_MOST_FAULTS_OF_THE_WHOLE):  # such as a late `from __future__`
        if not (error := first_error(whole := "\n".join(lines))):
            return whole, faults
        faults.append(Fault(*error, ""))
        lines[min(error[0], len(lines)) - 1] = ""
    return "", faults


def margin_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _width(line: str) -> int:
    return len(margin_of(line).expandtabs(4))


def _is_code(line: str) -> bool:
    return line.lstrip(" \t\f")[:1] not in ("", "#")


def _could_be_python(line: str) -> bool:
    """As one line of some function."""
    code = re.sub(r"^(?:el(?=if)|else(?=:))", lambda word: "if 1" * (word[0] == "else"), line.strip())
    return any(not first_error(f"def _():\n while 1:\n  {code}{end}") for end in ("", "\n   pass"))


class _Repair:
    """Walks the file piece by piece. A piece is a function, the head of a class, or a statement."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.faults: list[Fault] = []
        self._indent = ""  # of the members, while inside a class
        self._empty_class: int | None = None  # its head, until a member is kept
        self._has_just_dropped = False
        self._next_head = [len(lines)] * (len(lines) + 1)  # from each line on, the first `def` or `class`
        self._depth = [0]  # of brackets, before each line
        for number in reversed(range(len(lines))):
            is_head = _DEF.match(lines[number]) or _CLASS.match(lines[number])
            self._next_head[number] = number if is_head else self._next_head[number + 1]
        for line in lines:
            code = _NOT_CODE.sub("", line)
            self._depth.append(self._depth[-1] + sum(map(code.count, "([{")) - sum(map(code.count, ")]}")))

    def piece(self, start: int) -> int:
        """Keep, replace or drop the piece that starts here, and say where the next one does."""
        line = self.lines[start]
        if not _is_code(line):
            return start + 1
        if found := _CLASS.match(line):
            return self._class_head(start, found[1])
        head = self._next(start - 1, lambda i: not self.lines[i].lstrip().startswith("@"), _MOST_LINES_SLIPPED)
        if head < len(self.lines) and (self._is_method(head) or self._is_spoilt_head(head)):
            return self._function(start, head)
        if not margin_of(line) and not self._methods_follow(start):
            self.leave_class()
            if head < len(self.lines) and _DEF.match(self.lines[head]):
                return self._function(start, head)
            if head < len(self.lines) and head > start and _CLASS.match(self.lines[head]):
                return (
                    head if not first_error("\n".join([*self.lines[start:head], "class _: 0"])) else self._stray(start)
                )
        return self._statement(start) if margin_of(line) == self._indent else self._stray(start)

    def leave_class(self) -> None:
        if self._empty_class is not None:
            self.lines[self._empty_class] = self.lines[self._empty_class].partition("#")[0] + " pass"
        self._indent, self._empty_class = "", None

    def _class_head(self, start: int, name: str) -> int:
        self.leave_class()
        stop = self._joined(start, start + 1, lambda end: end)
        if stop is None or first_error("\n".join([*self.lines[start:stop], " pass"])):
            stop = start + 1
            self.faults.append(Fault(start + 1, (first_error(self.lines[start] + "\n pass") or (0, ""))[1], ""))
            self.lines[start] = "" if keyword.iskeyword(name) or not name.isidentifier() else f"class {name}:"
        if self.lines[start]:
            self._indent, self._empty_class = self._members_indent(stop), stop - 1
        return stop

    def _members_indent(self, first: int) -> str:
        """The indentation that most of the class's methods have."""
        heads, number = [], self._next_head[first]
        while number < len(self.lines) and not _CLASS.match(self.lines[number]):
            heads += [margin_of(self.lines[number])] * ("self" in self.lines[number])
            number = self._next_head[number + 1]
        others = (margin_of(line) for line in self.lines[first:number] if _is_code(line))
        margins = [margin for margin in heads if margin] or [next(filter(None, others), "    ")]
        return re.sub(r"[^\t]", " ", max(dict.fromkeys(margins), key=margins.count))

    def _function(self, start: int, head: int) -> int:
        def end_from(number: int) -> int:
            return self._next(
                number - 1, lambda i: self._starts_anew(i) or self._is_method(i) or self._is_spoilt_head(i)
            )

        stop = end_from(head + 1)
        if not margin_of(self.lines[head]) and self._indent:
            error: Error | None = head, "unindent does not match the other methods"
        elif (error := self._error_in(start, stop)) and (longer := self._joined(start, stop, end_from)):
            stop, error = (stop, error) if self._error_in(start, longer) else (longer, None)
        while (rest := self._slipped_out(stop)) > stop:
            stop = end_from(rest)
            error = error or self._error_in(start, stop) or (rest - 1, "unindent does not match the lines above")
        self._empty_class, self._has_just_dropped = None, False
        if error:
            found = _DEF.match(self.lines[head]) or _HEAD.match(self.lines[head])
            name = found[2] if found and found[2].isidentifier() and not keyword.iskeyword(found[2]) else "_"
            self._drop(start, stop, Fault(error[0] + 1, error[1], name))
            self.lines[head] = (
                f"{self._indent}def {name}(*args, **options): __unreadable__({error[0] + 1}, {error[1]!r})"
            )
        return stop

    def _slipped_out(self, end: int) -> int:
        """Past the lines at a function's `end` that are its own code, but not indented enough."""
        if end == len(self.lines) or self._is_method(end) or self._is_spoilt_head(end):
            return end
        is_in_place = margin_of(self.lines[end]) == self._indent or not (
            margin_of(self.lines[end]) or self._methods_follow(end)
        )
        if is_in_place and (_DEF.match(self.lines[end]) or not self._is_broken_here(end)):
            return end
        body = 2 * _width(self._indent) or 1
        for number in range(end, min(end + _MOST_LINES_SLIPPED, len(self.lines))):
            line = self.lines[number]
            if self._is_method(number) or (_DEF.match(line) and number > end and not margin_of(line)):
                break
            if _is_code(line) and (_could_be_python(line) or _could_be_python(self.lines[end])):
                if _width(line) >= body or re.match(r"\s*(return\b|self\.)", line):
                    return number + 1
            elif _is_code(line) and margin_of(line):  # such as a pasted traceback, which also quotes code
                break
        return end

    def _is_broken_here(self, start: int) -> bool:
        """Whether the statement that starts here fails at its own indentation."""
        indent, self._indent = self._indent, margin_of(self.lines[start])
        try:
            return self._checked_statement(start)[1] is not None
        finally:
            self._indent = indent

    def _checked_statement(self, start: int) -> tuple[int, Error | None]:
        def end_from(number: int) -> int:
            return self._next(number - 1, self._starts_anew)

        stop = end_from(start + 1)
        if (error := self._error_in(start, stop)) and (longer := self._joined(start, stop, end_from)):
            return (stop, error) if self._error_in(start, longer) else (longer, None)
        return stop, error

    def _statement(self, start: int) -> int:
        if self._has_just_dropped and not _MAY_MATTER.match(self.lines[start]):
            return self._stray(start)  # pasted output can have thousands of lines
        stop, error = self._checked_statement(start)
        if error is None or (error[0] > start and not self._error_in(start, error[0])):
            self._empty_class, self._has_just_dropped = None, False
            return error[0] if error else stop
        stop = self._next(start, self._is_method, stop - start - 1)
        self._drop(start, stop, Fault(error[0] + 1, error[1], ""))
        return stop

    def _stray(self, number: int) -> int:
        """Drop a line that fits nowhere. An import that was pasted between two methods still counts."""
        code = self.lines[number].strip()
        if self._indent and code.startswith(("import ", "from ")) and not first_error(code):
            self.faults.append(Fault(number + 1, "unexpected indentation", ""))
            self.lines[number] = f"{self._indent}exec({code!r}, globals())"
            return number + 1
        error = None if self._has_just_dropped else first_error(code)
        self._drop(number, number + 1, Fault(number + 1, error[1] if error else "unexpected indentation", ""))
        return number + 1

    def _drop(self, start: int, stop: int, fault: Fault) -> None:
        if fault.function or not self._has_just_dropped:  # a run of stray lines is one fault
            self.faults.append(fault)
        self.lines[start:stop] = [""] * (stop - start)
        self._has_just_dropped = True

    def _error_in(self, start: int, stop: int) -> Error | None:
        """The first error of these lines where they stand, with its line counted from 0."""
        before = ["class _:", f"{self._indent}pass"] if self._indent else []
        error = first_error("\n".join([*before, *self.lines[start:stop], *before[1:], ""]))
        if error is None:
            return None
        last = next((i for i in reversed(range(start, stop)) if self.lines[i].strip()), start)
        line = max(start, min(start + error[0] - 1 - len(before), last))
        return line, re.sub(r" \(detected at line \d+\)| on line \d+", "", error[1])

    def _joined(self, start: int, stop: int, end_from: Callable[[int], int]) -> int | None:
        """Where the piece ends if it was cut inside long strings or brackets. None if they are never closed."""
        for _ in range(_MOST_JOINS):
            text = "\n".join(self.lines[start:stop])
            if quotes := next((quotes for quotes in ('"""', "'''") if text.count(quotes) % 2), ""):
                closing = next((i for i in range(stop, len(self.lines)) if quotes in self.lines[i]), len(self.lines))
            elif self._depth[stop] > self._depth[start] or text.endswith("\\"):
                reach = min(self._next_head[stop], stop + _MOST_LINES_JOINED)
                closing = next(
                    (i for i in range(stop, reach) if self._depth[i + 1] <= self._depth[start]), len(self.lines)
                )
            else:
                return stop
            if closing == len(self.lines):
                return None
            stop = end_from(closing + 1)
        return None

    def _next(self, after: int, is_wanted: Callable[[int], bool], most: int | None = None) -> int:
        end = len(self.lines) if most is None else min(after + 1 + most, len(self.lines))
        return next((i for i in range(after + 1, end) if is_wanted(i)), end)

    def _starts_anew(self, number: int) -> bool:
        line = self.lines[number]
        return _is_code(line) and _width(line) <= _width(self._indent) and not _CONTINUES.match(line)

    def _is_method(self, number: int) -> bool:
        """Also for one that is indented a little too far, which a nested function never is."""
        line, width = self.lines[number], _width(self._indent)
        return 0 < _width(line) < width + min(width, 4) and bool(_DEF.match(line) or line.lstrip().startswith("@"))

    def _methods_follow(self, number: int) -> bool:
        """Whether the class goes on below this line. Only the next few definitions are looked at."""
        for _ in range(_MOST_LINES_SLIPPED):
            if not self._indent or (number := self._next_head[number + 1]) == len(self.lines):
                break
            if self._is_method(number) or not margin_of(self.lines[number]):
                return self._is_method(number) and "self" in self.lines[number]
        return False

    def _is_spoilt_head(self, number: int) -> bool:
        """A method's first line, wrongly indented or without `def`, above a body that stands where bodies do."""
        line = self.lines[number]
        if not self._indent or not (head := _HEAD.match(line)) or self._is_method(number):
            return False
        if not _DEF.match(line) and (head[1] != self._indent or keyword.iskeyword(line.split()[0])):
            return False
        body = self._next(number, lambda i: _is_code(self.lines[i]), _MOST_LINES_JOINED)
        if body == len(self.lines) or margin_of(self.lines[body]) != self._indent * 2:
            return False
        return bool(head[1]) or self._methods_follow(number)  # else it is a plain function
