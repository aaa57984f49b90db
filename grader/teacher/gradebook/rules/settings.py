"""The teacher's settings file."""

import difflib
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

from grader.core.errors import UsageError
from grader.core.formats.decoding import text_of
from grader.core.limits import Limits
from grader.core.message import Message
from grader.core.texts import LANGUAGES
from grader.teacher.gradebook.rules.lateness import Lateness
from grader.teacher.gradebook.rules.scales import KINDS, Scale, make_scale

FILE = "settings.toml"
VERSION = 1


@dataclass(frozen=True)
class Upload:
    value: str = "points"
    provisional: bool = False
    canvas_assignment: str = ""  # by default, the name of the course's file


@dataclass(frozen=True)
class Settings:
    path: Path
    title: str = ""  # by default, the course's
    language: str | None = None
    course: str | None = None
    class_list: str | None = None
    worksheet: str | None = None
    assignment: str | None = None
    exercises: tuple[str, ...] = ()
    follow_on: bool = True
    checks_only: bool = False
    hand_in: str = "latest"  # which of several counts
    by_hand: Mapping[str, Fraction] = field(default_factory=dict)
    points: Mapping[str, Fraction] = field(default_factory=dict)
    scale: Scale = field(default_factory=make_scale)
    late: Lateness = field(default_factory=Lateness)
    limits: Limits = field(default_factory=Limits)
    files: Mapping[str, str] = field(default_factory=dict)
    upload: Upload = Upload()

    def error(self, text: str, /, **values: Any) -> UsageError:
        return UsageError(Message("table.at", place=str(self.path), problem=Message(text, **values)))


def nearest(word: str, known: Iterable[str]) -> Message | str:
    """Advice on a word that is not known."""
    spelling = {name.casefold(): name for name in known}
    near = difflib.get_close_matches(word.casefold(), spelling, n=1, cutoff=0)
    return Message("settings.nearest", name=spelling[near[0]]) if near else ""


def read_settings(path: Path) -> Settings:
    return parse_settings(path, text_of(path.read_bytes()))


def parse_settings(path: Path, text: str) -> Settings:
    try:
        return _settings(path, tomllib.loads(text, parse_float=Decimal))
    except _Wrong as wrong:
        raise Settings(path).error(wrong.key, **wrong.values) from None
    except ValueError as error:
        raise Settings(path).error("settings.no_toml", error=str(error)) from error


class _Wrong(Exception):
    def __init__(self, text: str, /, **values: Any) -> None:
        self.key, self.values = f"settings.{text}", values


Reader = Callable[[str, Any], Any]
"""Takes a key's full name and its value; gives the value to use, or raises _Wrong."""


def _of_type(kind: type, described: str) -> Reader:
    def read(key: str, value: Any) -> Any:
        if not isinstance(value, kind):
            raise _Wrong(f"must_be.{described}", key=key)
        return value

    return read


_text = _of_type(str, "text")
_yes_or_no = _of_type(bool, "yes_or_no")
_section = _of_type(dict, "section")


def _names(key: str, value: Any) -> tuple[str, ...]:
    return tuple(_text(f"{key}[...]", name) for name in _of_type(list, "list")(key, value))


def _between(least: str, most: str) -> Reader:
    def read(key: str, value: Any) -> Fraction:
        is_number = type(value) is int or (isinstance(value, Decimal) and value.is_finite())
        if not is_number or not Decimal(least) <= value <= Decimal(most):
            raise _Wrong("must_be.number", key=key, least=least, most=most)
        return Fraction(value)

    return read


def _one_of(*words: str) -> Reader:
    def read(key: str, value: Any) -> str:
        word: str = _text(key, value).strip().lower()
        if word not in words:
            raise _Wrong("none_of", key=key, value=value, advice=nearest(word, words), words=", ".join(words))
        return word

    return read


def _each(reader: Reader) -> Reader:
    def read(key: str, table: Any) -> dict[str, Any]:
        if strays := _section(key, table).keys() & _KEYS.keys():
            raise _Wrong("unknown", key=f"{key}.{min(strays)}", advice=_misplaced(min(strays)))
        return {name: reader(f"{key}.{name}", value) for name, value in table.items()}

    return read


_percent = _between("0", "100")
_KEYS: dict[str, Reader] = {
    "version": _between("1", "1000"),
    "title": _text,
    "language": _one_of(*LANGUAGES),
    "course": _text,
    "class_list": _text,
    "worksheet": _text,
    "assignment": _text,
    "exercises": _names,
    "follow_on": _yes_or_no,
    "checks_only": _yes_or_no,
    "hand_in": _one_of("latest", "best"),
    "by_hand": _each(_between("0", "1000")),
    "points": _each(_between("0", "1000")),
    "scale.kind": _one_of(*KINDS),
    "scale.step": _between("0.01", "1"),
    "scale.full_at": _between("1", "100"),
    "scale.table": _each(_percent),
    "late.penalty_percent": _percent,
    "late.penalty_points": _between("0", "1000"),
    "late.percent_per_day": _percent,
    "late.points_per_day": _between("0", "1000"),
    "late.grace_hours": _between("0", "1000"),
    "late.days": _each(_between("0", "1000")),
    "late.students": _names,
    "late.extensions": _names,
    "limits.steps": _between("0.1", "100"),
    "limits.memory_mb": _between("64", "2048"),
    "files": _each(_text),
    "upload.value": _one_of("points", "grade"),
    "upload.provisional": _yes_or_no,
    "upload.canvas_assignment": _text,
}
_SECTIONS = ("scale", "late", "limits", "upload")


def _settings(path: Path, raw: dict[str, Any]) -> Settings:
    if _read("version", raw.pop("version", VERSION)) > VERSION:
        raise _Wrong("newer")
    scale, late, limits, upload = (
        {key: _read(f"{name}.{key}", value) for key, value in _section(name, raw.pop(name, {})).items()}
        for name in _SECTIONS
    )
    return Settings(
        path,
        scale=_scale(scale),
        late=Lateness(**late),
        limits=Limits(float(limits.get("steps", Limits.steps)), int(limits.get("memory_mb", Limits.memory_mb))),
        upload=Upload(**upload),
        **{key: _read(key, value) for key, value in raw.items()},
    )


def _read(key: str, value: Any) -> Any:
    if key in _KEYS:
        return _KEYS[key](key, value)
    raise _Wrong("unknown", key=key, advice=_misplaced(key) or nearest(key, [*_KEYS, *_SECTIONS]))


def _misplaced(key: str) -> Message | str:
    """Advice if `key` is spelt right but stands under the wrong heading."""
    for known in _KEYS:
        section, _, name = known.rpartition(".")
        if name == key.rpartition(".")[2]:
            return Message(
                "settings.belongs_under" if section else "settings.belongs_on_top", name=name, section=section
            )
    return ""


def _scale(chosen: dict[str, Any]) -> Scale:
    kind = chosen.setdefault("kind", "table" if chosen.get("table") else "swiss")
    starts = list(chosen.get("table", {}).values())
    if starts and kind != "table":
        raise _Wrong("table_unused", kind=kind)
    if kind == "table" and (0 not in starts or len(set(starts)) < len(starts)):
        raise _Wrong("table_incomplete")
    if "step" in chosen and kind not in ("swiss", "percent"):
        raise _Wrong("step_unused", kind=kind)
    if "step" in chosen and (1 % chosen["step"] or chosen["step"] * 100 % 1):
        raise _Wrong("odd_step")
    return make_scale(**chosen)
