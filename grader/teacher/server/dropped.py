"""Files that the teacher has dropped on a page."""

import re
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from werkzeug.datastructures import FileStorage

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.intake.folders.names import is_reserved
from grader.teacher.gradebook.stored import folder, record
from grader.teacher.hand_ins.drops import NOT_COPIED
from grader.teacher.results.gathering import is_from_a_platform, people_on
from grader.teacher.results.inbox import TABLES, Arrival, is_a_students, worksheet_in
from grader.teacher.server.jobs import in_words
from grader.teacher.sources import is_export

_NOT_IN_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_PREFIX, _STALE_SECONDS = "arriving-", 24 * 3600  # what a kill has left behind
_MOST_NAMES = 3


def file_name(text: str) -> str:
    """A name that every system allows, and that leads nowhere else."""
    name = _NOT_IN_NAMES.sub("_", text).rstrip(". ")
    return f"_{name}" if not name or is_reserved(name) else name


def chosen(files: Iterable[FileStorage]) -> list[FileStorage]:
    """A file input that was left empty is sent too."""
    return [file for file in files if file.filename]


def saved(files: Sequence[FileStorage], home: Path) -> list[Path]:
    """Gives what lies at the top. Of two files with one name, the second gets a number."""
    for file in files:
        *folders, name = map(file_name, str(file.filename).split("/"))
        if not set(folders).isdisjoint(NOT_COPIED):
            continue
        path = first = home.joinpath(*folders, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        numbers = count(2)
        while path.exists():
            path = first.with_stem(f"{first.stem} ({next(numbers)})")
        file.save(path)
    return sorted(home.glob("*"))


@contextmanager
def arrival(download: Sequence[FileStorage], lists: Sequence[FileStorage], out: Path) -> Iterator[Arrival]:
    """A table among the students' work is a list. In an error, a file is named as the teacher knows it."""
    for stale in (out / record.FOLDER).glob(f"{_PREFIX}*"):
        if stale.stat().st_mtime < time.time() - _STALE_SECONDS:
            shutil.rmtree(stale, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=out / record.FOLDER, ignore_cleanup_errors=True) as name:
        home = Path(name)
        try:
            yield _arrival(saved(download, home / "files"), saved(lists, home / "lists"), home)
        except UsageError as error:
            places = "|".join(re.escape(str(path)) for path in (home, out / folder.HANDED_IN / ".new"))
            place = rf"(?:{places})[/\\](?:(?:files|work|lists|worksheet|class_list)[/\\])*"
            raise UsageError(re.sub(place, "", in_words(error))) from error


def _arrival(work: Sequence[Path], lists: Sequence[Path], home: Path) -> Arrival:
    tables = [path for path in work if path.suffix.lower() in TABLES and path.is_file() and _is_a_list(path)]
    found: dict[str, Path] = {}
    name = ", ".join(path.name for path in (*work, *lists)[:_MOST_NAMES]) + ", …" * (len(work) > _MOST_NAMES)
    for n, path in enumerate((*lists, *tables)):
        option = "worksheet" if is_from_a_platform(people_on(path)) else "class_list"
        if option in found:
            raise UsageError(Message("open.two_lists"))
        (home / str(n)).mkdir()
        found[option] = path.rename(home / str(n) / path.name)
    rest = [path for path in work if path not in tables]
    if len(rest) == 1 and rest[0].is_dir() and "worksheet" not in found and (sheet := worksheet_in(rest[0], ())):
        found["worksheet"] = sheet.rename(home / sheet.name)
    is_whole = len(rest) == 1 and rest[0].is_file()
    return Arrival(rest[0] if is_whole else home / "files" if rest else None, found, name)


def _is_a_list(path: Path) -> bool:
    with suppress(UsageError):
        return not is_a_students(path) and not is_export(path) and bool(people_on(path))
    return False
