"""Autograders for Gradescope and Classroom 50."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.core.texts import Texts
from grader.course.loading import Course
from grader.host.files import write_atomically
from grader.reports.ci.gradescope import unfinished
from grader.teacher.material.selection import Selection
from grader.teacher.material.student_package import Files, platform_project, template, within
from grader.teacher.material.writing import refuse_beside_solutions, write_folder

_SCRIPT_MODE = 0o100755 << 16
_FILE_MODE = 0o100644 << 16


def write_gradescope(out: Path, course: Course, only: Sequence[str], lang: str) -> None:
    if out.exists() and not _is_bundle(out):
        raise UsageError(Message("handout.no_bundle", file=str(out)))
    files = _files("run_autograder", course, only, lang) | {"unfinished.json": unfinished(Texts(lang)).encode()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or a zip made on Windows would lose the modes
            entry.external_attr = _SCRIPT_MODE if data.startswith(b"#!") else _FILE_MODE
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    write_atomically(out, packed.getvalue())


def write_classroom50(out: Path, course: Course, only: Sequence[str], lang: str) -> None:
    refuse_beside_solutions(out, course)
    write_folder(out, _files("autograder.py", course, only, lang), "engine/written.json")


def _files(launcher: str, course: Course, only: Sequence[str], lang: str) -> Files:
    only = Selection.of(course, only).only  # a misspelt name is refused now, not on the platform
    # Classroom 50 serves its bundles as web pages.
    scripts = {name: template(name).encode() for name in ("setup.sh", launcher)}
    return scripts | within("engine", platform_project(course, only, lang, is_private=launcher == "run_autograder"))


def _is_bundle(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, "engine/grader/edition.toml").exists()
