"""A graded class with the teacher's marks: the gradebook, and what in it needs attention."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.core.message import Message
from grader.reports.wording import Wording
from grader.teacher.gradebook import attention
from grader.teacher.gradebook.marking.marks import Marks
from grader.teacher.gradebook.model import Attention, Gradebook
from grader.teacher.gradebook.stored.record import Record
from grader.teacher.gradebook.totals import Totals
from grader.teacher.results.exports import Exports


class View:
    def __init__(self, totals: Totals, record: Record, words: Wording) -> None:
        self.totals, self._record, self._words = totals, record, words
        entries = totals.entries(Marks())
        self._about_verdicts = list(attention.about_verdicts(entries))
        self._about_causes = list(attention.about_causes(entries))

    def exports(
        self, marks: Marks, urgent: Sequence[Attention], in_doubt: bool = False, is_due: bool = False
    ) -> Exports:
        """While the marks are `in_doubt`, or grading `is_due`, every grade is provisional."""
        totals, settings, graded = self.totals, self.totals.settings, self.totals.graded
        entries = totals.entries(marks)
        if in_doubt or is_due:
            entries = tuple(replace(entry, provisional=True) for entry in entries)
        book = Gradebook(
            settings.title or self._words.course.title(self._words.lang),
            totals.plan.tasks,
            entries,
            tuple(settings.scale.starts),
            similar=graded.similar,
            scale=settings.scale,
            mistakes=totals.shared(marks),
            hand_ins=graded.hand_ins,
            is_out_of_date=is_due,
        )
        exports = Exports(book, totals, marks, self._words)
        to_look_at = (
            *urgent,
            *self._about_verdicts,
            *graded.remarks,
            *attention.about_marks(entries, totals, marks, self._record),
            *self._about_the_run(),
            *exports.remarks(),
            *graded.moved,
            *self._about_causes,
        )
        return replace(exports, book=replace(book, attention=to_look_at))

    def _about_the_run(self) -> Iterator[Attention]:
        totals = self.totals
        if totals.plan.is_partial:
            yield Attention(Message("gradebook.partial"))
        elif self._record.only and not totals.settings.exercises:
            names = ", ".join(name.removeprefix("exercise:") for name in self._record.only)
            yield Attention(Message("gradebook.remembered", names=names))
        if given := [name for name in totals.graded.given if name in totals.tasks and totals.tasks[name].max_points]:
            yield Attention(Message("gradebook.given_counts", names=", ".join(given)))
        if not totals.graded.has_exact_code:
            yield Attention(Message("gradebook.first_release"))
        if totals.graded.similar:
            yield Attention(Message("gradebook.similar", count=len(totals.graded.similar)))
