"""Verdicts and feedback."""

import contextlib
import inspect
import io

import pytest
from submissions import COURSE, RIGHT, WORDS, feedback, graded, having, judge, not_passed, starting

from grader.core.call import Call
from grader.core.program import Program
from grader.course.snippets import merged
from grader.mazes.maze import Maze
from grader.sandbox.runner import Runner
from grader.sandbox.session import Session


def replayed(source, found):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(source + found.replay, {"__name__": "laby"})
    return printed.getvalue().splitlines()


def test_the_reference_earns_every_point():
    result = graded(RIGHT)
    assert (result.points, result.notes, result.broken_given) == (result.max_points, (), ())
    assert len(result.exercises) == 15


def test_results_do_not_depend_on_jobs_or_only():
    source = having("def bfs(self, start, goal):\n    return self.dfs(start, goal)")
    together = judge("search").grade(Program("laby.py", source), jobs=3)
    assert not_passed(together) == ["bfs"]
    assert graded(source, "bfs").exercises[0] == together.exercises[2]


@pytest.mark.parametrize("name", ["isPath", "isConnected", "hasCycle", "isTree"])
def test_no_constant_is_lucky_with_the_secret_cases(name):
    for seed in (7, 11):
        secret = judge(name, seed=seed).cases[COURSE[name]].secret
        answers = [bool(case[-1].expected) for cases in secret.values() for case in cases if len(cases) > 4]
        assert answers.count(True) == answers.count(False) >= 6


@pytest.mark.parametrize(
    "source",
    [
        RIGHT + "\nassert random.random() == random.Random(0).random()\n",
        "import random\nchance = random.Random(42)\n" + RIGHT.replace("random.", "chance."),
    ],
    ids=["test code that fails by chance", "a generator of its own"],
)
def test_chance_at_the_top_level_does_not_depend_on_how_often_it_is_loaded(source):
    exercise = COURSE["generateSearch"]
    cases = [(Call(((0, 0),), maze=Maze.from_edges(6, 6), seed=seed),) for seed in (1, 2, 3)]
    runner = Runner(Program("laby.py", source), judge().sandbox)
    in_a_row, afresh = (list(Session(runner).run(exercise, cases, afresh)) for afresh in (False, True))
    assert in_a_row == afresh
    assert len({answer.maze for (answer,) in afresh}) == 3


def test_state_left_from_another_maze_is_named_and_replayed():
    source = having(
        """
        def countEdges(self, counted=[]):
            counted += [1 for column in self.canGo for pair in column for way in pair if way]
            return len(counted)
        """
    )
    result = graded(source, "countEdges")
    found = feedback(result)
    assert 0 < result.points < result.max_points
    assert len(found.case) == 2
    assert found.diagnosis.key == "run.cause.default_kept"
    assert int(replayed(source, found)[-1]) > len(found.case[-1].maze.edges())


def test_a_cache_that_set_edge_clears_is_right():
    source = having(
        """
        def countEdges(self):
            if getattr(self, "known", None) is None:
                self.known = sum(sum(pair) for column in self.canGo for pair in column)
            return self.known
        """,
        starting("setEdge", "self.known = None"),
    )
    assert not_passed(graded(source, "countEdges")) == []


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("print(3)\nreturn", "printed"),
        ("return", "no_return"),
        ("self.onboard((0, 0))", "misspelt"),
        ("onBoard((0, 0))", "no_self"),
        ("math.inf", "not_imported"),
        ("xrange(3)", "python2"),
        ("{[0, 0]}", "list_as_key"),
        ("import numpy", "no_module"),
    ],
)
def test_common_slips_are_diagnosed(code, cause):
    source = having("def countEdges(self):\n    pass")
    assert feedback(graded(starting("countEdges", code, source), "countEdges")).diagnosis.key == f"run.cause.{cause}"


def test_a_misspelt_exercise_is_not_started_and_says_so():
    result = graded(RIGHT.replace("def neighbours", "def neighbors"), "neighbours")
    assert result.exercises[0].status == "not-started"
    assert "neighbors" in WORDS.say(feedback(result).diagnosis)


def test_an_exercise_that_needs_an_unfinished_one_says_which():
    begun = having("def neighbours(self, c):\n    x, y = c\n    raise NotImplementedError")
    result = graded(begun, "neighbours,bfs")
    assert [exercise.status for exercise in result.exercises] == ["not-started", "failed"]
    assert "Finish neighbours first" in WORDS.say(feedback(result).finding)


def test_a_crash_shows_only_the_students_frames_and_that_cases_output():
    found = feedback(graded("print('top')\n" + starting("neighbours", "print('at', c)\n1 / 0"), "bfs"))
    assert [place.function for place in found.frames] == ["bfs", "search", "neighbours"]
    assert found.printed.startswith("at (")
    assert "\n" not in found.printed


def test_a_broken_given_method_comes_first():
    result = graded(having("def onBoard(self, c):\n    return c[0] < self.width and c[1] < self.height"), "neighbours")
    assert result.next_step.name == "onBoard"


def test_dear_test_code_at_the_top_level_changes_no_verdict():
    tests = "\nfor _ in range(10):\n    Laby(20, 20).generateSearch((0, 0))\nTABLE = [i * i for i in range(10**5)]\n"
    source = having("def isTree(self):\n    return False", starting("countEdges", "TABLE[5]")) + tests
    assert not_passed(graded(source, "neighbours,countEdges,isTree")) == ["isTree"]


@pytest.mark.parametrize("indent", ["\t", "  "])
def test_a_snippet_may_be_indented_in_its_own_way(indent):
    lines = ["def text(self):", f'{indent}"""One.', "", f'{indent}Two."""', f"{indent}return '''a\\nb'''"]
    namespace = {}
    exec(merged(RIGHT, "class Laby:\n" + "".join(f"{indent}{line}\n" for line in lines)), namespace)
    assert (namespace["Laby"](1, 1).text(), inspect.getdoc(namespace["Laby"].text)) == ("a\nb", "One.\n\nTwo.")
