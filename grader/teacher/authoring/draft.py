"""What the author has typed, and the course folder that comes of it."""

import json
import keyword
import re
import shutil
import sys
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path

import tomlkit

from grader.core.errors import UsageError
from grader.core.install.package import MANIFEST
from grader.core.message import Message
from grader.core.source import Index
from grader.core.texts import LANGUAGES, Texts
from grader.course.folder.manifest import Manifest, manifests
from grader.course.folder.source_file import SourceFile
from grader.course.one_file.exercises import is_program
from grader.host.files import write_atomically

_TYPED, _DATA, _EARLIER = "draft.json", "data", "earlier"
_USUAL_FILE = Manifest(Path(), {}).file


@dataclass(frozen=True)
class Draft:
    solution: str = ""
    name: str = ""  # of the solution's file, and so of a program
    right: str = ""
    wrong: str = ""
    course: str = ""  # to save it to
    replaces: str = ""  # "COURSE/NAME", if it was opened from there or has been saved there

    @classmethod
    def kept_in(cls, desk: Path) -> "Draft":
        return cls(**json.loads((desk / _TYPED).read_bytes())) if (desk / _TYPED).is_file() else cls()

    def keep_in(self, desk: Path) -> None:
        write_atomically(desk / _TYPED, json.dumps(asdict(self)))

    @property
    def stem(self) -> str:
        """Without a name, that of its first public definition."""
        public = (found.name for found in Index(self.solution).definitions if not found.name.startswith("_"))
        stem = re.sub(r"[\s-]+", "_", self.name.strip().removesuffix(".py")) or next(public, "program").lower()
        is_taken = keyword.iskeyword(stem) or stem in sys.stdlib_module_names or f"{stem}.py" == _USUAL_FILE
        if not self.name.strip() and is_taken:
            return f"{stem}_exercise"
        if not stem.isidentifier() or is_taken:
            raise UsageError(Message("author.name_is_taken" if is_taken else "author.bad_name", name=stem))
        return stem

    @property
    def place(self) -> str:
        return f"{self.course}/{self.stem}"


def data_files(desk: Path) -> dict[str, Path]:
    """Those that the author has chosen for this draft."""
    return {path.name: path for path in sorted((desk / _DATA).glob("*"))}


def set_data_files(desk: Path, files: Mapping[str, bytes]) -> None:
    shutil.rmtree(desk / _DATA, ignore_errors=True)
    for name, data in files.items():
        write_atomically(desk / _DATA / name, data)


def solutions_in(course: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted((course / "solutions").glob("[!.]*.py"))}


def alone(draft: Draft, desk: Path, course: Path | None) -> Path:
    """A course of this solution only, with the given code and the data of the one that it is meant for."""
    shutil.rmtree(folder := desk / "alone", ignore_errors=True)
    for kind in ("given", _DATA):
        if course and (course / kind).is_dir():
            shutil.copytree(course / kind, folder / kind)
    file = manifests(course)[-1].file if course else _USUAL_FILE
    write_atomically(folder / MANIFEST, tomlkit.dumps({"title": draft.course or draft.stem, "file": file}))
    _put(draft, desk, folder)
    return folder


def beside_the_others(draft: Draft, desk: Path, course: Path) -> Path:
    """A copy of the course, as it would be. Raises if that would cost it something."""
    solution = course / "solutions" / f"{draft.stem}.py"
    if solution.is_file() and draft.replaces != draft.place and SourceFile(solution).text != draft.solution:
        raise UsageError(Message("author.exists", name=solution.name, course=draft.course))
    for name, path in data_files(desk).items():
        there = course / _DATA / name
        if there.is_file() and there.read_bytes() != path.read_bytes() and draft.replaces != draft.place:
            raise UsageError(Message("author.data_exists", name=name, course=draft.course))
    shutil.rmtree(folder := desk / "together", ignore_errors=True)
    if course.is_dir():
        shutil.copytree(course, folder, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    save(draft, desk, folder)
    return folder


def save(draft: Draft, desk: Path, course: Path) -> None:
    """A solution that it replaces is kept."""
    if not course.is_dir():
        write_atomically(course / MANIFEST, tomlkit.dumps({"title": draft.course}))
        for lang in LANGUAGES:
            title = tomlkit.dumps({"title": Texts(lang)("skeleton.title")})
            write_atomically(course / "texts" / lang / "extra.toml", title)
    solution = course / "solutions" / f"{draft.stem}.py"
    if solution.is_file() and SourceFile(solution).text != draft.solution:
        copies = (course / _EARLIER / f"{draft.stem}-{number}.py" for number in count(1))
        write_atomically(next(path for path in copies if not path.exists()), solution.read_bytes())
    _put(draft, desk, course)


def needs_a_name(draft: Draft, folder: Path) -> bool:
    """A program has no definition to be named after."""
    return not draft.name.strip() and is_program(SourceFile(folder / "solutions" / f"{draft.stem}.py"))


def _put(draft: Draft, desk: Path, folder: Path) -> None:
    for name, path in data_files(desk).items():
        write_atomically(folder / _DATA / name, path.read_bytes())
    write_atomically(folder / "solutions" / f"{draft.stem}.py", draft.solution)
