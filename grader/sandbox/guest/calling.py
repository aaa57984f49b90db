"""Puts a batch of cases to the loaded program."""

from contextlib import suppress
from typing import Any

from . import observing, surroundings, watching
from .arguments import MAKERS
from .errors import described
from .loading import Loaded, start_afresh
from .output import screen
from .plain import plain
from .walls import as_pairs, changed_walls, put_walls

_BY_LINE = ("loops", "lines")


def run(name: str, result: str, cases: list[list[Any]], afresh: bool, observe: str) -> list[list[Any]]:
    """For each case, one reply for each call, up to the first that raises."""
    replies = []
    for case in cases:
        if afresh:
            start_afresh()
        replies.append(_run_case(name, result, case, observe))
    return replies


def _run_case(name: str, result: str, case: list[Any], observe: str) -> list[Any]:
    replies: list[Any] = []
    maze = None
    for call in case:
        seed, board, same_object, marks, args, originals, functions = call
        watched = observe if call is case[-1] else ""
        if watched:
            _observe(watched)
        try:
            if board:
                pairs = as_pairs(board[2])
                maze = _prepare(maze if same_object else None, board, pairs, marks)
            logs = []
            for position, kind, table in functions:
                args[position], read_log = MAKERS[kind](*table)
                if read_log:
                    logs.append((position, read_log))
            function = getattr(maze if board else Loaded.main, name)
            if watched in _BY_LINE:  # anew, so that the loops that made the maze are not blamed
                observing.tell_lines(Loaded.tell, every=watched == "lines")
            finish = watching.watch(maze, Loaded.tell) if watched == "steps" else None
            surroundings.begin(seed)
            try:
                value = function(*args)
            finally:
                if finish:
                    finish()
            reply: dict[str, Any] = {"value": plain(value) if result == "value" else None}
            if board and (walls := changed_walls(maze, board[0], board[1], pairs)) != "":
                reply["walls"] = walls
            if result == "marks":
                reply["marks"] = plain(getattr(maze, "mark", None))
            if logs:
                reply["logs"] = [(position, read_log()) for position, read_log in logs]
            if originals:
                reply["changed"] = [(i, plain(args[i])) for i, original in originals if original != args[i]]
        except BaseException as error:
            reply = {"error": described(error)}
        if watched:
            reply["printed"] = screen.text
        replies.append(reply)
        if "error" in reply:
            break
    return replies


def _prepare(
    maze: Any, board: tuple[int, int, bytes], pairs: list[list[bool]], marks: dict[tuple[int, int], str]
) -> Any:
    width, height, openings = board
    is_new = maze is None
    if is_new:
        maze = Loaded.main.Laby(width, height)
    if not is_new or any(openings):
        put_walls(maze, height, pairs, Loaded.walls_are_plain)
    if marks:
        with suppress(Exception):  # the last call may have left anything in `mark`
            for (x, y), mark in marks.items():
                maze.mark[x][y] = mark
    return maze


def _observe(what: str) -> None:
    screen.clear()
    if what != "steps":
        observing.tell_calls(Loaded.tell)
    if what in _BY_LINE:
        observing.tell_lines(Loaded.tell, every=what == "lines")
