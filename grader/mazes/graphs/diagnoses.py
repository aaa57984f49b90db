"""The misconception behind a wrong answer in the unit on graphs."""

from collections.abc import Callable
from itertools import permutations

from grader.course import Answer, Call
from grader.mazes import builders, facts
from grader.mazes.checking.flaws import flaw
from grader.mazes.checking.symptoms import Symptoms, first_true
from grader.mazes.graphs.rules import listed_cells, marked_cells
from grader.mazes.maze import DIRECTIONS, Cell, Maze
from grader.mazes.reading import as_marks, as_truth, marks_on, maze_of

_EITHER = r"^elif | or |^else"
_MINUS_ONE = r"range\(.* - 1"


def about_neighbours(s: Symptoms) -> str | None:
    def steps(call: Call, cells: list[Cell] | None) -> set[Cell]:
        return {(x - call.args[0][0], y - call.args[0][1]) for x, y in cells or ()}

    def gives(model: Callable[[set[Cell]], set[Cell]]) -> bool:
        """Whether the steps that it names always follow from the open ones by `model`."""
        return s.always(
            lambda call, answer: steps(call, listed_cells(answer.value)) == model(steps(call, call.expected))
        )

    def lost_beside(lost: Cell, other: Cell) -> bool:
        return gives(lambda open_: open_ - {lost} if other in open_ else open_)

    def lost_at_rim(call: Call, answer: Answer) -> bool:
        yours = set(listed_cells(answer.value) or ())
        return yours <= set(call.expected) and all(0 in cell for cell in set(call.expected) - yours)

    if s.key == "graphs.neighbours.no_cells":
        return first_true(
            directions=s.always(lambda call, answer: _as_steps(answer.value) == steps(call, call.expected)),
            none_for_no_cells=s.value is None and s.only_wrong_if(lambda call: not call.expected),
            no_return_reached=s.may_have_missed_a_return,
        )
    on_open_board = [(call, answer) for call, answer in s.trials if call.size > 9]
    return first_true(
        walls_ignored=s.key == "graphs.neighbours.wall"
        and not s.has("edge|canGo")
        and all(steps(call, listed_cells(answer.value)) == set(DIRECTIONS) for call, answer in on_open_board),
        direction_forgotten=any(lost_beside(step, step) for step in DIRECTIONS)
        or gives(lambda o: o & set(DIRECTIONS[:2])),
        elif_for_if=s.has(_EITHER) and any(lost_beside(*pair) for pair in permutations(DIRECTIONS, 2)),
        xy_swapped=_in_the_middle(s, lambda open_: {step[::-1] for step in open_}),
        mirrored=gives(lambda open_: {(-x, y) for x, y in open_}) or gives(lambda open_: {(x, -y) for x, y in open_}),
        left_for_right=s.has("canGo")
        and _in_the_middle(s, lambda open_: open_, along=1)
        and s.key == "graphs.neighbours.wall",
        first_row_left_out=s.key == "graphs.neighbours.missing" and s.always(lost_at_rim),
    )


def _as_steps(value: object) -> set[Cell] | None:
    """If it is a collection of directions."""
    if isinstance(value, list | tuple | set) and all(type(step) is int and 0 <= step < 4 for step in value):
        return {DIRECTIONS[step] for step in value}
    return None


def _in_the_middle(s: Symptoms, model: Callable[[set[Cell]], set[Cell]], along: int | None = None) -> bool:
    """As `model` says for the middle cell of a 5x5 board, though not always rightly; `along` one axis alone."""

    def steps(cells: list[Cell] | None) -> set[Cell]:
        return {(x - 2, y - 2) for x, y in cells or () if along is None or (x, y)[along] != 2}

    def is_middle(call: Call) -> bool:
        return call.size == 25 and call.args[0] == (2, 2)

    middles = [(call, answer) for call, answer in s.trials if is_middle(call)]
    fits = all(steps(listed_cells(answer.value)) == model(steps(call.expected)) for call, answer in middles)
    return fits and sum(is_middle(call) for call, _ in s.wrong) > 3


