"""The part of this package that may be given away, as a project that pip can install."""

import json
import re
import tempfile
from collections.abc import Iterable, Sequence
from importlib import metadata
from pathlib import Path
from string import Template

from grader.course.loading import Course
from grader.edition import BUILT_IN, OWN_COURSE
from grader.files import PACKAGE
from grader.judge.answers import store_answers

Files = dict[str, bytes]
"""Contents by relative path, with "/"."""

_DISTRIBUTION = "laby-maze-course"

# Only what is named here leaves the teacher's install, so a new module is private until it is listed.
_JUDGING = (
    "__init__.py __main__.py cache.py cli.py decoding.py edition.py errors.py files.py parsing.py "
    "commands/__init__.py commands/options.py commands/prepare.py "
    "course intake/*.py judge mazes model sandbox texts "
    "reports/__init__.py reports/ci reports/drawing_*.py reports/json_report.py reports/terminal.py reports/wording.py"
)
_FOR_STUDENTS = (
    "notebook.py pytest_plugin.py watch.py commands/check.py commands/show.py show "
    "reports/pages/__init__.py reports/pages/feedback.py reports/pages/rendering.py reports/pages/templates"
)
_FOR_PLATFORMS = "handout/__init__.py handout/autograde.py intake/downloads"

_JUDGING_NEEDS = "charset-normalizer componentize-py filelock hypothesis platformdirs rustworkx wasmtime"
_STUDENTS_NEED = "jinja2 pytest pytest-timeout"


def student_project(course: Course, only: Sequence[str], lang: str) -> Files:
    """The engine in `.grader/`, out of the student's way, and the pyproject.toml that installs it."""
    settings = _settings(only, lang) + "\n" + template("pytest.toml")
    return {
        "pyproject.toml": _pyproject(".grader/grader", _STUDENTS_NEED, settings),
        **within(".grader/grader", _package(course, only, lang, _FOR_STUDENTS)),
    }


def platform_project(course: Course, only: Sequence[str], lang: str) -> Files:
    return {
        "pyproject.toml": _pyproject("grader"),
        **within("grader", _package(course, only, lang, _FOR_PLATFORMS)),
    }


def template(name: str) -> str:
    """With "\\n" line ends even from a checkout on Windows, since Bash accepts no others."""
    return (Path(__file__).with_name("templates") / name).read_text("utf-8")


def within(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def _package(course: Course, only: Sequence[str], lang: str, parts: str) -> Files:
    found = (path for pattern in f"{_JUDGING} {parts}".split() for path in PACKAGE.glob(pattern))
    files = _read(PACKAGE, (file for path in found for file in (path, *path.rglob("*"))))
    files[BUILT_IN.name] = _settings(only, lang).encode()
    if course.folder:
        files |= within(OWN_COURSE.name, _read(course.folder, course.files("checks")))
        with tempfile.TemporaryDirectory() as scratch:
            store_answers(course, Path(scratch))
            files |= within(OWN_COURSE.name, _read(Path(scratch), Path(scratch).rglob("*")))
    return files


def _read(root: Path, paths: Iterable[Path]) -> Files:
    wanted = sorted(path for path in paths if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in wanted}


def _settings(only: Sequence[str], lang: str) -> str:
    return f'[tool.laby]\nlang = "{lang}"\nonly = {json.dumps(list(only))}\n'


def _pyproject(package: str, also_needs: str = "", settings: str = "") -> bytes:
    own = metadata.distribution(_DISTRIBUTION)
    requirements = {re.split(r"[^\w.-]", line)[0].lower(): line for line in own.requires or ()}
    # A seed gives other cases under another Hypothesis, and students are to see the teacher's.
    requirements["hypothesis"] = f"hypothesis=={metadata.version('hypothesis')}"
    needs = "".join(f'    "{requirements[name]}",\n' for name in f"{_JUDGING_NEEDS} {also_needs}".split())
    project = Template(template("project.toml"))
    return project.substitute(
        name=_DISTRIBUTION, version=own.version, needs=needs, package=package, settings=settings
    ).encode()
