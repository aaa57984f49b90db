import json
from xml.etree import ElementTree

import networkx
import pytest

from grader.cli.main import main
from grader.mazes.maze_file import parse_maze

TWO_GOALS = """\
o---o---o---o---o
| G |           |
o   o   o---o   o
|   |     S | G |
o   o---o   o   o
|               |
o---o---o---o---o
"""
OWN_CHECKS = """
from grader.course import Call
from grader.course import Cases
from grader.course import Exercise
from grader.mazes.maze import Maze

double = Exercise("double", ("text",), method=False)
double.check(Cases(examples=lambda: [Call(("<b>",))]), name="any")(lambda call, answer: None)
corner = Exercise("corner")
corner.check(Cases(examples=lambda: [Call((), maze=Maze.without_walls(2, 3))]), name="any")(lambda call, answer: None)
"""


def test_the_goal_is_the_nearest_g(show, tmp_path):
    (tmp_path / "maze.txt").write_text(TWO_GOALS)
    found = json.loads(show("--run", "bfs", "--maze", tmp_path / "maze.txt", "--format", "json"))
    assert (found["width"], found["height"], found["edges"]) == (4, 3, 12)
    assert found["path"] == [[2, 1], [2, 2], [3, 2], [3, 1]]


def test_with_no_way_to_the_goal_the_path_is_null(show, tmp_path):
    (tmp_path / "maze.txt").write_text("+---+---+\n|   |   |\n+---+---+\n")
    found = json.loads(show("--run", "aStar", "--maze", tmp_path / "maze.txt", "--format", "json"))
    assert (found["start"], found["goal"], found["path"], found["finished"]) == ([0, 0], [1, 0], None, True)


def test_the_terminal_shows_the_path_and_the_counts(show, tmp_path):
    (tmp_path / "maze.txt").write_text("+---+---+\n|       |\n+---+   +\n|       |\n+---+---+\n")
    text = show("--run", "BFS", "--maze", tmp_path / "maze.txt", "--lang", "de")
    assert "0 | S > * |\n  +---+ v +\n1 |     G |" in text
    assert text.endswith("bfs: Blicke auf Wände 4, verschiedene Wände 3, Weglänge 2\n")


def test_the_searches_differ_on_terrain_as_the_lesson_says(show):
    runs = json.loads(show("--run", "dfs,bfs", "--run", "dijkstra,aStar", "--format", "json"))["runs"]
    dfs, bfs, dijkstra, a_star = (run["counts"] for run in runs)
    assert dfs["steps"] > bfs["steps"]
    assert bfs["cost"] > dijkstra["cost"] == a_star["cost"]
    assert a_star["looks"] < dijkstra["looks"]


def test_newest_steers_dead_ends_and_the_longest_path(show):
    runs = json.loads(show("--run", "generateGrowing", "--newest", "0,1", "--format", "json"))["runs"]
    bushy, winding = (run["counts"] for run in runs)
    assert bushy["edges"] == winding["edges"] == 143
    assert bushy["dead_ends"] > winding["dead_ends"]
    assert bushy["longest"] < winding["longest"]


def test_a_generated_maze_is_counted_right(show):
    options = ("--run", "generateKruskal", "--size", "7x5", "--seed", 3)
    drawing = "\n".join(line[2:] for line in show(*options).split("\n")[2:13])
    tree = networkx.Graph(parse_maze(drawing).maze.edges())
    leaves = sum(degree == 1 for _, degree in tree.degree)
    counts = json.loads(show(*options, "--format", "json"))["counts"]
    assert counts == {"edges": 34, "dead_ends": leaves, "longest": networkx.diameter(tree)}


def test_every_exercise_of_the_reference_can_be_shown(show):
    runs = json.loads(show("--run", "graphs,search", "--size", "4x3", "--format", "json"))["runs"]
    assert [run["finished"] for run in runs] == [True] * 8
    assert runs[1]["remarks"] == [f"It returned {runs[1]['edges']}."]


def test_an_endless_run_keeps_what_it_did(show):
    methods = """
    def bfs(self, start, goal):
        for x in range(3):
            self.neighbours((start[0] + x, start[1]))
        while True:
            pass
    """
    found = json.loads(show("--run", "bfs", "--size", 3, "--format", "json", methods=methods))
    assert (found["finished"], found["counts"], found["path"]) == (False, {}, None)
    assert "stopped" in found["remarks"][0]


def test_runaway_recursion_is_blamed_on_the_function_that_calls_itself(show, tmp_path):
    methods = "\n    def dfs(self, start, goal):\n        return self.dfs(self.neighbours(start)[0], goal)"
    text = " ".join(show("--run", "dfs", "--size", 3, methods=methods).split())
    line = (tmp_path / "laby.py").read_text("utf-8").split("\n").index(methods.split("\n")[-1]) + 1
    assert f"line {line}:" in text and "edge" not in text and "neighbours" not in text


