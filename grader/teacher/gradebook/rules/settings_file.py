"""Writes the settings file: a first one that explains itself, and changes that keep the teacher's comments."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import tomlkit

from grader.core.formats.numbers import number
from grader.core.texts import LANGUAGES, Texts
from grader.teacher.gradebook.model import Task

_NEEDS_KIND = {"step": ("swiss", "percent"), "table": ("table",)}


def settings_template(tasks: Iterable[Task], units: Iterable[str], title: str, texts: Texts) -> str:
    """It changes nothing as it stands."""
    holes = {
        "points": "\n".join(f"# {tomlkit.key(task.name).as_string()} = {number(task.max_points)}" for task in tasks),
        "units": tomlkit.item(list(dict.fromkeys(units))).as_string(),
        "title": tomlkit.item(title).as_string(),
        "languages": ", ".join(f'"{lang}"' for lang in LANGUAGES),
    }
    return re.sub(r"\{(\w+)\}", lambda hole: holes[hole[1]], texts.entry("settings.template"))


def setting_in(text: str, key: str) -> Any:
    """None if it is not set. Keys are cut at their first dot."""
    value: Any = tomllib.loads(text, parse_float=Fraction)
    for name in key.split(".", 1):
        value = value.get(name) if isinstance(value, dict) else None
    return value


def with_changes(text: str, changes: Mapping[str, Any]) -> str:
    """None takes a setting away. Another kind of scale drops what only the old kind had."""
    document = tomlkit.parse(text)
    if kind := changes.get("scale.kind"):
        changes = dict(changes) | {f"scale.{name}": None for name, kinds in _NEEDS_KIND.items() if kind not in kinds}
    for key, value in changes.items():
        *section, name = key.split(".", 1)
        if value is not None:
            (document.setdefault(section[0], tomlkit.table()) if section else document)[name] = _plain(value)
        elif name in (table := document.get(section[0], {}) if section else document):
            del table[name]
    return document.as_string()


def _plain(value: Any) -> Any:
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    if isinstance(value, Mapping):
        return {name: _plain(inner) for name, inner in value.items()}
    return list(value) if isinstance(value, tuple) else value
