"""Faults inside one statement. Each has a cure, and is named only if Python can read the statement after it."""

import difflib
import keyword
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from grader.core.message import Message

_LONGEST_STATEMENT = 2000
_MOST_TRIED = 150
_BLOCKS = "if|elif|else|for|while|def|class|try|except|finally|with"
_KEYWORDS = "|".join(keyword.kwlist)
_STATEMENTS = [*_BLOCKS.split("|"), "return", "import", "from", "raise", "global", "assert"]
_SIGNS = {"=>": ">=", "=<": "<=", "=!": "!=", "<>": "!=", "===": "==", "!==": "!=", "&&": "and", "||": "or", "!": "not"}
_SIGNS |= {"< =": "<=", "> =": ">=", "= =": "==", "! =": "!=", "+ =": "+=", "- =": "-=", "++": "+= 1", "--": "-= 1"}
_SIGNS |= {"≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "·": "*", "÷": "/", "²": "** 2", "³": "** 3", "mod": "%"}
_SIGNS |= {"AND": "and", "OR": "or", "NOT": "not", "And": "and", "Or": "or", "Not": "not", "In": "in"}
_ANY_SIGN = "|".join(rf"\b{s}\b" if s.isalpha() else re.escape(s) for s in sorted(_SIGNS, key=len, reverse=True))
_BEFORE_A_GAP = rf"(?<![\w.])(?!(?:{_KEYWORDS})\b)(?P<word>[\w.]+)(?=\s+(?!(?:{_KEYWORDS})\b)\w|\s*'')"
_AFTER_A_GAP = rf"(?:(?<='')|(?<=[)\]]))\s*(?!(?:{_KEYWORDS})\b)(?P<word>\w+)"


def _keyword_like(found: re.Match[str]) -> str:
    return "".join(difflib.get_close_matches(found[0].lower(), _STATEMENTS, n=1, cutoff=0.6)) or found[0]


class Typo(NamedTuple):
    key: str  # its text may quote `{found}` and `{meant}`, and the pattern's named groups
    pattern: str
    cure: str | Callable[[re.Match[str]], str]


_CLEAR = (
    Typo("else_if", r"^(else\s+if|elseif|elsif)\b", "elif"),
    Typo("else_with_test", r"^else\b(?!\s*(:|$|if\b))", "elif"),
    Typo("bare_elif", r"^elif(?=\s*:)", "else"),
    Typo("colon", rf"(?s)^(?P<word>{_BLOCKS}|repeat)\b(.*[^:;])?$", r"\g<0>:"),
    Typo("semicolon", rf"(?s)^(?P<word>{_BLOCKS})\b(.*);$", r"\1\2:"),
    Typo("other_sign", _ANY_SIGN, lambda found: f" {_SIGNS[found[0]]} "),
    Typo("equals", r"(?<![-+*/%<>=!:])=(?![=<>!])(?=.*:$)", "=="),
    Typo("decimal_comma", r"(?<![\w.])(?P<whole>\d+),(?P<part>\d+)\b", r"\1.\2"),
    Typo("print", r"(?s)\bprint\s+([^\s(=].*)", r"print(\1)"),
    Typo("keyword", rf"^(?!({_KEYWORDS})\b)[A-Za-z]+\b(?=\s+[^\s=]|\s*:$|\(.*:$)", _keyword_like),
)
"""Two of these may be told together."""
_LOOSE = (
    Typo("no_def", r"^(?!print\b)(?P<name>\w+)(?=\s*\(.*:$)", r"def \1"),
    Typo("surplus_colon", rf"(?s)^(?!({_BLOCKS})\b)(.*):$", r"\2"),
    Typo("def_brackets", r"^def\s+(?P<name>\w+)(?=\s*:?$)", r"def \1()"),
    Typo("def_pair", r"(?<=,)\s*\(\s*\w+\s*,\s*\w+\s*\)(?=.*\)\s*:$)", " pair"),
    Typo("for_in", r"\b(for\s+\w+(?:\s*,\s*\w+)*)\s*(?:=|\bof\b|\s)(?!.*\bin\b)", r"\1 in "),
    Typo("not_in", r"(?<=[\w)\]]) not (?!in\b)", " not in "),
    Typo("comment", r"(?s)(^|(?<=\s))//.*|^/\*.*", lambda found: "" if found.start() else "pass"),
    Typo("leading_zero", r"(?<![\w.])0+(?=[1-9])(?P<number>\d+)", r"\1"),
    Typo("declared", r"^(var|let|const|int|float|double|str|bool|String)\s+(?=\w+\s*=)", ""),
    Typo("reserved", rf"\b({_KEYWORDS})\b(?=\s*[=,)])", "name"),
    Typo("spaced_name", rf"(?:^|(?<=^def ))(?!(?:{_KEYWORDS})\b)([^\W\d]\w*)[ -](\w+)(?=\s*=[^=]|\(.*:$)", r"\1_\2"),
    Typo("digit_first", r"^\d+[^\W\d]\w*(?=\s*=[^=])", "name"),
    Typo("times", r"(?<![\w.])(\d+(?:\.\d+)?)([^\W\d]\w*)", r"\1 * \2"),
    Typo("left_side", rf"^(?!(?:{_KEYWORDS})\b)(?P<left>[^=\n]*[^-+*/%<>=!:\s])\s*(?=[-+*/%]?=[^=])", "name "),
    Typo("equals", r"(?<![-+*/%<>=!:])=(?![=<>!])", "=="),
    Typo("half_test", r"\b(?P<word>and|or)\s+(?=[<>]|[=!]=)", r"\1 name "),
    Typo("unfinished", r"([-+*/%<>=!]+|\b(and|or|not|in|if|elif|while))(?=\s*([:)\],]|$))", r"\1 name"),
    *(Typo("gap", _BEFORE_A_GAP, rf"\1{sign}") for sign in "+,"),
    *(Typo("gap_before", _AFTER_A_GAP, rf"{sign} \1") for sign in "+,"),
    Typo("stray_sign", r"[^\w\s!-#%-/:->@\[-^{-~]|(?<=,)\s*,", ""),
)
"""Their cures make much readable that had another fault, so they come last, and each is tried only alone."""


class _Cured(NamedTuple):
    why: Message
    line: int  # from 0
    code: str


def typo_in(code: str, readable: Callable[[Sequence[str]], list[bool]]) -> tuple[Message, int] | None:
    """`code` has no comments and empty strings. The line counts from 0. `readable` judges whole files."""

    def first_readable(tried: Iterator[_Cured]) -> _Cured | None:
        some = list(islice(tried, _MOST_TRIED))
        return next(
            (one for one, fits in zip(some, readable([_as_file(c.code) for c in some]), strict=True) if fits), None
        )

    if len(code) > _LONGEST_STATEMENT or readable([_as_file(code)])[0]:
        return None
    found = first_readable(_cured(code, _CLEAR)) or first_readable(_cured_twice(code))
    found = found or first_readable(_cured(code, _LOOSE))
    return (found.why, found.line) if found else None


def cures(code: str) -> Iterator[str]:
    """The statement as it may have been meant, the likeliest first."""
    return (one.code for one in _cured(code[:_LONGEST_STATEMENT], (*_CLEAR, *_LOOSE)))


def _cured(code: str, typos: Sequence[Typo]) -> Iterator[_Cured]:
    """At each single place, and then at all of them."""
    for key, pattern, cure in typos:
        places = []
        for found in re.finditer(pattern, code):
            if (meant := cure(found) if callable(cure) else found.expand(cure)) != found[0]:
                why = Message(f"syntax.{key}", found=found[0].strip(), meant=meant.strip(), **found.groupdict())
                places.append((why, code.count("\n", 0, found.end())))
                yield _Cured(*places[-1], code[: found.start()] + meant + code[found.end() :])
        if len(places) > 1:
            yield _Cured(*places[0], re.sub(pattern, cure, code))


def _cured_twice(code: str) -> Iterator[_Cured]:
    for first in _cured(code, _CLEAR):
        for second in _cured(first.code, _CLEAR):
            both = Message("syntax.both", first=first.why, second=second.why)
            yield _Cured(first.why if first.why.key == second.why.key else both, first.line, second.code)


def _as_file(code: str) -> str:
    """With all around it that a statement may need."""
    code = code.strip().replace('\n"', "\n")  # what is left of a long string
    before = "if 1: pass" if re.match(r"(elif|else)\b", code) else "pass"
    before = "try: pass" if re.match(r"(except|finally)\b", code) else before
    after = "   pass" * code.endswith(":") + "\n  finally: pass" * bool(re.match(r"try\b", code))
    return f"def _():\n while 1:\n  {before}\n  {code}\n{after}\n"
