"""The calls that a statement's example shows, read from its drawings and its lines with "->"."""

import ast
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from grader.course import Call, Exercise
from grader.mazes import exam
from grader.mazes.arguments import Costs, Lookup, Picks
from grader.mazes.maze import Cell, Edge, Maze
from grader.mazes.maze_file import parse_maze

_PIECE = re.compile(
    r"(?P<drawing>(?:^[+|].*\n)+)|^maze = Laby\((?P<size>\d+, \d+)\)|^def (?P<name>\w+)\(\w+\): return (?P<body>.*)"
    r"|^maze\.(?P<call>\w+\([^>\n]*\))(?:\s+->\s+(?P<value>.*))?$",
    re.MULTILINE,
)


def examples(exercise: Exercise, statement: str) -> dict[str, Any]:
    """The fields of the exam's task."""
    rules = {"walls": exam.any_tree, "marks": exam.same_marks}
    rule = exam.same_cells if exercise.name == "neighbours" else rules.get(exercise.result, exam.same_value)
    lines = (line for line in statement.split("\n") if line.startswith("    "))
    return {"examples": [(call,) for call in _calls(exercise, textwrap.dedent("\n".join(lines)) + "\n")], "rule": rule}


def _calls(exercise: Exercise, example: str) -> Iterator[Call]:
    maze, rows, names = None, list[str](), dict[str, Any]()
    for piece in _PIECE.finditer(example):
        if piece["drawing"]:
            rows = piece["drawing"].splitlines()
            maze = parse_maze(re.sub(r"[^-+|\n]", " ", piece["drawing"])).maze
            names["cost"] = Costs({edge: _cost(edge, rows) for edge in maze.edges()})
        elif piece["size"]:
            maze, rows = Maze.from_edges(*ast.literal_eval(piece["size"])), []
        elif maze and piece["name"]:  # the course is the teacher's code
            function = eval(f"lambda c: {piece['body']}")
            table = {cell: function(cell) for cell in maze.cells()}
            names[piece["name"]] = Picks((table[0, 0],)) if piece["name"] == "pick" else Lookup(table)
        elif maze and (call := piece["call"]).startswith(f"{exercise.name}("):
            args = eval(call, {**names, exercise.name: lambda *args: args})
            if exercise.result == "marks":
                marks = {cell: mark for cell in maze.cells() if rows and (mark := _inside(cell, rows)).strip()}
                yield Call(args, maze=maze, marks=marks, expected=args[0])
            elif piece["value"] or exercise.result == "walls":
                yield Call(args, maze=maze, expected=ast.literal_eval(piece["value"] or "None"))


def _inside(cell: Cell, rows: list[str]) -> str:
    return rows[2 * cell[1] + 1][4 * cell[0] + 2]


def _cost(edge: Edge, rows: list[str]) -> float:
    """It stands in the gap between the two cells."""
    (x, y), (u, v) = edge
    sign = rows[y + v + 1][2 * (x + u) + 2 :][:1]
    return int(sign) if sign.isdigit() else 1
