"""Draws the lesson's pictures. They hold no words, so they serve every language."""

import random
import re
import runpy
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from math import dist
from string import ascii_lowercase
from typing import Any

from grader.core.install.teacher_folder import teacher_folder
from grader.core.texts import Texts
from grader.mazes import facts
from grader.mazes.drawing.picture import Picture
from grader.mazes.drawing.svg import svg
from grader.mazes.maze import Cell, Edge, Maze, blocks_apart

_SEED = 53  # with it, the pictures show what the lesson says of them
_INK, _BLUE = "#1f2937", "#1558c0"
_STEP, _RADIUS, _GAP, _WIDEST = 52, 14, 36, 760
_FIVE = {"a": (0, 0), "b": (1.5, 0), "c": (0, 1.5), "d": (1.5, 1.5), "e": (2.8, 0.75)}
_EIGHT = dict(
    zip("a12b3456", [(0, 0), (1.2, 1), (2.8, 0.6), (5.6, 0), (4.2, 1), (0, 2), (2.4, 2), (5.6, 2)], strict=True)
)
_COMPASS = {"c": (1.3, 1.3), "0": (2.6, 1.3), "1": (1.3, 2.6), "2": (0, 1.3), "3": (1.3, 0)}


def pictures() -> dict[str, str]:
    """SVG by file name."""
    return {f"{name}.svg": drawing for name, drawing in (_graphs() | _searches() | _generators()).items()}


def _graphs() -> dict[str, str]:
    maze = Maze.from_edges(4, 3, _generated(4, 3, "generateKruskal"))
    places = {f"{x},{y}": (0.9 * x, 0.9 * y) for x, y in maze.cells()}
    edges = [(f"{x},{y}", f"{u},{v}") for (x, y), (u, v) in maze.edges()]
    return {
        "graph": _row(
            {"A": _graph(_FIVE, "ab ac bd cd de", "abde"), "B": _graph(_FIVE, "ab ca bd dc de", directed=True)}
        ),
        "kinds": _row(
            {
                "A": _graph(_FIVE, "ac bd de"),
                "B": _graph(_FIVE, "ab ac bd cd de", "abdca"),
                "C": _graph(_FIVE, "ab ac bd de"),
            }
        ),
        "tree": _row({"": _graph(_EIGHT, "a1 12 23 3b 14 25 36", "a123b", named="ab")}),
        "maze": _row({"": _maze(Picture(maze), axes=True), " ": _graph(places, edges)}),
        "directions": _row({"": _graph(_COMPASS, "c0 c1 c2 c3", directed=True)}),
    }


def _searches() -> dict[str, str]:
    way = [(0, 0), (1, 0), (2, 0), (2, 1)]
    small = Maze.from_edges(3, 2, [*pairwise(way), ((0, 0), (0, 1)), ((0, 1), (1, 1))])
    square = {name: _FIVE[name] for name in "abcd"}
    loops = Maze.from_edges(6, 4, _generated(6, 4, "generateKruskal") + _generated(6, 4, "generateSearch", (5, 3))[::3])
    walls = {((3, y), (4, y)) for y in (2, 3)}
    field = Maze.from_edges(7, 5, set(Maze.without_walls(7, 5).edges()) - walls)
    start, goal = (2, 2), (6, 2)
    rest = partial(blocks_apart, goal)
    return {
        "search": _row({"": _maze(Picture(small, path=way, labels=letters(small)))}),
        "costs": _row({"": _graph(square, "ab ac cd db", costs=(9, 1, 3, 2))}),
        "depth-and-breadth": _row(
            {"A": _searched(loops, "dfs", (0, 0), (4, 0)), "B": _searched(loops, "bfs", (0, 0), (4, 0))}
        ),
        "estimate": _row(
            {
                "A": _searched(field, "dijkstra", start, goal, lambda a, b: 1),
                "B": _searched(field, "aStar", start, goal, lambda a, b: 1, rest),
            }
        ),
    }


def _generators() -> dict[str, str]:
    spreading, joining = _generated(5, 5, "generateSearch", (0, 0)), _generated(4, 3, "generateKruskal")
    grown = {}
    for newest in (0, 0.7, 1):
        maze = Maze.from_edges(8, 8, _generated(8, 8, "generateGrowing", (0, 0), newest))
        grown[f"newest = {newest}"] = _maze(Picture(maze, path=_watched(maze).bfs((0, 0), (7, 7))))
    return {
        "generate": _row(
            {str(n): _maze(Picture(Maze.from_edges(5, 5, spreading[:n]), start=(0, 0))) for n in (4, 12, 24)}
        ),
        "growing": _row(grown),
        "components": _row({str(n): _components(Maze.from_edges(4, 3, joining[:n])) for n in (0, 4, 8, 11)}),
    }


def reference_on(maze: Maze) -> Any:
    """A `Laby` of the reference solution, outside the sandbox."""
    laby = runpy.run_path(str(teacher_folder("reference") / "laby.py"))["Laby"](maze.width, maze.height)
    for a, b in maze.edges():
        laby.setEdge(a, int(a[0] == b[0]))
    return laby


