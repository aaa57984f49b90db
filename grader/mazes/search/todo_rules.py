"""`search`, followed step by step in the lists that it showed to `pick`."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

from grader.course import Answer, Call, Finding
from grader.mazes.maze import Cell, Maze, edge_between
from grader.mazes.reading import as_cells, maze_of, shown
from grader.mazes.search.rules import best, search_picture, simple, stays, walkable


def asks_pick(call: Call, answer: Answer) -> Finding | None:
    return walkable(call, answer) or (None if len(answer.logs[2]) > 1 else _audit(call, answer, {}))


def stays_put(call: Call, answer: Answer) -> Finding | None:
    return stays(call, answer) or _audit(call, answer, {})


def keeps_the_list(call: Call, answer: Answer) -> Finding | None:
    return _audit(call, answer, {})


def follows_the_search(call: Call, answer: Answer) -> Finding | None:
    """All is right: the path, the to-do list, and each cell of the path follows the cell that added it."""
    if not call.args[2].logged:
        return best(call, answer)  # such a `pick` takes the oldest
    added_by: dict[Cell, Cell] = {}
    if finding := simple(call, answer) or _audit(call, answer, added_by):
        return finding
    path = as_cells(answer.value) or []
    for before, cell in pairwise(path):
        if added_by.get(cell) != before:
            picture = replace(search_picture(call, "path.yours", path), bad_steps=[edge_between(before, cell)])
            key = "search.predecessor" if cell in added_by else "search.never_added"
            return Finding(key, pictures=[picture], cell=cell, yours=before, right=added_by.get(cell))
    return None


def _audit(call: Call, answer: Answer, added_by: dict[Cell, Cell]) -> Finding | None:
    """Compare each list with the one before it, and note in `added_by` who added whom."""
    maze, (start, goal, _), log = maze_of(call), call.args, answer.logs[2]
    kept: list[Cell] = []
    fresh, taken, previous = [start], start, None
    added_by[start] = start
    for number, (given, index) in enumerate(log, 1):
        # What has stayed as it was needs no closer look.
        known = kept if given[: len(kept)] == kept else []
        joined = as_cells(given[len(known) :]) if len(given) > len(known) else []
        todo = None if joined is None else known + joined
        if todo is None:
            return _finding(call, "no_cells", [], yours=shown(given))
        if todo[: len(kept)] != kept or sorted(todo[len(kept) :]) != fresh:
            wrong = sorted(set(todo) ^ set(kept + fresh))
            values = {"before": previous, "taken": taken, "yours": todo, "right": kept + fresh}
            slip = _difference(todo, kept + fresh, previous, taken, added_by)
            return _finding(call, "step" if previous else "first", wrong, number=number, slip=slip, **values)
        previous, taken, kept = todo, todo[index], todo[:index] + todo[index + 1 :]
        fresh = [cell for cell in _beside(maze, taken) if cell not in added_by]
        added_by.update(dict.fromkeys(fresh, taken))
    if call.expected.best and goal not in added_by:
        return _finding(call, "stopped" if log else "never_asked", [], count=len(log), right=kept + fresh)
    return None


@lru_cache(maxsize=8192)
def _beside(maze: Maze, cell: Cell) -> list[Cell]:
    x, y = cell
    return [other for other in ((x - 1, y), (x, y - 1), (x, y + 1), (x + 1, y)) if maze.is_open(cell, other)]


def _difference(
    todo: list[Cell], right: list[Cell], previous: list[Cell] | None, taken: Cell, added_by: dict[Cell, Cell]
) -> str:
    """In a word, for the diagnosis."""
    if previous is None:
        return "other"
    if todo == previous:
        return "same"
    if sorted(todo) == sorted(right):
        return "order"
    if taken in todo:
        return "stays"
    if len(set(todo)) < len(todo) or any(cell in added_by and cell not in right for cell in todo):
        return "again"
    return "other"


def _finding(call: Call, kind: str, cells: list[Cell], **values: Any) -> Finding:
    picture = replace(search_picture(call), bad_cells=[cell for cell in cells if maze_of(call).on_board(cell)])
    return Finding(f"search.todo.{kind}", pictures=[picture], **values)
