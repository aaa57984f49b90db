"""The page on which proofs, and other tasks without checks, are marked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from urllib.parse import urlencode

from grader.course.folder.proofs import marking_guide, proofs
from grader.reports.wording import Wording
from grader.teacher.gradebook.model import Entry, Gradebook, Task
from grader.teacher.pages.covering import Cover

_AROUND = 40
_MOST_COMMENTS = 8


@dataclass(frozen=True)
class Item:
    text: str
    points: Fraction


@dataclass(frozen=True)
class Guide:
    """How to mark one task. One that the teacher added has only its points."""

    task: Task
    statement: str = ""
    rubric: Sequence[Item] = ()
    model: str = ""
    advice: str = ""


@dataclass(frozen=True)
class Turn:
    """One answer that is being marked, and the ways on from it."""

    guide: Guide
    guides: Sequence[Guide]
    entries: Sequence[Entry]
    position: int

    @property
    def entry(self) -> Entry:
        return self.entries[self.position]

    @property
    def around(self) -> Sequence[Entry]:
        return self.entries[max(self.position - _AROUND, 0) : self.position + _AROUND]

    @property
    def previous(self) -> str:
        return self.link(self.entries[self.position - 1])

    @property
    def following(self) -> str:
        return self.link(self.entries[(self.position + 1) % len(self.entries)])

    @property
    def next_open(self) -> str:
        """The link to the next answer that needs marking, of this task or else of another."""
        later = [*self.entries[self.position + 1 :], *self.entries[: self.position]]
        at = self.guides.index(self.guide)
        for guide in (*self.guides[at:], *self.guides[:at]):
            for entry in later if guide is self.guide else self.entries:
                if is_open(entry, guide.task):
                    return self.link(entry, guide)
        return ""

    def comments(self, cover: Cover) -> list[str]:
        """The most used lines that name nobody. They stay in the order of first use, so that each keeps its key."""
        written = (entry.scores[self.guide.task.name].mark.comment for entry in self.entries)
        uses = Counter(line for comment in written for line in comment.splitlines() if line.strip())
        general = (line for line, _ in uses.most_common() if not cover.names_in(line))
        most_used = set(islice(general, _MOST_COMMENTS))
        return [line for line in uses if line in most_used]

    def link(self, entry: Entry, guide: Guide | None = None) -> str:
        return "?" + urlencode({"task": (guide or self.guide).task.name, "number": entry.student.number})


def guides_for(book: Gradebook, words: Wording) -> list[Guide]:
    written = {proof.name: proof for proof in proofs(words.lang, words.course)}

    def guide(task: Task) -> Guide:
        if not task.is_proof:
            return Guide(task)
        proof = written[task.name]
        # The settings may give a proof other points than its rubric adds up to.
        rubric = [Item(item.text, item.points * task.max_points / proof.max_points) for item in proof.rubric]
        return Guide(task, proof.statement, rubric, proof.model, marking_guide(words.lang, words.course)["advice"])

    return [guide(task) for task in book.tasks if task.by_hand]


def is_open(entry: Entry, task: Task) -> bool:
    mark = entry.scores[task.name].mark
    return not (entry.excused or mark.excused) and (mark.points is None or mark.changed or mark.conflict is not None)


def turn_at(guides: Sequence[Guide], entries: Sequence[Entry], task: str, number: int | None) -> Turn:
    """Without a task or a number, it is the first that is open."""
    named = [guide for guide in guides if guide.task.name == task] or guides
    guide = next((guide for guide in named if any(is_open(entry, guide.task) for entry in entries)), named[0])
    wanted = (n for n, e in enumerate(entries) if e.student.number == number or (not number and is_open(e, guide.task)))
    return Turn(guide, guides, entries, next(wanted, 0))
