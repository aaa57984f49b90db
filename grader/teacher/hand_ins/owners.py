"""Whose each hand-in is. Drops are gone through from first to last, so a later one never changes an earlier answer.

What is set aside still takes part. So undoing that gives everyone the key, and with it the marks, that they had.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from grader.core.message import Message
from grader.intake.folders.model import Download, Submission
from grader.teacher.downloads.keys import given_keys
from grader.teacher.gradebook.stored.record import fingerprint
from grader.teacher.hand_ins import file_names
from grader.teacher.hand_ins.decisions import Decision, drops_aside, in_force
from grader.teacher.hand_ins.drops import Drop
from grader.teacher.hand_ins.known import Known
from grader.teacher.hand_ins.version import Owner, Version
from grader.teacher.lists.class_list import Person
from grader.teacher.lists.people import may_be_one


class Owners:
    """Every key that is given is noted in `keys`, by origin."""

    def __init__(
        self, lists: Iterable[Sequence[Person]], decisions: Sequence[Decision], keys: dict[str, str], stems: set[str]
    ) -> None:
        self._lists, self._keys, self._stems = list(lists), keys, stems
        self._assigned, self._merged = in_force(decisions, "assign"), _merges(decisions)
        self._aside, self._drops_aside = in_force(decisions, "aside"), drops_aside(decisions)
        self._owners: dict[str, Owner] = {}
        self._versions: list[Version] = []
        self._of_origin: dict[str, list[Version]] = {}
        self._of_source: dict[str, list[Version]] = {}  # what each folder held when it last came

    def versions(self) -> list[Version]:
        """From first to last."""
        for version in self._versions:
            live = [drop for drop in version.drops if drop.number not in self._drops_aside]
            version.drops, version.is_aside = live or version.drops, not live or version.id in self._aside
            version.owner = version.owner and self._after_merging(version.owner)
        return sorted(self._versions, key=lambda version: (version.drops[0].number, version.is_plain))

    def gone_from_their_folder(self) -> list[Version]:
        """Those whom a folder or zip no longer holds, though it did when it was first graded."""
        held = {version.owner for last in self._of_source.values() for version in last}
        return [v for v in self._versions if v.drops[-1].source and v.owner not in held and not v.is_aside]

    def take(self, drop: Drop, download: Download) -> None:
        works = (*download.submissions, *download.unclaimed)
        came = [Version(f"{drop.number}-{fingerprint(work.origin)}", work, [drop]) for work in works]
        arrival = _Arrival(drop, came, self._of_source.get(drop.source, []), is_first=not self._owners)
        usual = (self._of_origin[origin][-1] for origin in arrival.plain if self._of_origin.get(origin))
        arrival.here = {version.named_for for version in usual}
        held = []
        for is_plain in (False, True):  # a file beside a platform's download may be named for someone in it
            self._known = Known(list(self._owners.values()), self._lists, self._stems)
            held += [self._add(version, arrival) for version in came if version.is_plain == is_plain]
        if drop.source:
            self._of_source[drop.source] = held
            self._forget_renamed({version.content for version in came if version.owner}, held)

    def _forget_renamed(self, owned: set[str], held: Sequence[Version]) -> None:
        """On the command line, the teacher says whose a file is by giving it again under the student's name."""
        for waiting in [version for version in self._versions if not version.owner and version.drops[-1].source]:
            if waiting.content in owned and waiting not in held:
                owned.remove(waiting.content)
                self._versions.remove(waiting)
                self._of_origin[waiting.work.origin].remove(waiting)

    def _add(self, version: Version, arrival: "_Arrival") -> Version:
        work, drop = version.work, arrival.drop
        last = arrival.before.get(work.origin) or self._forerunner(version, arrival)
        is_known = bool(arrival.before) or bool(last and last.drops[-1].is_graded_class)
        version.is_sent_alone = version.is_plain and len(arrival.came) == 1 and not is_known
        if last and version.repeats(last) and not version.is_sent_alone:
            last.drops.append(drop)
            last.work = last.work if drop.number in self._drops_aside else work
            version = last
        else:
            if drop.is_graded_class:
                self._keys.setdefault(work.origin, work.key)
                version.named_for = self._owner(work.key, work.student, work.ids)
            elif last and last.owner and (last.named_for or version.is_plain):
                version.named_for = last.named_for
                version.owner = last.owner if version.is_plain else None
            else:
                version.named_for = (self._by_name if version.is_plain else self._by_id)(version, arrival)
            if (own := version.named_for) and not version.is_plain:
                own.name, own.ids, own.is_on_a_platform = work.student, work.ids, True
            version.owner = self._decided(version) or version.owner or version.named_for
            self._note(version)
        for later in work.later[-1:]:
            self._add_later(version, replace(later, origin=f"{work.origin}/later"), drop)
        return version

    def _add_later(self, in_time: Version, work: Submission, drop: Drop) -> None:
        version = Version(f"{drop.number}-{fingerprint(work.origin)}", work, [drop], in_time.named_for, is_later=True)
        if (earlier := self._of_origin.get(work.origin)) and version.repeats(earlier[-1]):
            earlier[-1].drops.append(drop)
        elif in_time.owner:
            version.owner = self._decided(version) or in_time.owner
            self._note(version)

    def _note(self, version: Version) -> None:
        self._versions.append(version)
        self._of_origin.setdefault(version.work.origin, []).append(version)

    def _forerunner(self, version: Version, arrival: "_Arrival") -> Version | None:
        """What came under the same name before, unless the name may be someone else's this time."""
        name, earlier = version.work.student, self._of_origin.get(version.work.origin)
        if not earlier or not version.is_plain:
            return earlier[-1] if earlier else None
        if earlier[-1].drops[-1].is_graded_class and version.repeats(earlier[-1]):
            return earlier[-1]
        if self._is_anyones(version):
            return None
        # The class's folder, dropped once more, takes back nothing that was sent in between.
        if len(arrival.came) > 1 and (same := next((other for other in earlier if version.repeats(other)), None)):
            return same
        has_namesakes = len(self._found(name)) > 1 or self._known.listed(name) > 1
        return None if has_namesakes and arrival.bearers[name] == 1 else earlier[-1]

    def _by_id(self, version: Version, arrival: "_Arrival") -> Owner | None:
        work = version.work
        if owner := self._owners.get(self._keys.get(work.origin, "")):
            return owner
        for holder in self._known.holders(work):
            own = [other for other in self._versions if other.named_for is holder]
            if may_be_one(holder.name, work.student) or any(other.content == version.content for other in own):
                return holder
            if any(drop.number not in self._drops_aside for other in own for drop in other.drops):
                version.why = Message("hand_ins.unclear.number")
                return None
        mailed = self._known.mailed(work)
        if len(mailed) == 1 == arrival.on_platform[work.student] and self._known.listed(work.student) < 2:
            return mailed[0]
        return self._new(work)

    def _by_name(self, version: Version, arrival: "_Arrival") -> Owner | None:
        work, known = version.work, self._known
        earlier = self._of_origin.get(work.origin)
        if not earlier and (owner := self._owners.get(self._keys.get(work.origin, ""))):
            return owner
        is_loose, listed = ".*" in work.origin, known.listed(work.student)
        if self._is_anyones(version) and not listed:
            is_class = arrival.is_first and arrival.drop.source and all(map(self._is_anyones, arrival.came))
            if not is_class and (is_loose or not arrival.is_first or len(arrival.came) == 1):
                return _waiting(version, "no_name")
        # Whoever is in this drop under their usual name is someone else.
        here, bearers = arrival.here - {earlier[-1].named_for} if earlier else arrival.here, self._found(work.student)
        found = [owner for owner in bearers if owner not in here or owner.is_on_a_platform]
        if len(found) == 1 and listed < 2:
            return found[0]
        if found or (listed > 1 and known.owners) or (bearers and not work.program):
            return _waiting(version, "namesakes", bearers)
        renamed = [other for other in arrival.vanished if other.content == version.content and other.named_for]
        if len(renamed) == 1 and renamed[0].named_for not in here:
            assert renamed[0].named_for
            renamed[0].named_for.name = work.student
            return renamed[0].named_for
        if known.owners and not listed:
            if near := [owner for owner in known.near(work.student) if owner not in here]:
                return _waiting(version, "near", near)
            is_no_name = not work.program or (len(file_names.words(work.student)) < 2 and known.has_full_names)
            if is_loose and is_no_name and not arrival.is_a_class_of_files:
                return _waiting(version, "no_name")
        return self._new(work)

    def _is_anyones(self, version: Version) -> bool:
        return file_names.is_anyones(version.work.student, self._stems, bool(version.work.program))

    def _found(self, name: str) -> list[Owner]:
        found = self._known.named(name) or self._known.named(file_names.without_file_name(name, self._stems))
        return list({self._after_merging(owner): owner for owner in found}.values())

    def _new(self, work: Submission) -> Owner:
        self._keys |= given_keys([(work.origin, work.key)], self._keys)
        return self._owner(self._keys[work.origin], work.student, work.ids)

    def _owner(self, key: str, name: str, ids: Mapping[str, str]) -> Owner:
        return self._owners.setdefault(key, Owner(key, name, ids))

    def _decided(self, version: Version) -> Owner | None:
        decision = self._assigned.get(version.id)
        return self._owner(decision.to, decision.name, decision.ids) if decision else None

    def _after_merging(self, owner: Owner) -> Owner:
        while decision := self._merged.get(owner.key):
            owner = self._owner(decision.to, decision.name, decision.ids)
        return owner


