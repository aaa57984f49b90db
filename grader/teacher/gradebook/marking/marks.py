"""The one store of the teacher's marks. The page writes to it, and the sheet is merged into it.

For each row that a sheet was ever given, a line remembers what that row last held. So an entry that the teacher has
changed in the sheet can be told from one that is merely out of date, even when an old window saves over a newer file.
"""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.teacher.gradebook.model import OVERALL, Mark
from grader.teacher.gradebook.stored.record import FOLDER, VERSION, stored, write_durably

FILE = Path(FOLDER, "marks.json")
MISTAKE = "mistake:"
"""With a mistake's key after it, this stands where a student's fingerprint would."""
OTHER_WORK = "other"
"""Stands for work that is known only to differ from today's."""

Slot = tuple[str, str]
"""A student's fingerprint, and a task's name."""


def is_same_work(one: str, other: str) -> bool:
    """A fingerprint is empty where the work is not known. The first release's lack the ending for attachments."""
    return one.startswith(other) or other.startswith(one)


class Conflict(UsageError):
    """The mark, or the work, is no longer the one that the teacher was looking at."""

    def __init__(self, current: Mark) -> None:
        super().__init__(Message("marks.conflict"))
        self.current = current


class Typed(NamedTuple):
    """The part of a mark that can be typed into the sheet as well."""

    points: Fraction | None = None
    comment: str = ""
    extension: bool = False
    excused: bool = False

    @property
    def rests_on_work(self) -> bool:
        return self.points is not None or bool(self.comment)


BLANK = Typed()


@dataclass(frozen=True)
class Line:
    typed: Typed = BLANK
    work: str = ""  # the fingerprint of the work that was marked
    ticks: tuple[int, ...] = ()
    days_late: int | None = None
    disputed: Typed | None = None  # what the sheet says, after both it and the page were changed
    seen: Mapping[str, Typed] = field(default_factory=dict)  # what the sheet's row last held, by the row's stamp
    withdrawn: tuple[str, ...] = ()  # earlier comments on the whole work

    @property
    def is_blank(self) -> bool:
        return self.typed == BLANK and self.days_late is None and not self.disputed

    def is_outdated(self, work: str) -> bool:
        return self.typed.rests_on_work and (self.work == OTHER_WORK or not is_same_work(self.work, work))

    def mark(self, work: str) -> Mark:
        shown = () if self.is_blank else (self.typed, self.ticks, self.days_late, self.disputed)
        return Mark(
            **self.typed._asdict(),
            changed=self.is_outdated(work),
            ticks=self.ticks,
            days_late=self.days_late,
            withdrawn=(*self.withdrawn, *(row.comment for row in self.seen.values())),
            conflict=self.disputed and Mark(**self.disputed._asdict()),
            version=zlib.crc32((work + (ascii(shown) if shown else "")).encode()),
        )

    def merged(self, row: Typed, stamp: str, work: str) -> "Line":
        """With what the teacher has changed in a row since it was last seen. `work` is what the row was about."""
        before = self.seen.get(stamp, BLANK)
        if row == before:
            return self
        edited: dict[str, Any] = {
            name: new for name, new, old in zip(Typed._fields, row, before, strict=True) if new != old
        }
        clashing = {
            name for name, new in edited.items() if getattr(self.typed, name) not in (new, getattr(before, name))
        }
        typed = self.typed._replace(**{name: new for name, new in edited.items() if name not in clashing})
        disputed = typed._replace(**self._in_dispute() | edited)
        return replace(
            self,
            typed=typed,
            work=self.work if typed[:2] == self.typed[:2] else work,
            ticks=self.ticks if typed.points == self.typed.points else (),
            disputed=None if disputed == typed else disputed,
            seen={**self.seen, stamp: row},
        )

    def _in_dispute(self) -> dict[str, Any]:
        pairs = zip(Typed._fields, self.disputed or self.typed, self.typed, strict=True)
        return {name: theirs for name, theirs, ours in pairs if theirs != ours}

    @cached_property
    def as_json(self) -> str:
        def plain(typed: Typed) -> dict[str, Any]:
            return {name: value for name, value in typed._asdict().items() if value != getattr(BLANK, name)}

        more = {
            "work": self.work,
            "ticks": self.ticks,
            "disputed": self.disputed and {"entry": plain(self.disputed)},
            "seen": {stamp: plain(typed) for stamp, typed in self.seen.items()},
            "withdrawn": self.withdrawn,
        }
        days = {} if self.days_late is None else {"days_late": self.days_late}
        return json.dumps(
            plain(self.typed) | days | {name: value for name, value in more.items() if value}, default=str
        )


