"""Who is in the class: those in the download, matched with those on the lists."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.intake.folders.model import Submission
from grader.teacher.downloads.keys import given_keys
from grader.teacher.gradebook.labels import labelled
from grader.teacher.gradebook.model import Attention, Student
from grader.teacher.gradebook.rules.settings import nearest
from grader.teacher.gradebook.stored.record import Record
from grader.teacher.lists.class_list import Person
from grader.teacher.lists.people import SPELLINGS, NameIndex, may_be_one, plain

T = TypeVar("T")


def roster(
    submissions: Iterable[Submission], lists: Mapping[str, Sequence[Person]], record: Record
) -> tuple[list[Student], list[Attention]]:
    """`lists` are by their files' names. Every key, number and name that is given is noted in `record`."""
    students = [_student(work) for work in submissions]
    attention: list[Attention] = []
    for name, people in lists.items():
        matching = _Matching(students, _with_lasting_keys(people, record), name)
        students, attention = matching.students(), [*attention, *matching.attention()]
    return labelled(students, record), attention


def _with_lasting_keys(people: Sequence[Person], record: Record) -> list[Person]:
    """A school's list numbers namesakes by their order, which the next list may change."""
    origins = {p.key: f"list/{p.name}/{min(p.contact.items())[1]}" for p in people if p.contact and not p.ids}
    bearers, uses = Counter(person.name for person in people), Counter(origins.values())
    origins = {key: origin for key, origin in origins.items() if uses[origin] == 1}
    namesakes = [person for person in people if person.key in origins and bearers[person.name] > 1]
    record.keys |= given_keys(((origins[person.key], person.key) for person in namesakes), record.keys)
    return [replace(p, key=record.keys.setdefault(origins[p.key], p.key)) if p.key in origins else p for p in people]


def keys_of(names: Sequence[str], students: Sequence[Student], file: str, setting: str) -> list[str]:
    """The students whom a setting names."""
    index = NameIndex((name, s.key) for s in students if names for name in (s.name, s.label, s.key))
    keys = []
    for name in names:
        found = index.find(name)
        if len(found) != 1:
            problem = no_such_student(name, [s for s in students if s.key in found], students)
            raise UsageError(Message("settings.at", path=file, key=setting, problem=problem))
        keys.append(found[0])
    return keys


def no_such_student(name: str, namesakes: Sequence[Student], students: Sequence[Student]) -> Message:
    if namesakes:
        return Message("gradebook.which_student", name=name, labels=", ".join(s.label for s in namesakes))
    return Message("gradebook.no_student", name=name, advice=nearest(name, (s.label for s in students)))


def _student(work: Submission) -> Student:
    unreadable = work.program is not None and not work.program.source.strip() and bool(work.program.notes)
    return Student(
        work.key,
        work.student,
        label=work.student,
        slug="",
        ids=work.ids,
        folder=work.folder,
        team=work.team,
        program=work.program,
        proofs=work.proofs,
        other_files=work.other_files,
        late=work.late,
        undecided=bool(work.rivals) or unreadable,
        contact={"login": work.ids["login"]} if "login" in work.ids else {},
        attachments=work.attachments,
        rivals=work.rivals,
    )


