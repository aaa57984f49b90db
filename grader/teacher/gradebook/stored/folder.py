"""The results folder: one run at a time, nobody else's files overwritten, and never two runs' reports together."""

import shutil
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from grader.core.digest import digest
from grader.core.errors import UsageError
from grader.core.message import Message
from grader.host.files import write_atomically
from grader.intake.folders.model import ATTACHMENTS
from grader.intake.folders.names import is_code
from grader.teacher.gradebook.model import Attention
from grader.teacher.gradebook.rules import settings
from grader.teacher.gradebook.stored import record

HANDED_IN = "handed-in"
"""It has a folder for each drop."""
OUT_OF_DATE = "OUT-OF-DATE.txt"
"""It is there while the reports beside it do not yet follow from what was handed in."""
LOOK = "partial"
"""Where a look at part of the assignment puts its reports."""
OWN_PAGES = ("students", "review")
"""The folders with a page for each student."""
PAGES = ("index.html", "proofs.html", *OWN_PAGES, "similar", "results.json")

_DIGESTS = Path(record.FOLDER, "tables.txt")
_MOST_COPIES = 200


def is_results(path: Path) -> bool:
    return (path / record.FILE).is_file()


@contextmanager
def locked(out: Path, name: str, wait: bool = True) -> Iterator[None]:
    """Against other threads and other processes."""
    try:
        (out / record.FOLDER).mkdir(parents=True, exist_ok=True)
        with FileLock(out / record.FOLDER / name).acquire(timeout=-1 if wait else 0, poll_interval=0.01):
            yield
    except Timeout as error:
        raise UsageError(Message("folder.busy", path=str(out))) from error
    except OSError as error:
        raise UsageError(Message("folder.system", error=str(error), path=str(out))) from error


def earlier_results(source: Path) -> list[Path]:
    """Results folders that lie among the students' folders. One with code in it is a student's."""
    folders = (path.parent.parent for path in source.glob(f"*/{record.FOLDER}/record.json"))
    return [folder for folder in folders if not any(is_code(path.name) for path in folder.iterdir())]


def keep_copy(out: Path, name: str, data: bytes) -> None:
    copies, ending = out / record.FOLDER / "sheets", f"-{digest(data)[:8]}-{name}"
    if not any(copies.glob(f"*{ending}")):
        write_atomically(copies / (time.strftime("%Y-%m-%d-%H%M%S") + ending), data)
        for path in sorted(copies.iterdir())[1:-_MOST_COPIES]:
            path.unlink(missing_ok=True)


def rescue_edited_tables(out: Path, tables: Iterable[str]) -> Iterator[Attention]:
    """A teacher may type marks into a table that the next run replaces."""
    as_written = (out / _DIGESTS).read_text("ascii", "replace") if (out / _DIGESTS).exists() else ""
    for name, data in _tables(out, tables).items():
        if digest(data) not in as_written:
            keep_copy(out, name, data)
            yield Attention(Message("folder.table_edited", file=name))


def _tables(folder: Path, names: Iterable[str]) -> dict[str, bytes]:
    paths = (folder / name for name in names if name.endswith((".csv", ".xlsx")))
    return {path.name: path.read_bytes() for path in paths if path.is_file()}


@contextmanager
def publishing(out: Path, target: Path, names: Collection[str], amended: Collection[str] = ()) -> Iterator[Path]:
    """A folder to write the reports in. Once all are written, they replace `names` in `target`.

    Of the folders that are only `amended`, the files that were not written anew stay.
    """
    work = out / record.FOLDER / "unfinished"
    new, old = work / "new", work / "old"
    shutil.rmtree(work, ignore_errors=True)
    try:
        new.mkdir(parents=True)
        old.mkdir()
        yield new
        digests = "\n".join(map(digest, _tables(new, names).values()))
        target.mkdir(exist_ok=True)
        _set_aside(target, old, sorted({*names, *(path.name for path in new.iterdir())} - {*amended}))
        if target == out:
            write_atomically(out / _DIGESTS, digests)
        for path in sorted(new.iterdir()):
            for file in list(path.iterdir()) if (target / path.name).is_dir() else [path]:
                file.replace(target / file.relative_to(new))
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _set_aside(out: Path, old: Path, names: Iterable[str]) -> None:
    """All of the last run's reports, or none."""
    try:
        for name in names:
            if (out / name).exists():
                (out / name).replace(old / name)
    except OSError as error:
        for path in list(old.iterdir()):
            path.replace(out / path.name)
        raise UsageError(Message("folder.in_use", path=str(out / name))) from error


def refuse_foreign(out: Path, exports: Collection[str], source: Path | None = None) -> None:
    ours = (*PAGES, *exports, ATTACHMENTS, HANDED_IN, LOOK)
    if source and not source.exists():
        raise UsageError(Message("folder.no_source", path=str(source)))
    if out.exists() and not out.is_dir():
        raise UsageError(Message("folder.is_file", path=str(out)))
    home, download = out.resolve(), source.resolve() if source else None
    if download and (home == download or any(download.is_relative_to(home / name) for name in (*ours, record.FOLDER))):
        raise UsageError(Message("folder.overwrites", path=str(source)))
    if not out.exists() or (out / record.FOLDER).is_dir():
        return
    names = sorted(path.name for path in out.iterdir() if not path.name.startswith("."))
    # Inside the download, a folder with anything else in it may be a student's.
    inside = download and home.is_relative_to(download)
    if foreign := [name for name in names if name in ours or (inside and name != settings.FILE)]:
        raise UsageError(Message("folder.foreign", path=str(out), name=foreign[0]))
