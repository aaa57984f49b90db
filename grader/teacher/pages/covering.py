"""Marks the class's names in what people wrote, so that "Hide names" can cover them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup, escape

from grader.reports.pages.rendering import as_text
from grader.teacher.gradebook.model import Student
from grader.teacher.lists.people import plain

_APOSTROPHE = r"(?:['’`]|&#39;|&#x27;)"
_LETTERS = rf"[^\W\d_]+(?:{_APOSTROPHE}[^\W\d_]+)*"
_NOT_PROSE = r"<svg\b.*?</svg>|<textarea\b.*?</textarea>|<[^>]*>|&#?\w+;"
_WORD = re.compile(_LETTERS)
_WORD_OR_MARKUP = re.compile(rf"{_NOT_PROSE}|(?P<word>{_LETTERS})", re.DOTALL)
_LONG_NAME = 5


class Cover:
    """`ordinary` is text whose words are the lesson's own: "Baum" is a name only in the work of Ms Baum."""

    def __init__(self, students: Iterable[Student], ordinary: str) -> None:
        self._names = {word for student in students for word in _words_of(student)}
        self._names -= set(map(_folded, _WORD.findall(ordinary)))

    def __call__(self, text: str, owner: Student | None = None) -> Markup:
        """`text` may be markup already."""
        html = unicodedata.normalize("NFC", str(escape(as_text(text))))
        names = self.names_in(html, owner)

        def covered(found: re.Match[str]) -> str:
            return f'<span class="name">{found[0]}</span>' if found["word"] in names else found[0]

        return Markup(_WORD_OR_MARKUP.sub(covered, html) if names else html)

    def names_in(self, text: str, owner: Student | None = None) -> set[str]:
        own = _words_of(owner) if owner else set()
        words = set(_WORD.findall(unicodedata.normalize("NFC", " ".join(set(text.split())))))
        return {word for word in words if self._is_name(word, own)}

    def _is_name(self, word: str, own: set[str]) -> bool:
        folded = _folded(word)
        forms = (folded, folded.removesuffix("s"), *map(_folded, re.split(_APOSTROPHE, word)))
        if not word.islower() and not self._names.isdisjoint(forms):
            return True
        # Logins run names together, and some scripts have no spaces at all.
        inside = [name for name in own if name in folded]
        is_telling = len(inside) > 1 or any(len(name) >= _LONG_NAME or not name.isascii() for name in inside)
        return is_telling or not own.isdisjoint(forms)


def _words_of(student: Student) -> set[str]:
    written = " ".join((student.name, student.ids.get("login", "")))
    words = (part for word in _WORD.findall(written) for part in (word, *re.split(_APOSTROPHE, word)))
    return {_folded(word) for word in words if len(word) > 1 or word.upper() == word.lower()}


@lru_cache(50_000)
def _folded(word: str) -> str:
    """A platform leaves apostrophes out of names, and people do not."""
    return re.sub("(?<=[aou])e", "", plain(re.sub(_APOSTROPHE, "", word)))
