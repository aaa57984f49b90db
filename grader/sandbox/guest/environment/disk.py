"""Files that live in memory: what the code wrote can be read back, until the program is loaded anew."""

import builtins
import errno
import io
import os
import posixpath
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from weakref import WeakSet

_MOST_COMPARED = 50_000

files: dict[str, bytes] = {}
"""By path from the working folder."""
_written: WeakSet[Any] = WeakSet()  # those that are open for writing


class _File(io.BytesIO):
    def __init__(self, name: str, is_written: bool) -> None:
        super().__init__(files[name])
        self.name, self._is_written = name, is_written

    def writable(self) -> bool:
        return self._is_written

    def flush(self) -> None:
        if self._is_written:
            files[self.name] = self.getvalue()

    def close(self) -> None:
        if not self.closed:
            self.flush()
        super().close()


def _name(path: Any) -> str:
    return posixpath.normpath(os.fsdecode(path).replace("\\", "/")).lstrip("/")


def _existing(path: Any) -> str:
    if (name := _name(path)) not in files:
        raise FileNotFoundError(errno.ENOENT, "No such file or directory", os.fspath(path))
    return name


def _open(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: Any = None,
    errors: Any = None,
    newline: Any = None,
    **_: Any,
) -> Any:
    name = _existing(file) if "r" in mode else _name(file)
    if "x" in mode and name in files:
        raise FileExistsError(errno.EEXIST, "File exists", os.fspath(file))
    files[name] = b"" if "w" in mode else files.get(name, b"")
    opened = _File(name, is_written="r" not in mode or "+" in mode)
    opened.seek(0, io.SEEK_END if "a" in mode else io.SEEK_SET)
    encoding = "utf-8" if encoding in (None, "locale") else encoding
    file = opened if "b" in mode else io.TextIOWrapper(opened, encoding, errors, newline)
    if opened.writable():
        _written.add(file)
    return file


def _remove(path: Any) -> None:
    del files[_existing(path)]


def _rename(old: Any, new: Any) -> None:
    files[_name(new)] = files.pop(_existing(old))


def _listed(folder: Any = ".") -> list[str]:
    above = "" if _name(folder) in ("", ".") else f"{_name(folder)}/"
    return sorted({name.removeprefix(above).partition("/")[0] for name in files if name.startswith(above)})


def _make_folder(*args: Any, **options: Any) -> None:
    """Every folder is there as soon as a file is written into it."""


def _temporary(mode: str = "w+b", **options: Any) -> Any:
    return _open(f"tmp/{len(files)}{options.pop('suffix', None) or ''}", mode, **options)


def put_files(added: Mapping[str, bytes | str]) -> None:
    files.update({_name(path): data.encode() if isinstance(data, str) else data for path, data in added.items()})


def flush() -> None:
    """As Python does with the files that are still open when a program ends."""
    for file in list(_written):
        with suppress(ValueError):
            file.flush()


def start_with(first: Mapping[str, bytes]) -> None:
    """A file that is still open is closed first, or it would be written at some later time."""
    for file in list(_written):
        with suppress(ValueError):
            file.close()
    _written.clear()
    files.clear()
    put_files(first)


def changes(before: Mapping[str, bytes]) -> list[tuple[str, str | None]]:
    """Each file that is new or has other text now, and with None each that is gone."""
    flush()
    changed = [name for name, data in files.items() if name not in before or before[name].rstrip() != data.rstrip()]
    texts = [(name, files[name][:_MOST_COMPARED].decode("utf-8-sig", "replace")) for name in changed]
    return [*texts, *((name, None) for name in before if name not in files)][:50]


def install() -> None:
    vars(builtins)["open"] = vars(io)["open"] = _open
    vars(os).update(remove=_remove, unlink=_remove, rename=_rename, replace=_rename, listdir=_listed)
    vars(os).update(mkdir=_make_folder, makedirs=_make_folder)
    vars(tempfile).update(TemporaryFile=_temporary, NamedTemporaryFile=_temporary, tempdir="/tmp")
    vars(os.path).update(
        isfile=lambda path: _name(path) in files,
        exists=lambda path: _name(path) in files or bool(_name(path) and _listed(path)),
        getsize=lambda path: len(files[_existing(path)]),
    )
