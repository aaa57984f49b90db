"""Faults of form: each function gives an answer as it was meant."""

from itertools import groupby
from typing import Any

from grader.course import Answer, Call
from grader.course.exercise import Reading
from grader.mazes.reading import as_cells, as_marks, maze_of

_WORDS = {"true": True, "yes": True, "ja": True, "false": False, "no": False, "nein": False}


def none_for(meaning: Any) -> Reading:
    return lambda _, answer: answer.but(value=meaning) if answer.value is None else answer


def in_words(call: Call, answer: Answer) -> Answer:
    is_word = isinstance(answer.value, str) and answer.value.lower() in _WORDS
    return answer.but(value=_WORDS[answer.value.lower()]) if is_word else answer


def doubled(call: Call, answer: Answer) -> Answer:
    is_number = isinstance(answer.value, int | float) and abs(answer.value) < 1e9
    return answer.but(value=answer.value / 2) if is_number else answer


def loose_path(call: Call, answer: Answer) -> Answer:
    """Backwards, without an end or with one twice; and an empty list, False or a text for no path."""
    start, goal = call.args[:2]
    path = as_cells(answer.value)
    if path == [] and start == goal:
        return answer.but(value=[start])
    if not path:
        is_no = answer.value in ([], (), False, -1) or isinstance(answer.value, str)
        return answer.but(value=None) if is_no else answer
    if path[0] != start and path[-1] != goal and (path[0] == goal or path[-1] == start):
        path.reverse()
    inner = [cell for cell, _ in groupby([start, *path, goal])]
    is_plausible = (path[0] == start or path[-1] == goal) and len(path) - len(inner) <= 1
    # An end that is added across a wall would be blamed on the student.
    ends_fit = all(a == b or maze_of(call).is_open(a, b) for a, b in ((start, path[0]), (path[-1], goal)))
    return answer.but(value=inner) if is_plausible and ends_fit else answer


def ends_unmarked(call: Call, answer: Answer) -> Answer:
    maze, path = maze_of(call), call.args[0]
    if (marks := as_marks(answer.marks, maze)) is None or len(path) == 1:
        return answer
    marks |= {cell: "*" for cell in (path[0], path[-1]) if marks[cell] == " "}
    return answer.but(marks=[[marks[x, y] for y in range(maze.height)] for x in range(maze.width)])
