"""The oral check on paper: a page of questions for each student, and the answers apart."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from html import escape
from itertools import groupby
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.program import Program
from grader.core.texts import printable
from grader.course import Exercise, Message
from grader.course.loading import Course
from grader.host.wasm import sandbox_for
from grader.judge.replay import call_text
from grader.mazes.drawing.call_picture import call_picture
from grader.mazes.drawing.svg import figures
from grader.mazes.player.page import marked_up
from grader.mazes.player.shown_maze import fits_any_maze
from grader.reports.stepper.listing import listing_html
from grader.reports.wording import Wording
from grader.sandbox.runner import Runner

from .questions import WANTED, Question, own_maze, questions_for

_EXPLAINED = ("cost", "estimate", "pick")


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
    words, sandbox = Wording(course, lang), sandbox_for(course)
    if not (exercises := [exercise for exercise in exercises if fits_any_maze(exercise)]):
        raise UsageError(Message("oral.no_exercise"))
    pages, answers = [], []
    for name, program in programs.items():
        chance = random.Random(f"{seed} {name}")
        questions = questions_for(Runner(program, sandbox), course, exercises, own_maze(chance), chance)
        who = f'<span class="private">{escape(printable(name))}</span>'
        who += f" ({escape(words('class.number', number=numbers[name]))})" if numbers else ""
        pages += [_page(who, questions, program, words)] if questions else []
        answers.append(_answers(who, questions, words))
        progress()
    heading = f"<h1>{escape(words('oral.answers'))}</h1><p>{escape(words('oral.advice'))}</p>"
    return {
        words("oral.file.questions"): _document(
            words("oral.title"), "".join(pages) or _said("oral.no_pages", words), words
        ),
        words("oral.file.answers"): _document(words("oral.answers"), heading + "".join(answers), words),
    }


def _page(who: str, questions: Sequence[Question], program: Program, words: Wording) -> str:
    parts, number = [], 1
    for exercise, group in groupby(questions, key=lambda question: question.exercise):
        about = list(group)
        call, picture = about[0].call, call_picture(exercise, about[0].call)
        assert picture
        explained = "".join(_said(f"oral.argument.{name}", words) for name in exercise.params if name in _EXPLAINED)
        asked = "".join(f"<li>{marked_up(words.say(question.asked))}<div></div></li>" for question in about)
        parts.append(
            f'<div class="call">{figures([replace(picture, path=())], words)}<div>'
            f"{_said('oral.call', words, call=call_text(exercise, call))}{explained}"
            f'<ol start="{number}">{asked}</ol></div></div>'
        )
        number += len(about)
    code = listing_html([step for question in questions for step in question.steps], program)
    return (
        f'<section class="page"><h1>{escape(words("oral.title"))}: {who}</h1>'
        f'{"".join(parts)}{_said("oral.directions", words)}<div class="listing">{code}</div></section>'
    )


def _answers(who: str, questions: Sequence[Question], words: Wording) -> str:
    rows = "".join(
        f"<li><code>{escape(question.exercise.name)}</code>: {marked_up(words.say(question.asked))}"
        f"<p><b>{marked_up(words.say(question.answer))}</b></p></li>"
        for question in questions
    )
    lacking = _said("oral.too_few" if questions else "oral.none", words) if len(questions) < WANTED else ""
    return f'<section class="answers"><h2>{who}</h2><ol>{rows}</ol>{lacking}</section>'


def _said(key: str, words: Wording, **values: str) -> str:
    return f"<p>{marked_up(words(key, **values))}</p>"


def _document(title: str, body: str, words: Wording) -> str:
    return (
        f'<!doctype html>\n<html lang="{words.lang}"><meta charset="utf-8">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        f'<meta name="viewport" content="width=device-width, initial-scale=1"><title>{escape(title)}</title>'
        f"<style>{Path(__file__).with_name('sheets.css').read_text('utf-8')}</style>\n{body}</html>\n"
    )
