"""A show as HTML. The mazes are the usual SVG; the script only paints over them."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from html import escape
from pathlib import Path
from string import Template

from grader.core.texts import printable
from grader.mazes.drawing.parts import parts_of
from grader.mazes.drawing.picture import Picture
from grader.mazes.drawing.svg import CELL, legend, svg
from grader.mazes.player.model import Run, Show
from grader.mazes.player.runs import dead_ends, longest_path
from grader.mazes.player.trace import Looks
from grader.reports import stepper
from grader.reports.script_hash import script_hash
from grader.reports.wording import Wording

WEB = Path(__file__).with_name("web")
SCRIPTS = [WEB / "player.js"]
STYLES = [WEB.parent.parent / "drawing" / "dark.css", WEB / "player.css"]

_COLOURS = {"early": (70, 220, 160), "late": (30, 140, 240), "again": (240, 50, 60), "picked": (120, 60, 220)}
_DEAD_END = "\N{BULLET}"
_MOST_DOTTED = 1600  # cells; in a larger maze the dots could not be seen
_LARGEST_STEPPED = 400


def as_html(show: Show, words: Wording) -> str:
    """One offline page."""
    script = _joined([*SCRIPTS, *stepper.SCRIPTS, WEB / "page.js"])
    return Template(_joined([WEB / "page.html"])).substitute(
        lang=words.lang,
        title=escape(" | ".join(dict.fromkeys(run.exercise for run in show.runs if run.exercise)) or "Laby"),
        script=script,
        script_hash=script_hash(script),
        style=_joined([*STYLES, *stepper.STYLES]),
        body=player_html(show, words) + steps_html(show, words),
    )


def player_html(show: Show, words: Wording, plays: bool = True) -> str:
    """The element `<maze-player>`. Unless it `plays` by itself, it stands at the end."""
    runs = [_with_its_features(run) for run in show.runs]
    looks = [Looks(run.picture.maze, run.steps) for run in runs if run.picture and run.steps and not run.builds]
    shown = {"early": looks, "late": looks, "again": any(one.has_third_looks for one in looks)}
    signs = [(_diamond(_COLOURS[name]), words(f"show.sign.{name}")) for name in shown if shown[name]]
    if any(one.picked for one in looks):
        signs.append((f'<circle cx="10" cy="10" r="3" fill="rgb{_COLOURS["picked"]}"/>', words("show.sign.picked")))
    features = [run.picture for run, plain in zip(runs, show.runs, strict=True) if run is not plain and run.picture]
    hints = ["show.sign.longest"] * bool(features) + ["show.sign.dead_end"] * any(p.labels for p in features)
    return Template(_joined([WEB / "player.html"])).substitute(
        {name: escape(text) for name, text in words.entry("show.player").items()},
        settings=json.dumps({"cell": CELL, **_COLOURS, "plays": plays}),
        notes="".join(f"<p>{marked_up(words.note(note))}</p>" for note in show.notes),
        count=len(runs),
        runs="".join(_panel(run, words) for run in runs),
        legend=legend([run.picture for run in runs if run.picture], words, signs),
        hint=escape(" ".join(map(words, hints))),
    )


def steps_html(show: Show, words: Wording, with_code: bool = True) -> str:
    """The stepper, if the show is of one call that is small enough to follow."""
    called = [run for run in show.runs if run.case]
    if len(called) != 1 or not show.runner or called[0].case[-1].size > _LARGEST_STEPPED:
        return ""
    element = stepper.stepper_html(
        show.runner, words.course[called[0].exercise or ""], called[0].case, words, with_code
    )
    return f"<h2>{escape(words('stepper.title'))}</h2>{element}"


def _joined(paths: Iterable[Path]) -> str:
    return "".join(path.read_text("utf-8") for path in paths)


def marked_up(text: str) -> str:
    """A message as HTML. What stands between backticks is code, and no line breaks inside a cell."""
    html = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
    return re.sub(r"\(-?\d+, -?\d+\)", r'<span class="cell">\g<0></span>', html)


def _diamond(colour: tuple[int, int, int]) -> str:
    return f'<path d="M10 2l8 8l-8 8l-8-8z" fill="rgb{colour}" opacity=".5"/>'


def _with_its_features(run: Run) -> Run:
    """A generated tree ends with its longest path and its dead ends drawn in."""
    if not run.picture or "longest" not in run.counts or len(run.picture.path) or run.picture.bad_steps:
        return run
    maze = run.picture.maze
    path = longest_path(maze)
    dotted = dead_ends(maze) if maze.size <= _MOST_DOTTED else []
    labels = {cell: _DEAD_END for cell in dotted if cell not in (path[0], path[-1])}
    return replace(run, picture=replace(run.picture, path=path, labels=labels))


def _panel(run: Run, words: Wording) -> str:
    picture, remarks = run.picture, [words.note(remark) for remark in run.remarks]
    board = _board(run, picture, words) if picture else ""
    remarks += parts_of(picture).remarks(words) if picture else []
    counts = "".join(
        f'<div data-count="{name}"><dt>{escape(words(f"show.count.{name}"))}</dt><dd>{_grouped(value)}</dd></div>'
        for name, value in run.counts.items()
    )
    said = "".join(f'<p class="remark">{marked_up(remark)}</p>' for remark in remarks)
    # Why a run did not finish is said at once. What it answered waits for the end.
    parts = (
        f'{board}<dl>{counts}</dl><div class="answer">{said}</div>'
        if run.finished
        else f"{said}{board}<dl>{counts}</dl>"
    )
    return f'<section class="run done"><h2>{escape(printable(run.title))}</h2>{parts}</section>'


def _grouped(count: float) -> str:
    return f"{count:,.12g}".replace(",", "\N{NARROW NO-BREAK SPACE}" * (count >= 100_000))


def _board(run: Run, picture: Picture, words: Wording) -> str:
    end = f'<div class="end">{svg(picture, words)}</div>'
    shape = f'style="--columns:{picture.maze.width + 1};--rows:{picture.maze.height + 1}"'  # the axes count as one
    if not run.steps:
        return f'<div class="board" {shape}>{end}</div>'
    before = f'<div class="before">{svg(Picture(run.before), words)}</div>' if run.before else ""
    data = f'data-height="{picture.maze.height}" data-trace="{",".join(map(str, run.steps))}"'
    if run.before:
        data += f' data-edges="{len(run.before.edges())}"'
    kind = "builds" if run.builds else "searches"
    return f'<div class="board {kind}" {shape} {data}>{before}{end}<canvas></canvas><div class="here"></div></div>'
