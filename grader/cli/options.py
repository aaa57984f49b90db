"""Options that several commands share. One that is not given is None, so that a stored setting can fill it."""

import argparse
from pathlib import Path
from typing import Any

from grader.core.texts import LANGUAGES, Texts, run_language


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(",") if name.strip())


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(Texts(run_language.get())("help.not_a_count", text=repr(text)))
    return int(text)


_OPTIONS: dict[str, dict[str, Any]] = {
    "only": {"type": _names, "metavar": "NAMES"},
    "given": {"type": _names, "metavar": "NAMES"},
    "exam": {"action": "store_true"},
    "seed": {"type": int, "metavar": "N"},
    "lang": {"choices": LANGUAGES},
    "course": {"type": Path, "metavar": "DIR"},
    "jobs": {"type": _count, "metavar": "N"},
}


def add_options(parser: argparse.ArgumentParser, *names: str) -> None:
    for name in names:
        parser.add_argument(f"--{name}", **_OPTIONS[name])
