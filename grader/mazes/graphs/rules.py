"""What is wrong with an answer in the unit on graphs."""

import re
import unicodedata
from collections import Counter
from typing import Any

from grader.course import Answer, Call, Finding, Message
from grader.mazes import facts
from grader.mazes.checking.flaws import flaw
from grader.mazes.drawing.picture import Picture
from grader.mazes.maze import Cell, blocks_apart
from grader.mazes.reading import as_cells, as_marks, as_truth, as_whole, maze_of, shown

_JOINED_ON = re.compile("\\u200d.|[\\U0001f3fb-\\U0001f3ff\\U000e0020-\\U000e007f]")  # parts of one emoji
_FLAG = re.compile("[\\U0001f1e6-\\U0001f1ff]{2}")


def listed_cells(value: Any) -> list[Cell] | None:
    """Here the order is free, so a set will do."""
    return as_cells(sorted(value, key=repr) if isinstance(value, set | dict) else value)


def right_neighbours(call: Call, answer: Answer) -> Finding | None:
    maze, cell, yours = maze_of(call), call.args[0], listed_cells(answer.value)
    if yours is None:
        return Finding("graphs.neighbours.no_cells", yours=shown(answer.value))
    if sorted(yours) == call.expected:
        return None
    extra = [other for other in yours if other not in call.expected]
    missing = [other for other in call.expected if other not in yours]
    if extra:
        other = extra[0]
        kind = "outside" if not maze.on_board(other) else "wall" if blocks_apart(cell, other) == 1 else "far"
    else:
        kind, other = ("missing", missing[0]) if missing else ("twice", Counter(yours).most_common(1)[0][0])
    picture = Picture(maze, labels={cell: "c"}, bad_cells=[other] if maze.on_board(other) else [])
    values = {"cell": cell, "other": other, "yours": answer.value, "right": call.expected}
    return Finding(f"graphs.neighbours.{kind}", pictures=[picture], **values)


def some_neighbours(call: Call, answer: Answer) -> Finding | None:
    yours = listed_cells(answer.value or [])
    return None if yours is not None and bool(yours) == bool(call.expected) else right_neighbours(call, answer)


def right_count(call: Call, answer: Answer) -> Finding | None:
    if as_whole(answer.value) == call.expected:
        return None
    kind = "wrong" if isinstance(answer.value, int | float) else "no_number"
    return Finding(f"graphs.count.{kind}", yours=shown(answer.value), right=call.expected)


def some_count(call: Call, answer: Answer) -> Finding | None:
    yours = answer.value
    return None if isinstance(yours, int | float) and bool(yours) == bool(call.expected) else right_count(call, answer)


def right_about_path(call: Call, answer: Answer) -> Finding | None:
    is_path = call.expected is None
    if as_truth(answer.value) == is_path:
        return None
    if finding := _no_truth(answer, is_path):
        return finding
    maze, path = maze_of(call), call.args[0]
    picture = Picture(maze, path=path)
    if found := flaw(maze, path):
        return Finding("graphs.path.accepted", pictures=[found.drawn_on(picture)], path=path, why=found.message)
    return Finding("graphs.path.rejected", pictures=[picture], path=path)


def right_about_connected(call: Call, answer: Answer) -> Finding | None:
    if as_truth(answer.value) == call.expected:
        return None
    return (
        _no_truth(answer, call.expected) or _apart("graphs.connected.apart", call) or Finding("graphs.connected.whole")
    )


def right_about_cycle(call: Call, answer: Answer) -> Finding | None:
    if as_truth(answer.value) == call.expected:
        return None
    return _no_truth(answer, call.expected) or _round("graphs.cycle.missed", call) or Finding("graphs.cycle.imagined")


def right_about_tree(call: Call, answer: Answer) -> Finding | None:
    if as_truth(answer.value) == call.expected:
        return None
    flaws = _apart("graphs.tree.apart", call) or _round("graphs.tree.cycle", call)
    return _no_truth(answer, call.expected) or flaws or Finding("graphs.tree.denied")


def _no_truth(answer: Answer, right: bool) -> Finding | None:
    if as_truth(answer.value) is not None:
        return None
    return Finding("graphs.no_truth", yours=shown(answer.value), right=right)


def _apart(key: str, call: Call) -> Finding | None:
    maze = maze_of(call)
    _, *others = facts.pieces(maze)
    cut_off = [cell for piece in others for cell in piece]
    return Finding(key, pictures=[Picture(maze, bad_cells=cut_off)], cell=cut_off[0]) if cut_off else None


def _round(key: str, call: Call) -> Finding | None:
    maze = maze_of(call)
    edges = facts.cycle(maze)
    return Finding(key, pictures=[Picture(maze, bad_steps=edges)], cell=edges[-1][0]) if edges else None


def marked_cells(call: Call, answer: Answer) -> set[Cell]:
    return {cell for cell, mark in (as_marks(answer.marks, maze_of(call)) or {}).items() if mark not in (" ", "")}


def marks_nothing(call: Call, answer: Answer) -> bool:
    return not marked_cells(call, answer)


def right_marks(call: Call, answer: Answer) -> Finding | None:
    maze, path = maze_of(call), call.args[0]
    marks = as_marks(answer.marks, maze)
    if marks is None:
        return Finding("graphs.marks.no_grid", yours=shown(answer.marks), width=maze.width, height=maze.height)
    on_path = set(path)
    odd = [cell for cell, mark in marks.items() if mark != " " and not _is_visible(mark)]
    missing = [cell for cell in path if marks[cell] == " "]
    extra = [cell for cell, mark in marks.items() if mark != " " and cell not in on_path]
    for kind, cells in (("not_one_character", odd), ("missing", missing), ("extra", extra)):
        if cells:
            labels = {cell: "?" if cell in odd else mark for cell, mark in marks.items() if mark != " "}
            pictures = [
                Picture(maze, Message("graphs.marks.yours"), labels=labels, bad_cells=cells),
                Picture(maze, Message("graphs.marks.path"), path=path),
            ]
            return Finding(f"graphs.marks.{kind}", pictures=pictures, cell=cells[0], mark=shown(marks[cells[0]]))
    return None


def _is_visible(mark: Any) -> bool:
    """What a reader sees as one character: not an accent on its own, a space of any kind or a control character."""
    if not isinstance(mark, str) or not mark or unicodedata.category(mark[0])[0] not in "LNPS":
        return False
    rest = _JOINED_ON.sub("", mark[1:])
    return all(unicodedata.category(sign)[0] == "M" for sign in rest) or bool(_FLAG.fullmatch(mark))


def some_marks(call: Call, answer: Answer) -> Finding | None:
    """Most of the path is marked, and nothing else."""
    marked, path = marked_cells(call, answer), set(call.args[0])
    return None if marked <= path and len(path - marked) <= 2 else right_marks(call, answer)
