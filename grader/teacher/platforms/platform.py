"""What a platform's module provides as its `PLATFORM`, and what it is given."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from grader.core.formats.numbers import number, parse_number
from grader.core.message import Message

if TYPE_CHECKING:
    from grader.intake.folders.part import Format
    from grader.teacher.lists.class_list import ListReader
    from grader.teacher.lists.tables import Row, Table

Remark = tuple[Message, tuple[str, ...]]
"""For the teacher, with the keys of the students concerned."""


@dataclass(frozen=True)
class Grade:
    """What a platform may be told about one student."""

    key: str
    name: str
    ids: Mapping[str, str]
    grade: str | None
    share: Fraction | None
    is_ready: bool  # a platform cannot show that a grade is provisional, so it gets none unless the teacher says so
    excused: bool
    comment: str
    withdrawn: Sequence[str] = ()  # comments that an earlier upload may have brought there


@dataclass(frozen=True)
class Sent:
    """What an upload says about one student. The page shows the very same."""

    value: str = ""  # empty if it leaves them as they are
    maximum: Fraction | None = None  # that their share of the points is scaled to; None for a grade
    present: str = ""  # on the platform so far

    @property
    def replaces(self) -> bool:
        is_same = self.value == self.present or parse_number(self.value) == parse_number(self.present) is not None
        return bool(self.present) and not is_same


@dataclass(frozen=True)
class Page:
    """The feedback on one submission, which may be a group's."""

    folder: str  # in the download
    name: str
    ids: Mapping[str, str]  # none for a group
    content: Callable[[], bytes]


@dataclass(frozen=True)
class Handback:
    """All that goes back to the platform."""

    grades: Sequence[Grade]
    max_points: Fraction
    feedback: Sequence[Page]
    lists: Mapping[str, bytes]  # the class lists by their names, among which the platform's own may be
    assignment: str  # its name on the platform
    is_named: bool  # by the teacher
    as_grades: bool  # and not as points

    def by_id(self, platform: str) -> dict[str, Grade]:
        return {grade.ids[platform]: grade for grade in self.grades if platform in grade.ids}

    def table(self, find: Callable[[Path, bytes], Table | None]) -> Table | None:
        return next(filter(None, (_found(find, name, data) for name, data in self.lists.items())), None)

    def value(self, grade: Grade, row: Row | None, column: str) -> Sent:
        """`row[column]` is the platform's own maximum, if it has said one."""
        assert grade.share is not None and grade.grade is not None
        if row is None or not row[column]:
            return Sent(grade.grade) if self.as_grades else Sent(number(grade.share * self.max_points), self.max_points)
        maximum = parse_number(row[column])
        if maximum is None or maximum <= 0:
            raise row.error(column, "platform.no_maximum", text=row[column][:40])
        if not self.as_grades:
            return Sent(number(grade.share * maximum), maximum)
        as_number = parse_number(grade.grade)
        if as_number is None or as_number > maximum:
            raise row.error(column, "platform.above_maximum", grade=grade.grade)
        return Sent(grade.grade)

    @staticmethod
    def held_back(grades: Iterable[Grade]) -> Iterator[Remark]:
        if count := sum(grade.grade is not None and not grade.is_ready for grade in grades):
            yield Message("platform.held_back", count=count), ()


@lru_cache(maxsize=8)  # it is asked for after every mark
def _found(find: Callable[[Path, bytes], Table | None], name: str, data: bytes) -> Table | None:
    return find(Path(name), data)


@dataclass(frozen=True)
class LearningPlatform:
    download: Format
    read_list: ListReader = lambda path, data: None
    files: Sequence[str] = ()  # all that it ever writes among the results
    uploads: Callable[[Handback], Iterable[str]] = lambda handback: ()  # those of them that this class has
    upload: Callable[[str, Handback], bytes] = lambda name, handback: b""
    remarks: Callable[[Handback], Iterable[Remark]] = lambda handback: ()
    sent: Callable[[Handback], Mapping[str, Sent]] = lambda handback: {}  # by key, in the first of its `files`
