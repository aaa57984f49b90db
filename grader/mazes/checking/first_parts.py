"""Whether an attempt that fails on ordinary mazes really does the first part of its work."""

from collections.abc import Iterator, Mapping, Sequence, Sized
from itertools import pairwise, takewhile

from grader.core.recording import Compound, Held
from grader.course import Answer, Call
from grader.course.observed import Observed
from grader.mazes.graphs.rules import listed_cells, marked_cells
from grader.mazes.held_cells import by_cell, cell_of
from grader.mazes.maze import Cell, Maze, blocks_apart
from grader.mazes.reading import as_cell, as_truth, maze_of

_WATCHED = 4  # mazes, of which one may show nothing
_FEWEST_CELLS = 4
_MOSTLY = 0.75


def explores(observed: Observed) -> bool:
    """Some variable gathers cells along the passages of the maze."""
    calls = [call for call in observed.calls if _is_winding(call)]
    calls = sorted(calls, key=lambda call: -call.size)[:_WATCHED]
    misses = 0
    for call in calls:
        maze = maze_of(call)
        misses += not any(_follows_passages(cells, maze) for cells in _gathered(observed.variables(call), maze))
        if misses > 1:
            return False
    return len(calls) - misses >= _WATCHED - 1


def looks_for_a_cycle(observed: Observed) -> bool:
    """It explores, or it stops at its second cell, having taken the way back for a cycle."""

    def steps_there_and_back(cell: Cell) -> bool:
        call, held = Call(maze=Maze.from_edges(3, 3, [((0, 0), cell)])), dict[str, list[Cell | None]]()
        for name, value in (variable for moment in observed.variables(call) for variable in moment.items()):
            held.setdefault(name, []).append(cell_of(value))
        return says(call) is True and any((0, 0) in row[row.index(cell) :] for row in held.values() if cell in row)

    def says(call: Call) -> bool | None:
        return as_truth((observed.answer(call) or Answer()).value)

    is_hasty = says(Call(maze=Maze.from_edges(3, 3))) is False and all(map(steps_there_and_back, [(1, 0), (0, 1)]))
    return is_hasty or explores(observed)


def grows_a_tree(observed: Observed) -> bool:
    """By chance it opens a good part of a tree, or joins all cells and leaves many walls standing."""
    calls = [observed.calls[0].but(seed=seed, state={"maze": Maze.from_edges(8, 8)}) for seed in (1, 2, 3)]
    made = [answer.maze for answer in takewhile(bool, map(observed.answer, calls)) if answer]
    if len(made) == len(calls):
        return len(set(made)) > 1 and all(maze and (_is_a_start(maze, 20) or _joins_all(maze)) for maze in made)
    ends = (_last_walls(observed.variables(call), maze_of(call)) for call in calls)
    return sum(_is_a_start(maze, _FEWEST_CELLS) and _is_one_piece(maze) for maze in ends) > 1


def looks_around(observed: Observed) -> bool:
    """It gives cells beside the one asked about, or one thing for each open side."""
    found = [(call.args[0], call.expected, answer.value) for call, answer in observed.trials if call.expected]
    beside = [{blocks_apart(cell, c) for c in listed_cells(yours) or ()} - {0} == {1} for cell, _, yours in found]
    return _mostly(beside) or _mostly(
        [isinstance(yours, Sized) and len(yours) == len(right) for _, right, yours in found]
    )


def counts_with_the_edges(observed: Observed) -> bool:
    """Its count moves one way whenever a few more walls are opened."""
    edges = sorted(Maze.without_walls(5, 5).edges(), key=lambda edge: (3 * edge[0][0] + 5 * edge[0][1]) % 8)
    calls = (Call(maze=Maze.from_edges(5, 5, edges[:count])) for count in range(0, len(edges) + 1, 5))
    counts = [answer.value for answer in takewhile(bool, map(observed.answer, calls)) if answer]
    if len(counts) <= len(edges) // 5 or not all(isinstance(count, int | float) for count in counts):
        return False
    return all(a < b for a, b in pairwise(counts)) or all(a > b for a, b in pairwise(counts))


def tests_steps(observed: Observed) -> bool:
    """It accepts paths, and refuses jumps or steps through walls."""
    paths = [(0, 0), (1, 0), (1, 1)], [(2, 2), (2, 1), (1, 1), (0, 1)], [(1, 2), (1, 1)], [(2, 0), (2, 1), (2, 2)]
    jumps = [(0, 0), (2, 0), (1, 2)], [(2, 2), (0, 1), (2, 1), (0, 0)], [(1, 2), (1, 0)], [(2, 0), (0, 2), (2, 2)]

    def always(truth: bool, maze: Maze, lists: Sequence[list[Cell]]) -> bool:
        answers = (observed.answer(Call((cells,), maze=maze)) for cells in lists)
        return all(answer and as_truth(answer.value) is truth for answer in answers)

    free = Maze.without_walls(3, 3)
    return always(True, free, paths) and (always(False, free, jumps) or always(False, Maze.from_edges(3, 3), paths))


