"""A graded class, for the terminal."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from grader.core.formats.numbers import number
from grader.core.texts import Texts, printable
from grader.teacher.gradebook.model import Entry, Gradebook

_WIDTH = 100
_LONGEST_NAME = 36
_MOST_ITEMS = 20
_MOST_NAMES = 6


def summary(book: Gradebook, texts: Texts, files: Mapping[str, Path]) -> str:
    header = [texts(f"gradebook.summary.{key}") for key in ("student", "automatic", "total", "grade", "remarks")]
    paths = (f"{texts(f'gradebook.summary.{key}')}: {printable(str(path))}" for key, path in files.items())
    moved = {a.students[0]: a.message.values["old"] for a in book.attention if a.message.key == "gradebook.moved"}
    parts = (
        _table([header, *(_row(entry, moved.get(entry.student.key, ""), texts) for entry in book.entries)]),
        _attention(book, texts),
        paths,
    )
    return "\n\n".join(filter(None, ("\n".join(lines) for lines in parts)))


def _row(entry: Entry, was: str, texts: Texts) -> list[str]:
    student = entry.student
    checked = sum(score.task.max_points for score in entry.scores.values() if score.automatic is not None)
    remarks = [] if entry.status == "final" else [texts(f"gradebook.status.{entry.status}")]
    if student.late:
        remarks.append(texts("gradebook.summary.extension" if entry.extension else "gradebook.summary.late"))
    if was:
        remarks.append(texts("gradebook.summary.was", grade=was))
    return [
        printable(student.label)[:_LONGEST_NAME],
        f"{number(entry.automatic)}/{number(checked)}" if checked else "-",
        "-" if entry.total is None else f"{number(entry.total)}/{number(entry.out_of)}",
        printable(entry.grade or "-"),
        ", ".join(remarks),
    ]


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in (rows[0], ["-" * width for width in widths], *rows[1:]):
        yield "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, "<>>><", widths, strict=True)
        ).rstrip()


def _attention(book: Gradebook, texts: Texts) -> Iterator[str]:
    labels = {entry.student.key: printable(entry.student.label) for entry in book.entries}

    def first(items: Sequence[str], most: int) -> list[str]:
        return [*items[:most], *([texts("gradebook.summary.more", count=len(items) - most)] if items[most:] else [])]

    items = [
        ": ".join(filter(None, (", ".join(first([labels[key] for key in item.students], _MOST_NAMES)), message)))
        for item in book.attention
        if (message := texts.say(item.message))
    ]
    if items:
        yield f"{texts('gradebook.summary.attention')}:"
    for text in first(items, _MOST_ITEMS):
        yield textwrap.fill(text, _WIDTH, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False)
