"""Pictures in ASCII, laid out as `print(maze)` is."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise, zip_longest
from typing import NamedTuple

from grader.core.texts import Texts
from grader.mazes.drawing.parts import Parts, cost_signs, has_wall, lettered_costs, open_costs, parts_of
from grader.mazes.drawing.scene import Scene
from grader.mazes.maze import Cell, Edge, edge_between

_MOST_ROWS = 12
_MOST_LETTERED = 6  # columns and rows, where each cost needs an entry in the legend
_GUTTER = "    "
_NARROWEST_CAPTION = 32
_ARROWS = {(1, 0): ">", (0, 1): "v", (-1, 0): "<", (0, -1): "^"}


class _Window(NamedTuple):
    xs: range
    ys: range

    def has(self, cell: Cell) -> bool:
        return cell[0] in self.xs and cell[1] in self.ys

    def touches(self, edge: Edge) -> bool:
        return self.has(edge[0]) or self.has(edge[1])


def draw(pictures: Sequence[Scene], texts: Texts, width: int = 80, *, whole: bool = False) -> str:
    """Side by side where they fit, with a legend. Unless `whole`, a large maze is cut down to what matters."""
    parts = [parts_of(picture) for picture in pictures]
    windows = [_window(one, parts, width, whole) for one in parts]
    costs = [
        {edge: cost for edge, cost in open_costs(picture).items() if all(map(window.has, edge))}
        for picture, window in zip(pictures, windows, strict=True)
    ]
    signs = cost_signs(cost for shown in costs for cost in shown.values())
    blocks: list[list[list[str]]] = []
    used: set[str] = set()
    notes: list[str] = []
    for one, window, shown in zip(parts, windows, costs, strict=True):
        sheet = _Sheet(one, window, {edge: signs[cost] for edge, cost in shown.items()})
        lines, maze = sheet.lines(), one.picture.maze
        room = min(max(_NARROWEST_CAPTION, *map(len, lines)), width)
        caption = texts.say(one.picture.caption) if one.picture.caption else ""
        remarks = [line for remark in one.remarks(texts) for line in _paragraph(remark, room)]
        blocks.append([_paragraph(caption, room), lines + remarks])
        used |= sheet.used
        if len(window.xs) * len(window.ys) < maze.size:
            first, last = (window.xs[0], window.ys[0]), (window.xs[-1], window.ys[-1])
            notes.append(texts("drawing.cropped", first=first, last=last, width=maze.width, height=maze.height))
    legend = [f"{sign} {texts(f'drawing.sign.{name}')}" for name, sign in _LEGEND.items() if name in used]
    if signs:
        legend += [texts("drawing.sign.costs"), *lettered_costs(signs)]
    footer = [line for note in dict.fromkeys(notes) for line in _paragraph(note, width)]
    return "\n".join([*_side_by_side(blocks, width), *_filled(legend, width, "   "), *footer])


_LEGEND = {
    "start": "S",
    "goal": "G",
    "path": "* >",
    "both_ways": "=",
    "bad_wall": "X",
    "bad_opening": "!",
    "bad_cell": "[ ]",
}


class _Sheet:
    """The characters of one picture. `used` names the signs on it."""

    def __init__(self, parts: Parts, window: _Window, costs: Mapping[Edge, str]) -> None:
        self.parts, self.window, self.used = parts, window, set[str]()
        self.pitch = _pitch(parts, costs.values())
        self.margin = len(str(window.ys[-1])) + 1
        length = self.margin + len(window.xs) * self.pitch + 2
        self.rows = [[" "] * length for _ in range(2 * len(window.ys) + 2)]
        self._walls()
        self._cells()
        self._edges(costs)

    def lines(self) -> list[str]:
        return ["".join(row).rstrip() for row in self.rows]

    def _put(self, a: Cell, b: Cell, text: str) -> None:
        """Centre `text` halfway between the middles of two cells."""
        xs, ys = self.window
        row = a[1] + b[1] - 2 * ys.start + 2
        column = self.margin + (a[0] + b[0] - 2 * xs.start + 1) * self.pitch // 2 - len(text) // 2
        self.rows[row][column : column + len(text)] = text

    def _walls(self) -> None:
        maze, (xs, ys) = self.parts.picture.maze, self.window
        for x in xs:
            self._put((x, ys.start - 1), (x, ys.start - 1), str(x))
        for y in ys:
            self.rows[2 * (y - ys.start + 1)][: self.margin] = f"{y} ".rjust(self.margin)
        for x in range(xs.start - 1, xs.stop):
            for y in range(ys.start - 1, ys.stop):
                self._put((x, y), (x + 1, y + 1), "+")
                if y in ys and has_wall(maze, ((x, y), (x + 1, y))):
                    self._put((x, y), (x + 1, y), "|")
                if x in xs and has_wall(maze, ((x, y), (x, y + 1))):
                    self._put((x, y), (x, y + 1), "-" * (self.pitch - 1))

    def _cells(self) -> None:
        picture = self.parts.picture
        inside = dict.fromkeys(filter(self.window.has, self.parts.visited), "*")
        if inside:
            self.used.add("path")
        for cell, label in picture.labels.items():
            if self.window.has(cell) and label.strip(" "):
                inside[cell] = "".join(c if " " <= c <= "~" else "?" for c in label[:3])
        for name, end in (("start", picture.start), ("goal", picture.goal)):
            if end and self.window.has(end):
                inside[end] = "S=G" if picture.start == picture.goal else _LEGEND[name]
                self.used.add(name)
        for cell in filter(self.window.has, self.parts.bad_cells):
            inside[cell] = f"[{inside.get(cell, ' ')}]"
            self.used.add("bad_cell")
        for cell, text in inside.items():
            self._put(cell, cell, text)

    def _edges(self, costs: Mapping[Edge, str]) -> None:
        signs: dict[Edge, str] = {}
        for a, b in filter(self.window.touches, self.parts.steps):
            edge = edge_between(a, b)
            signs[edge] = _LEGEND["both_ways"] if edge in signs else _ARROWS[b[0] - a[0], b[1] - a[1]]
        for name, edges in (("bad_wall", self.parts.bad_walls), ("bad_opening", self.parts.bad_openings)):
            signs |= dict.fromkeys(filter(self.window.touches, edges), _LEGEND[name])
        self.used |= {name for name, sign in _LEGEND.items() if sign in signs.values()}
        for edge in signs.keys() | costs.keys():
            sign, cost = signs.get(edge, ""), costs.get(edge, "")
            self._put(*edge, cost + sign if sign == ">" else sign + cost)


def _pitch(parts: Parts, costs: Iterable[str]) -> int:
    """Characters from one wall to the next."""
    picture = parts.picture
    in_brackets = (
        3 if cell == picture.start == picture.goal else len(picture.labels.get(cell, "")) for cell in parts.bad_cells
    )
    longest_cost = max(map(len, costs), default=0)
    pitch = 6 if any(length > 1 for length in in_brackets) else 4
    return pitch + 2 * (longest_cost // 2 + 1) if longest_cost else pitch


def _window(parts: Parts, together: Sequence[Parts], width: int, whole: bool) -> _Window:
    """Pictures of one size get the same part of the board, so that they can be compared."""
    maze = parts.picture.maze
    if whole:
        return _Window(range(maze.width), range(maze.height))
    alike = [p for p in together if (p.picture.maze.width, p.picture.maze.height) == (maze.width, maze.height)]
    signs = cost_signs(cost for one in alike for cost in one.picture.costs.values())
    pitch = max(_pitch(one, signs.values()) for one in alike)
    columns, rows = max((width - len(str(maze.height)) - 2) // pitch, 2), _MOST_ROWS
    if len(lettered_costs(signs)) > 2 * _MOST_LETTERED**2:
        columns, rows = min(columns, _MOST_LETTERED), _MOST_LETTERED
    cells = [cell for cell in _what_matters(alike) if maze.on_board(cell)] or [(0, 0)]
    (left, top), (right, bottom) = cells[0], cells[0]
    for x, y in cells:
        # A rim stays free, so that nothing stands at the very edge of the cut.
        if max(right, x) - min(left, x) < columns - 2 and max(bottom, y) - min(top, y) < rows - 2:
            left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    return _Window(_around(left, right, columns, maze.width), _around(top, bottom, rows, maze.height))


def _what_matters(alike: Sequence[Parts]) -> Iterator[Cell]:
    """Most important first: the faults, where two paths part, the ends of the route, the labels."""
    for parts in alike:
        yield from chain(*parts.bad_walls, *parts.bad_openings, parts.bad_cells, *parts.jumps)
    for one, other in pairwise(alike):
        forks = (a + b for a, b in zip(one.steps, other.steps, strict=False) if a != b)
        yield from next(forks, ())
    for parts in alike:
        picture = parts.picture
        yield from filter(None, (picture.start, picture.goal))
        yield from chain(*parts.steps[:1], *parts.steps[-1:], picture.labels)


def _around(low: int, high: int, length: int, limit: int) -> range:
    first = max(min((low + high + 1 - length) // 2, limit - length), 0)
    return range(first, min(first + length, limit))


def _side_by_side(blocks: Sequence[list[list[str]]], width: int) -> list[str]:
    """Each block is a caption and a body. In a row of blocks, the bodies begin on one line."""
    rows: list[list[tuple[int, list[list[str]]]]] = []
    for block in blocks:
        room = max(map(len, chain(*block)))
        if not rows or sum(taken + len(_GUTTER) for taken, _ in rows[-1]) + room > width:
            rows.append([])
        rows[-1].append((room, block))
    lines: list[str] = []
    for row in rows:
        lines += [""] if lines else []
        for section in zip(*(block for _, block in row), strict=True):
            for pieces in zip_longest(*section, fillvalue=""):
                lines.append(_GUTTER.join(p.ljust(room) for p, (room, _) in zip(pieces, row, strict=True)).rstrip())
    return lines


def _paragraph(text: str, width: int) -> list[str]:
    """A cell such as (3, 1) stays on one line."""
    return _filled(re.findall(r"(?:\(-?\d{1,9}, |\S)+", text), width, " ")


def _filled(pieces: Iterable[str], width: int, space: str) -> list[str]:
    """Lines that break between the pieces only."""
    lines: list[str] = []
    for piece in pieces:
        if lines and len(lines[-1]) + len(space) + len(piece) <= width:
            lines[-1] += space + piece
        else:
            lines.append(piece)
    return lines
