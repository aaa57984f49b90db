"""What a handout remembers: its language, its exercises, and the teacher's own course.

All three are built into the package that the handout installs. The handout's folder repeats the first two, so that
they hold whichever install checks it. The course is code, so it is never taken from beside a student's file.
"""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from grader.core.install.package import PACKAGE
from grader.core.texts import LANGUAGES

BUILT_IN = PACKAGE / "edition.toml"
OWN_COURSE = PACKAGE / "own_course"
_MAX_BYTES = 100_000


class Edition(NamedTuple):
    lang: str = "en"
    only: tuple[str, ...] = ()
    course: Path | None = None


def edition(path: Path | None = None) -> Edition:
    """The defaults for a student's command on `path`, a file or its folder. Without one, the install's own."""
    installed = _updated(Edition(course=OWN_COURSE if OWN_COURSE.is_dir() else None), BUILT_IN)
    if path is None:
        return installed
    return _updated(installed, (path if path.is_dir() else path.parent) / "pyproject.toml")


def _updated(known: Edition, file: Path) -> Edition:
    """A student may have edited the file, so whatever makes no sense in it changes nothing."""
    table = _table(file)
    if (lang := str(table.get("lang")).strip().lower()) in LANGUAGES:
        known = known._replace(lang=lang)
    if isinstance(only := table.get("only"), list) and all(isinstance(name, str) for name in only):
        known = known._replace(only=tuple(name for name in only if " " not in name))  # else a note for old installs
    return known


def _table(file: Path) -> dict[str, Any]:
    try:
        if not file.is_file() or file.stat().st_size > _MAX_BYTES:
            return {}
        return dict(tomllib.loads(file.read_text("utf-8-sig", "replace"))["tool"]["laby"])
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return {}
