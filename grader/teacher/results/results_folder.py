"""A results folder, for the command line and the teacher's page alike. Threads and processes may share one.

Four locks, always taken in this order: for a run, for taking in a drop, for publishing, and briefly for the marks.
"""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.core.errors import UsageError
from grader.core.texts import run_language
from grader.course.loading import Course
from grader.teacher.gradebook import attention
from grader.teacher.gradebook.handed_out import to_solve, without_points
from grader.teacher.gradebook.marking import entering
from grader.teacher.gradebook.marking.marks import MISTAKE, Slot
from grader.teacher.gradebook.marking.marks_file import MarksFile
from grader.teacher.gradebook.model import Gradebook, Mark
from grader.teacher.gradebook.plan import Plan, make_plan
from grader.teacher.gradebook.rules.choices import choose, settings_path, to_keep
from grader.teacher.gradebook.rules.settings import Settings, parse_settings
from grader.teacher.gradebook.rules.settings_file import setting_in, with_changes
from grader.teacher.gradebook.stored import folder, graded, version1
from grader.teacher.gradebook.stored.graded import GradedClass, save_graded
from grader.teacher.gradebook.stored.record import Record, fingerprint, read_record, save_record, write_durably
from grader.teacher.gradebook.totals import Totals
from grader.teacher.hand_ins.decisions import in_force
from grader.teacher.hand_ins.given import noted_as_given
from grader.teacher.results import class_grading, exports
from grader.teacher.results.folder_contents import signature
from grader.teacher.results.inbox import Arrival, Inbox, Trial
from grader.teacher.results.merged_marks import follow_merges
from grader.teacher.results.publisher import Publisher
from grader.teacher.results.view import View


