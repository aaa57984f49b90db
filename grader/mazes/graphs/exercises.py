"""The unit on graphs: its exercises, and the cases, rule and points of each check."""

from grader.course import Exercise
from grader.course.exercise import Rule
from grader.mazes import builders, facts
from grader.mazes.checking import first_parts, forms
from grader.mazes.checking.closing_checks import add_closing_checks, add_first_checks
from grader.mazes.checking.symptoms import add_diagnoses, sides_swapped
from grader.mazes.families import any_revisit, family, large_family
from grader.mazes.graphs import cases as mazes
from grader.mazes.graphs import diagnoses as why
from grader.mazes.graphs import path_cases as paths
from grader.mazes.graphs import rules
from grader.mazes.graphs.cases import Question
from grader.mazes.maze import Maze

UNIT = "graphs"

_YES_OR_NO = forms.none_for(False), forms.none_for(True), forms.in_words
_EASY = {
    "extremes": (mazes.extremes, mazes.any_extreme),
    "withoutCycles": (mazes.without_cycles, mazes.any_without_cycles),
    "inOnePiece": (mazes.in_one_piece, mazes.any_in_one_piece),
}


def _neighbours() -> Exercise:
    exercise = Exercise("neighbours", ("c",), unit=UNIT, tool=True, loops=1, readings=[forms.none_for([])])
    rule, smaller = rules.right_neighbours, mazes.smaller_surroundings
    plain = family(mazes.all_or_nothing, smaller, mazes.any_all_or_nothing)
    some = add_first_checks(exercise, "someNeighbours", plain, rules.some_neighbours)
    inner = exercise.check(family(mazes.inner_cells, smaller, mazes.any_inner_cell), after=some, name="innerCells")(
        rule
    )
    anywhere = family(mazes.cells_anywhere, smaller, mazes.any_cell, is_main=True)
    exercise.check(anywhere, after=inner, name="anyCell", kind="detail")(rule)
    add_closing_checks(exercise, rule, family(mazes.cells_again, secret=any_revisit(mazes.beside)))
    return exercise


def _count_edges() -> Exercise:
    exercise = Exercise("countEdges", unit=UNIT, tool=True, loops=2, readings=[forms.doubled])
    rule, ask = rules.right_count, Question(lambda maze: len(maze.edges()), yes_or_no=False)
    some = add_first_checks(exercise, "someEdges", ask.about(*_EASY["extremes"]), rules.some_count)
    shapes = ask.about(lambda: [*mazes.one_cell(), *mazes.odd_shapes()], mazes.any_strip)
    exercise.check(shapes, after=some, name="shapes", kind="detail")(rule)
    exercise.check(ask.about(mazes.a_few_of_each, builders.any_maze, is_main=True), after=some, name="anyMaze")(rule)
    add_closing_checks(exercise, rule, ask.again(), ask.large())
    return exercise


def _is_path() -> Exercise:
    exercise = Exercise("isPath", ("path",), unit=UNIT, tool=True, loops=1, readings=_YES_OR_NO)
    rule, smaller = rules.right_about_path, paths.smaller_walks
    plain = family(paths.plain_walks, smaller, paths.any_plain_walk, yes_or_no=True)
    first = add_first_checks(exercise, "plainLists", plain, rule)
    steps = family(paths.steps_and_walls, smaller, paths.any_step, yes_or_no=True)
    every_step = exercise.check(steps, points=2, after=first, name="everyStep")(rule)
    mixed = family(paths.mixed_walks, smaller, paths.walk_or_not, is_main=True, yes_or_no=True)
    exercise.check(mixed, after=every_step, name="anyList", kind="detail")(rule)
    add_closing_checks(
        exercise,
        rule,
        family(paths.walks_again, secret=any_revisit(paths.walk)),
        large_family(paths.large_walk, paths.large_walk_into_a_wall),
        shortLists=(family(paths.short_lists, secret=paths.lone_cell_or_not, yes_or_no=True), rule),
    )
    return exercise


