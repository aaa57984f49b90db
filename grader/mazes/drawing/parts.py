"""What the text drawing and the SVG drawing both work out from a picture."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, pairwise, product

from grader.core.texts import Texts
from grader.mazes.drawing.scene import Scene
from grader.mazes.maze import DOWN, RIGHT, Cell, Edge, Maze, blocks_apart, edge_between

_LONGEST_COST = 5  # characters; a longer number gets a letter
_LETTERS = "abcdefghjkmnpqrstuwyz"  # none that looks like a digit, an arrow or an axis
_MOST_JUMPS = 3


@dataclass(frozen=True)
class Parts:
    """A picture's path and faults, sorted into what can be drawn. However long the path, this fits the board."""

    picture: Scene
    visited: frozenset[Cell]
    steps: tuple[Edge, ...]  # from one cell to the next, each once, with at least one end on the board
    jumps: tuple[Edge, ...]  # the first few between cells that are not side by side
    outside: Cell | None  # the first cell of the path that is off the board
    gaps: tuple[Edge, ...]  # in the outer wall
    bad_walls: tuple[Edge, ...]
    bad_openings: tuple[Edge, ...]
    bad_cells: tuple[Cell, ...]

    def remarks(self, texts: Texts) -> list[str]:
        """What lines on a grid cannot show."""
        remarks = [texts("drawing.jump", here=a, there=b) for a, b in self.jumps]
        if self.outside:
            remarks.append(texts("drawing.outside", cell=self.outside))
        if self.gaps:
            remarks.append(texts("drawing.gap", cell=self.gaps[0][0]))
        return remarks


def parts_of(picture: Scene) -> Parts:
    maze = picture.maze
    path = [(int(x), int(y)) for x, y in picture.path]
    moves = dict.fromkeys(pairwise(path))
    wrong = [((int(x), int(y)), (int(u), int(v))) for (x, y), (u, v) in picture.bad_steps]
    gaps = _gaps(maze)
    bad_edges = dict.fromkeys([*(edge_between(a, b) for a, b in wrong if _is_step(maze, a, b)), *gaps])
    loose_ends = [cell for a, b in wrong if not _is_step(maze, a, b) for cell in (a, b)]
    bad_cells = [*((int(x), int(y)) for x, y in picture.bad_cells), *loose_ends]
    return Parts(
        picture,
        visited=frozenset(filter(maze.on_board, path)),
        steps=tuple((a, b) for a, b in moves if _is_step(maze, a, b)),
        jumps=tuple((a, b) for a, b in moves if blocks_apart(a, b) > 1 and maze.on_board(a) and maze.on_board(b))[
            :_MOST_JUMPS
        ],
        outside=next((cell for cell in path if not maze.on_board(cell)), None),
        gaps=gaps,
        bad_walls=tuple(edge for edge in bad_edges if has_wall(maze, edge)),
        bad_openings=tuple(edge for edge in bad_edges if not has_wall(maze, edge)),
        bad_cells=tuple(dict.fromkeys(filter(maze.on_board, bad_cells))),
    )


def has_wall(maze: Maze, edge: Edge) -> bool:
    """Unlike `Maze.is_open`, this sees a gap in the outer wall."""
    a, b = edge
    return not (maze.on_board(a) and maze.openings[maze.index(a)] & (RIGHT if a[1] == b[1] else DOWN))


def open_costs(picture: Scene) -> dict[Edge, float]:
    return {edge: cost for edge, cost in picture.costs.items() if picture.maze.is_open(*edge)}


def cost_signs(costs: Iterable[float]) -> dict[float, str]:
    """What stands on an edge: its cost, or a letter where that is long. Nothing is rounded into a tie."""
    letters = _names()
    written = _written(sorted(set(costs)))
    return {cost: text if len(text) <= _LONGEST_COST else next(letters) for cost, text in written.items()}


def lettered_costs(signs: Mapping[float, str]) -> list[str]:
    """What the letters among `signs` stand for."""
    return [f"{signs[cost]}={text}" for cost, text in _written(list(signs)).items() if len(text) > _LONGEST_COST]


def _written(costs: Sequence[float]) -> dict[float, str]:
    short = {cost: f"{cost:.12g}" for cost in costs}
    return short if len(set(short.values())) == len(costs) else {c: repr(c).removesuffix(".0") for c in costs}


def _names() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(_LETTERS, repeat=length))


def _gaps(maze: Maze) -> tuple[Edge, ...]:
    right, bottom = maze.width - 1, maze.height - 1
    border = [((right, y), (right + 1, y)) for y in range(maze.height)]
    border += [((x, bottom), (x, bottom + 1)) for x in range(maze.width)]
    return tuple(edge for edge in border if not has_wall(maze, edge))


def _is_step(maze: Maze, a: Cell, b: Cell) -> bool:
    return blocks_apart(a, b) == 1 and (maze.on_board(a) or maze.on_board(b))