def test_a_file_after_failed_and_the_ending_htm_are_understood(show, tmp_path, monkeypatch):
    show(methods="\n    def countEdges(self):\n        return 1")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "laby.py").rename("wrong.py")
    assert main(["show", "--run", "countEdges", "--failed", "wrong.py", "--out", "x.htm"]) == 0
    assert "<code-stepper" in (tmp_path / "x.htm").read_text()


def test_a_crash_names_its_line_and_keeps_the_walls(show):
    methods = """
    def generateKruskal(self):
        self.setEdge((0, 0), 0)
        raise ValueError("\\x1b[2J")
    """
    text = show("--run", "generateKruskal", "--size", "3x1", methods=methods)
    assert "0 |       |   |" in text
    assert "laby.py, line" in text
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("raise NotImplementedError", "not started"),
        ("return [start, goal]", "No open edge leads from (0, 0) to (2, 2)"),
        ("return [start]", "not from the start to the goal"),
        ("return [(0, 0), (10**400, 0)]", "leaves the board"),
        ("return [(0, 0), (float('nan'), 0)]", "It returned [(0, 0), (nan, 0)]"),
        ("return (", "cannot read"),
    ],
)
def test_a_wrong_answer_is_described(show, tmp_path, capsys, body, said):
    show(methods="\n    def bfs(self, start, goal):\n        return 'BODY'")
    file = tmp_path / "laby.py"
    file.write_text(file.read_text("utf-8").replace("return 'BODY'", body), "utf-8")
    assert main(["show", str(file), "--run", "bfs", "--size", "3"]) == 0
    assert said in " ".join(capsys.readouterr().out.split())


def test_the_counterexample_of_a_failed_check_is_played(show):
    methods = "\n    def bfs(self, start, goal):\n        return self.dfs(start, goal)"
    found = json.loads(show("--run", "bfs", "--failed", "--format", "json", methods=methods))
    assert "bfs fails the check" in found["notes"][0]
    assert found["width"] * found["height"] <= 16
    assert found["counts"]["looks"] >= found["counts"]["steps"] > 1
    assert len(found["runs"]) == 2  # beside a shortest path


def test_a_maze_for_printing_needs_no_code(tmp_path):
    drawings = []
    for seed in (1, 1, 2):
        assert (
            main(["show", str(tmp_path), "--size", "9x4", "--seed", str(seed), "--out", str(tmp_path / "a.svg")]) == 0
        )
        drawings.append((tmp_path / "a.svg").read_text())
    assert drawings[0] == drawings[1] != drawings[2]
    assert ElementTree.fromstring(drawings[0]).findtext("{*}title") == "A maze of 9 by 4 cells"


def test_a_teachers_exercise_is_shown_on_one_of_its_own_cases(tmp_path, capsys):
    (tmp_path / "course" / "checks").mkdir(parents=True)
    (tmp_path / "course" / "checks" / "own.py").write_text(OWN_CHECKS)
    source = "from collections import deque\ndef double(text): return 2 * text\nclass Laby:\n"
    source += "  def __init__(self, w, h): self.width, self.height, self.canGo = w, h, [[] for x in range(w)]\n"
    (tmp_path / "laby.py").write_text(source + "  def corner(self): return deque([(0, 0), (1, 0)])\n")
    assert main(["show", str(tmp_path), "--course", str(tmp_path / "course"), "--run", "double,corner"]) == 0
    text = capsys.readouterr().out
    assert "double('<b>'): It returned '<b><b>'." in text
    assert "0 | * > * |" in text


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--run bsf", "Did you mean bfs?"),
        ("--size 0", "1 to 200"),
        ("--size 201x3", "1 to 200"),
        ("--size 2.5", "not a size"),
        ("--run generateGrowing --newest 0,5", "decimal point"),
        ("--run graphs,generate", "at most 8"),
        ("--run dfs,bfs --format svg", "one maze"),
        ("--run bfs --failed shortst", "shortest"),
        ("--run countEdges --failed", "no counterexample"),
        ("--maze missing.txt", "no file missing.txt"),
        ("--maze bad.txt", "bad.txt, line 2, column 5"),
        ("--out laby.py", "overwrite"),
        ("--out maze.png", ".svg to print"),
    ],
)
def test_a_wrong_call_names_its_cause(show, tmp_path, monkeypatch, options, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.txt").write_text("+---+---+\n|   #   |\n+---+---+\n")
    assert said in show(*options.split(), code=2)
