"""Pictures as SVG. No sign rests on colour alone, and none needs a style sheet, a script or an id.

`dark.css` has the colours for a dark page.
"""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby
from math import hypot

from grader.core.texts import Texts, printable
from grader.mazes.drawing.parts import Parts, cost_signs, has_wall, lettered_costs, open_costs, parts_of
from grader.mazes.drawing.scene import Scene
from grader.mazes.maze import Cell, Edge, Maze, edge_between

CELL = 20
"""The side of a cell in the drawing's units. The board's upper left corner is the origin."""

_MOST_NUMBERED = 100  # cells; a larger maze shows its costs as shades
_WIDEST = 720  # pixels
INK, _AXIS, PATH, _BAD, _BAD_FILL = "#1f2937", "#5b6472", "#1558c0", "#c2181c", "#fde3e1"
_HILL, _SHADES = "#b3822a", (0, 0.18, 0.36, 0.54, 0.72)  # a colour, and how much of it


def svg(picture: Scene, texts: Texts, *, axes: bool = True, under: str = "", over: str = "") -> str:
    """The maze alone; `figures` adds captions and a legend. What lies on the maze is in the group `answer`.

    `under` and `over` are further SVG, to go below the walls and on top of everything.
    """
    maze, parts = picture.maze, parts_of(picture)
    numbered = maze.size <= _MOST_NUMBERED and bool(picture.costs)
    side = max(maze.width, maze.height)
    pixels = min(3.6 if numbered else 2.2, _WIDEST / (CELL * (side + 2)))  # for each unit
    zoom = max(0.62 if numbered else 1, 1.5 / pixels)  # signs keep a legible size, whatever the cells do
    rim = round(CELL * 0.8 if parts.outside else 6 * zoom)
    before = rim + (round(10 * zoom) if axes else 0)
    width, height = CELL * maze.width + before + rim, CELL * maze.height + before + rim
    title = texts.say(picture.caption) if picture.caption else ""
    title = title or texts("drawing.maze", width=maze.width, height=maze.height)
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-before} {-before} {width} {height}" '
            f'width="{round(width * pixels)}" height="{round(height * pixels)}" class="maze" role="img" '
            'style="max-width:100%;height:auto" font-family="system-ui,Arial,sans-serif" text-anchor="middle">'
            f"<title>{escape(printable(title))}</title>"
            f'<rect x="{-before}" y="{-before}" width="{width}" height="{height}" fill="#fff"/>',
            "" if numbered else _terrain(open_costs(picture)),
            under,
            _hatched(parts.bad_cells),
            _axes(maze, zoom, rim) if axes else "",
            _walls(maze, zoom),
            f'<g class="answer">{_route(parts, zoom)}{_faults(parts, zoom)}{_labels(picture, zoom)}</g>',
            _numbers(open_costs(picture)) if numbered else "",
            _ends(picture, zoom),
            over,
            "</svg>",
        ]
    )


def figures(pictures: Sequence[Scene], texts: Texts) -> str:
    """HTML: the pictures side by side where they fit, each with its caption, and one legend."""
    shown = []
    for picture in pictures:
        caption = f"<figcaption><b>{escape(texts.say(picture.caption))}</b></figcaption>" if picture.caption else ""
        remarks = "".join(f"<div>{escape(remark)}</div>" for remark in parts_of(picture).remarks(texts))
        style = "margin:0;max-width:100%;break-inside:avoid"
        shown.append(f'<figure style="{style}">{caption}{svg(picture, texts)}{remarks}</figure>')
    row = f'<div style="display:flex;flex-wrap:wrap;gap:.6em 1.6em">{"".join(shown)}</div>'
    return f'<div class="drawing">{row}{legend(pictures, texts)}</div>' if pictures else ""


def legend(pictures: Sequence[Scene], texts: Texts, more: Iterable[tuple[str, str]] = ()) -> str:
    """HTML for the signs that the pictures use. `more` has further entries: SVG for one cell, and its meaning."""
    entries = list(more)
    for picture in pictures:
        parts, costs = parts_of(picture), open_costs(picture)
        signs = {
            "start": picture.start and _badge(10, 10, "S", 1.2),
            "goal": picture.goal and _badge(10, 10, "G", 1.2),
            "path": parts.visited and stroke("M2 10H18M8 6l4 4l-4 4", PATH, 2),
            "bad_wall": parts.bad_walls and stroke("M10 1V19", INK, 2) + stroke(_cross(10, 10, 5), _BAD, 2.4),
            "bad_opening": parts.bad_openings and _dashed("M1 10H19", 1),
            "bad_cell": parts.bad_cells and _hatched([(0, 0)]),
        }
        entries += [(sign, texts(f"drawing.sign.{name}")) for name, sign in signs.items() if isinstance(sign, str)]
        if picture.maze.size > _MOST_NUMBERED:
            for shade, values in groupby(_shades(costs.values()).items(), key=lambda pair: pair[1]):
                low, *others = (f"{cost:.6g}" for cost, _ in values)
                patch = _shaded(_patch(10, 10), shade) + stroke(_patch(10, 10), _AXIS, 0.6)
                entries.append((patch, texts("drawing.sign.shade", cost="–".join([low, *others[-1:]]))))
        elif costs:
            entries += [
                ("", text) for text in (texts("drawing.sign.costs"), *lettered_costs(cost_signs(costs.values())))
            ]
    icon = '<svg class="maze" viewBox="0 0 20 20" width="18" height="18" text-anchor="middle" aria-hidden="true" '
    icon += 'style="vertical-align:-4px"><rect width="20" height="20" fill="#fff"/>{}</svg> '
    spans = (f"<span>{sign and icon.format(sign)}{escape(text)}</span>" for sign, text in dict.fromkeys(entries))
    style = "display:flex;flex-wrap:wrap;gap:.2em 1.2em;margin:.4em 0;font-size:.85em"
    return f'<div class="legend" style="{style}">{"".join(spans)}</div>' if entries else ""


