"""The catalogues. The key `path.detour` is the entry `detour` in `LANGUAGE/path.toml`."""

import codecs
import io
import re
import reprlib
import sys
import tomllib
from collections.abc import Sequence
from contextvars import ContextVar
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from grader.core.formats.decoding import text_of
from grader.core.install.package import PACKAGE, built_in_course
from grader.core.message import Message

LANGUAGES = ("en", *sorted({path.parent.name for path in Path(__file__).parent.glob("*/start.toml")} - {"en"}))
"""A language is a folder of catalogues. What it lacks is said in English."""
run_language = ContextVar("run_language", default="en")
"""For what is said where no Texts are at hand, such as errors."""

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = _SHORT.maxdict = 12
_SHORT.maxlevel, _SHORT.maxstring, _SHORT.maxother = 4, 60, 60
_LONGEST_VALUE = 300
_HOLE = re.compile(r"\{(\w+)\}")
_IN_ASCII = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "²": "^2", "³": "^3"})


class Texts:
    """Everything that is said, in one language."""

    def __init__(self, lang: str, folders: Sequence[Path] | None = None, is_exam: bool = False) -> None:
        """`folders` hold a course's catalogues, whose entries win. Without them, the built-in course's are used."""
        self.lang, self.is_exam = lang, is_exam
        self._folders = (Path(__file__).parent, *(_built_in_texts() if folders is None else folders))[::-1]
        self._entries: dict[str, Any] = {}

    def __call__(self, key: str, /, **values: Any) -> str:
        """The text for `key`, filled in. A key that no catalogue has is its own text."""
        template = self.entry(key) or key
        return _HOLE.sub(lambda hole: self._shown(values[hole[1]]) if hole[1] in values else hole[0], template)

    def say(self, message: Message) -> str:
        return self(message.key, **message.values)

    def entry(self, key: str) -> Any:
        """The raw entry (a string, list or table), or None."""
        if key not in self._entries:
            instead = self._looked_up(f"exam.instead.{key}") if self.is_exam else None
            self._entries[key] = instead if isinstance(instead, str) else self._looked_up(key)
        return self._entries[key]

    def _looked_up(self, key: str) -> Any:
        if not re.fullmatch(r"\w+(\.[\w-]+)+", key):
            return None
        topic, *path = key.split(".")
        for lang, folder in product((self.lang, "en"), self._folders):
            entry: Any = _catalogue(folder, lang, topic)
            for part in path:
                entry = entry.get(part) if isinstance(entry, dict) else None
            if entry is not None:
                return entry
        return None

    def _shown(self, value: Any) -> str:
        if isinstance(value, Message):
            return self.say(value)
        text = f"{value:.12g}" if isinstance(value, float) else value if isinstance(value, str) else brief(value)
        return printable(text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "...")


def brief(value: Any) -> str:
    """A value as Python writes it, cut short. Use it for a student's value that may be a string."""
    return _SHORT.repr(value)


def printable(text: str, keep: str = "") -> str:
    """Control characters, lone surrogates and direction marks written out, so that the text stays text."""
    return text if text.isprintable() else "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def spell_out_on_console() -> None:
    """Where the console's encoding lacks a character, write "ue" for an umlaut, and an escape for any other."""
    codecs.register_error("spell-out", _spelt_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell-out")


def _spelt_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return lacking.translate(_IN_ASCII).encode("ascii", "backslashreplace").decode(), error.end


@cache
def _built_in_texts() -> list[Path]:
    return [course / "texts"] if (course := built_in_course()) else []


@cache
def _catalogue(folder: Path, lang: str, topic: str) -> dict[str, Any]:
    path = folder / lang / f"{topic}.toml"
    if not path.is_file():
        return {}
    # Our own need no library, which `run.py` lacks at first. A course's were tried when it was loaded.
    return tomllib.loads(path.read_text("utf-8") if path.is_relative_to(PACKAGE) else text_of(path.read_bytes()))
