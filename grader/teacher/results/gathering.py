"""From the drops, the teacher's decisions and the lists to the class. Nothing is run yet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.intake.folders.model import Download
from grader.intake.folders.names import folded
from grader.teacher.gradebook import attention
from grader.teacher.gradebook.model import Attention, Student
from grader.teacher.gradebook.roster import roster
from grader.teacher.gradebook.rules.choices import Choices
from grader.teacher.gradebook.stored.record import Record
from grader.teacher.hand_ins import file_names
from grader.teacher.hand_ins.decisions import Decision, drops_aside, in_force
from grader.teacher.hand_ins.drops import Drop
from grader.teacher.hand_ins.history import History
from grader.teacher.hand_ins.owners import Owners
from grader.teacher.hand_ins.reader import Reader
from grader.teacher.hand_ins.version import Owner, Version
from grader.teacher.lists.class_list import Person, read_class_list
from grader.teacher.lists.tables import read_bytes
from grader.teacher.platforms import learning_platforms


def people_on(class_list: Path, data: bytes | None = None) -> list[Person]:
    return read_class_list(class_list, [platform.read_list for platform in learning_platforms()], data)


def is_from_a_platform(people: Sequence[Person]) -> bool:
    return any(person.ids for person in people)


class Gathered:
    """Every key, number and name that is given is noted in `record`."""

    def __init__(
        self,
        read: Reader,
        drops: Sequence[Drop],
        decisions: Sequence[Decision],
        choices: Choices,
        record: Record,
        last_lists: Mapping[str, bytes],
    ) -> None:
        """Where a list's file has gone, `last_lists` may have it."""
        self._record = record
        self.lists, self._people = _lists(choices, last_lists)
        owners = Owners(self._people.values(), decisions, record.keys, file_names.handed_out(read.course))
        aside, remarks = drops_aside(decisions), dict[object, Sequence[Message]]()
        for drop in (drop for drop in drops if drop.work):
            try:
                owners.take(drop, download := read(drop))
            except UsageError:
                if drop.number not in aside:
                    raise
            if drop.number not in aside:
                remarks[drop.source or drop.number] = (*download.problems, *drop.left_out)
        self._remarks = {repr(remark): remark for own in remarks.values() for remark in own}
        self.versions = owners.versions()
        self._gone = owners.gone_from_their_folder()
        own: dict[Owner, list[Version]] = {}
        for version in self.versions:
            if version.owner and not version.is_aside:
                own.setdefault(version.owner, []).append(version)
        chosen, files, rule = in_force(decisions, "count"), read.course.student_files, choices.settings.hand_in
        self.histories = {o.key: History(o, versions, files, rule, chosen.get(o.key)) for o, versions in own.items()}
        for key, path in _by_key(choices.settings.files, list(own), record.keys).items():
            history = self.histories[key]
            version = history.pinned or next((v for v in history.versions[::-1] if v.work.rivals), history.latest)
            version.work = read.with_file(version.drops[-1], version.work, path)
            self.histories[key] = replace(history)
        self.counted = {key: history.latest for key, history in self.histories.items()}
        self.students, self.remarks = self._class()

    def count(self, counted: Mapping[str, Version]) -> None:
        if counted != self.counted:
            self.counted = dict(counted)
            self.students, self.remarks = self._class()

    @property
    def waiting(self) -> list[Version]:
        return [version for version in self.versions if not version.owner and not version.is_aside]

    def _class(self) -> tuple[list[Student], list[Attention]]:
        works = [history.submission(self.counted[key]) for key, history in self.histories.items()]
        students, about_lists = roster(works, self._people, self._record)
        in_doubt = {key for key, history in self.histories.items() if any(history.doubts(self.counted[key]))}
        in_doubt |= {owner.key for version in self.waiting for owner in version.candidates}
        students = [replace(s, undecided=True) if (s.team_key or s.key) in in_doubt else s for s in students]
        about_files = attention.about_files(Download("", tuple(works), tuple(self._remarks.values())), students)
        return students, [*self._about_hand_ins(students), *about_files, *about_lists]

    def _about_hand_ins(self, students: Sequence[Student]) -> Iterator[Attention]:
        if waiting := self.waiting:
            files = ", ".join(dict.fromkeys(version.shown_name for version in waiting))
            yield Attention(Message("hand_ins.waiting", files=files))
        maybe = {owner.key for version in waiting for owner in version.candidates}
        if keys := tuple(student.key for student in students if (student.team_key or student.key) in maybe):
            yield Attention(Message("hand_ins.maybe_theirs"), keys)
        gone = {version.owner.key for version in self._gone if version.owner}
        if keys := tuple(student.key for student in students if (student.team_key or student.key) in gone):
            yield Attention(Message("hand_ins.gone"), keys)


def _lists(choices: Choices, last: Mapping[str, bytes]) -> tuple[dict[str, bytes], dict[str, list[Person]]]:
    contents, people = {}, {}
    for path in choices.lists:
        name = path.name if sum(other.name == path.name for other in choices.lists) == 1 else str(path)
        if not path.exists() and name not in last:
            choices.require("worksheet" if path == choices.worksheet else "class_list")
        contents[name] = read_bytes(path) if path.exists() else last[name]
        people[name] = people_on(path, contents[name])
        if path == choices.worksheet and not is_from_a_platform(people[name]):
            raise UsageError(Message("platform.no_such_worksheet", path=str(path)))
    return contents, people


def _by_key(files: Mapping[str, str], owners: Sequence[Owner], known: Mapping[str, str]) -> dict[str, str]:
    """A choice for someone who was set aside waits for them."""
    found = {}
    for who, path in files.items():
        keys = [owner.key for owner in owners if owner.key == who] or [
            owner.key for owner in owners if folded(who) in (folded(owner.key), folded(owner.name))
        ]
        if who not in keys and (who in known.values() or "/" in who):
            continue
        if len(keys) != 1:
            key = "download.choice_for_several" if keys else "download.choice_for_nobody"
            raise UsageError(Message(key, who=who, keys=", ".join(keys)))
        found[keys[0]] = path
    return found
