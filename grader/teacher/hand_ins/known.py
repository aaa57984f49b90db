"""Finds a student among those who are known, by name or by number."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from grader.intake.folders.model import Submission
from grader.intake.folders.names import of_additions
from grader.teacher.hand_ins import file_names
from grader.teacher.hand_ins.version import Owner
from grader.teacher.lists.class_list import Person
from grader.teacher.lists.people import NameIndex


class Known:
    """It has the `owners` as they were when it was made."""

    def __init__(self, owners: Sequence[Owner], lists: Sequence[Sequence[Person]], stems: set[str]) -> None:
        self.owners, self._lists, self._stem = owners, lists, min(stems)

    def named(self, name: str) -> list[Owner]:
        return self._everyone.find(name)

    def holders(self, work: Submission) -> list[Owner]:
        """Of the same number on the platform."""
        return list(dict.fromkeys(self._numbers[id_] for id_ in work.ids.items() if id_ in self._numbers))

    def mailed(self, work: Submission) -> list[Owner]:
        """Those who go by this student's name, and were on no platform so far."""
        found = (owner for name in self._aliases(work.student, work.ids) for owner in self._mailed.find(name))
        return [owner for owner in dict.fromkeys(found) if not owner.is_on_a_platform] if self._has_mailed else []

    def near(self, name: str) -> list[Owner]:
        """Whose name is a part of this one, or has it as a part."""
        own = file_names.words(file_names.without_file_name(name, [self._stem]))
        return [owner for owner, theirs in self._words if own and theirs and (own <= theirs or theirs <= own)]

    def listed(self, name: str) -> int:
        """How many of this name one list has."""
        return max((len(people.find(name)) for people in self._people), default=0)

    @cached_property
    def has_full_names(self) -> bool:
        return all(len(theirs) > 1 or owner.is_on_a_platform for owner, theirs in self._words)

    def _aliases(self, name: str, ids: Mapping[str, str]) -> list[str]:
        handles = (handle for id_ in ids.items() for handle in self._handles.get(id_, ()))
        return sorted({*of_additions(name, ids, self._stem), *handles})

    @cached_property
    def _everyone(self) -> NameIndex[Owner]:
        return NameIndex((name, owner) for owner in self.owners for name in self._aliases(owner.name, owner.ids))

    @cached_property
    def _mailed(self) -> NameIndex[Owner]:
        return NameIndex((owner.name, owner) for owner in self.owners if not owner.is_on_a_platform)

    @cached_property
    def _has_mailed(self) -> bool:
        return not all(owner.is_on_a_platform for owner in self.owners)

    @cached_property
    def _numbers(self) -> dict[tuple[str, str], Owner]:
        return {id_: owner for owner in self.owners for id_ in owner.ids.items()}

    @cached_property
    def _words(self) -> list[tuple[Owner, frozenset[str]]]:
        return [(owner, file_names.words(owner.name)) for owner in self.owners]

    @cached_property
    def _handles(self) -> dict[tuple[str, str], set[str]]:
        return {id_: person.handles for people in self._lists for person in people for id_ in person.ids.items()}

    @cached_property
    def _people(self) -> list[NameIndex[str]]:
        return [NameIndex((name, p.key) for p in people for name in (p.name, *p.handles)) for people in self._lists]
