"""A remembered result is used only while nothing that it depends on has changed."""

import pytest
from submissions import RIGHT, graded, having, not_passed, starting

from grader.cache import cache_folder, recall, remember
from grader.judge.footprint import Footprints
from grader.model.program import Program


def footprint(source, name="bfs"):
    return Footprints(Program("laby.py", source), may_parse=True).of(name)


@pytest.mark.parametrize("other", [starting("dijkstra", "x = 1"), having("def helper(self):\n    return 1")])
def test_code_out_of_reach_does_not_count(other):
    assert footprint(other) == footprint(RIGHT)


@pytest.mark.parametrize(
    "changed",
    [
        *(
            starting(name, "x = 1")
            for name in ("bfs", "search", "neighbours", "edge", "setEdge", "__init__", "__str__")
        ),
        RIGHT + "\nLaby.bfs = Laby.dfs\n",
        "def range(x):\n    return 0\n" + RIGHT,
        having("def helper(self, x=print()):\n    pass"),
        having("@print\ndef helper(self):\n    pass"),
    ],
    ids=range(11),
)
def test_code_within_reach_counts(changed):
    assert footprint(changed) != footprint(RIGHT)


@pytest.mark.parametrize("lookup", ["getattr(self, 'dijk' + 'stra')", "Laby.__dict__", "eval('1')", "vars(Laby)"])
def test_after_a_lookup_by_value_everything_counts(lookup):
    source = starting("search", lookup)
    assert footprint(source) != footprint(starting("dijkstra", "x = 1", source))


def test_a_remembered_pass_has_todays_line():
    first, moved = (graded(margin + RIGHT, "countEdges").exercises[0] for margin in ("", "\n\n"))
    assert (moved.status, moved.place.line) == ("passed", first.place.line + 2)


def test_breaking_a_helper_takes_the_pass_back():
    assert not_passed(graded(RIGHT, "isTree")) == []
    assert not_passed(graded(starting("_countComponents", "return 1"), "isTree")) == ["isTree"]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-3], lambda data: data.replace(b"pass", b"fail")]
)
def test_a_damaged_entry_is_no_entry(damage, request):
    key = f"damaged-{request.node.callspec.indices['damage']}"
    remember("tests", key, "pass")
    assert recall("tests", key) == "pass"
    path = cache_folder() / "tests" / key
    path.write_bytes(damage(path.read_bytes()))
    assert recall("tests", key) is None
    path.unlink()


@pytest.mark.parametrize(
    "code",
    [
        "import sys\nsys.setrecursionlimit(9999)",
        "import builtins\nbuiltins.x = 1",
        "random.x = 1",
        "setattr(deque, 'x', 1)",
    ],
)
def test_a_program_that_can_change_its_python_gets_a_new_one_for_each_exercise(code):
    assert Footprints(Program("laby.py", RIGHT), may_parse=True).keeps_to_itself
    assert not Footprints(Program("laby.py", starting("bfs", code)), may_parse=True).keeps_to_itself


def test_one_exercise_cannot_help_another():
    source = starting("neighbours", "random.helped = True", having("def countEdges(self):\n    return -1"))
    right = "return sum(right + down for column in self.canGo for right, down in column)"
    source = starting("countEdges", f"random.helped\n{right}", source)
    assert not_passed(graded(source, "neighbours,countEdges")) == ["countEdges"]
