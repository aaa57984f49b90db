"""What a results folder holds. Each part is read again whenever its file has changed."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from grader.core.digest import digest, digest_of_files
from grader.core.errors import UsageError
from grader.core.formats.decoding import text_of
from grader.core.message import Message
from grader.course.loading import Course, load_course
from grader.reports.wording import Wording
from grader.teacher.gradebook import attention
from grader.teacher.gradebook.marking import marks
from grader.teacher.gradebook.marking.marks import Marks, read_marks, save_marks
from grader.teacher.gradebook.marking.marks_file import MarksFile, sheet_files, unread_copies
from grader.teacher.gradebook.model import Attention
from grader.teacher.gradebook.plan import Plan, course_tasks, make_plan
from grader.teacher.gradebook.rules.choices import Choices, choose, settings_path
from grader.teacher.gradebook.rules.settings import Settings
from grader.teacher.gradebook.rules.settings_file import settings_template
from grader.teacher.gradebook.stored import folder, graded, record
from grader.teacher.gradebook.stored.graded import GradedClass, read_graded
from grader.teacher.gradebook.stored.record import Record, read_record, save_record
from grader.teacher.gradebook.totals import Totals
from grader.teacher.hand_ins import decisions
from grader.teacher.hand_ins.decisions import Decision, drops_aside, read_decisions
from grader.teacher.hand_ins.drops import Drop, drop_numbers, read_drops
from grader.teacher.lists.tables import read_bytes
from grader.teacher.results import class_grading
from grader.teacher.results.exports import Exports
from grader.teacher.results.view import View

T = TypeVar("T")

_DAMAGED = ("folder.damaged_class", "folder.damaged_student")
_OWN = ("checks", "solutions", "given", "data", "starters", "tests")


class FolderContents:
    def __init__(self, out: Path) -> None:
        self.out = out
        self.sheet: MarksFile | None = None  # None while it cannot be read
        self.notices: dict[str, list[Attention]] = {}  # about the files, by what they are about
        self._mutex, self._is_locked = threading.RLock(), False
        self._cache: dict[str, tuple[object, Any]] = {}
        self._given: dict[str, str] = {}  # the options of this run, which win over the settings

    @property
    def settings(self) -> Settings:
        return self._choices().settings

    @property
    def course(self) -> Course:
        return self._course(self._choices())

    @property
    def words(self) -> Wording:
        return Wording(self.course, self._choices().lang)

    @property
    def plan(self) -> Plan:
        return make_plan(self.course, self.settings, None, self._record().only)

    @property
    def is_graded(self) -> bool:
        return (self.out / graded.FILE).exists()

    @property
    def has_results(self) -> bool:
        """That can be shown."""
        return self._last_run() is not None

    @property
    def drops(self) -> tuple[Drop, ...]:
        return self._cached("drops", drop_numbers(self.out), lambda: read_drops(self.out))

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return self._cached("decisions", signature(self.out / decisions.FILE), lambda: read_decisions(self.out))

    @property
    def demand(self) -> object:
        """It changes with all that a run is asked to do."""
        choices = self._choices()
        return (
            self._intake(),
            choices.basis,
            self.plan,
            [signature(path) for path in (*choices.lists, self.out / graded.FILE)],
        )

    @property
    def needs_grading(self) -> bool:
        """Whether what is stored asks for something that the last finished run did not do."""
        last, choices = self._last_run(), self._choices()
        if last is None or (last.has_exact_code and last.basis != choices.basis) or last.intake != self._intake():
            return True
        if last.intake and any(p.is_file() and read_bytes(p) not in last.lists.values() for p in choices.lists):
            return True
        has_a_choice = any(one.state == "earlier" for one in last.hand_ins)  # other points may make another the best
        if has_a_choice and not last.points_basis.endswith(self.plan.weights):
            return True
        counted = {task.name for task in self.plan.tasks if not task.by_hand}
        results = (last.results.get(student.key) for student in last.students if student.program)
        return not all(result and counted <= {exercise.name for exercise in result.exercises} for result in results)

    def current(self) -> Exports:
        with self.marks_locked():
            last, choices, kept = self._graded(), self._choices(), self._record()
            if last is None:
                raise UsageError(Message("folder.not_graded", path=str(self.out)))

            def view() -> View:
                return View(Totals(last, self.plan, choices.settings), kept, self.words)

            seen = self._cached("view", (_Same(last), _Same(choices), _Same(kept)), view)
            sheets = [(path, signature(path)) for path in sheet_files(self.out)]
            self._cached("sheet", (_Same(seen), sheets), lambda: self._take_in(seen.totals, strict=False))
            store, urgent = self._marks(), [item for items in self.notices.values() for item in items]
            urgent += unread_copies(self.out)
            due = _Same(seen), _Same(self.drops), _Same(self.decisions)
            if is_due := self._cached("needs grading", due, lambda: self.needs_grading):
                urgent.insert(0, Attention(Message("gradebook.needs_grading")))
            in_doubt = bool(self.notices.get("unreadable"))
            return self._cached(
                "exports", (_Same(seen), _Same(store), urgent), lambda: seen.exports(store, urgent, in_doubt, is_due)
            )

    def save(self, store: Marks) -> None:
        if store.lines != self._marks().lines:
            save_marks(self.out, store)
            self._cache["marks"] = signature(self.out / marks.FILE), store

    @contextmanager
    def marks_locked(self) -> Iterator[None]:
        with self._mutex:
            if self._is_locked:
                yield
                return
            with folder.locked(self.out, "marks.lock"):
                self._is_locked = True
                try:
                    yield
                finally:
                    self._is_locked = False

    def _take_in(self, totals: Totals, strict: bool) -> None:
        kept = self._record()
        if new_tasks := [name for name in totals.tasks if name not in kept.tasks]:  # their rows may outlast them
            kept.tasks += new_tasks
            save_record(self.out, kept)
            self._cache["record"] = signature(self.out / record.FILE), kept
        store = self._marks().copy()
        for old, new in totals.renamed.items():
            store.move(old, new)
        self.save(store)
        self.notices.pop("unreadable", None)
        try:
            self.sheet = MarksFile(self.out, totals, kept, store := store.copy())
        except UsageError as error:
            if strict:
                raise
            self.sheet, self.notices["unreadable"] = None, [as_attention(error)]
            return
        if store.lines != self._marks().lines:
            self.sheet.keep_copies()
            self.save(store)
        for name, slots in (("emptied", self.sheet.emptied), ("restored", self.sheet.restored)):
            if slots:
                self.notices[name] = list(attention.about_slots(f"marks.{name}", slots, totals))

    def _marks(self) -> Marks:
        return self._cached("marks", signature(self.out / marks.FILE), lambda: read_marks(self.out))

    def _record(self) -> Record:
        return self._cached("record", signature(self.out / record.FILE), lambda: read_record(self.out))

    def _graded(self) -> GradedClass | None:
        def read() -> GradedClass | None:
            last = read_graded(self.out)
            if last and not last.has_exact_code:
                return replace(last, similar=class_grading.alike(last.students, self.course, last.given))
            return last

        return self._cached("graded", signature(self.out / graded.FILE), read)

    def _last_run(self) -> GradedClass | None:
        """A damaged record of it is no loss, since all that was handed in is kept."""
        try:
            return self._graded()
        except UsageError as error:
            if isinstance(error.message, Message) and error.message.key in _DAMAGED:
                return None
            raise

    def _intake(self) -> str:
        """Of all that a run starts from, beyond the settings' `basis`. It is stored, so it must not change."""
        if not self.drops:
            return ""
        course = self.course
        own = self._cached("own", _Same(course), lambda: digest_of_files(f for k in _OWN for f in course.files(k)))
        drops = [(drop.number, drop.time) for drop in self.drops]
        decided = [(one.kind, one.about, one.to, one.last_drop) for one in self.decisions]
        return digest(drops, decided, self.settings.hand_in, self._record().seed, own)

    def _choices(self) -> Choices:
        kept = dropped_lists(self.drops, self.decisions) | self._record().options
        basis = self._given, kept, signature(settings_path(kept | self._given, self.out))
        return self._cached("choices", basis, lambda: choose(self._given, kept, self.out))

    def _course(self, choices: Choices) -> Course:
        choices.require("course")
        return self._cached("course", choices.course, lambda: load_course(choices.course))

    def _settings_text(self) -> str:
        if (path := settings_path(self._record().options | self._given, self.out)).exists():
            return text_of(path.read_bytes())
        words = self.words
        units = (exercise.unit for exercise in words.course.exercises)
        return settings_template(course_tasks(words.course), units, words.course.title(words.lang), words)

    def _cached(self, name: str, basis: object, make: Callable[[], T]) -> T:
        with self._mutex:
            if name not in self._cache or self._cache[name][0] != basis:
                self._cache[name] = basis, make()
            value: T = self._cache[name][1]
            return value


class _Same:
    """Equal only for the very same object, however large that is."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value


def dropped_lists(drops: Sequence[Drop], decided: Sequence[Decision]) -> dict[str, str]:
    """The newest of each kind, as the options that would name them."""
    live = (drop for drop in drops if drop.number not in drops_aside(decided))
    return {option: (drop.folder / path).as_posix() for drop in live for option, path in drop.lists.items()}


def signature(path: Path) -> object:
    with suppress(FileNotFoundError):
        facts = path.stat()
        return facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size, facts.st_ino
    return None


def as_attention(error: UsageError) -> Attention:
    return Attention(error.message if isinstance(error.message, Message) else Message(error.message))
