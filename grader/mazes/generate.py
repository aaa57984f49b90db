"""The unit `generate`: three ways to make a maze."""

from dataclasses import replace

from grader.course import Cases, Check, Exercise
from grader.mazes import generate_chance as chance
from grader.mazes import generate_trees as trees
from grader.mazes.generate_cases import OBLONGS, SQUARES, Board, Questions

_SECRET_SQUARES = ((3, 3), (4, 4))
_SECRET_OBLONGS = ((4, 2), (2, 4), (4, 3), (3, 4), (7, 1), (1, 7))
_TEN_BY_TEN = Board(10, 10, (4, 5))


def _is_a_maze(exercise: Exercise, questions: Questions, squares: Cases) -> tuple[Check, ...]:
    """Add the checks that every generator gets, and return the three that make a tree."""
    # No wall at all has no cycle, and every wall open is connected: neither may earn points for that.
    signs_of_life = questions.fixed([*SQUARES[:4], Board(10, 10), _TEN_BY_TEN, Board(10, 10, (9, 2))], batch=2)
    alive = exercise.sample(signs_of_life, points=0)(chance.no_pattern)
    # With no start to depend on, a forgotten shuffle looks like a fixed pattern, so that keeps one point.
    counted = exercise.check(squares, after=alive if questions.has_start else ())(trees.edge_count)
    tree = (counted, *map(exercise.check(squares, after=alive), (trees.connected, trees.no_cycle)))
    exercise.check(squares, after=alive)(trees.outer_wall)
    exercise.check(questions.with_secrets(OBLONGS, _SECRET_OBLONGS), after=tree, name="any_shape")(trees.is_maze)
    in_a_row = questions.in_a_row([Board(2, 2), Board(2, 2, (1, 1)), Board(3, 3, (1, 0))])
    exercise.check(in_a_row, after=tree, name="again", repeats=True)(trees.is_maze)
    twice = replace(questions, extras=questions.extras[:1]).fixed([_TEN_BY_TEN] * 2, batch=2)
    exercise.sample(twice, after=alive)(chance.varies)
    return tree


def _holds_when_large(exercise: Exercise, questions: Questions, after: tuple[Check, ...]) -> None:
    sides = (questions.longest_side // 5, questions.longest_side)
    cases = questions.fixed([Board(side, side) for side in sides])
    exercise.check(cases, after=after, name="large", growth=True)(trees.is_maze)


def _search() -> Exercise:
    exercise = Exercise("generateSearch", ("start",), unit="generate", result="walls")
    questions = Questions()
    squares = questions.with_secrets(SQUARES, _SECRET_SQUARES)
    tree = _is_a_maze(exercise, questions, squares)
    exercise.check(squares, points=2, after=tree)(trees.all_neighbours)
    _holds_when_large(exercise, questions, tree)
    return exercise


def _growing() -> Exercise:
    exercise = Exercise("generateGrowing", ("start", "newest"), unit="generate", result="walls", effort=2)
    questions = Questions(extras=((0.5,), (1,), (0,), (0.8,), (0.0,), (0.25,), (1.0,)))
    tree = _is_a_maze(exercise, questions, questions.with_secrets(SQUARES, _SECRET_SQUARES))
    always_newest = Questions(extras=((1,), (1.0,)))
    exercise.check(always_newest.fixed(SQUARES), after=tree)(trees.corridors)
    _holds_when_large(exercise, always_newest, tree)
    return exercise


def _kruskal() -> Exercise:
    # The effort gives 10x10 the steps that others get at 40x40: a search for each wall drawn needs them.
    exercise = Exercise("generateKruskal", unit="generate", result="walls", effort=16)
    questions = Questions(has_start=False, longest_side=10)
    tree = _is_a_maze(exercise, questions, questions.with_secrets(SQUARES, _SECRET_SQUARES))
    tiny = questions.fixed([Board(3, 2), Board(2, 3)] * 700, batch=20)
    exercise.sample(tiny, points=2, after=tree)(chance.every_tree)
    _holds_when_large(exercise, questions, tree)
    return exercise


generateSearch = _search()
generateGrowing = _growing()
generateKruskal = _kruskal()
