"""The misconceptions that a generator's mazes give away. The texts are `generate.cause.NAME`."""

import ast
from collections.abc import Callable, Sequence
from typing import NamedTuple

from grader.course import Message
from grader.course.evidence import Code, Evidence
from grader.course.exercise import Diagnosis
from grader.mazes import facts
from grader.mazes.checking.suspects import in_the_code
from grader.mazes.generate import measures, probes
from grader.mazes.generate.cases import Board, board_of
from grader.mazes.generate.chance import TINY_BOARDS
from grader.mazes.generate.trees import Tree, cut_off_cells, inner_walls, tree_of, walls_no_search_leaves
from grader.mazes.maze import Cell, Maze

_ENOUGH_CELLS = 32  # in a few tiny mazes, different mistakes look the same
_FORKS_OF_A_COIN = 9  # at newest = 0.9; a list out of order makes about 7, a fair coin about 11


class MadeMaze(NamedTuple):
    """A maze of the student's, and the question that it answers."""

    board: Board
    maze: Maze

    @property
    def start(self) -> Cell:
        return self.board.start or (0, 0)

    def reached(self) -> set[Cell]:
        return set(self.maze.cells()).difference(cut_off_cells(self.maze, self.start))


Sign = Callable[[Sequence[MadeMaze]], bool]


def _when(findings: str, sign: Sign | None, cause: str, topic: str = "generate.cause") -> Diagnosis:
    """Names `cause` for one of these findings, if the mazes made so far show the sign."""
    keys = {f"generate.{finding}" for finding in findings.split()}

    def diagnosis(evidence: Evidence) -> Message | None:
        if evidence.finding.key not in keys:
            return None
        made = [MadeMaze(board_of(call), answer.maze) for call, answer in evidence.trials if answer.maze]
        return Message(f"{topic}.{cause}") if sign is None or sign(made) else None

    return diagnosis


def _each(holds: Callable[[MadeMaze], object], among: Callable[[Board], bool] = lambda _: True) -> Sign:
    """True of all mazes `among` some boards, and they have enough cells to mean something."""

    def sign(made: Sequence[MadeMaze]) -> bool:
        chosen = [one for one in made if among(one.board)]
        return sum(one.maze.size for one in chosen) >= _ENOUGH_CELLS and all(map(holds, chosen))

    return sign


def _as_tree(
    holds: Callable[[Tree], object], root: Callable[[MadeMaze], Cell] = lambda one: one.start
) -> Callable[[MadeMaze], bool]:
    return lambda one: bool((tree := tree_of(one.maze, root(one))) and holds(tree))


def _is_square(board: Board) -> bool:
    return board.width == board.height


def _at(newest: float) -> Callable[[Board], bool]:
    return lambda board: board.newest == newest


def _searched(tree: Tree) -> bool:
    return not walls_no_search_leaves(tree)


def _no_detour(tree: Tree) -> bool:
    return not measures.detours(tree)


def _every_wall_open(one: MadeMaze) -> bool:
    return len(one.maze.index_pairs()) == len(inner_walls(one.maze.width, one.maze.height))


def _edges_off_by(surplus: int) -> Callable[[MadeMaze], bool]:
    return lambda one: len(one.maze.index_pairs()) == max(one.maze.size - 1 + surplus, 0)


def _cycles_only_through_start(one: MadeMaze) -> bool:
    rest = Maze.from_edges(one.maze.width, one.maze.height, (e for e in one.maze.edges() if one.start not in e))
    return facts.is_connected(one.maze) and not facts.cycle(rest)


def _only_around_the_start(one: MadeMaze) -> bool:
    edges = one.maze.edges()
    return all(one.start in edge for edge in edges) and len(edges) >= min(2, one.maze.width - 1, one.maze.height - 1)


def _one_corridor(one: MadeMaze) -> bool:
    ways = facts.adjacency(one.maze)
    return (
        len(ways[one.start]) <= 1
        and len(one.reached()) == len(one.maze.edges()) + 1
        and max(map(len, ways.values())) <= 2
    )


def _misses_a_direction(made: Sequence[MadeMaze]) -> bool:
    """Some side of the start is never reached, though the rest always is."""

    def reaches_all_but(sides: Sequence[tuple[int, int]], one: MadeMaze) -> bool:
        x, y = one.start
        cells = {(u, v) for u, v in one.maze.cells() if all((u - x) * dx + (v - y) * dy <= 0 for dx, dy in sides)}
        return one.reached() == cells

    choices = ([(1, 0)], [(0, 1)], [(-1, 0)], [(0, -1)], [(-1, 0), (0, -1)])
    return any(all(reaches_all_but(sides, one) for one in made) for sides in choices)


