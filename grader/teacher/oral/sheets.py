"""The oral check on paper: a page of questions for each student, and the answers apart."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from html import escape
from itertools import groupby
from pathlib import Path

from grader.core.program import Program
from grader.core.texts import printable
from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.reports.stepper.listing import listing_html
from grader.reports.wording import Wording, pieces
from grader.teacher.oral.questions import WANTED, Question
from grader.teacher.oral.runs import Runs

_NEW_LINE = "\n"


def sheets(
    programs: Mapping[str, Program],
    course: Course,
    exercises: Sequence[Exercise],
    lang: str,
    seed: int = 0,
    progress: Callable[[], object] = lambda: None,
    numbers: Mapping[str, int] | None = None,
) -> dict[str, str]:
    """Two documents by file name, the questions first. `programs` is by the student's name.

    The same name, code and seed give the same sheet. With the students' blind `numbers`, their names can be hidden.
    """
    words, runs = Wording(course, lang), Runs(course, exercises)
    pages, answers = [], []
    for name, program in programs.items():
        questions = runs.questions(program, random.Random(f"{seed} {name}"))
        who = escape(printable(name))
        if numbers:
            who = f'<span class="private">{who}</span> ({escape(words("class.number", number=numbers[name]))})'
        pages += [_page(who, questions, words)] if questions else []
        answers.append(_answers(who, questions, words))
        progress()
    heading = f"<h1>{escape(words('oral.answers'))}</h1><p>{escape(words('oral.advice'))}</p>"
    return {
        words("oral.file.questions"): _document(
            words("oral.title"), "".join(pages) or _said("oral.no_pages", words), words
        ),
        words("oral.file.answers"): _document(words("oral.answers"), heading + "".join(answers), words),
    }


def _page(who: str, questions: Sequence[Question], words: Wording) -> str:
    parts, number, scenes = [], 1, []
    for run, group in groupby(questions, key=lambda question: question.about):
        about, scene = list(group), run.scene()
        picture = scene.pictures[0].as_html(scene.pictures, words) if scene.pictures else ""
        told = [f"<p>{_marked_up(words.say(said))}</p>" for said in scene.said]
        for heading, text in scene.blocks:
            told.append(f"<p>{_marked_up(words.say(heading))}</p><pre>{escape(printable(text, keep=_NEW_LINE))}</pre>")
        asked = "".join(f"<li>{_marked_up(words.say(question.asked))}<div></div></li>" for question in about)
        parts.append(f'<div class="call">{picture}<div>{"".join(told)}<ol start="{number}">{asked}</ol></div></div>')
        number += len(about)
        scenes.append(scene)
    in_files = groupby(questions, key=lambda question: question.about.program)
    code = "".join(listing_html([step for one in some for step in one.steps], program) for program, some in in_files)
    return (
        f'<section class="page"><h1>{escape(words("oral.title"))}: {who}</h1>'
        f'{"".join(parts)}{_said(scenes[0].above_the_code, words)}<div class="listing">{code}</div></section>'
    )


def _answers(who: str, questions: Sequence[Question], words: Wording) -> str:
    rows = "".join(
        f"<li><code>{escape(question.about.exercise.name)}</code>: {_marked_up(words.say(question.asked))}"
        f"<p><b>{_marked_up(words.say(question.answer))}</b></p></li>"
        for question in questions
    )
    lacking = _said("oral.too_few" if questions else "oral.none", words) if len(questions) < WANTED else ""
    return f'<section class="answers"><h2>{who}</h2><ol>{rows}</ol>{lacking}</section>'


def _said(key: str, words: Wording) -> str:
    return f"<p>{_marked_up(words(key))}</p>"


def _marked_up(text: str) -> str:
    """What stands between backticks is code, and no line breaks inside a pair of numbers."""
    parts = (f'<span class="whole">{part}</span>' if n % 2 else part for n, part in enumerate(pieces(escape(text))))
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", "".join(parts))


def _document(title: str, body: str, words: Wording) -> str:
    return (
        f'<!doctype html>\n<html lang="{words.lang}"><meta charset="utf-8">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        f'<meta name="viewport" content="width=device-width, initial-scale=1"><title>{escape(title)}</title>'
        f"<style>{Path(__file__).with_name('sheets.css').read_text('utf-8')}</style>\n{body}</html>\n"
    )