class ResultsFolder(Inbox):
    """Each change is on disk when it returns."""

    def __init__(self, out: Path, source: Path | None = None) -> None:
        """With the `source` that is about to be graded, a folder that belongs to it is refused too."""
        folder.refuse_foreign(out, exports.NAMES, source)
        super().__init__(out)
        self.report = out / "index.html"
        self._publisher, self._is_grading = Publisher(self), False
        with self.marks_locked():
            version1.migrate(out)

    def book(self) -> Gradebook:
        return self.current().book

    def downloads(self) -> list[str]:
        return self.current().names()

    def download(self, name: str) -> bytes:
        return self._publisher.content(name)

    def setting(self, key: str) -> Any:
        return setting_in(self._settings_text(), key)

    def set_mark(self, student: str, task: str, version: int, **changes: Any) -> Mark:
        """`version` is that of the mark which the teacher saw. `changes` are as for `entering.enter`."""
        return self._enter((fingerprint(student), task), version, changes)

    def set_mistake(self, key: str, task: str, version: int, **changes: Any) -> Mark:
        return self._enter((MISTAKE + key, task), version, changes)

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        with self.marks_locked():
            kept, text = self._record(), with_changes(self._settings_text(), changes)
            path = settings_path(kept.options, self.out)
            if "exercises" in changes:
                kept = replace(kept, only=[])
            given = {name: value for name, value in self._given.items() if name == "settings"}
            choices = choose(given, kept.options, self.out, parse_settings(path, text))
            plan = make_plan(self._course(choices), choices.settings, None, kept.only)
            if last := self._last_run():
                Totals(last, plan, choices.settings)  # refuses names of students who are not in the class
            write_durably(path, text.encode())
            self._given = given
            if kept != self._record():
                save_record(self.out, kept)

    def grade(
        self,
        source: Path | None = None,
        options: Mapping[str, Any] | None = None,
        progress: class_grading.Progress = lambda done, total: None,
        strict: bool = False,
        publish: bool = True,
    ) -> Gradebook:
        """All that was handed in, with `source` as one more drop. `options` are those of `grader grade`.

        If `strict`, a sheet that cannot be read stops the run. Without `publish`, the files follow later.
        """
        options = options or {}
        folder.refuse_foreign(self.out, exports.NAMES, source)
        arrival = Arrival(source, {}, source.resolve().name, str(source.resolve())) if source else Arrival()
        arrival.replaces = bool(options.get("replace"))
        with self._as_the_only_run():
            self._cache.pop("course", None)  # its files may have changed
            with self._taking_in():
                given, kept = to_keep(options, self.out), read_record(self.out)
                choices = choose(given, kept.options, self.out)
                run_language.set(choices.lang)
                course, before = self._course(choices), self._last_run()
                plan = self._plan_for(course, choices.settings, options.get("only"), kept)
                if options.get("seed") is not None:
                    kept.seed = options["seed"]
                with self._tried(arrival, given, kept) as trial:
                    if not (before or kept.only or choices.settings.exercises):
                        students = trial.gathered.students
                        kept.only = to_solve(students, course, without_points(students, course))
                        plan = make_plan(course, choices.settings, None, kept.only)
                    is_look, seed = plan.is_partial and before is not None, kept.seed
                    self._begin(trial, given, kept, is_look)
                intake = self._intake()
            noted = noted_as_given(self.out.resolve().parent)
            now = class_grading.graded(
                trial.gathered, before, choices, course, plan, noted, seed, options.get("jobs"), progress
            )
            totals = Totals(replace(now, basis=trial.choices.basis, intake=intake), plan, choices.settings)
            if plan.is_partial:
                return self._look(totals, self.out / folder.LOOK if is_look else self.out)
            self._adopt(totals, before, strict)
        if publish:
            self.publish()
        return self.book()

    @contextmanager
    def _as_the_only_run(self) -> Iterator[None]:
        with folder.locked(self.out, "lock", wait=False):
            self._is_grading = True
            try:
                yield
            finally:
                self._is_grading = False

    def _begin(self, trial: Trial, given: dict[str, str], kept: Record, is_look: bool) -> None:
        """From here on, a run that is cut off goes on from what is stored. A look leaves no drop and no option."""
        with self.marks_locked():
            self._given = given
            kept.options |= given
            if is_look:
                old = self._record()
                kept = replace(kept, options=old.options, seed=old.seed)
            save_record(self.out, kept)
            if not trial.choices.settings.path.exists():
                write_durably(trial.choices.settings.path, self._settings_text().encode())
            if not is_look:
                self._accept(trial)

    def publish(self) -> None:
        self._publisher.publish()

    def publishing_in_background(self) -> AbstractContextManager[None]:
        return self._publisher.in_background(lambda: self._is_grading)

    def _plan_for(self, course: Course, settings: Settings, only: Sequence[str] | None, kept: Record) -> Plan:
        """Unless the settings name the assignment, the first run's `--only` does, and a later one may add to it."""
        if settings.exercises:
            kept.only = []
        plan = make_plan(course, settings, only, kept.only)
        adds = kept.only and set(plan.tasks) >= set(make_plan(course, settings, None, kept.only).tasks)
        if only and not settings.exercises and (adds or not self.is_graded):
            kept.only = list(only)
            return make_plan(course, settings, None, only)
        return plan

    def _adopt(self, totals: Totals, before: GradedClass | None, strict: bool) -> None:
        """Marks are read only now, so that those entered while the class was being graded count."""
        with self.marks_locked():
            self._take_in(totals, strict)
            now, store = totals.graded, self._marks().copy()
            if before:
                known = {student.key for student in before.students}
                for member in (student for student in now.students if student.team_key in known):
                    store.hand_down(fingerprint(member.team_key), fingerprint(member.key))
                lent = follow_merges(store, before, now, self._record().lent, in_force(self.decisions, "merge"))
                self.save(store)
                if lent != self._record().lent:
                    save_record(self.out, replace(self._record(), lent=lent))
                earlier = _totals_of(before, totals).entries(store)
                now = replace(now, moved=tuple(attention.moved_grades(earlier, totals.entries(store))))
            save_graded(self.out, now)
            self._cache["graded"] = signature(self.out / graded.FILE), now
        shutil.rmtree(self.out / folder.LOOK, ignore_errors=True)

    def _look(self, totals: Totals, target: Path) -> Gradebook:
        """It changes neither grades nor uploads. Programs find it in results.json, as they do every run."""
        with folder.locked(self.out, "publishing.lock"):
            with self.marks_locked():
                store = self._marks().copy()
                MarksFile(self.out, totals, self._record(), store)
            look = View(totals, self._record(), self.words).exports(store, ())
            look.write(self.out, target)
            if target != self.out:
                shutil.copy(target / "results.json", self.out)
        self.report = target / "index.html"
        return look.book

    def _enter(self, slot: Slot, version: int, changes: Mapping[str, Any]) -> Mark:
        with self.marks_locked():
            current = self.current()
            store = current.marks.copy()
            mark = entering.enter(store, slot, version, current.totals, changes)
            self.save(store)
            return mark


def _totals_of(before: GradedClass, now: Totals) -> Totals:
    try:
        return Totals(before, now.plan, now.settings)
    except UsageError:  # the settings name a student who has only now arrived
        late = replace(now.settings.late, students=(), extensions=(), days={})
        return Totals(before, now.plan, replace(now.settings, late=late))