def _border_left_out(one: MadeMaze) -> bool:
    """A whole outer row or column has no opening, or only the start's, and the rest of the board has."""
    if len(one.maze.edges()) < (one.maze.width - 2) * (one.maze.height - 2):
        return False
    lonely = {cell for cell, ways in facts.adjacency(one.maze).items() if not ways or one.start in (cell, *ways)}
    borders = ((0, 0), (1, 0), (0, one.maze.width - 1), (1, one.maze.height - 1))
    return any(all(cell in lonely for cell in one.maze.cells() if cell[axis] == at) for axis, at in borders)


def _far_side_ticked_off(made: Sequence[MadeMaze]) -> bool:
    """From a start on the left or top border, the cell right across the board is never joined."""
    opposite = [(one, (one.maze.width - 1, one.start[1])) for one in made if one.start[0] == 0 and one.maze.width > 2]
    opposite += [
        (one, (one.start[0], one.maze.height - 1)) for one in made if one.start[1] == 0 and one.maze.height > 2
    ]
    lost = [cell not in one.reached() for one, cell in opposite]
    return len(lost) > 3 and all(lost) and any(facts.is_connected(one.maze) for one in made)


def _nobody_alone(one: MadeMaze) -> bool:
    return all(facts.adjacency(one.maze).values()) and not facts.cycle(one.maze)


def _a_wall_without_chance(made: Sequence[MadeMaze]) -> bool:
    for board in TINY_BOARDS:
        opened = [set(one.maze.index_pairs()) for one in made if one.board == board]
        if set.intersection(*opened) or set.union(*opened) != set(inner_walls(board.width, board.height)):
            return True
    return False


def _mostly_newest_exceeds(measure: measures.Measure, bound: float) -> Sign:
    def sign(made: Sequence[MadeMaze]) -> bool:
        asked = [one for one in made if one.board == probes.MOSTLY_NEWEST.board]
        trees = [tree for one in asked if (tree := tree_of(one.maze, one.start))]
        return len(trees) > 2 and measures.mean(measure, trees) > bound

    return sign


def _wrong_start(trace: Callable[[Tree], object], findings: str, among: Callable[[Board], bool]) -> list[Diagnosis]:
    """The trace is there, but from another cell."""

    def from_some_cell(one: MadeMaze) -> bool:
        return any(trace(tree) for cell in one.maze.cells() if (tree := tree_of(one.maze, cell)))

    def square(board: Board) -> bool:
        return among(board) and _is_square(board) and board.width <= 10

    return [
        _when(findings, _each(_as_tree(trace, lambda _: (0, 0)), square), "start_ignored"),
        _when(findings, _each(_as_tree(trace, lambda one: one.start[::-1]), square), "start_swapped"),
        _when(findings, _each(from_some_cell, square), "other_start"),
    ]


def _found_at(newest: float, diagnosis: Diagnosis) -> Diagnosis:
    return lambda evidence: diagnosis(evidence) if board_of(evidence.call).newest == newest else None


def _oblongs_only(made: Sequence[MadeMaze]) -> bool:
    """Only oblong boards go wrong, and not just corridors: those also show a row that is left out."""
    wrong = [one.board for one in made if not tree_of(one.maze)]
    return (
        len(wrong) >= 2
        and any(_is_square(one.board) for one in made)
        and not any(map(_is_square, wrong))
        and any(min(b.width, b.height) > 1 for b in wrong)
    )


def _corridors_only(made: Sequence[MadeMaze]) -> bool:
    wrong = [one.board for one in made if not tree_of(one.maze)]
    return len(wrong) >= 2 and all(min(board.width, board.height) == 1 for board in wrong)


def _index_past_the_end(evidence: Evidence) -> Message | None:
    is_past = evidence.finding.values.get("text") in ("pop index out of range", "list index out of range")
    draws = [call for call in evidence.code.calls("randint") if call.args and ast.unparse(call.args[-1])[:4] == "len("]
    cures = ({call.args[-1]: f"{ast.unparse(call.args[-1])} - 1"} for call in draws if is_past)
    return evidence.code.confirmed((Message("generate.cause.past_the_end"), cure) for cure in cures)


def _leaves_the_board(evidence: Evidence) -> Message | None:
    """The cure stays on the cell where a move would leave the board."""
    code = evidence.code
    moves = [move for move in code.calls("move") if move.args]
    cure = {
        move: "({0} if self.onBoard({0}) else {1})".format(ast.unparse(move), ast.unparse(move.args[0]))
        for move in moves
        if not set(moves).intersection(code.around(move))
    }
    is_suspect = cure and evidence.answer is None and not code.mentions("onBoard")
    return code.confirmed([(Message("why.leaves_the_board"), cure)]) if is_suspect else None


