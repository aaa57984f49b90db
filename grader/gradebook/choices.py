"""What a run is told: by the command line, else by the settings file, else by the last run's command line."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.errors import UsageError
from grader.gradebook.record import Record
from grader.gradebook.settings import FILE, Settings, read_settings

KEPT_OPTIONS = ("settings", "lang", "course", "class_list", "worksheet", "assignment")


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


def choose(options: Mapping[str, str | Path | None], out: Path, record: Record) -> Choices:
    """Notes the options in `record`, so that a regrade without them drops no student and no penalty."""
    given = {
        name: str(option.resolve() if isinstance(option, Path) else option)
        for name in KEPT_OPTIONS
        if (option := options.get(name)) is not None
    }
    record.options |= given
    settings = _settings(out, record.options.get("settings"), is_given="settings" in given)

    def value(name: str, setting: str | None) -> str:
        return given.get(name, record.options.get(name, "") if setting is None else setting)

    def path(name: str, setting: str | None) -> Path | None:
        chosen = settings.path.parent / text if (text := value(name, setting)) else None
        if chosen and not chosen.exists():
            advice = "" if name in given else f' Name it anew, or do without it: {name} = "" in {settings.path}.'
            raise UsageError(f"There is no {chosen}.{advice}")
        return chosen

    return Choices(
        settings,
        value("lang", settings.language) or "en",
        path("course", settings.course),
        path("class_list", settings.class_list),
        path("worksheet", settings.worksheet),
        value("assignment", settings.assignment),
    )


def _settings(out: Path, named: str | None, is_given: bool) -> Settings:
    own = out / FILE
    if not is_given:
        settings = read_settings(own) if own.exists() else Settings(own)
        if named is None or settings != Settings(own):
            return settings
    assert named is not None
    if not Path(named).is_file():
        raise UsageError(f"There is no settings file {named}. Name one with --settings.")
    return read_settings(Path(named))