def _merges(decisions: Sequence[Decision]) -> dict[str, Decision]:
    """Whoever is merged into stands for themselves again, so no chain runs in a circle."""
    merges: dict[str, Decision] = {}
    for decision in (one for one in decisions if one.kind == "merge" and one.about != one.to):
        merges.pop(decision.to, None)
        merges[decision.about] = decision
    return merges


def _waiting(version: Version, why: str, candidates: Sequence[Owner] = ()) -> Owner | None:
    version.why, version.candidates = Message(f"hand_ins.unclear.{why}"), candidates
    return None


class _Arrival:
    """One drop, beside what the same folder or zip held `before`."""

    def __init__(self, drop: Drop, came: Sequence[Version], before: Sequence[Version], is_first: bool) -> None:
        self.drop, self.came, self.is_first = drop, came, is_first
        self.before = {version.work.origin: version for version in before}
        self.here: set[Owner | None] = set()  # under the name of a file or folder that was theirs before
        self.plain = [version.work.origin for version in came if version.is_plain]
        self.bearers = Counter(version.work.student for version in came if version.is_plain)
        self.on_platform = Counter(version.work.student for version in came if not version.is_plain)
        self.is_a_class_of_files = bool(before) and len(self.plain) == len(came)
        origins = {version.work.origin for version in came}
        self.vanished = [version for version in before if version.work.origin not in origins]