NO_LINE = Line()


class Marks:
    """Changes are made on a `copy`, which counts only once it is saved."""

    def __init__(self, lines: Mapping[str, Mapping[str, Line]] | None = None) -> None:
        self.lines = dict(lines or {})  # by student, then task; an inner mapping is never changed

    def copy(self) -> "Marks":
        return Marks(self.lines)

    def of(self, student: str) -> Mapping[str, Line]:
        return self.lines.get(student, {})

    def __getitem__(self, slot: Slot) -> Line:
        return self.of(slot[0]).get(slot[1], NO_LINE)

    def __setitem__(self, slot: Slot, line: Line) -> None:
        old = self[slot]
        if slot[1] == OVERALL and old.typed.comment != line.typed.comment:
            earlier = filter(None, (*line.withdrawn, *old.withdrawn, old.typed.comment))
            line = replace(line, withdrawn=tuple(dict.fromkeys(earlier)))
        if line != old:
            self.lines[slot[0]] = {**self.of(slot[0]), slot[1]: line}

    def move(self, old: str, new: str) -> None:
        """One who hands in late keeps what was entered while only the class list knew them."""
        for task, line in self.lines.pop(old, {}).items():
            there = self[new, task]
            if there.is_blank:
                self[new, task] = replace(line, seen={**there.seen, **line.seen})
            elif line.typed not in (BLANK, there.typed):
                self[new, task] = replace(there, disputed=line.typed, seen={**line.seen, **there.seen})

    def hand_down(self, group: str, member: str) -> None:
        """What was entered for a group, before its members were known, holds for each."""
        for task, line in self.of(group).items():
            if (own := self[member, task]).is_blank:
                self[member, task] = replace(line, seen=own.seen)


def read_marks(out: Path) -> Marks:
    if not (out / FILE).exists():
        return Marks()
    with stored(out / FILE, "folder.damaged_marks") as content:
        return Marks({who: {task: _line(kept) for task, kept in own.items()} for who, own in content["marks"].items()})


def save_marks(out: Path, marks: Marks) -> None:
    def lines(own: Mapping[str, Line]) -> str:
        return ",\n  ".join(f"{json.dumps(task)}: {line.as_json}" for task, line in own.items())

    # Each line keeps its own JSON, so that one entry in a large class costs milliseconds.
    students = ",\n".join(f" {json.dumps(who)}: {{\n  {lines(own)}}}" for who, own in marks.lines.items())
    write_durably(out / FILE, f'{{"version": {VERSION}, "marks": {{\n{students}\n}}}}\n'.encode())


def typed_from(kept: Mapping[str, Any]) -> Typed:
    points = None if kept.get("points") is None else Fraction(kept["points"])
    return Typed(points, str(kept.get("comment", "")), bool(kept.get("extension")), bool(kept.get("excused")))


def _line(kept: Mapping[str, Any]) -> Line:
    disputed = typed_from(kept["disputed"]["entry"]) if "disputed" in kept else None
    seen = {stamp: typed_from(row) for stamp, row in kept.get("seen", {}).items()}
    ticks, withdrawn = tuple(kept.get("ticks", ())), tuple(kept.get("withdrawn", ()))
    return Line(typed_from(kept), kept.get("work", ""), ticks, kept.get("days_late"), disputed, seen, withdrawn)
