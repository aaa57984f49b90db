"""All of a graded class's pages. `grade` writes them, and `open` serves the same ones with inputs."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from grader.reports.pages.rendering import render
from grader.reports.wording import Wording
from grader.teacher.gradebook.model import Entry, Gradebook, HandIn, Student
from grader.teacher.gradebook.similarity import Pair
from grader.teacher.pages import overview, short_list, student
from grader.teacher.pages.covering import Cover
from grader.teacher.pages.listing import plain_lines, sheets_with_blocks
from grader.teacher.pages.marking import Guide, Turn, guides_for, is_open
from grader.teacher.pages.on_page import OnPage

MOST_PAIRS = 200


def site(book: Gradebook, words: Wording, students: Collection[str] | None = None) -> Iterator[tuple[str, str]]:
    """Each page's relative path and HTML, one at a time. Only those under `students/` are for students' eyes.

    `students` are the keys of those whose own pages are wanted; by default, everyone's are.
    """
    pages = Pages(book, words)
    yield "index.html", pages.report()
    if pages.guides:
        yield "proofs.html", pages.marking()
    for entry in book.entries:
        if students is None or entry.student.key in students:
            yield entry.student.page, pages.feedback(entry)
            yield entry.student.review, pages.review(entry)
    for n in range(1, len(pages.pairs) + 1):
        yield f"similar/{n}.html", pages.pair(n)


@dataclass
class Pages:
    book: Gradebook
    words: Wording
    live: bool = False  # with inputs
    _frames: dict[type, student.Frames] = field(default_factory=dict)  # for students, and for the teacher

    def report(self) -> str:
        values = overview.values(self.book, self.students, self.attention, self.pairs)
        return self._for_teacher("class.html", **values)

    def feedback(self, entry: Entry) -> str:
        return render(
            "student.html", self.words, book=self.book, teacher=False, live=False, **self._about(entry, self.words)
        )

    def review(self, entry: Entry) -> str:
        """A student's feedback, with what only the teacher may see."""
        attention = self._attention_about.get(entry.student.key, ())
        hand_ins = self._hand_ins.get(entry.student.team_key or entry.student.key, ())
        return self._for_teacher(
            "student.html", attention=attention, hand_ins=hand_ins, **self._about(entry, self._to_teacher)
        )

    def marking(self, turn: Turn | None = None) -> str:
        marked = {g.task.name: sum(not is_open(e, g.task) for e in self.to_mark) for g in self.guides}
        values = {"guides": self.guides, "entries": self.to_mark, "marked": marked, "is_open": is_open}
        return self._for_teacher("proofs.html", turn=turn, **values)

    def short_list(self, task: str, number: int | None) -> str:
        cases = short_list.cases(self.book.entries)
        case, following = short_list.case_at(cases, task, number)
        code = plain_lines(case.code(self.words.course)) if case else ""
        return self._for_teacher("short-list.html", cases=cases, case=case, following=following, code=code)

    def pair(self, number: int) -> str:
        pair = self.pairs[number - 1]
        sides = [
            (person, list(sheets_with_blocks(person.program, [block[side] for block in pair.blocks])))
            for side, person in enumerate((self.students[pair.a], self.students[pair.b]))
            if person.program
        ]
        return self._for_teacher("pair.html", pair=pair, sides=sides)

    @cached_property
    def students(self) -> dict[str, Student]:
        return {entry.student.key: entry.student for entry in self.book.entries}

    @cached_property
    def owners(self) -> dict[str, Student]:
        """By the key that their hand-ins name."""
        return {student.team_key or student.key: student for student in self.students.values()}

    @cached_property
    def _hand_ins(self) -> dict[str, list[HandIn]]:
        found: dict[str, list[HandIn]] = {}
        for one in self.book.hand_ins:
            found.setdefault(one.owner, []).append(one)
        return found

    @cached_property
    def guides(self) -> list[Guide]:
        return guides_for(self.book, self.words)

    @cached_property
    def to_mark(self) -> list[Entry]:
        return sorted((entry for entry in self.book.entries if entry.student.handed_in), key=lambda e: e.student.number)

    @property
    def pairs(self) -> Sequence[Pair]:
        return self.book.similar[:MOST_PAIRS]

    @cached_property
    def cover(self) -> Cover:
        lesson = (text for guide in self.guides for text in (guide.statement, guide.model))
        return Cover(self.students.values(), " ".join((*lesson, "True False None")))

    @cached_property
    def attention(self) -> list[overview.Item]:
        words = OnPage(self.words.lang, self.words.course.texts) if self.live else self.words
        return [overview.item(each, self.book, self.students, words, self.live) for each in self.book.attention]

    @cached_property
    def _attention_about(self) -> dict[str, list[str]]:
        about: dict[str, list[str]] = {}
        for item in self.attention:
            for person in item.students:
                about.setdefault(person.key, []).append(item.text)
        return about

    @cached_property
    def _to_teacher(self) -> Wording:
        return self.words.to_teacher()

    def _about(self, entry: Entry, words: Wording) -> dict[str, Any]:
        rubrics = {guide.task.name: guide.rubric for guide in self.guides}
        return {"rubrics": rubrics, **student.values(entry, self.book, words, self._frames.setdefault(type(words), {}))}

    def _for_teacher(self, template: str, **values: Any) -> str:
        return render(
            template, self._to_teacher, book=self.book, teacher=True, live=self.live, cover=self.cover, **values
        )
