"""A course's folder, and what its `course.toml` says. Nothing here runs the course's code."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.core.errors import UsageError
from grader.core.formats.toml_file import toml_table
from grader.core.install.package import MANIFEST, built_in_course, built_in_manifest
from grader.core.install.teacher_folder import teacher_folder
from grader.core.message import Message

_USUAL_FILE = "exercises.py"
_USUAL_PATHS = {
    **{kind: f"{kind}/*.py" for kind in ("checks", "solutions", "given", "starters")},
    **{kind: f"{kind}/**/*" for kind in ("data", "tests")},
}
_KEYS: dict[str, type | tuple[type, ...]] = {
    "title": (str, dict),
    "file": str,
    "files": list,
    **dict.fromkeys(_USUAL_PATHS, list),
    **dict.fromkeys(("units", "lesson", "rules", "proofs", "notebook", "commands", "stored", "hooks", "exam"), dict),
}


@dataclass(frozen=True, eq=False)
class Manifest:
    folder: Path
    table: Mapping[str, Any]

    @property
    def file(self) -> str:
        return str(self.table.get("file", _USUAL_FILE))

    def title(self, lang: str) -> str:
        title = self.table.get("title") or self.folder.name
        return str(title.get(lang) or next(iter(title.values())) if isinstance(title, dict) else title)

    def section(self, name: str) -> Mapping[str, Any]:
        return dict(self.table.get(name, {}))

    def path(self, name: str) -> Path:
        """`PACKAGE:PATH` is in a folder that only the teacher's install has."""
        package, _, rest = name.rpartition(":")
        return (teacher_folder(package) if package else self.folder) / rest

    def in_language(self, name: str, lang: str) -> Path:
        """`{lang}` in the name is filled in: with English, if there is no such file."""
        for path in (self.path(name.replace("{lang}", one)) for one in (lang, "en")):
            if path.is_file():
                return path
        raise UsageError(Message("course.no_such_file", path=str(self.folder / MANIFEST), name=name))

    def files(self, kind: str) -> list[Path]:
        """Without hidden files, such as the `._x.py` that macOS leaves on a stick."""
        found = [
            path
            for pattern in self.table.get(kind, [_USUAL_PATHS[kind]])
            for path in ([self.path(pattern)] if ":" in pattern else self._matching(pattern))
        ]
        return list(dict.fromkeys(found))

    def _matching(self, pattern: str) -> list[Path]:
        paths = (path for path in self.folder.glob(pattern) if path.is_file())
        hidden = (".", "__pycache__")
        return sorted(p for p in paths if not any(part.startswith(hidden) for part in p.relative_to(self.folder).parts))


def manifests(folder: Path | None = None) -> list[Manifest]:
    """A folder with a `course.toml` stands alone. Any other adds to the course that comes with the package."""
    for catalogue in folder.glob("texts/*/[!.]*.toml") if folder else ():
        toml_table(catalogue)  # its fault is named now, and not in the middle of a report
    if folder and (folder / MANIFEST).is_file():
        return [Manifest(folder.resolve(), _read(folder / MANIFEST))]
    home = built_in_course()
    built_in = [Manifest(home, built_in_manifest())] if home else []
    return built_in + ([Manifest(folder.resolve(), {})] if folder else [])


def _read(path: Path) -> dict[str, Any]:
    table = toml_table(path)
    for key, value in table.items():
        if key not in _KEYS:
            raise UsageError(Message("course.unknown_key", path=str(path), name=key, known=", ".join(_KEYS)))
        is_file_name = key != "file" or re.fullmatch(r"\w[\w-]*\.py", str(value))
        if not isinstance(value, _KEYS[key]) or not is_file_name:
            raise UsageError(Message("course.bad_value", path=str(path), name=key))
    return table
