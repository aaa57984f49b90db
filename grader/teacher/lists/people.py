"""People's names, as lists, platforms and keyboards spell them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from typing import Generic, TypeVar

T = TypeVar("T")

_ALIKE = 0.8
_WRITTEN_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_UNDECOMPOSED = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ı": "i"})


def plain(text: str) -> str:
    """Without accents or capitals."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_UNDECOMPOSED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _words(name: str) -> list[str]:
    last, comma, first = unicodedata.normalize("NFC", name).casefold().partition(",")
    return re.findall(r"[^\W_]+", f"{first} {last}" if comma else last)


def may_be_one(one: str, other: str) -> bool:
    """Whether two names that come with the same number can be one person's, however a platform has mangled them."""
    a, b = (sorted(_words(plain(re.sub(r"['’`]", "", name)))) for name in (one, other))
    is_alike = SequenceMatcher(None, " ".join(a), " ".join(b)).ratio() >= _ALIKE
    return set(a) <= set(b) or set(b) <= set(a) or is_alike or bool(_in_any_spelling(one) & _in_any_spelling(other))


def _as_written(name: str) -> set[str]:
    return {" ".join(_words(name)) or name}


def _in_any_order(name: str) -> set[str]:
    """Canvas runs the words together, and lists put the family name first or last."""
    words = _words(name)
    return {"".join(words[n:] + words[:n]) for n in range(len(words))}


def _in_any_spelling(name: str) -> set[str]:
    return {plain(spelt) for form in _in_any_order(name) for spelt in (form, form.translate(_WRITTEN_OUT))}


Spelling = Callable[[str], set[str]]
SPELLINGS: tuple[Spelling, ...] = (_as_written, _in_any_order, _in_any_spelling)
"""From strict to lenient, so that Müller and Muller stay two people in a class that has both."""


class NameIndex(Generic[T]):
    def __init__(self, named: Iterable[tuple[str, T]], spellings: Iterable[Spelling] = SPELLINGS) -> None:
        self._tables: dict[Spelling, dict[str, list[T]]] = {spelling: defaultdict(list) for spelling in spellings}
        for name, owner in named:
            for spelling, table in self._tables.items():
                for form in spelling(name):
                    table[form].append(owner)

    def find(self, name: str) -> list[T]:
        """All who bear this name, by the strictest spelling that anyone does."""
        for spelling, table in self._tables.items():
            if found := [owner for form in sorted(spelling(name)) for owner in table.get(form, ())]:
                return list(dict.fromkeys(found))
        return []