def _yes_or_no(name: str, ask: Question, rule: Rule, easiest: str, easy: str) -> Exercise:
    """Each easy family holds both answers, and is within reach of a solution with one slip."""
    exercise = Exercise(name, unit=UNIT, loops=2, remembers=True, readings=_YES_OR_NO)
    first = add_first_checks(exercise, easiest, ask.about(*_EASY[easiest]), rule)
    exercise.check(ask.about(*_EASY[easy]), after=first, name=easy)(rule)
    exercise.check(ask.about(mazes.odd_shapes, mazes.any_strip), after=first, name="shapes", kind="detail")(rule)
    mixed = ask.about(mazes.mixed, mazes.nearly_a_tree, is_main=True)
    exercise.check(mixed, after=first, name="anyMaze", kind="idea")(rule)
    add_closing_checks(exercise, rule, ask.again(), ask.large(), oneCell=(ask.about(mazes.one_cell), rule))
    return exercise


def _mark_path() -> Exercise:
    exercise = Exercise("markPath", ("path",), unit=UNIT, result="marks", tool=True, loops=1)
    exercise.readings, exercise.does_nothing = [forms.ends_unmarked], rules.marks_nothing
    rule, smaller = rules.right_marks, paths.smaller_walks
    plain = family(paths.paths_on_squares, smaller, paths.any_path_on_a_square)
    some = exercise.check(plain, points=0, name="someMarks")(rules.some_marks)
    any_path = family(paths.paths_to_mark, smaller, paths.any_walk, is_main=True)
    exact = exercise.check(any_path, after=some, name="exactMarks")(rule)
    over_old = family(paths.paths_over_old_marks, smaller, paths.any_walk_over_old_marks)
    exercise.check(over_old, after=exact, name="oldMarks", kind="detail")(rule)
    add_closing_checks(
        exercise,
        rule,
        family(paths.paths_in_a_row, secret=paths.any_two_walks),
        large_family(paths.large_walk),
        loneCell=(family(paths.lone_cells, secret=paths.any_lone_cell), rule),
    )
    return exercise


def _is_tree(maze: Maze) -> bool:
    return facts.is_connected(maze) and not facts.cycle(maze)


neighbours = _neighbours()
count_edges = _count_edges()
is_path = _is_path()
is_connected = _yes_or_no(
    "isConnected", Question(facts.is_connected), rules.right_about_connected, "extremes", "withoutCycles"
)
has_cycle = _yes_or_no(
    "hasCycle", Question(lambda maze: bool(facts.cycle(maze))), rules.right_about_cycle, "extremes", "inOnePiece"
)
is_tree = _yes_or_no("isTree", Question(_is_tree), rules.right_about_tree, "withoutCycles", "inOnePiece")
mark_path = _mark_path()

neighbours.first_part = first_parts.looks_around
count_edges.first_part = first_parts.counts_with_the_edges
is_path.first_part = first_parts.tests_steps
is_connected.first_part = is_tree.first_part = first_parts.explores
has_cycle.first_part = first_parts.looks_for_a_cycle
mark_path.first_part = first_parts.marks_along_the_path

add_diagnoses(neighbours, rules.right_neighbours, why.about_neighbours, sides_swapped)
add_diagnoses(count_edges, rules.right_count, why.about_count, sides_swapped)
add_diagnoses(is_path, rules.right_about_path, why.about_yes_or_no, why.about_path)
add_diagnoses(is_connected, rules.right_about_connected, why.about_yes_or_no, why.about_connected, sides_swapped)
add_diagnoses(has_cycle, rules.right_about_cycle, why.about_yes_or_no, why.about_cycle, sides_swapped, why.about_pieces)
add_diagnoses(is_tree, rules.right_about_tree, why.about_yes_or_no, why.about_tree, sides_swapped)
add_diagnoses(mark_path, rules.right_marks, why.about_marks, sides_swapped)
