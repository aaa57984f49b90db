"""The unit `generate`: three ways to make a maze."""

from collections.abc import Callable, Sequence

from grader.course import Cases, Check, Exercise
from grader.course.exercise import Kind, Rule
from grader.mazes.builders import LARGE_SIDES
from grader.mazes.checking import first_parts
from grader.mazes.families import family
from grader.mazes.generate import chance, diagnoses, probes, trees
from grader.mazes.generate.cases import (
    CORRIDORS,
    OBLONGS,
    ONE_CELL,
    SQUARES,
    UNLUCKY,
    UNLUCKY_SEED,
    Board,
    Questions,
    sample_of,
)
from grader.mazes.generate.statistics import Survey

_SECRET_SQUARES = ((3, 3), (4, 4))
_SECRET_OBLONGS = ((4, 2), (2, 4), (4, 3), (3, 4), (7, 1), (1, 7))
_TEN_BY_TEN = Board(10, 10, (4, 5))


def _generator(name: str, params: tuple[str, ...], work: Callable[[int], float] = float) -> Exercise:
    exercise = Exercise(name, params, unit="generate", result="walls", work=work, loops=2, remembers=True)
    exercise.draws, exercise.first_part = True, first_parts.grows_a_tree
    exercise.does_nothing = lambda call, answer: bool(answer.maze == call.maze)
    return exercise


def _is_a_maze(exercise: Exercise, questions: Questions) -> tuple[Cases, tuple[Check, ...]]:
    """Add the checks that every generator gets, and return its square boards and the checks that others build on.

    The three that make a tree use square boards, so that mixing up width and height is one slip.
    """
    # No wall at all has no cycle, and every wall open is connected: neither may earn points for that.
    signs_of_life = sample_of(questions.boards([*SQUARES[:4], *[_TEN_BY_TEN, Board(10, 10, (9, 2))] * 2]))
    alive = exercise.sample(signs_of_life, points=0)(chance.no_pattern)
    squares = questions.family(SQUARES, _SECRET_SQUARES, secret=10)
    tree = (
        exercise.check(squares, after=alive)(trees.edge_count),
        exercise.check(squares, after=alive)(trees.connected),
        exercise.check(squares, after=alive, points=0)(trees.no_cycle),  # it follows from the other two
    )
    exercise.check(squares, after=alive, kind="detail")(trees.outer_wall)
    # A corridor needs every one of its walls, so code that gives up after some tries shows there soonest.
    shapes = questions.family([*OBLONGS, *CORRIDORS * (2 if questions.has_start else 25)], _SECRET_OBLONGS)
    any_shape = exercise.check(shapes, after=tree, name="any_shape", kind="detail")(trees.is_maze)
    in_a_row = questions.in_a_row([SQUARES[0], SQUARES[3], SQUARES[6]], _SECRET_SQUARES)
    exercise.check(in_a_row, after=tree, name="again", kind="detail", repeats=True)(trees.is_tree)
    one_cell = questions.family([ONE_CELL], [(1, 1)])
    exercise.check(one_cell, after=tree, name="one_cell", kind="corner")(trees.is_maze)
    unlucky = family(lambda: [board.call(UNLUCKY_SEED) for board in questions.boards(UNLUCKY)])
    exercise.check(unlucky, after=any_shape, points=0, name="bad_luck", kind="corner")(trees.is_maze)
    pairs = [board for board in questions.boards([_TEN_BY_TEN, Board(4, 4, (1, 2))]) for _ in range(2)]
    varies = exercise.sample(sample_of(pairs), after=tree, kind="detail")(chance.varies)
    return squares, (any_shape, varies)


def _add_survey(
    exercise: Exercise, name: str, survey: Survey, after: Sequence[Check], kind: Kind, points: int = 1
) -> Check:
    return exercise.sample(survey.cases(), points=points, after=after, name=name, kind=kind)(survey)


def _add_trace(exercise: Exercise, rule: Rule, cases: Cases, after: Check, kind: Kind, points: int) -> Check:
    """Whether the algorithm has left its trace in the tree, and whether that begins at the start."""
    traced = exercise.check(cases, points=points, after=after, name=rule.__name__, kind=kind)(trees.from_any_cell(rule))
    return exercise.check(cases, after=traced, name="from_start", kind="detail")(rule)


def _add_large(exercise: Exercise, questions: Questions, rule: Rule, after: Check) -> None:
    side = questions.longest_side
    boards = [Board(length, length, (0, 0)) for length in (LARGE_SIDES if side in LARGE_SIDES else (4, side))]
    cases = questions.family(boards, (), secret=0)
    exercise.check(cases, after=after, name="large", kind="corner", growth=True)(rule)


def _search() -> Exercise:
    exercise, questions = _generator("generateSearch", ("start",)), Questions()
    squares, (any_shape, varies) = _is_a_maze(exercise, questions)
    rooted = _add_trace(exercise, trees.all_neighbours, squares, varies, "algorithm", points=1)
    fair = _add_survey(exercise, "fair_draw", probes.fair_draw, [any_shape, rooted], "idea", points=2)
    _add_large(exercise, questions, trees.all_neighbours, fair)
    return exercise


def _growing() -> Exercise:
    # This budget lets a solution look through its whole list for spent cells in every round.
    exercise = _generator("generateGrowing", ("start", "newest"), work=lambda n: 2 * n)
    _, (any_shape, varies) = _is_a_maze(exercise, Questions(newest=(0.5, 1, 0, 0.8, 0.25, 1.0, 0.0)))
    always_newest = Questions(newest=(1, 1.0))
    deep = _add_trace(
        exercise, trees.corridors, always_newest.family(SQUARES, _SECRET_SQUARES), varies, "idea", points=0
    )
    _add_survey(exercise, "random_neighbour", probes.random_neighbour, [deep], "detail")
    drawn = _add_survey(exercise, "random_cell", probes.random_cell, [deep], "idea")
    _add_survey(exercise, "steered", probes.steered, [any_shape, drawn], "detail")
    _add_large(exercise, always_newest, trees.corridors, deep)
    return exercise


def _kruskal() -> Exercise:
    # This budget gives 10x10 the steps that others get at 40x40: a search for each wall drawn needs them.
    exercise = _generator("generateKruskal", (), work=lambda n: max(n, 0.16 * n * n))
    exercise.larger = lambda: Board(20, 20).call(1)
    questions = Questions(has_start=False, longest_side=10)
    _, basics = _is_a_maze(exercise, questions)
    tiny = sample_of(chance.TINY_BOARDS * chance.MOST_TRIES, batch=12)
    exercise.sample(tiny, points=2, after=basics, kind="idea")(chance.every_tree)
    even = _add_survey(exercise, "whole_board", probes.whole_board, basics, "idea", points=2)
    _add_large(exercise, questions, trees.is_tree, even)
    return exercise


generateSearch = _search()
generateGrowing = _growing()
generateKruskal = _kruskal()

generateSearch.diagnoses.extend(diagnoses.OF_SEARCH)
generateGrowing.diagnoses.extend(diagnoses.OF_GROWING)
generateKruskal.diagnoses.extend(diagnoses.OF_KRUSKAL)
