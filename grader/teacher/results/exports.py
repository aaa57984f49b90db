"""The files that carry a gradebook on: pages, tables for the teacher, and uploads for the platform."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from grader.reports.wording import Wording
from grader.teacher.gradebook.grade_table import TABLES
from grader.teacher.gradebook.marking.marks import Marks
from grader.teacher.gradebook.model import Attention, Entry, Gradebook
from grader.teacher.gradebook.stored import folder
from grader.teacher.gradebook.totals import Totals
from grader.teacher.pages.class_json import results_json
from grader.teacher.pages.site import Pages, site
from grader.teacher.platforms import learning_platforms
from grader.teacher.platforms.platform import Grade, Handback, LearningPlatform, Page, Sent

NAMES = (*TABLES, *(name for platform in learning_platforms() for name in platform.files))
"""Of all the tables and uploads that there can be."""


@dataclass(frozen=True)
class Exports:
    book: Gradebook
    totals: Totals
    marks: Marks
    words: Wording

    def names(self) -> list[str]:
        return [*TABLES, *(name for platform in self._platforms for name in platform.uploads(self._handback))]

    def content(self, name: str, pages: Sequence[Path] = (), outdated: Collection[str] = ()) -> bytes:
        """A student's page that lies in one of the folders `pages` is not made again, unless it is `outdated`."""
        if name in TABLES:
            return TABLES[name](self.book, self.words)
        handback = replace(self._handback, feedback=self._feedback(pages, outdated))
        return next(platform for platform in learning_platforms() if name in platform.files).upload(name, handback)

    def sent(self) -> dict[str, Mapping[str, Sent]]:
        """For each upload with grades, what it says about each student, by key."""
        names = self.names()
        return {p.files[0]: p.sent(self._handback) for p in self._platforms if p.files and p.files[0] in names}

    def remarks(self) -> Iterator[Attention]:
        for platform in self._platforms:
            yield from (Attention(*remark) for remark in platform.remarks(self._handback))

    def write(self, out: Path, target: Path, students: Collection[str] | None = None) -> None:
        """With `students`, the other students' pages in `target` are still right."""
        graded, amended = self.totals.graded, () if students is None else folder.OWN_PAGES
        with folder.publishing(out, target, (*folder.PAGES, *NAMES), amended) as new:
            for name, page in site(self.book, self.words, students):
                (new / name).parent.mkdir(exist_ok=True)
                (new / name).write_bytes(page.encode("utf-8", "replace"))
            with (new / "results.json").open("w", encoding="utf-8") as file:
                file.writelines(results_json(self.book, self.words, graded.seed, graded.cases_digest))
            for name in self.names():
                (new / name).write_bytes(self.content(name, (new, target)))

    @property
    def _platforms(self) -> list[LearningPlatform]:
        """They get nothing that is out of date, or only a look at a part."""
        return [] if self.totals.plan.is_partial or self.book.is_out_of_date else learning_platforms()

    @cached_property
    def _handback(self) -> Handback:
        upload = self.totals.settings.upload
        grades = [
            Grade(
                entry.student.key,
                entry.student.name,
                entry.student.ids,
                entry.grade,
                entry.share,
                entry.grade is not None and (upload.provisional or not entry.provisional),
                entry.excused,
                entry.overall.comment,
                entry.overall.withdrawn,
            )
            for entry in self.book.entries
        ]
        return Handback(
            grades,
            self.totals.plan.overall.max_points,
            self._feedback((), ()),
            self.totals.graded.lists,
            upload.canvas_assignment or Path(self.words.course.file).stem.capitalize(),
            bool(upload.canvas_assignment),
            upload.value == "grade",
        )

    def _feedback(self, pages: Sequence[Path], outdated: Collection[str]) -> list[Page]:
        submissions: dict[tuple[str, str], list[Entry]] = {}
        for entry in self.book.entries:
            if (student := entry.student).handed_in:
                submissions.setdefault((student.folder, student.team or student.key), []).append(entry)
        return [
            Page(
                student.folder,
                student.name,
                {} if student.team else student.ids,
                partial(self._page, members, () if student.key in outdated else pages),
            )
            for members in submissions.values()
            for student in [members[0].student]
        ]

    def _page(self, members: Sequence[Entry], pages: Sequence[Path]) -> bytes:
        """A group's folder gets one page for all, with nothing that concerns one member alone."""
        student = members[0].student
        if len(members) == 1 and (path := next((p / student.page for p in pages if (p / student.page).exists()), None)):
            return path.read_bytes()
        entry = members[0] if len(members) == 1 else self.totals.in_common(members, self.marks)
        return self._pages.feedback(entry).encode("utf-8", "replace")

    @cached_property
    def _pages(self) -> Pages:
        return Pages(self.book, self.words)
