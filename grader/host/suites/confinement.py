"""Keeps running tests in their folder. A test may open a path, or call a function, that a student's code chose."""

import os
import sys
import sysconfig
import zoneinfo
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from grader.core.install.package import PACKAGE
from grader.course.folder.edition import OWN_COURSE

_REFUSED = {
    *("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.fork", "os.startfile", "os.kill"),
    *("socket.connect", "socket.bind", "socket.sendto", "socket.getaddrinfo", "pickle.find_class", "sqlite3.connect"),
}
_WRITING = {"os.remove", "os.rmdir", "os.mkdir", "os.chmod", "os.truncate", "os.utime", "shutil.rmtree"}
_WRITING_TWO = {"os.rename", "os.link", "os.symlink"}
_LISTING = {"os.listdir", "os.scandir"}
_HEARD = {"open", *_REFUSED, *_WRITING, *_WRITING_TWO, *_LISTING}
_real = os.path.realpath


class Confinement:
    def __init__(self) -> None:
        self._root = ""
        installed = [entry for entry in sys.path if entry.endswith(("-packages", "lib-dynload", "DLLs", ".zip"))]
        self._readable = _folders(sysconfig.get_path("stdlib"), *installed, PACKAGE, *zoneinfo.TZPATH)
        self._secret = _folders(PACKAGE / "reference", OWN_COURSE)
        sys.addaudithook(self._heard)

    @contextmanager
    def to(self, root: Path) -> Iterator[None]:
        root.mkdir(exist_ok=True)
        os.chdir(root)  # a name that is given with a folder's descriptor is heard alone
        (self._root,) = _folders(root)
        try:
            yield
        finally:
            self._root = ""

    def _heard(self, event: str, args: tuple[Any, ...]) -> None:
        if event not in _HEARD or not self._root:
            return
        if event in _REFUSED:
            raise PermissionError(f"{event} is not possible in a test that grades")
        is_read = event in _LISTING or (event == "open" and not args[2] & (os.O_WRONLY | os.O_RDWR))
        for path in args[: 1 + (event in _WRITING_TWO)]:
            if isinstance(path, int) or path is None or path == os.devnull:
                continue
            place = _real(os.fsdecode(path)) + os.sep
            is_library = is_read and place.startswith(self._readable) and not place.startswith(self._secret)
            if not (place.startswith(self._root) or is_library):
                raise PermissionError(f"a test that grades stays in its own folder, and cannot reach {path}")


def _folders(*paths: str | Path) -> tuple[str, ...]:
    return tuple(_real(path) + os.sep for path in paths)
