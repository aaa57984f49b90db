"""Templates. Every value is escaped, and every page brings its own style and scripts."""

import sys
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from grader.core.digest import digest
from grader.core.formats.numbers import number
from grader.core.install.package import PACKAGE, WEB
from grader.core.result import ExerciseResult, Picture
from grader.core.texts import Texts, printable
from grader.host.cache import recall, remember
from grader.reports.script_hash import script_hash

_TEMPLATES = (Path(__file__).with_name("templates"), PACKAGE / "teacher" / "pages" / "templates")
_ASSETS = (WEB / "feedback", WEB / "teacher")
_HARMLESS = "\n\t\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{ZERO WIDTH JOINER}"

shown = lru_cache(4096)(number)  # a class has few different scores, and exact rounding is slow


def render(template: str, words: Texts, /, **values: Any) -> str:
    return _environment().get_template(template).render(t=words, **values)


def template_modules(*names: str) -> dict[str, str]:
    """These templates as Python, by file name. A workbench has no cache, so it brings them along."""
    return {
        jinja2.ModuleLoader.get_module_filename(name): _environment().compile(
            (_TEMPLATES[0] / name).read_text("utf-8"), name, raw=True, defer_init=True
        )
        for name in names
    }


def use_template_modules(folder: Path) -> None:
    _environment().loader = jinja2.ChoiceLoader([jinja2.ModuleLoader(folder), jinja2.FileSystemLoader(_TEMPLATES)])


def state_of(exercise: ExerciseResult) -> str:
    """Its status, but for a follow-on error, which has a sign of its own."""
    return "follows" if exercise.follows_from else "skipped" if exercise.is_unchecked else exercise.status


class _Compiled(jinja2.BytecodeCache):
    """Compiling the templates takes longer than filling them in for a class."""

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return digest(filename, sys.version, jinja2.__version__, Path(__file__).read_bytes())

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(recall("templates", bucket.key) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        remember("templates", bucket.key, bucket.bytecode_to_string())


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        bytecode_cache=_Compiled(),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        finalize=as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(asset=_asset, fingerprint=_fingerprint, figures=_figures, number=shown)
    environment.filters["state"] = state_of
    return environment


def as_text(value: object) -> object:
    """Escaping leaves control characters and direction marks, which could hide or reorder what follows."""
    return printable(value.replace("\r\n", "\n"), keep=_HARMLESS) if type(value) is str else value


@cache
def _asset(name: str) -> Markup:
    return Markup(next(path for folder in _ASSETS if (path := folder / name).exists()).read_text("utf-8"))


def _fingerprint(name: str) -> str:
    return script_hash(_asset(name))


def _figures(pictures: Sequence[Picture], words: Texts) -> Markup:
    return Markup(pictures[0].as_html(pictures, words) if pictures else "")
