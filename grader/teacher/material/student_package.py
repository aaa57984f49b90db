"""The part of this package that may be given away, as a project that pip can install."""

import json
import re
import secrets
from collections.abc import Iterable, Sequence
from importlib import metadata
from pathlib import Path
from string import Template

from grader.core.install.package import MANIFEST, PACKAGE, built_in_course
from grader.core.options import HOME_SEED
from grader.course.folder.edition import BUILT_IN, OWN_COURSE
from grader.course.loading import Course
from grader.host.cases.stored_answers import answer_files
from grader.sandbox import component
from grader.student.updating import NEEDS
from grader.teacher.material.exam import exam_files
from grader.teacher.verify.hollow import refuse_hollow

Files = dict[str, bytes]
"""Contents by relative path, with "/"."""

_DISTRIBUTION = "laby-maze-course"

FOR_STUDENTS = ("core", "course", "sandbox", "judge", "host", "intake", "reports", "cli", "student", "web/feedback")
"""Only these folders leave the teacher's install, with the package's own modules and the built-in course."""

_NEEDS = (
    "charset-normalizer filelock hypothesis jinja2 markupsafe nbformat networkx platformdirs pytest "
    "pytest-timeout wasmtime"
)


def student_project(course: Course, only: Sequence[str], lang: str) -> Files:
    """The engine in `.grader/`, out of the student's way, and the pyproject.toml that installs it."""
    settings = _settings(only, lang) + "\n" + template("pytest.toml")
    return {
        "pyproject.toml": _pyproject(course, ".grader/grader", settings),
        **within(".grader/grader", package_files(course, only, lang) | _sandbox(course)),
        ".grader/grader/__init__.py": template("forwarding.py").encode(),
        f".grader/grader/{NEEDS}": "".join(f"{need}\n" for need in _requirements()).encode(),
    }


def platform_project(course: Course, only: Sequence[str], lang: str, is_private: bool) -> Files:
    """It has seals, which a handout has not. Only one that `is_private` has the secret tests."""
    package = package_files(course, only, lang, HOME_SEED + 1 + secrets.randbits(32), is_private)
    return {
        "pyproject.toml": _pyproject(course, "grader"),
        **within("grader", package | _sandbox(course)),
    }


def package_files(
    course: Course, only: Sequence[str], lang: str, seed: int = HOME_SEED, is_private: bool = False
) -> Files:
    """The package `grader`, with the teacher's course in it but for its solutions."""
    folders = [PACKAGE / name for name in FOR_STUDENTS]
    folders += [home] if not (course.stands_alone or course.is_exam) and (home := built_in_course()) else []
    paths = [path for folder in folders for path in folder.rglob("*") if path.parent != component.PREBUILT]
    files = _read(PACKAGE, [*PACKAGE.glob("*.py"), *paths])
    files[BUILT_IN.name] = _settings(only, lang).encode()
    if course.folder:
        refuse_hollow(course, course.select(only))
    if course.is_exam:
        for part in course.parts:
            name = part.manifest.folder.name if part.is_packaged else OWN_COURSE.name
            files |= within(name, exam_files(course, part, course.select(only)))
    elif folder := course.folder:
        paths = [
            *course.files("checks"),
            *course.files("starters"),
            *course.files("data"),
            *folder.glob("texts/*/[!.]*.toml"),
            folder / MANIFEST,
        ]
        if course.subject.guest and course.subject.guest.is_relative_to(folder):
            paths += course.subject.guest.glob("[!.]*.py")
        own = _read(folder, paths) | answer_files(course, course.select(only), seed, is_private)
        files |= within(OWN_COURSE.name, own)
    return files


def _sandbox(course: Course) -> Files:
    """Ready-made, under the name that the student's install looks for. A course alone has only its own guest."""
    from grader.host.wasm.image import portable

    name = component.name_of(course.subject.guest if course.stands_alone else course.guest)
    return {(component.PREBUILT / name).relative_to(PACKAGE).as_posix(): portable(course.guest)}


def template(name: str) -> str:
    """With "\\n" line ends even from a checkout on Windows, since Bash accepts no others."""
    return (Path(__file__).with_name("templates") / name).read_text("utf-8")


def within(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def _read(root: Path, paths: Iterable[Path]) -> Files:
    wanted = sorted(path for path in paths if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in wanted}


def _settings(only: Sequence[str], lang: str) -> str:
    return f'[tool.laby]\nlang = "{lang}"\nonly = {json.dumps(list(only))}\n'


def _requirements() -> list[str]:
    requirements = {re.split(r"[^\w.-]", line)[0].lower(): line for line in metadata.requires(_DISTRIBUTION) or ()}
    # A seed gives other cases under another Hypothesis, and students are to see the teacher's.
    requirements["hypothesis"] = f"hypothesis=={metadata.version('hypothesis')}"
    return [requirements[need] for need in _NEEDS.split()]


def _pyproject(course: Course, package: str, settings: str = "") -> bytes:
    needs = "".join(f'    "{need}",\n' for need in _requirements())
    project, version = Template(template("project.toml")), metadata.version(_DISTRIBUTION)
    name = "grader-course" if course.stands_alone else _DISTRIBUTION
    return project.substitute(name=name, version=version, needs=needs, package=package, settings=settings).encode()
