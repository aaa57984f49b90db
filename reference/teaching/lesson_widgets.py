"""The lesson's two things to try. They play runs of the reference that are recorded here, so they hold no code."""

import random
from collections.abc import Iterator, Sequence
from html import escape

from grader.mazes.drawing import signs
from grader.mazes.drawing.picture import Picture
from grader.mazes.drawing.svg import legend, svg
from grader.mazes.guest.watching import watch
from grader.mazes.maze import Cell, Maze
from grader.mazes.maze_file import parse_maze
from grader.mazes.player.model import Run, Show
from grader.mazes.player.page import player_html
from grader.mazes.player.runs import built
from grader.reports.wording import Wording

from .lesson_pictures import letters, reference_on

_MAZE = parse_maze("""
+---+---+---+---+
|               |
+   +   +---+   +
|   |       |   |
+   +---+   +   +
|       |       |
+---+---+---+---+
""").maze
_START, _GOAL = (1, 0), (3, 2)
_RULES = ("oldest", "newest")
_GROWN = Maze.from_edges(10, 10)


def search_quiz(words: Wording) -> str:
    """The search, one round at a time: which cell comes out next?"""
    rules = "".join(
        f'<button type="button" data-next="{rule}-0" aria-pressed="{str(rule == _RULES[0]).lower()}">'
        f"{escape(words(f'widgets.quiz.rule.{rule}'))}</button>"
        for rule in _RULES
    )
    rounds = "".join(html for rule in _RULES for html in _rounds(rule, words))
    key = [(signs.waiting((0, 0)), words("widgets.quiz.todo")), (signs.tint((0, 0)), words("widgets.quiz.seen"))]
    key.append((signs.ARROW_SAMPLE, words("widgets.quiz.predecessor")))
    title = escape(words("widgets.quiz.title", start=letters(_MAZE)[_START], goal=letters(_MAZE)[_GOAL]))
    return (
        f'<search-quiz><p>{title}</p><div class="row">{rules}</div>{legend([], words, key)}{rounds}'
        '<p aria-live="polite"></p></search-quiz>'
    )


def _rounds(rule: str, words: Wording) -> Iterator[str]:
    turns: list[tuple[list[Cell], int]] = []

    def pick(todo: Sequence[Cell]) -> int:
        turns.append((list(todo), 0 if rule == "oldest" else len(todo) - 1))
        return turns[-1][1]

    path, name = reference_on(_MAZE).search(_START, _GOAL, pick), letters(_MAZE)
    predecessors: dict[Cell, Cell] = {}

    def shown(number: int, todo: list[Cell], question: str, buttons: str, way: Sequence[Cell] = ()) -> str:
        ground = "".join([*map(signs.tint, [_START, *predecessors]), *map(signs.waiting, todo)])
        arrows = "" if way else "".join(signs.arrow(*pair) for pair in predecessors.items())
        picture = svg(Picture(_MAZE, labels=name, path=way), words, axes=False, under=ground + arrows)
        hidden = " hidden" * bool(number or rule != _RULES[0])
        asked = f'<p>{escape(question)}</p><div class="row">{buttons}</div>'
        return f'<div data-round="{rule}-{number}"{hidden}>{picture}{asked}</div>'

    for number, (todo, index) in enumerate(turns):
        taken = todo[index]
        joined = [cell for later, _ in turns[number + 1 : number + 2] for cell in later if cell not in todo]
        verdict = "found" if taken == _GOAL else "right" if joined else "dead_end"
        right = words(f"widgets.quiz.{verdict}", cell=name[taken], joined=", ".join(name[cell] for cell in joined))
        buttons = "".join(
            _button(name[cell], right, f"{rule}-{number + 1}")
            if cell == taken
            else _button(name[cell], words(f"widgets.quiz.wrong.{rule}", cell=name[cell]))
            for cell in todo
        )
        yield shown(number, todo, words("widgets.quiz.question"), buttons)
        predecessors |= dict.fromkeys(joined, taken)
    end = words("widgets.quiz.path", path=", ".join(name[cell] for cell in path), steps=len(path) - 1)
    yield shown(len(turns), [], end, _button(words("widgets.quiz.again"), "", f"{rule}-0"), path)


def _button(label: str, saying: str, leads_to: str = "") -> str:
    goes = f' data-next="{leads_to}"' if leads_to else ""
    return f'<button type="button" data-say="{escape(saying)}"{goes}>{escape(label)}</button>'


def newest_slider(words: Wording) -> str:
    runs = "".join(
        f'<template data-newest="{newest:g}">{player_html(Show([_grown(newest)]), words, plays=False)}</template>'
        for newest in (tenths / 10 for tenths in range(11))
    )
    slider = '<input type="range" min="0" max="1" step="0.1" value="0.5">'
    return (
        f"<newest-slider><p>{escape(words('widgets.newest'))}</p>"
        f'<div class="row"><label><code>newest</code>{slider}</label><output></output></div>'
        f'<div class="shown"></div>{runs}</newest-slider>'
    )


def _grown(newest: float) -> Run:
    laby, told = reference_on(_GROWN), list[str]()
    finish = watch(laby, told.append)
    random.seed(1)
    laby.generateGrowing((0, 0), newest)
    finish()
    return built(Run("", None), Picture(_GROWN, start=(0, 0)), None, told)
