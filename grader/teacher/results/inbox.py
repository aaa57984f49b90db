"""Takes drops and the teacher's decisions into a results folder."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.course.loading import Course
from grader.intake.folders import names
from grader.intake.folders.model import Download, Submission
from grader.intake.folders.sought import Sought
from grader.intake.folders.tree import Node
from grader.teacher.downloads.reading import is_one_students
from grader.teacher.gradebook.model import HandIn
from grader.teacher.gradebook.rules.choices import Choices, choose
from grader.teacher.gradebook.rules.settings_file import with_changes
from grader.teacher.gradebook.stored import folder, graded
from grader.teacher.gradebook.stored.record import Record, fingerprint, read_record, save_record, write_durably
from grader.teacher.hand_ins import drops as stored
from grader.teacher.hand_ins.decisions import Decision, drops_aside, save_decisions
from grader.teacher.hand_ins.drops import Drop, Offer, digest_of, offered
from grader.teacher.hand_ins.reader import Reader
from grader.teacher.platforms import learning_platforms
from grader.teacher.results.folder_contents import FolderContents, dropped_lists
from grader.teacher.results.gathering import Gathered, is_from_a_platform, people_on
from grader.teacher.results.release import release
from grader.teacher.sources import converted, from_export

TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_MOST_TABLES = 5


@dataclass
class Arrival:
    """What comes in now."""

    work: Path | None = None
    lists: Mapping[str, Path] = field(default_factory=dict)  # by the option that each stands for
    name: str = ""  # as the teacher knows it
    source: str = ""  # empty for what is dropped on the page
    replaces: bool = False  # all earlier drops are set aside


@dataclass
class Trial:
    """The class as it would be with an arrival."""

    gathered: Gathered
    choices: Choices
    drop: Drop | None  # None if nothing new has come
    decisions: Sequence[Decision]


class Inbox(FolderContents):
    def receive(self, arrival: Arrival) -> bool:
        """Whether it is new. What cannot be graded is refused, and leaves no trace."""
        with self._taking_in():
            kept = read_record(self.out)
            kept.options = {name: value for name, value in kept.options.items() if name not in arrival.lists}
            given = {name: value for name, value in self._given.items() if name not in arrival.lists}
            with self._tried(arrival, given, kept, is_on_page=True) as trial:
                if trial.drop:
                    self._forget_lists(trial.drop.lists)
                    self._accept(trial)
                return trial.drop is not None

    def work_of(self, one: HandIn) -> Submission | None:
        drop = next((drop for drop in self.drops if drop.number == one.drops[-1]), None)
        read = Reader(self.out, self.course, self._choices().assignment, self._record().keys, release())
        download = read(drop) if drop else Download("", ())
        works = {work.origin: work for work in (*download.submissions, *download.unclaimed)}
        works |= {f"{origin}/later": later for origin, work in works.items() for later in work.later}
        return next((work for origin, work in works.items() if one.id.endswith(fingerprint(origin))), None)

    def decide(self, decision: Decision) -> None:
        with self._taking_in():
            last_drop = max(stored.drop_numbers(self.out), default=0)
            self._decide([*self.decisions, _stamped(decision, self.decisions, last_drop)])

    def undo(self, number: int) -> None:
        with self._taking_in():
            self._decide([decision for decision in self.decisions if decision.number != number])

    def _decide(self, decisions: Sequence[Decision]) -> None:
        with self.marks_locked():
            self._say_out_of_date()
            save_decisions(self.out, decisions)

    def _forget_lists(self, options: Collection[str]) -> None:
        """Else a list that was named before would win over the one that is dropped now."""
        with self.marks_locked():
            kept = self._record()
            self._given = {name: value for name, value in self._given.items() if name not in options}
            if kept.options.keys() & options:
                save_record(
                    self.out, replace(kept, options={k: v for k, v in kept.options.items() if k not in options})
                )
            if named := [name for name in options if getattr(self.settings, name) is not None]:
                write_durably(self.settings.path, with_changes(self._settings_text(), dict.fromkeys(named)).encode())

    @contextmanager
    def _taking_in(self) -> Iterator[None]:
        with folder.locked(self.out, "drops.lock"):
            yield

    @contextmanager
    def _tried(
        self, arrival: Arrival, given: Mapping[str, str], kept: Record, is_on_page: bool = False
    ) -> Iterator[Trial]:
        self._keep_what_an_earlier_release_had(kept, arrival)
        drops, decisions, last = list(self.drops), list(self.decisions), self._last_run()
        last = last or graded.salvaged(self.out / graded.FILE)
        choices = choose(given, dropped_lists(drops, decisions) | kept.options, self.out)
        course = self._course(choices)
        with ExitStack() as staging:
            drop = None
            if work := arrival.work:
                scratch = Path(staging.enter_context(TemporaryDirectory()))
                if is_on_page:  # a dropped file is never taken for a list of addresses to fetch
                    work = from_export(work, course, scratch)
                else:
                    work = _as_a_download(work, course, given, kept, scratch, self._teachers_own(choices))
                arrival = replace(arrival, work=work)
            if is_on_page and arrival.work and _came_before(arrival.work, course, drops, decisions):
                arrival = replace(arrival, work=None)
            if offer := self._offer(arrival, choices, drops):
                if not (same := _same(offer.drop, drops, decisions)):
                    drops.append(drop := staging.enter_context(stored.staged(self.out, offer, drops)))
                for other in drops if arrival.replaces else ():
                    if other.work and other is not (same or drop) and other.number not in drops_aside(decisions):
                        aside = Decision("aside_drop", str(other.number), subject=other.name)
                        decisions.append(_stamped(aside, decisions, drops[-1].number))
            if not any(one.work for one in drops):
                raise UsageError(Message("folder.needs_download"))
            lists = dropped_lists(drops, decisions)
            winning = {name: lists[name] for name in drop.lists} if drop and is_on_page else {}
            choices = choose({**given, **winning}, lists | kept.options, self.out)
            read = Reader(self.out, course, choices.assignment, dict(kept.keys), release())
            last_lists = last.lists if is_on_page or not arrival.work else {}
            yield Trial(Gathered(read, drops, decisions, choices, kept, last_lists), choices, drop, decisions)

    def _accept(self, trial: Trial) -> None:
        if trial.drop:
            with self.marks_locked():
                self._say_out_of_date()
                stored.accepted(self.out, trial.drop)
        if list(trial.decisions) != list(self.decisions):
            self._decide(trial.decisions)

    def _say_out_of_date(self) -> None:
        if self.is_graded:
            (self.out / folder.OUT_OF_DATE).write_text(self.words("hand_ins.out_of_date_file") + "\n", "utf-8")

    def _offer(self, arrival: Arrival, choices: Choices, drops: Sequence[Drop]) -> Offer | None:
        work, lists = arrival.work, dict(arrival.lists)
        if not work and not lists:
            return None
        if work and arrival.source and not drops and work.is_file() and names.is_code(work.name):
            raise UsageError(Message("download.one_file", path=str(work)))
        skip = self._teachers_own(choices)
        if work and work.is_dir():
            skip += folder.earlier_results(work)
            if "worksheet" not in lists and (sheet := worksheet_in(work, choices.lists)):
                lists["worksheet"] = sheet
                work = work if any(path != sheet for path in work.iterdir()) else None
                skip.append(sheet)
        drop = Drop(max((one.number for one in drops), default=0) + 1, stored.now(), arrival.name, arrival.source)
        return offered(drop, work, lists, skip)

    def _teachers_own(self, choices: Choices) -> list[Path]:
        return [self.out, *choices.lists, choices.settings.path, *filter(None, [choices.course])]

    def _keep_what_an_earlier_release_had(self, kept: Record, arrival: Arrival) -> None:
        """Its class becomes the first drop, and the downloads that are still there follow."""
        last = self.out / graded.FILE
        if not self.drops and last.exists():
            time = datetime.fromtimestamp(last.stat().st_mtime).astimezone().isoformat(timespec="seconds")
            self._keep(offered(Drop(1, time, last.name, is_graded_class=True), last))
        if "source" not in kept.options:
            return
        # Without the later ones, an earlier download would bring old work back.
        usable = takewhile(
            lambda name: (self.out / name).exists() and not (arrival.source and Path(name).is_absolute()),
            (kept.options.pop("source"), *kept.earlier),
        )
        for path in reversed([self.out / name for name in usable]):
            with suppress(UsageError):  # the class that was graded from it stands
                choices = self._choices()
                if offer := self._offer(Arrival(path, {}, path.name, str(path.resolve())), choices, self.drops):
                    self._keep(offer, Reader(self.out, self.course, choices.assignment, {}, release()))
        kept.earlier = []
        with self.marks_locked():
            now = read_record(self.out)
            now.options.pop("source", None)
            save_record(self.out, replace(now, earlier=[]))

    def _keep(self, offer: Offer, read: Reader | None = None) -> None:
        with stored.staged(self.out, offer, self.drops) as drop:
            if read:
                read(drop)
            stored.accepted(self.out, drop)


def _as_a_download(
    source: Path, course: Course, given: Mapping[str, str], kept: Record, scratch: Path, skip: Sequence[Path]
) -> Path:
    """A deadline that is only remembered does not keep out work that comes in another way."""
    try:
        return converted(source, course, given.get("due", kept.options.get("due", "")), scratch, skip)
    except UsageError as error:
        if "due" in given or not isinstance(error.message, Message) or error.message.key != "git.due_needs_git":
            raise
        return converted(source, course, "", scratch, skip)


def _stamped(decision: Decision, earlier: Sequence[Decision], last_drop: int) -> Decision:
    number = max((one.number for one in earlier), default=0) + 1
    return replace(decision, number=number, time=stored.now(), last_drop=last_drop)


def _same(new: Drop, drops: Sequence[Drop], decisions: Sequence[Decision]) -> Drop | None:
    """The last drop from the same place, if nothing has changed there."""
    own = [drop for drop in drops if new.source == drop.source != "" and drop.number not in drops_aside(decisions)]
    return own[-1] if own and (own[-1].files, own[-1].left_out) == (new.files, new.left_out) else None


def _came_before(work: Path, course: Course, drops: Sequence[Drop], decisions: Sequence[Decision]) -> bool:
    """Whether it is a download that is there already. Two students may well send the same single file."""
    live = (drop for drop in drops if drop.number not in drops_aside(decisions))
    known = {drop.files.get(drop.work) for drop in live if Path(drop.work).name == work.name}
    return work.suffix.lower() == ".zip" and not is_one_students(work, Sought.of(course)) and digest_of(work) in known


def worksheet_in(download: Path, named: Sequence[Path]) -> Path | None:
    """A platform's list that lies beside the students. One that bears a student's name may be theirs."""
    paths = [path for path in sorted(download.iterdir()) if path.resolve() not in map(Path.resolve, named)]
    stems = {names.stem(path.name) for path in paths if path.suffix.lower() not in TABLES}
    tables = [path for path in paths if path.suffix.lower() in TABLES and path.stem not in stems and path.is_file()]
    for path in sorted(tables, key=lambda path: -path.stat().st_mtime)[:_MOST_TABLES]:
        with suppress(UsageError):
            if not path.is_symlink() and not is_a_students(path) and is_from_a_platform(people_on(path)):
                return path
    return None


def is_a_students(path: Path) -> bool:
    return any(platform.download.parts(Node(path.name), "") for platform in learning_platforms())
