"""The maze that a student draws in the workbench: the editor's HTML, and the runs that it asks for."""

import json
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from grader.core.errors import UsageError
from grader.course import Call, Exercise
from grader.mazes.maze import Maze
from grader.mazes.maze_file import MazeFile
from grader.mazes.player.model import Request
from grader.mazes.player.page import player_html, steps_html
from grader.mazes.player.requested_calls import side_by_side
from grader.mazes.player.shown_maze import fits_any_maze, maze_for
from grader.mazes.reading import as_cell
from grader.mazes.replay import set_up
from grader.reports.wording import Wording
from grader.sandbox.runner import Runner

_FIRST_SIZE, _LONGEST_SIDE = (7, 5), 20
_TOOLS = ("wall", "start", "goal")


def editor_html(exercises: Sequence[Exercise], words: Wording) -> str:
    """The element `<maze-editor>`. Empty if none of the exercises can run on a maze of the student's."""
    searches_first = sorted(exercises, key=lambda exercise: "goal" not in exercise.params)
    if not (names := [exercise.name for exercise in searches_first if fits_any_maze(exercise)]):
        return ""
    first = maze_for(Request(size=_FIRST_SIZE, seed=2), {"goal"})
    maze, said = first.maze, {name: escape(text) for name, text in words.entry("editor.label").items()}
    state = {"width": maze.width, "height": maze.height, "openings": [*maze.openings], "start": first.start}
    state |= {"goal": first.goal, "hills": False, "names": [name for name in names if name == "bfs"] or names[:1]}
    tools = "".join(f'<button type="button" data-tool="{tool}">{said[tool]}</button>' for tool in _TOOLS)
    fills = "".join(f'<button type="button" data-fill="{name}">{said[name]}</button>' for name in ("open", "random"))
    fills += f'<button type="button" class="undo">{said["undo"]}</button>'
    sides = "".join(
        f'<label>{said[side]} <input type="number" name="{side}" min="1" max="{_LONGEST_SIDE}"></label>'
        for side in ("width", "height")
    )
    choices = "".join(
        f'<label><input type="checkbox" name="names" value="{name}"> <code>{name}</code></label>'
        for name in map(escape, names)
    )
    sayings = json.dumps(words.entry("editor.say"))
    return (
        f'<maze-editor data-state="{escape(json.dumps(state))}" data-words="{escape(sayings)}">'
        f'<p>{said["introduction"]}</p><div class="row">{sides}{fills}</div>'
        f'<div class="row" role="group" aria-label="{said["tools"]}">{tools}</div>'
        f'<svg class="maze" tabindex="0" role="application" aria-label="{said["board"]}"></svg>'
        f'<p class="keys">{said["keys"]} <span aria-live="polite"></span></p>'
        '<div class="row"><button type="button" class="start"></button>'
        f'<label><input type="checkbox" name="hills"> {said["hills"]}</label></div>'
        f'<fieldset class="row"><legend>{said["choose"]}</legend>{choices}</fieldset>'
        '<div class="result"></div></maze-editor>'
    )


def answer(runner: Runner, exercises: Sequence[Exercise], request: Mapping[str, Any], words: Wording) -> str:
    """HTML for the editor's state: the chosen exercises side by side, and the stepper if there is only one."""
    chosen = [exercise for exercise in exercises if exercise.name in request["names"] and fits_any_maze(exercise)]
    try:
        if not chosen:
            raise UsageError(words("editor.nothing_chosen"))
        show = side_by_side(runner, chosen, Request(file=_drawn(request, words), terrain=bool(request["hills"])), {})
    except UsageError as error:
        message = error.message
        return f"<p>{escape(message if isinstance(message, str) else words.say(message))}</p>"
    return player_html(show, words) + steps_html(show, words, with_code=False)


def for_the_console(state: str, words: Wording) -> tuple[str, str]:
    """Lines that make the drawn maze the console's `maze`, and the sentence that says so."""
    return "\n".join(set_up(Call(maze=_drawn(json.loads(state), words).maze), None)), words("editor.console")


def _drawn(state: Mapping[str, Any], words: Wording) -> MazeFile:
    """The state may have come back from the browser's storage."""
    maze = Maze(state["width"], state["height"], bytes(bits & 3 for bits in state["openings"]))
    start, goal = as_cell(state["start"]), as_cell(state["goal"])
    is_whole = len(maze.openings) == maze.size and max(maze.width, maze.height) <= _LONGEST_SIDE
    if not (is_whole and start and goal and maze.on_board(start) and maze.on_board(goal)):
        raise UsageError(words("editor.damaged"))
    return MazeFile(Maze.from_edges(maze.width, maze.height, maze.edges()), start, (goal,), gaps=0)
