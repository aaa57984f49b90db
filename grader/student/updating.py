"""A handout that is a repository, in which the teacher publishes later weeks.

The teacher's commits never touch a file that students work in, so no pull conflicts there. What those files would
begin with now lies in `START`, and is added to them here, on the student's own computer.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

import grader
from grader.core.digest import digest_of_files
from grader.core.formats.decoding import text_of
from grader.core.install.package import PACKAGE
from grader.core.source import Index
from grader.core.texts import Texts
from grader.course.folder.edition import edition
from grader.course.loading import load_course
from grader.host.files import write_atomically

HIDDEN, START, RECORD, NEEDS = ".grader", ".grader/start", ".grader/written.json", "needs.txt"
LOCAL = ".grader/.local"  # never committed
_PULL_SECONDS = 2


def own_folder() -> Path | None:
    """The handout that this engine lies in. The teacher's install has none, and so changes nobody's files."""
    return PACKAGE.parent.parent if PACKAGE.parent.name == HIDDEN else None


def _handed_out_at() -> float:
    with suppress(OSError):
        return (PACKAGE.parent.parent / RECORD).stat().st_mtime if own_folder() else 0
    return 0


_STARTED_WITH = _handed_out_at()


def is_replaced() -> bool:
    """Whether a pull has brought another engine since this one started, and has had the time to end."""
    return (now := _handed_out_at()) != _STARTED_WITH and time.time() - now > _PULL_SECONDS


def again(*words: str) -> int:
    """Runs a command with the engine that the folder holds now."""
    import subprocess

    return subprocess.run([sys.executable, "-P", "-m", "grader", *words]).returncode


def installed_needs() -> Path | None:
    """The list of libraries that were installed, if the repository now asks for others."""
    installed, now = Path(grader.__file__).with_name(NEEDS), PACKAGE / NEEDS
    return installed if installed.is_file() and installed.read_text().split() != now.read_text().split() else None


def catch_up(path: Path, texts: Texts) -> None:
    """Before a check of `path`: take what a plain `git pull` has brought, and say what else is out of date."""
    folder = (path if path.is_dir() else path.parent).resolve()
    said = []
    if folder == own_folder():
        said += [texts("update.install")] if installed_needs() else []
        said += take_exercises(folder, texts, once=True)
    elif (PACKAGE / NEEDS).is_file() and (folder / RECORD).is_file() and not _is_installed_from(folder):
        said.append(texts("update.other_grader"))
    for text in said:
        print(text, end="\n\n", file=sys.stderr, flush=True)


def take_exercises(folder: Path, texts: Texts, once: bool = False) -> Iterator[str]:
    """Says what it did. With `once`, what the student deleted after the last time stays deleted."""
    starts, taken = sorted(path for path in (folder / START).rglob("*") if path.is_file()), folder / LOCAL / "taken"
    if not starts or (once and taken.is_file() and taken.read_text() == digest_of_files(starts)):
        return
    write_atomically(folder / LOCAL / ".gitignore", "*\n")
    for start in starts:
        name = start.relative_to(folder / START).as_posix()
        if start.suffix in (".py", ".ipynb") and (folder / name).is_file():
            yield from _extend(folder, name, start, texts)
    write_atomically(taken, digest_of_files(starts))


def _extend(folder: Path, name: str, start: Path, texts: Texts) -> Iterator[str]:
    from grader.intake.extending import extended, extended_notebook
    from grader.intake.source import read_program

    course, file = load_course(edition().course), folder / name
    data, class_name = file.read_bytes(), course.subject.class_name
    before, offered = text_of(data), text_of(start.read_bytes())
    try:
        if start.suffix == ".ipynb":
            result = extended_notebook(before, offered, class_name)
        else:
            modules = read_program(file, course=course).modules.values()
            elsewhere = {one.name for source in modules for one in Index(source).definitions}
            result = extended(before, offered, class_name, elsewhere)
    except (ValueError, KeyError, TypeError):
        yield texts("update.damaged", file=name, start=f"{START}/{name}")
        return
    if result.source == before:
        return
    if os.environ.get("CI"):  # its reports point at the lines that were pushed
        if result.brought and start.suffix == ".py":
            yield texts("update.waiting", file=name, names=", ".join(result.brought), start=f"{START}/{name}")
        return
    copy = next(path for n in count(1) if not (path := folder / LOCAL / f"before-{n}" / name).exists())
    write_atomically(copy, data)
    write_atomically(file, result.source.replace("\n", "\r\n") if b"\r\n" in data else result.source)
    if result.brought:
        yield texts("update.brought", file=name, names=", ".join(result.brought))
    if result.left:
        yield texts("update.left", file=name, names=", ".join(result.left), start=f"{START}/{name}")


def _is_installed_from(folder: Path) -> bool:
    """Whether the engine in `folder` is, file for file, the one that runs."""
    engine = folder / HIDDEN / "grader"
    theirs = (path for path in engine.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    pairs = ((path, PACKAGE / path.relative_to(engine)) for path in theirs)
    return all(ours.is_file() and ours.read_bytes() == path.read_bytes() for path, ours in pairs)