def middle(cell: Cell) -> tuple[int, int]:
    return CELL * cell[0] + CELL // 2, CELL * cell[1] + CELL // 2


def _between(a: Cell, b: Cell) -> tuple[int, int]:
    return CELL * (a[0] + b[0] + 1) // 2, CELL * (a[1] + b[1] + 1) // 2


def stroke(data: str, colour: str, width: float, more: str = 'stroke-linecap="round" stroke-linejoin="round"') -> str:
    return f'<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width:.3g}" {more}/>' if data else ""


def _dashed(data: str, zoom: float) -> str:
    return stroke(data, _BAD, 4 * zoom, 'stroke-dasharray="2.5 1.5"')


def _text(x: float, y: float, text: str, size: float) -> str:
    return f'<text x="{x:g}" y="{y + 0.35 * size:.1f}">{escape(text)}</text>'


def _runs(edges: Iterable[Edge], across: bool = False) -> str:
    """Path data along these edges, or along the walls `across` them. Pieces in one straight line are joined."""
    pieces: list[tuple[bool, int, int]] = []  # upright?, which line, where on it
    for a, b in edges:
        x, y = _between(a, b)
        upright = (a[0] == b[0]) != across
        pieces.append((upright, x, y - CELL // 2) if upright else (upright, y, x - CELL // 2))
    data = []
    for _, run in groupby(enumerate(sorted(pieces)), key=lambda p: (*p[1][:2], p[1][2] - CELL * p[0])):
        (_, (upright, line, start)), *rest = run
        length = CELL * (1 + len(rest))
        data.append(f"M{line} {start}v{length}" if upright else f"M{start} {line}h{length}")
    return "".join(data)


def _walls(maze: Maze, zoom: float) -> str:
    sides = [((x, y), (x + 1, y)) for x in range(-1, maze.width) for y in range(maze.height)]
    sides += [((x, y), (x, y + 1)) for x in range(maze.width) for y in range(-1, maze.height)]
    walls = stroke(_runs((side for side in sides if has_wall(maze, side)), across=True), INK, 1.6 * zoom**0.7)
    # A dot at each corner shows the cells where no wall does.
    posts = "".join(
        f"M{CELL} {CELL * y}H{CELL * maze.width + 1 - CELL}" for y in range(1, maze.height) if maze.width > 1
    )
    return stroke(posts, _AXIS, 1.3, f'stroke-linecap="round" stroke-dasharray="0 {CELL}"') + walls


def _axes(maze: Maze, zoom: float, rim: int) -> str:
    every = 1 if zoom < 1.3 else 5 if zoom < 3 else 10
    size, away = 6 * zoom, -rim - 2 * zoom
    numbers = [_text(middle((x, 0))[0], away, str(x), size) for x in range(0, maze.width, every)]
    numbers += [_text(away, middle((0, y))[1], str(y), size) for y in range(0, maze.height, every)]
    return f'<g font-size="{size:.3g}" fill="{_AXIS}">{"".join(numbers)}</g>'


def _shades(costs: Iterable[float]) -> dict[float, float]:
    ranked = sorted(set(costs))
    return {
        cost: _SHADES[round(rank * (len(_SHADES) - 1) / max(len(ranked) - 1, 1))] for rank, cost in enumerate(ranked)
    }


def _terrain(costs: dict[Edge, float]) -> str:
    """A cost belongs to a step, so each step has its own patch, from the middle of one cell to that of the next."""
    shades, patches = _shades(costs.values()), dict.fromkeys(_SHADES[1:], "")
    for edge, cost in costs.items():
        if shades[cost]:
            patches[shades[cost]] += _patch(*_between(*edge))
    return "".join(_shaded(data, shade) for shade, data in patches.items() if data)


def _patch(x: int, y: int) -> str:
    half = CELL // 2
    return f"M{x - half} {y}l{half}-{half} {half} {half}-{half} {half}z"


def _shaded(data: str, shade: float) -> str:
    return f'<path d="{data}" fill="{_HILL}" fill-opacity="{shade}"/>'


def _numbers(costs: dict[Edge, float]) -> str:
    signs = cost_signs(costs.values())
    numbers = "".join(_text(*_between(*edge), signs[cost], 4) for edge, cost in costs.items())
    halo = 'stroke="#fff" stroke-width="1.8" stroke-linejoin="round" paint-order="stroke"'
    return f'<g font-size="4" font-weight="600" fill="{INK}" {halo}>{numbers}</g>'


def _route(parts: Parts, zoom: float) -> str:
    line = _runs({edge_between(a, b) for a, b in parts.steps})
    lonely = parts.visited - {cell for step in parts.steps for cell in step}
    dots = "".join("M{} {}h0".format(*middle(cell)) for cell in sorted(lonely))
    # An arrowhead stands before the cell that it points to, which leaves the middle of the edge to the cost.
    along = 0.78 if zoom < 1 else 0.58
    heads = "".join(arrowhead(a, b, along, 2.6 * zoom) for a, b in parts.steps[:: max(round(zoom**3), 1)])
    leaps = "".join("M{} {}L{} {}".format(*middle(a), *middle(b)) for a, b in parts.jumps)
    heads += "".join(arrowhead(a, b, 0.5, 2.6 * zoom) for a, b in parts.jumps)
    dotted = f'stroke-linecap="round" stroke-dasharray="0 {3 * zoom:.3g}"'
    return (
        stroke(line, PATH, 2.2 * zoom)
        + stroke(heads, PATH, 1.5 * zoom)
        + stroke(dots, PATH, 6 * zoom)
        + stroke(leaps, PATH, 1.6 * zoom, dotted)
    )


def arrowhead(a: Cell, b: Cell, along: float, size: float) -> str:
    (x, y), (u, v) = middle(a), middle(b)
    dx, dy = (size * d / hypot(u - x, v - y) for d in (u - x, v - y))
    x_tip, y_tip = x + (u - x) * along, y + (v - y) * along
    return f"M{x_tip - dx - dy:.5g} {y_tip - dy + dx:.5g}l{dx + dy:.3g} {dy - dx:.3g} {dy - dx:.3g} {-dx - dy:.3g}"


def _cross(x: int, y: int, arm: float) -> str:
    return f"M{x - arm:g} {y - arm:g}l{2 * arm:g} {2 * arm:g}m0 {-2 * arm:g}l{-2 * arm:g} {2 * arm:g}"


def _faults(parts: Parts, zoom: float) -> str:
    crosses = "".join(_cross(*_between(*edge), round(3.5 * zoom, 1)) for edge in parts.bad_walls)
    marked = _dashed(_runs(parts.bad_openings), zoom)
    return marked + stroke(crosses, "#fff", 4.4 * zoom) + stroke(crosses, _BAD, 2.2 * zoom)


def _hatched(cells: Iterable[Cell]) -> str:
    data = "".join(f"M{CELL * x + 2} {CELL * y + 2}h16v16h-16zm0 8l8-8m8 0l-16 16m8 0l8-8" for x, y in cells)
    return f'<path d="{data}" fill="{_BAD_FILL}" stroke="{_BAD}" stroke-width=".6"/>' if data else ""


def _labels(picture: Scene, zoom: float) -> str:
    size = 8 * min(zoom, 1)
    labels = {cell: label for cell, label in picture.labels.items() if picture.maze.on_board(cell) and label.strip(" ")}
    shown = "".join(
        _text(*middle(cell), "".join(c if c.isprintable() else "?" for c in label[:3]), size)
        for cell, label in labels.items()
    )
    halo = 'stroke="#fff" stroke-width="2.4" stroke-linejoin="round" paint-order="stroke"'
    return f'<g font-size="{size:.3g}" font-weight="600" fill="{INK}" {halo}>{shown}</g>' if shown else ""


def _ends(picture: Scene, zoom: float) -> str:
    badges = []
    for letter, cell, aside in (("S", picture.start, -1), ("G", picture.goal, 1)):
        if cell and picture.maze.on_board(cell):
            shift = aside * 3.6 * zoom if picture.start == picture.goal else 0
            x, y = middle(cell)
            badges.append(_badge(x + shift, y + shift, letter, zoom * (0.8 if shift else 1)))
    return "".join(badges)


def _badge(x: float, y: float, letter: str, zoom: float) -> str:
    """The start is a light disc, the goal a dark square."""
    half, size = 5.6 * zoom, 7.5 * zoom
    paper, ink, corner = ("#fff", INK, half) if letter == "S" else (INK, "#fff", half / 4)
    return (
        f'<rect x="{x - half:.1f}" y="{y - half:.1f}" width="{2 * half:.3g}" height="{2 * half:.3g}" '
        f'rx="{corner:.3g}" fill="{paper}" stroke="{INK}" stroke-width="{zoom:.2g}"/>'
        f'<g font-size="{size:.3g}" font-weight="700" fill="{ink}">{_text(x, y, letter, size)}</g>'
    )
