"""A maze as `print(maze)` writes it, or as micromouse contests publish it."""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from grader.core.formats.decoding import text_of
from grader.core.message import Message
from grader.core.source import margin
from grader.mazes.maze import Cell, Edge, Maze

MAX_SIDE = 200
MAX_BYTES = 2_000_000

_POSTS = "+oO"
_WALL_LINE = re.compile(r"\s*[+oO](---|   [+oO])|.*---[+oO]\s*$")
_CELL_LINE = re.compile(r"\s*\|")


class MalformedMaze(Exception):
    """`line` and `column` count from 1, as an editor does."""

    def __init__(self, line: int, column: int, problem: str, /, **values: object) -> None:
        super().__init__(line, column, problem)
        self.line, self.column, self.message = line, column, Message(f"maze_file.{problem}", **values)


@dataclass(frozen=True)
class MazeFile:
    maze: Maze
    start: Cell | None
    goals: tuple[Cell, ...]
    gaps: int  # in the outer wall; they are closed in `maze`, as `setEdge` would leave them


@dataclass(frozen=True)
class _Line:
    number: int
    indent: int
    text: str  # without the indent

    def error(self, position: int, problem: str, **values: object) -> MalformedMaze:
        return MalformedMaze(self.number, self.indent + position + 1, problem, **values)

    def expect(self, position: int, allowed: str, problem: str) -> str:
        """The character there. Editors drop spaces at the end of a line, so they need not be present."""
        found = self.text[position : position + 1] or " "
        if found not in allowed:
            raise self.error(position, problem, found=repr(found))
        return found

    def expect_end(self, width: int) -> None:
        if rest := self.text[4 * width + 1 :].lstrip():
            raise self.error(len(self.text) - len(rest), "too_long", width=width)


def read_maze(path: Path) -> MazeFile:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise MalformedMaze(1, 1, "too_large", side=MAX_SIDE)
    return parse_maze(text_of(data))


def parse_maze(text: str) -> MazeFile:
    """A title above the maze, remarks below it, an indent and empty lines make no difference."""
    walls, rows = _layers(_maze_lines(text))
    width, height = (len(walls[0].text) + 2) // 4, len(rows)
    if width > MAX_SIDE or height > MAX_SIDE:
        line, position = (walls[0], 4 * MAX_SIDE + 1) if width > MAX_SIDE else (rows[MAX_SIDE], 0)
        raise line.error(position, "too_large", side=MAX_SIDE)
    openings: list[Edge] = [((x, -1), (x, 0)) for x in _open_floors(walls[0], width)]
    start, goals = None, []
    for y, (row, floor) in enumerate(zip(rows, walls[1:], strict=True)):
        openings += [((x - 1, y), (x, y)) for x in _open_sides(row, width)]
        for mark in re.finditer("[SsGg]", row.text):
            if mark[0] in "Gg":
                goals.append((mark.start() // 4, y))
            elif start:
                raise row.error(mark.start(), "second_start")
            else:
                start = (mark.start() // 4, y)
        openings += [((x, y), (x, y + 1)) for x in _open_floors(floor, width)]
    inner = [(a, b) for a, b in openings if min(a) >= 0 and b[0] < width and b[1] < height]
    return MazeFile(Maze.from_edges(width, height, inner), start, tuple(goals), len(openings) - len(inner))


def _maze_lines(text: str) -> list[_Line]:
    """The lines that are not empty, from the maze's first to its last."""
    lines = [line.rstrip() for line in text.replace("\N{NO-BREAK SPACE}", " ").split("\n")]
    drawn = [i for i, line in enumerate(lines) if line and (_WALL_LINE.match(line) or _CELL_LINE.match(line))]
    if not drawn:
        raise MalformedMaze(1, 1, "no_maze")
    first = lines[drawn[0]]
    indent = len(margin(first))
    found = []
    for number, line in enumerate(lines[drawn[0] : drawn[-1] + 1], drawn[0] + 1):
        if line[:indent].strip():
            raise MalformedMaze(number, len(margin(line)) + 1, "indent")
        if line:
            found.append(_Line(number, indent, line[indent:]))
    return found


def _layers(lines: list[_Line]) -> tuple[list[_Line], list[_Line]]:
    """The lines of posts, and the lines of cells between them."""
    if _CELL_LINE.match(lines[0].text):
        raise lines[0].error(0, "no_top")
    walls, rows = [lines[0]], list[_Line]()
    for above, line in pairwise(lines):
        if len(rows) == len(walls):
            walls.append(line)
        elif not _WALL_LINE.match(line.text):
            rows.append(line)
        elif rows and " " not in above.text + line.text and line is not lines[-1]:
            raise line.error(0, "second_maze")
        elif line.number > above.number + 1:  # a row with no wall at all, not even outside, is an empty line
            rows.append(_Line(above.number + 1, line.indent, ""))
            walls.append(line)
        else:
            raise line.error(0, "no_row")
    if not rows or len(rows) == len(walls):
        raise MalformedMaze(lines[-1].number + 1, lines[-1].indent + 1, "cut_off")
    return walls, rows


def _open_sides(line: _Line, width: int) -> list[int]:
    """The columns that have no wall on their left in a line of cells."""
    is_whole = line.text[4 * width :] == "|"
    for bar in re.finditer(r"\|", line.text[: 4 * width]):
        is_mark = is_whole and bar.start() % 4 == 2
        if bar.start() % 4 and not is_mark:
            raise line.error(bar.start(), "shifted")
    columns = [x for x in range(width + 1) if line.expect(4 * x, "| ", "side") == " "]
    line.expect_end(width)
    return columns


def _open_floors(line: _Line, width: int) -> list[int]:
    """The columns in which a line of posts has no wall."""
    columns = []
    line.expect(0, _POSTS, "post")
    for x in range(width):
        first = line.expect(4 * x + 1, "- ", "floor")
        for position in (4 * x + 2, 4 * x + 3):
            line.expect(position, first, "floor")
        line.expect(4 * x + 4, _POSTS, "post")
        if first == " ":
            columns.append(x)
    line.expect_end(width)
    return columns
