"""What a run is told: by the command line, else by the settings file, else by the last run's command line."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.core.digest import digest
from grader.core.errors import UsageError
from grader.core.message import Message
from grader.teacher.gradebook.rules.settings import FILE, Settings, read_settings

_KEPT_OPTIONS = ("settings", "lang", "course", "class_list", "worksheet", "assignment", "due")


@dataclass(frozen=True)
class Choices:
    settings: Settings
    lang: str
    course: Path | None
    class_list: Path | None
    worksheet: Path | None
    assignment: str

    @property
    def lists(self) -> list[Path]:
        return list(dict.fromkeys(path for path in (self.worksheet, self.class_list) if path))

    @property
    def reading_basis(self) -> str:
        """Of the choices that have their effect when the download is read."""
        return digest(self.settings.files, [path.name for path in self.lists], self.assignment)

    @property
    def basis(self) -> str:
        """Of all that take a new run to have their effect."""
        s = self.settings
        return self.reading_basis + digest(s.follow_on, s.checks_only, s.limits, self.course and self.course.name)

    def require(self, *names: str) -> None:
        for name in names:
            if (path := getattr(self, name)) and not path.exists():
                raise UsageError(Message("settings.gone", path=str(path), key=name, file=str(self.settings.path)))


def to_keep(options: Mapping[str, Any], out: Path) -> dict[str, str]:
    """So that a regrade without them drops no student and no penalty. What lies inside `out` moves with it."""

    def text(option: object) -> str:
        if not isinstance(option, Path):
            return str(option)
        if not option.exists():
            raise UsageError(Message("folder.no_source", path=str(option)))
        path, home = option.resolve(), out.resolve()
        return path.relative_to(home).as_posix() if path.is_relative_to(home) else str(path)

    return {name: text(options[name]) for name in _KEPT_OPTIONS if options.get(name) is not None}


def settings_path(kept: Mapping[str, str], out: Path) -> Path:
    return out / kept.get("settings", FILE)


def choose(given: Mapping[str, str], kept: Mapping[str, str], out: Path, draft: Settings | None = None) -> Choices:
    """A `draft` takes the place of the settings file."""
    settings = draft or _settings(out / FILE, settings_path({**kept, **given}, out), is_given="settings" in given)

    def value(name: str, setting: str | None) -> str:
        return given.get(name, kept.get(name, "") if setting is None else setting)

    def path(name: str, setting: str | None) -> Path | None:
        home = out if name in given or setting is None else settings.path.parent
        return home / text if (text := value(name, setting)) else None

    return Choices(
        settings,
        value("lang", settings.language) or "en",
        path("course", settings.course),
        path("class_list", settings.class_list),
        path("worksheet", settings.worksheet),
        value("assignment", settings.assignment),
    )


def _settings(own: Path, named: Path, is_given: bool) -> Settings:
    if named == own:
        return read_settings(own) if own.exists() else Settings(own)
    if not named.is_file():
        raise UsageError(Message("settings.no_file", path=str(named)))
    if not is_given and own.exists() and not own.samefile(named) and read_settings(own) != Settings(own):
        raise UsageError(Message("settings.two_files", named=str(named), own=str(own)))
    return read_settings(named)
