"""The rules of the units given, graphs and search, on answers that are odd, wrong or nonsense."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import mazes
from grader.core.texts import LANGUAGES, Texts
from grader.course import Answer, Evidence, Opaque, Trial
from grader.course.loading import load_course
from grader.mazes.arguments import Costs, Picks
from grader.mazes.drawing.text import draw
from grader.mazes.graphs import rules as graph_rules
from grader.mazes.graphs.path_cases import walk
from grader.mazes.maze import Maze
from grader.mazes.reading import as_cells, as_truth
from grader.mazes.search import rules as route_rules
from grader.mazes.search import todo_rules
from grader.mazes.search.cases import route
from grader.mazes.search.trips import Trip

COURSE = load_course()
EXERCISES = [*COURSE.given, *COURSE.select(["graphs", "search"])]
A, B, C, D = (0, 0), (1, 0), (1, 1), (0, 1)
SQUARE = Trip(Maze.without_walls(2, 2), A, C)

cells = st.tuples(st.integers(-1, 3), st.integers(-1, 3))
nonsense = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3) | cells | st.just(Opaque("Node")),
    lambda inner: st.lists(inner, max_size=4) | st.tuples(inner, inner) | st.dictionaries(cells, inner, max_size=2),
    max_leaves=6,
)
values = st.lists(cells, max_size=5) | st.sets(cells, max_size=3) | nonsense


@cache
def first_calls(family):
    return [case if not isinstance(case, tuple) else case[0] for case in family.examples()][:12]


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.name)
@settings(max_examples=12)
@given(value=values, marks=nonsense, todo=st.lists(cells, min_size=1, max_size=3), number=st.integers(0, 11))
def test_any_answer_gives_a_finding_that_can_be_said_and_drawn(exercise, value, marks, todo, number):
    for check in (check for check in exercise.checks if not check.is_sample and not check.growth):
        calls = first_calls(check.cases[0])
        call = calls[number % len(calls)]
        log = [(todo, 0)] if exercise.name == "search" else set(call.maze.edges())
        answer = Answer(value, maze=call.maze if number % 3 else None, marks=marks, logs={2: log})
        if finding := check.rule(call, answer):
            evidence = Evidence(finding, call, answer, [Trial(call, answer)])
            said = [finding, *filter(None, (diagnosis(evidence) for diagnosis in exercise.diagnoses))]
            for texts in map(Texts, LANGUAGES):
                for message in said:
                    assert set(re.findall(r"\{(\w+)\}", texts.entry(message.key))) <= set(message.values)
                draw(finding.pictures, texts)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_check_has_a_title_and_every_exercise_hints(lang):
    texts = Texts(lang)
    for exercise in EXERCISES:
        assert texts.entry(f"{exercise.unit}.title")
        assert all(texts.entry(f"{exercise.unit}.check.{check.name}") for check in exercise.checks)
        assert exercise in COURSE.given or len(texts.entry(f"{exercise.unit}.hints.{exercise.name}")) == 3


def test_each_diagnosis_has_a_text_and_each_text_a_diagnosis():
    folder = Path(mazes.__file__).parent
    source = "".join(path.read_text("utf-8") for path in folder.rglob("*.py"))
    worded = set(re.findall(r"^(\w+) =", (folder / "texts/en/why.toml").read_text("utf-8"), re.MULTILINE))
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    named = {given.arg for call in calls if ast.unparse(call.func) == "first_true" for given in call.keywords}
    assert len(named) > 30
    assert named <= worded
    assert all(re.search(rf'\b{name}=|"(why\.)?{name}"', source) for name in worded)


@pytest.mark.parametrize("path", [[A, D, C], (A, B, C), [[0, 0], [0, 1], [1, 1]], [A, (1.0, 0.0), C]])
def test_any_spelling_of_any_shortest_path_passes(path):
    assert route_rules.best(route(SQUARE), Answer(path)) is None


@pytest.mark.parametrize(
    ("path", "key"),
    [
        (None, "missed"),
        ([], "empty"),
        ({A, B, C}, "no_cells"),
        ([A, (0.5, 0), C], "no_cells"),
        ([A, C], "jump"),
        ([A, A, B, C], "still"),
        ([A, (-1, 0)], "outside"),
        ([C, B, A], "reversed"),
        ([B, C], "wrong_start"),
        ([A, B], "wrong_end"),
        ([A, B, A, D, C], "repeats"),
    ],
)
def test_each_fault_of_a_path_has_its_own_finding(path, key):
    assert route_rules.best(route(SQUARE), Answer(path)).key == f"path.{key}"


@pytest.mark.parametrize(("extra", "passes"), [(1e-10, True), (1e-8, False)])
def test_totals_are_compared_within_a_billionth(extra, passes):
    call = route(SQUARE, Costs(dict.fromkeys(SQUARE.maze.edges(), 1) | {(A, B): 1 + extra}))
    assert (route_rules.best(call, Answer([A, B, C])) is None) == passes


@pytest.mark.parametrize(
    ("lists", "key"),
    [
        ([[A], [B, D]], None),  # stops when the goal joins
        ([[A], [B, D], [D, C], [C]], None),  # or when it is taken out
        ([[A], [D, B]], "search.predecessor"),
        ([[A]], "search.todo.stopped"),
        ([], "search.todo.never_asked"),
        ([[B, D]], "search.todo.first"),
        ([[A], [B, D], [C, D]], "search.todo.step"),
        ([[A], [B, D], [D, C], [C, C]], "search.todo.step"),
        ([[[A]]], "search.todo.no_cells"),
    ],
)
def test_the_lists_shown_to_pick_are_followed(lists, key):
    answer = Answer([A, B, C], logs={2: [(todo, 0) for todo in lists]})
    finding = todo_rules.follows_the_search(route(SQUARE, Picks((0,))), answer)
    assert (finding and finding.key) == key


@pytest.mark.parametrize(
    ("mark", "passes"),
    [("*", True), ("🐭", True), ("█", True), ("", False), ("10", False), ("\t", False), ("\u0301", False), (1, False)],
)
def test_a_mark_is_one_visible_character(mark, passes):
    call = walk(Maze.without_walls(2, 1), [A])
    assert (graph_rules.right_marks(call, Answer(marks=[[mark], [" "]])) is None) == passes


def test_yes_and_no_are_true_false_one_and_zero():
    assert [as_truth(value) for value in (True, 1, 1.0, False, 0)] == [True, True, True, False, False]
    assert {as_truth(value) for value in (None, 2, "True", [], float("nan"))} == {None}


@given(values)
def test_cells_are_read_as_whole_pairs_or_not_at_all(value):
    read = as_cells(value)
    assert read is None or read == [tuple(cell) for cell in value]
    assert all(type(number) is int for cell in read or () for number in cell)
