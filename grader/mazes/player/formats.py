"""A show as text, as JSON and as SVG."""

import json
import re
import textwrap
from dataclasses import replace
from typing import Any

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.core.texts import printable
from grader.mazes.drawing.picture import Picture
from grader.mazes.drawing.svg import svg
from grader.mazes.drawing.text import draw
from grader.mazes.maze import Cell
from grader.mazes.player.model import Run, Show
from grader.mazes.player.trace import Looks
from grader.reports.wording import Wording

_DOTS = {"seen_dot": ".", "picked_dot": "o"}


def as_text(show: Show, words: Wording, width: int) -> str:
    def paragraph(text: str) -> str:
        glued = re.sub(r"(?<=\d,) (?=-?\d+\))", "\0", text)  # no line breaks inside a cell
        return textwrap.fill(glued, width, subsequent_indent="  ").replace("\0", " ")

    drawn = [(run, run.picture) for run in show.runs if run.picture]
    pictures = [_for_the_terminal(run, picture) for run, picture in drawn]
    dots = [_dots(run, picture) for run, picture in drawn]
    legend = [words(f"show.sign.{name}") for name, sign in _DOTS.items() if any(sign in one.values() for one in dots)]
    legend += [words("show.sign.plain")] * any(1 in picture.costs.values() for _, picture in drawn)
    summary = []
    for run in show.runs:
        counts = ", ".join(f"{words(f'show.count.{name}')} {value:.12g}" for name, value in run.counts.items())
        summary += [f"{printable(run.title)}: {text}" for text in (counts, *map(words.note, run.remarks)) if text]
    parts = [
        "\n".join(paragraph(words.note(note)) for note in show.notes),
        "\n".join(filter(None, [draw(pictures, words, width, whole=True), *legend])),
        "\n".join(map(paragraph, summary)),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _dots(run: Run, picture: Picture) -> dict[Cell, str]:
    """The text has no room for a sign on a closed wall, so it shows where the open ones lead."""
    looks = Looks(picture.maze, () if run.builds else run.steps)
    beside = {cell for wall in looks.walls if picture.maze.is_open(*wall) for cell in wall}
    dots = dict.fromkeys(beside, _DOTS["seen_dot"]) | dict.fromkeys(looks.picked, _DOTS["picked_dot"])
    covered = {picture.start, picture.goal, *picture.path, *picture.labels}
    return {cell: dot for cell, dot in dots.items() if cell not in covered}


def _for_the_terminal(run: Run, picture: Picture) -> Picture:
    return replace(
        picture,
        caption=Message("{title}", title=run.title),
        labels={**_dots(run, picture), **picture.labels},
        costs={edge: cost for edge, cost in picture.costs.items() if cost != 1},
    )


def as_json(show: Show, words: Wording) -> str:
    """The first run's values stand at the top, so that the usual single run is simple to read."""
    runs = [_values(run, words) for run in show.runs or [Run("", None)]]
    return json.dumps({**runs[0], "runs": runs, "notes": [words.note(note) for note in show.notes]}) + "\n"


def _values(run: Run, words: Wording) -> dict[str, Any]:
    picture = run.picture
    return {
        "width": picture and picture.maze.width,
        "height": picture and picture.maze.height,
        "edges": picture and len(picture.maze.edges()),
        "path": run.path,
        "start": picture and picture.start,
        "goal": picture and picture.goal,
        "exercise": run.exercise,
        "title": run.title,
        "finished": run.finished,
        "counts": dict(run.counts),
        "remarks": [words.note(remark) for remark in run.remarks],
    }


def as_svg(show: Show, words: Wording) -> str:
    """One maze to print. A generator's gets the corners as start and goal."""
    runs = [run for run in show.runs if run.exercise] or show.runs
    if len(runs) != 1 or (picture := runs[0].picture) is None:
        raise UsageError(words("show.error.one_maze"))
    if runs[0].builds:
        picture = replace(picture, start=(0, 0), goal=(picture.maze.width - 1, picture.maze.height - 1))
    return svg(picture, words, axes=False) + "\n"