class _Matching:
    """Pairs students with the people on one list, by the surest sign first. Namesakes are never guessed at."""

    def __init__(self, students: Sequence[Student], people: Sequence[Person], file: str) -> None:
        self._file = file
        self._unlisted = {student.key: student for student in students}
        self._absent = {person.key: person for person in people}
        self._matched: list[Student] = []
        self._doubtful: list[list[Student]] = []
        self._named_otherwise: list[str] = []
        self._uploaders: list[str] = []  # whose files bear a group's name
        self._by_key()
        self._by_group()
        self._by_id()
        self._by_handle()
        self._by_name()
        if not self._matched and not self._doubtful and students:
            raise UsageError(Message("gradebook.other_class", list=file))

    def students(self) -> list[Student]:
        doubtful = (student for namesakes in self._doubtful for student in namesakes)
        return [*self._matched, *self._unlisted.values(), *doubtful, *map(_absentee, self._absent.values())]

    def attention(self) -> Iterator[Attention]:
        for namesakes in self._doubtful:
            yield Attention(Message("gradebook.namesakes", list=self._file), tuple(s.key for s in namesakes))
        if self._named_otherwise:
            yield Attention(Message("gradebook.other_name", list=self._file), tuple(self._named_otherwise))
        if unlisted := tuple(key for key in self._unlisted if key not in self._named_otherwise):
            yield Attention(Message("gradebook.not_listed", list=self._file), unlisted)
        if self._uploaders:
            yield Attention(Message("gradebook.group_upload"), tuple(self._uploaders))
            if self._absent:
                yield Attention(Message("gradebook.group_members"), tuple(self._absent))

    def _pair(self, student: Student, person: Person) -> None:
        self._unlisted.pop(student.key, None)
        del self._absent[person.key]
        self._matched.append(
            replace(
                student,
                name=person.name if _is_run_together(student) or _lacks_signs(student, person) else student.name,
                ids={**student.ids, **person.ids},
                contact={**student.contact, **person.contact},
                late=student.late or person.late,
                minutes_late=person.minutes_late or student.minutes_late,
                listed_as=student.listed_as or person.key,
            )
        )

    def _by_key(self) -> None:
        """The teacher has given them work that came without a name."""
        for key in self._unlisted.keys() & self._absent.keys():
            self._pair(self._unlisted[key], self._absent[key])

    def _by_group(self) -> None:
        """A group's folder is named after the group, with a number that is no member's."""
        members = [person for person in self._absent.values() if person.group]
        folders, matched = list(self._unlisted.values()), len(self._matched)
        for spelt in (_as_spelt, _letters):
            works, groups = _by(folders, lambda work: spelt(work.name)), _by(members, lambda p: spelt(p.group_folder))  # noqa: B023
            for name, people in groups.items():
                if len(works.get(name, ())) == 1 == len({person.group for person in people}):
                    folders.remove(work := works[name][0])
                    for person in people:
                        members.remove(person)
                        member = replace(work, key=person.key, name=person.name, team=work.name, team_key=work.key)
                        self._pair(member, person)
        if len(self._matched) > matched:  # so the other folders are groups' too
            self._unlisted = {work.key: replace(work, ids={}) for work in folders}

    def _by_id(self) -> None:
        owners = {id_: student for student in self._unlisted.values() for id_ in student.ids.items()}
        bearers = Counter(student.name for student in owners.values())
        for person in list(self._absent.values()):
            if student := next((owners.pop(id_) for id_ in person.ids.items() if id_ in owners), None):
                # Under anonymous marking, all folders have one name and the list has none.
                is_named = bearers[student.name] == 1 and not person.name.isdigit() and not student.name.isdigit()
                is_own_name = not is_named or may_be_one(student.name, person.name)
                if not is_own_name and not _is_run_together(student):
                    self._named_otherwise.append(student.key)
                    self._unlisted[student.key] = replace(student, ids={})
                    continue
                if not is_own_name:
                    self._uploaders.append(student.key)
                self._pair(student, person)

    def _by_handle(self) -> None:
        owners = defaultdict(list)
        for person in self._absent.values():
            for handle in person.handles:
                owners[handle].append(person)
        for student in list(self._unlisted.values()):
            found = owners.get(student.ids.get("login", student.name).casefold(), [])
            if len(found) == 1 and found[0].key in self._absent:
                self._pair(student, found[0])

    def _by_name(self) -> None:
        for spelling in SPELLINGS:
            index = NameIndex(((person.name, person.key) for person in self._absent.values()), [spelling])
            claims: dict[tuple[str, ...], list[Student]] = defaultdict(list)
            for student in (s for s in self._unlisted.values() if s.key not in self._named_otherwise):
                # Two different numbers of one platform are two people.
                keys = [key for key in index.find(student.name) if not self._absent[key].ids.keys() & student.ids]
                claims[tuple(keys)].append(student)
            for claimed, students in claims.items():
                self._settle(students, [self._absent[key] for key in claimed if key in self._absent])

    def _settle(self, students: list[Student], people: list[Person]) -> None:
        if len(students) == len(people) == 1:
            self._pair(students[0], people[0])
        elif people:
            for student in students:
                del self._unlisted[student.key]
            for person in people:
                del self._absent[person.key]
            missing = [replace(_absentee(person), ids={}, contact={}) for person in people[len(students) :]]
            self._doubtful.append([*students, *missing])


def _is_run_together(student: Student) -> bool:
    """As in the names of a flat download's files. The list has the better name then."""
    return " " not in student.name and bool(student.ids) and not student.folder


def _lacks_signs(student: Student, person: Person) -> bool:
    """A platform leaves apostrophes out of a folder's name."""
    return student.name == re.sub("['’`]", "", person.name)


def _as_spelt(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", plain(name))


def _by(things: Iterable[T], name: Callable[[T], str]) -> dict[str, list[T]]:
    groups: dict[str, list[T]] = {}
    for thing in things:
        groups.setdefault(name(thing), []).append(thing)
    return groups


def _absentee(person: Person) -> Student:
    return Student(person.key, person.name, person.name, "", person.ids, handed_in=False, contact=person.contact)
