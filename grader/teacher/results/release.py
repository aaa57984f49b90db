"""Tells this copy of the grader from an earlier one, whose pages and findings are then out of date."""

from functools import cache
from pathlib import Path

from grader.core.digest import digest
from grader.core.install.package import PACKAGE


@cache
def release() -> str:
    return stamp_of(PACKAGE)


def stamp_of(*folders: Path) -> str:
    files = sorted(path for folder in folders for path in folder.rglob("*.*") if path.suffix != ".pyc")
    return digest([(path.name, facts.st_size, facts.st_mtime_ns) for path in files for facts in [path.stat()]])
