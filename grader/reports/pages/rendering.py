"""Templates. Every value is escaped, and every page is one file that loads nothing."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.reports.drawing_svg import figures
from grader.reports.wording import Wording
from grader.texts import printable

_TEMPLATES = Path(__file__).with_name("templates")
_HARMLESS = "\n\t\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{ZERO WIDTH JOINER}"


def render(template: str, words: Wording, /, **values: Any) -> str:
    return _environment().get_template(template).render(t=words, **values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(asset=_asset, fingerprint=_fingerprint, figures=lambda *args: Markup(figures(*args)))
    return environment


def _as_text(value: object) -> object:
    """Escaping leaves control characters and direction marks, which could hide or reorder what follows."""
    return printable(value.replace("\r\n", "\n"), keep=_HARMLESS) if type(value) is str else value


@cache
def _asset(name: str) -> Markup:
    return Markup((_TEMPLATES / name).read_text("utf-8"))


def _fingerprint(name: str) -> str:
    """How a content security policy names the one script that may run."""
    return "sha256-" + base64.b64encode(hashlib.sha256(_asset(name).encode()).digest()).decode()