def _unless_shuffled(diagnosis: Diagnosis) -> Diagnosis:
    def is_shuffled(code: Code) -> bool:
        used = {ast.unparse(loop.iter) for loop in code.nodes(ast.For)}
        once = (call for call in code.calls("shuffle") if call.args and not code.loops_around(call))
        return any(ast.unparse(call.args[0]) in used for call in once) or code.mentions(
            "choice", "randint", "randrange"
        )

    return lambda evidence: None if is_shuffled(evidence.code) else diagnosis(evidence)


def _unless_code_has(names: str, diagnosis: Diagnosis) -> Diagnosis:
    return lambda evidence: None if evidence.code.mentions(*names.split()) else diagnosis(evidence)


_PIECES = "too_few cut_off"
_CYCLES = "too_many cycle"
_MEANS = "mean_too_high mean_too_low"
_NO_SEARCH = "start_walled no_search"

_OF_ANY = [
    in_the_code,
    _index_past_the_end,
    _leaves_the_board,
    _when("no_wall too_few", _each(lambda one: not one.maze.index_pairs()), "nothing_opens"),
    _when(f"{_PIECES} {_CYCLES}", _oblongs_only, "width_and_height"),
    _when(_PIECES, _each(_edges_off_by(-1)), "one_short"),
    _when("gap", None, "exit"),
]
_OF_GROWERS = [
    *_OF_ANY,
    _when("every_wall", _each(_every_wall_open), "joined_too_late"),
    _when(_CYCLES, _each(_cycles_only_through_start), "start_unmarked"),
    _when(_PIECES, _misses_a_direction, "direction_missing"),
    _when(_PIECES, _each(_only_around_the_start), "only_around_the_start", topic="why"),
    _when(_PIECES, _each(_one_corridor), "one_corridor"),
    _unless_code_has("onBoard", _when(_PIECES, _far_side_ticked_off, "negative_index")),
    _when(_PIECES, _each(_border_left_out), "border_left_out"),
]
OF_SEARCH = [
    *_OF_GROWERS,
    *_wrong_start(_searched, _NO_SEARCH, _is_square),
    _when(_NO_SEARCH, None, "not_all_at_once"),
    _when(f"same_maze {_MEANS}", _each(_as_tree(_no_detour)), "oldest_first"),
    _when("same_maze", None, "seeded_or_fixed"),
    _when(_MEANS, None, "uneven_draw"),
]
OF_GROWING = [
    *_OF_GROWERS,
    *_wrong_start(measures.depth_first, "branched_early", _at(1)),
    _when("branched_early", _each(_as_tree(measures.depth_first), _at(0)), "turned_round"),
    _when("branched_early", _each(_as_tree(_no_detour), _at(1)), "oldest_for_newest"),
    _when("branched_early", _each(_as_tree(_searched), _at(1)), "all_at_once"),
    _when("branched_early", None, "strays"),
    _when("same_maze", None, "seeded_or_fixed"),
    _when(_MEANS, _each(_as_tree(measures.depth_first), _at(0)), "always_newest"),
    _when(_MEANS, _each(_as_tree(_no_detour), _at(0)), "oldest_for_random"),
    _found_at(1, _when(_MEANS, None, "favourite_direction")),
    _when(_MEANS, _mostly_newest_exceeds(measures.depth_first, 0.5), "all_or_nothing"),
    _when(_MEANS, _mostly_newest_exceeds(measures.forks, _FORKS_OF_A_COIN), "no_probability"),
    _found_at(0.9, _when(_MEANS, None, "too_many_jumps")),
]
OF_KRUSKAL = [
    *_OF_ANY,
    _unless_shuffled(_when("pattern", None, "not_shuffled")),
    _when("same_maze", None, "seeded_or_fixed"),
    _when(f"every_wall {_CYCLES}", None, "components_not_merged"),
    _when(_PIECES, lambda made: any(facts.cycle(one.maze) for one in made), "components_not_merged"),
    _when(_PIECES, _each(_border_left_out), "border_left_out"),
    _when(_PIECES, _corridors_only, "wall_not_listed"),
    _when(_PIECES, _each(_nobody_alone), "nobody_alone"),
    _when(_PIECES, None, "stops_early"),
    _when("missing_tree", _a_wall_without_chance, "wall_without_chance"),
    _when(f"missing_tree {_MEANS}", None, "walls_in_order"),
]