def about_count(s: Symptoms) -> str | None:
    def counts(model: Callable[[Maze], int]) -> bool:
        return s.always(lambda call, answer: answer.value == model(maze_of(call)))

    def from_cells(where: Callable[[Maze, Cell], bool]) -> bool:
        return counts(lambda maze: sum(where(maze, a) for a, _ in maze.edges()))

    return first_true(
        items_for_count=isinstance(s.value, list | set | dict),
        no_return_reached=s.may_have_missed_a_return,
        string_for_count=isinstance(s.value, str),
        counted_twice=counts(lambda maze: 2 * len(maze.edges())),
        halved_needlessly=s.has("/ 2") and counts(lambda maze: len(maze.edges()) // 2),
        walls_counted=counts(lambda maze: len(builders.walls(maze))) or counts(lambda m: 2 * m.size - len(m.edges())),
        first_piece_only=counts(lambda maze: len(_first_piece(maze).edges())),
        elif_for_if=s.has(_EITHER) and counts(lambda maze: len({a for a, _ in maze.edges()})),
        halved_too_early=s.has("/ 2")
        and counts(lambda maze: sum(len(cells) // 2 for cells in facts.adjacency(maze).values())),
        last_row_left_out=s.has(_MINUS_ONE)
        and from_cells(lambda maze, cell: maze.on_board((cell[0] + 1, cell[1] + 1))),
    )


def about_yes_or_no(s: Symptoms) -> str | None:
    return first_true(
        return_missing=s.key == "graphs.no_truth" and s.may_have_missed_a_return,
        words_for_truth=s.key == "graphs.no_truth" and isinstance(s.value, str),
    )


def about_path(s: Symptoms) -> str | None:
    def looks_at(part: Callable[[list[Cell]], list[Cell]]) -> bool:
        """Whether, of a list with a wall in it or none, only that part decides."""
        lists = [(call, answer) for call, answer in s.trials if call.expected in (None, "wall") and call.args[0][1:]]
        fits = all(as_truth(answer.value) == (not flaw(maze_of(call), part(call.args[0]))) for call, answer in lists)
        return fits and s.call.expected == "wall"

    def only(kind: str) -> bool:
        return s.only_wrong_if(lambda call: call.expected == kind)

    path = s.call.args[0]
    if s.answer is None:
        return first_true(empty_list=not path)
    return first_true(
        walls_ignored=not s.has("edge|neighbours|canGo") and looks_at(lambda cells: cells[:1]),
        first_step_alone=looks_at(lambda cells: cells[:2]),
        step_left_out=looks_at(lambda cells: cells[:-1]) or looks_at(lambda cells: cells[1:]),
        empty_list=only("empty"),
        lone_cell_unchecked=only("outside") and len(path) == 1,
        standing_still=only("still") and len(path) == 2,
        step_length=only("jump") and len(path) == 2,
        lone_cell=s.only_wrong_if(lambda call: call.expected is None and len(call.args[0]) == 1),
        repeats_allowed=s.only_wrong_if(lambda call: call.expected is None and _has_repeats(call)),
        wraps_round=s.has(r" - 1\]") and s.call.expected is None and len(path) > 2 and s.always(_judges_as_ring),
    )


def _judges_as_ring(call: Call, answer: Answer) -> bool:
    path = call.args[0]
    return len(path) < 2 or as_truth(answer.value) == (not flaw(maze_of(call), [*path, path[0]]))


def _has_repeats(call: Call) -> bool:
    return len(set(call.args[0])) < len(call.args[0])


def about_connected(s: Symptoms) -> str | None:
    return first_true(
        opposite=_answers(s, lambda maze: not facts.is_connected(maze)),
        enough_edges=_answers(s, lambda maze: len(maze.edges()) >= maze.size - 1),
        far_corner=_answers(s, lambda maze: maze.cell(maze.size - 1) in facts.pieces(maze)[0]),
        none_walled_in=_answers(s, lambda maze: all(facts.adjacency(maze).values()), but_one_cell=True),
        right_and_down=_answers(s, lambda maze: len({b for _, b in maze.edges()}) == maze.size - 1),
        last_row_left_out=s.has(_MINUS_ONE)
        and _answers(s, lambda maze: set(maze.cells()[:-1]) <= set(facts.pieces(maze)[0])),
        one_cell=s.only_wrong_if(lambda call: call.size == 1),
        counted_again=s.has(r"len\(|\+= 1|\+ 1")
        and len(s.wrong) > 4
        and s.only_wrong_if(lambda c: facts.cycle(maze_of(c))),
    )


def about_cycle(s: Symptoms) -> str | None:
    on_any_edge = _answers(s, lambda maze: bool(maze.edges()))
    return first_true(
        opposite=_answers(s, lambda maze: not facts.cycle(maze)),
        there_and_back=on_any_edge and not s.has(r"[!=]= |is not "),
        seen_too_soon=on_any_edge,
        too_many_edges=_answers(s, lambda maze: len(maze.edges()) >= maze.size),
        first_piece_only=_answers(s, lambda maze: bool(facts.cycle(_first_piece(maze)))),
        only_squares=_answers(s, _has_square),
    )


def about_pieces(s: Symptoms) -> str | None:
    return first_true(several_pieces=s.only_wrong_if(lambda call: not facts.is_connected(maze_of(call))))


def about_tree(s: Symptoms) -> str | None:
    def has_tree_count(maze: Maze) -> bool:
        return len(maze.edges()) == maze.size - 1

    return first_true(
        cycles_forgotten=_answers(s, facts.is_connected),
        pieces_forgotten=_answers(s, lambda maze: not facts.cycle(maze)),
        first_piece_only=_answers(s, lambda maze: not facts.cycle(_first_piece(maze))),
        or_for_and=_answers(s, lambda maze: facts.is_connected(maze) or not facts.cycle(maze)),
        one_cell=s.only_wrong_if(lambda call: call.size == 1),
        count_is_not_enough=s.only_wrong_if(lambda call: not call.expected and has_tree_count(maze_of(call))),
        sides_swapped=s.always(
            lambda c, a: as_truth(a.value) == (c.expected and maze_of(c).width == maze_of(c).height)
        ),
    )


def _answers(s: Symptoms, model: Callable[[Maze], bool], but_one_cell: bool = False) -> bool:
    return s.always(lambda c, answer: (but_one_cell and c.size == 1) or as_truth(answer.value) == model(maze_of(c)))


def _first_piece(maze: Maze) -> Maze:
    piece = set(facts.pieces(maze)[0])
    return Maze.from_edges(maze.width, maze.height, (edge for edge in maze.edges() if edge[0] in piece))


def _has_square(maze: Maze) -> bool:
    return any(not flaw(maze, [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]) for x, y in maze.cells())


def about_marks(s: Symptoms) -> str | None:
    def marks(model: Callable[[Call, list[Cell]], set[Cell]]) -> bool:
        return s.always(lambda call, answer: marked_cells(call, answer) == model(call, call.args[0]))

    if s.answer is None:
        return None
    if s.key == "graphs.marks.no_grid":
        return first_true(grid_replaced=s.has(r"^self\.mark = "))
    left = list((as_marks(s.answer.marks, s.maze) or {}).values())
    return first_true(
        old_marks=s.key != "graphs.marks.missing" and s.values.get("cell") in marks_on(s.call),
        empty_for_space="" in left,
        no_string=any(not isinstance(mark, str) for mark in left),
        long_mark=any(len(str(mark)) > 1 and str(mark).isdigit() for mark in left),
        two_characters=s.key == "graphs.marks.not_one_character" and any(len(str(mark)) > 1 for mark in left),
        cleared_in_loop=marks(lambda _, path: {path[-1]}),
        end_left_out=marks(lambda _, path: set(path[:-1])) or marks(lambda _, path: set(path[1:])),
        lone_cell=s.only_wrong_if(lambda call: len(call.args[0]) == 1),
        second_visit=s.only_wrong_if(_has_repeats),
    )
