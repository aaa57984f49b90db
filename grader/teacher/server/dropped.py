"""Files that the teacher has dropped on a page."""

import re
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from werkzeug.datastructures import FileStorage

from grader.core.errors import UsageError
from grader.intake.folders.names import is_reserved
from grader.teacher.server.jobs import in_words

_NOT_IN_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]')


def file_name(text: str) -> str:
    """A name that every system allows, and that leads nowhere else."""
    name = _NOT_IN_NAMES.sub("_", text).rstrip(". ")
    return f"_{name}" if not name or is_reserved(name) else name


def chosen(files: Iterable[FileStorage]) -> list[FileStorage]:
    """A file input that was left empty is sent too."""
    return [file for file in files if file.filename]


def keep(files: Sequence[FileStorage], inbox: Path, kind: str) -> Path:
    """Into a new folder, so that a wrong drop spoils nothing. Gives the one file or folder, else what holds them."""
    inbox.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix=f"{kind}-{time.strftime('%Y-%m-%d')}-", dir=inbox))
    for file in files:
        path = folder.joinpath(*map(file_name, str(file.filename).split("/")))
        path.parent.mkdir(parents=True, exist_ok=True)
        file.save(path)
    first, *others = folder.iterdir()
    may_be_one_student = kind == "download" and (first.suffix.lower() != ".zip" or first.is_dir())
    return folder if others or may_be_one_student else first


@contextmanager
def known_by_name(inbox: Path) -> Iterator[None]:
    """In an error, a dropped file is named as the teacher knows it, without the place of its copy."""
    try:
        yield
    except UsageError as error:
        place = rf"{re.escape(str(inbox))}[/\\]([\w-]+[/\\])?"
        raise UsageError(re.sub(place, "", in_words(error))) from error


def discard_unused(inbox: Path, in_use: Sequence[Path]) -> None:
    for folder in inbox.glob("*-????-??-??-*"):
        if not any(path.is_relative_to(folder) for path in in_use):
            shutil.rmtree(folder, ignore_errors=True)