def marks_along_the_path(observed: Observed) -> bool:
    found = [(set(call.args[0]), marked_cells(call, answer)) for call, answer in observed.trials]
    long = [(path, marked) for path, marked in found if len(path) >= _FEWEST_CELLS]
    return _mostly([len(path & marked) >= len(path | marked) / 2 > len(marked - path) * 4 for path, marked in long])


def _mostly(holds: Sequence[bool]) -> bool:
    return len(holds) > 1 and sum(holds) >= _MOSTLY * len(holds)


def _is_winding(call: Call) -> bool:
    """Small, with room to move from its start, and with so many walls that cells seldom hang together by chance."""
    maze, ends = maze_of(call), [cell for cell in map(as_cell, call.args[:2]) if cell]
    if not 12 <= maze.size <= 49 or min(maze.width, maze.height) < 3 or len(maze.edges()) > maze.size + 1:
        return False
    piece = _piece(ends[0] if ends else (0, 0), set(maze.cells()), maze)
    return len(piece) >= 2 * _FEWEST_CELLS and (len(ends) < 2 or blocks_apart(*ends) > 2)


def _gathered(moments: Sequence[Mapping[str, Held]], maze: Maze) -> Iterator[set[Cell]]:
    """The cells that a variable has held so far, each time they grow. In a table of all cells, those that changed."""
    cells, before = dict[str, set[Cell]](), dict[str, Held]()
    for name, value in (variable for moment in moments for variable in moment.items()):
        if (earlier := before.get(name)) is value or name == "self.canGo":
            continue
        table, old = by_cell(value, maze) or {}, by_cell(earlier, maze) or {}
        new = set(_cells_in(value))
        if len(table) == maze.size:
            new = {cell for cell in old if len(old) == maze.size and repr(old[cell]) != repr(table.get(cell))}
        before[name] = value
        if not (new := set(filter(maze.on_board, new))) <= cells.setdefault(name, set()):
            cells[name] |= new
            yield cells[name]


def _cells_in(value: Held) -> Iterator[Cell]:
    if cell := cell_of(value):
        yield cell
    elif isinstance(value, Compound):
        yield from (cell for item in value.items for cell in _cells_in(item))


def _follows_passages(cells: set[Cell], maze: Maze) -> bool:
    """Neither a straight line, nor one cell's surroundings, nor the board in its order."""
    by_column, by_row = maze.cells(), sorted(maze.cells(), key=lambda cell: cell[::-1])
    is_plain = len(cells) < _FEWEST_CELLS or cells in (set(by_column[: len(cells)]), set(by_row[: len(cells)]))
    if is_plain or any(len(set(axis)) == 1 for axis in zip(*cells, strict=True)):
        return False
    is_star = any(all(blocks_apart(cell, other) <= 1 for other in cells) for cell in cells)
    return not is_star and _piece(min(cells), cells, maze) == cells


def _piece(start: Cell, cells: set[Cell], maze: Maze) -> set[Cell]:
    piece, todo = {start}, [start]
    while todo:
        x, y = cell = todo.pop()
        around = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & cells
        todo += (new := [other for other in around - piece if maze.is_open(cell, other)])
        piece.update(new)
    return piece


def _pieces(maze: Maze) -> Iterator[set[Cell]]:
    left = set(maze.cells())
    while left:
        yield (piece := _piece(min(left), left, maze))
        left -= piece


def _is_a_start(maze: Maze, fewest_cells: int) -> bool:
    sizes = [len(piece) for piece in _pieces(maze)]
    return len(maze.edges()) == maze.size - len(sizes) and max(sizes) >= fewest_cells


def _is_one_piece(maze: Maze) -> bool:
    return sum(len(piece) > 1 for piece in _pieces(maze)) == 1


def _joins_all(maze: Maze) -> bool:
    most = len(Maze.without_walls(maze.width, maze.height).edges())
    return len(next(_pieces(maze))) == maze.size and len(maze.edges()) <= (maze.size + most) / 2


def _last_walls(moments: Sequence[Mapping[str, Held]], board: Maze) -> Maze:
    walls = by_cell(moments[-1].get("self.canGo"), board) if moments else None
    pairs = {cell: pair.items for cell, pair in (walls or {}).items() if isinstance(pair, Compound)}
    edges = [((x, y), (x + 1 - d, y + d)) for (x, y), pair in pairs.items() for d, way in enumerate(pair[:2]) if way]
    return Maze.from_edges(board.width, board.height, edges)