def _watched(maze: Maze) -> Any:
    """The reference on this maze. It notes the cells that it explores and the edges that it opens."""
    laby = reference_on(maze)
    laby.explored, laby.opened, neighbours = [], [], laby.neighbours
    laby.neighbours = lambda cell: laby.explored.append(cell) or neighbours(cell)
    laby.setEdge = lambda cell, d: laby.opened.append((cell, laby.move(cell, d)))
    return laby


def _generated(width: int, height: int, method: str, *arguments: Any) -> list[Edge]:
    laby = _watched(Maze.from_edges(width, height))
    random.seed(_SEED)
    getattr(laby, method)(*arguments)
    return list(laby.opened)


def _searched(maze: Maze, method: str, start: Cell, goal: Cell, *arguments: Any) -> str:
    laby = _watched(maze)
    path = getattr(laby, method)(start, goal, *arguments)
    order = {cell: str(number) for number, cell in enumerate(laby.explored) if cell != start}
    return _maze(Picture(maze, start=start, goal=goal, path=path, labels=order))


def _components(maze: Maze) -> str:
    labels = {cell: min(letters(maze)[other] for other in piece) for piece in facts.pieces(maze) for cell in piece}
    return _maze(Picture(maze, labels=labels))


def letters(maze: Maze) -> dict[Cell, str]:
    """A name for each cell, in reading order."""
    return dict(zip(sorted(maze.cells(), key=lambda cell: cell[::-1]), ascii_lowercase, strict=False))


def _maze(picture: Picture, axes: bool = False) -> str:
    return re.sub(r'<title>.*?</title>| (style|class)="(?!answer)[^"]*"', "", svg(picture, Texts("en"), axes=axes))


def _graph(
    places: Mapping[str, tuple[float, float]],
    edges: str | Sequence[tuple[str, str]],
    path: str = "",
    directed: bool = False,
    named: str = "",
    costs: Sequence[int] = (),
) -> str:
    """Nodes and edges. In the short form, "ab bc" is two edges, and "abc" a path that is drawn thick."""
    at = {name: (_STEP * x + _RADIUS + 2, _STEP * y + _RADIUS + 2) for name, (x, y) in places.items()}
    thick, shapes = {frozenset(step) for step in pairwise(path)}, []
    pairs = [(pair[0], pair[1]) for pair in (edges.split() if isinstance(edges, str) else edges)]
    for a, b in pairs:
        (x, y), (u, v) = at[a], at[b]
        colour, width = (_BLUE, 6) if frozenset((a, b)) in thick else (_INK, 2)
        shapes.append(f'<path d="M{x:g} {y:g}L{u:g} {v:g}" stroke="{colour}" stroke-width="{width}"/>')
        if directed:
            dx, dy = (u - x) / dist(at[a], at[b]), (v - y) / dist(at[a], at[b])
            turned = f"matrix({dx:.3f} {dy:.3f} {-dy:.3f} {dx:.3f} {u:g} {v:g})"
            shapes.append(f'<path d="M{-_RADIUS} 0l-11 5v-10z" fill="{_INK}" transform="{turned}"/>')
    for (a, b), cost in zip(pairs, costs, strict=False):
        x, y = (at[a][0] + at[b][0]) / 2, (at[a][1] + at[b][1]) / 2
        shapes.append(f'<circle cx="{x:g}" cy="{y:g}" r="9" fill="#fff"/>')
        shapes.append(f'<text x="{x:g}" y="{y + 5:g}" font-size="15" font-weight="700" fill="{_BLUE}">{cost}</text>')
    for name, (x, y) in at.items():
        shapes.append(f'<circle cx="{x:g}" cy="{y:g}" r="{_RADIUS}" fill="#fff" stroke="{_INK}" stroke-width="2"/>')
        if not named or name in named:
            shapes.append(f'<text x="{x:g}" y="{y + 4.5:g}" font-size="{15 if len(name) == 1 else 12}">{name}</text>')
    width, height = (round(max(place[axis] for place in at.values()) + _RADIUS + 2) for axis in (0, 1))
    return f'<svg width="{width}" height="{height}">{"".join(shapes)}</svg>'


def _row(panels: Mapping[str, str]) -> str:
    """Drawings side by side, each above its label, on white so that a dark theme does not hide them."""
    sizes = [[int(n) for n in re.findall(r' (?:width|height)="(\d+)"', panel)[:2]] for panel in panels.values()]
    tallest, x, shapes = max(height for _, height in sizes), 8, []
    for (label, panel), (width, height) in zip(panels.items(), sizes, strict=True):
        shapes.append(f'<g transform="translate({x} {8 + (tallest - height) // 2})">{panel}</g>')
        shapes.append(f'<text x="{x + width // 2}" y="{tallest + 30}" font-size="20" font-weight="600">{label}</text>')
        x += width + _GAP
    width, height = x - _GAP + 8, tallest + (40 if "".join(panels).strip() else 16)
    scale = min(1, _WIDEST / width)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.0f}" height="{height * scale:.0f}" '
        f'viewBox="0 0 {width} {height}" '
        f'font-family="system-ui,Arial,sans-serif" text-anchor="middle" fill="{_INK}">'
        f'<rect width="{width}" height="{height}" fill="#fff"/>{"".join(shapes)}</svg>\n'
    )
