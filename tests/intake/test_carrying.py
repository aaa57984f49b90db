import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from submissions import COURSE, RIGHT, graded, not_passed

from grader.cli.main import main
from grader.core.source import Index
from grader.intake.carrying import carried
from grader.intake.source import read_program
from grader.teacher.material.lessons.starting_notebook import notebook
from grader.teacher.material.skeleton import skeleton

NEW = """\
import random


class Laby:
    def __init__(self):
        self.width = 1

    def one(self):
        '''To do.'''
        raise NotImplementedError

    def two(self):
        return "this week"
"""
OLD = """\
import random, math
STEPS = [
    (1, 0),
]
def twice(x):
\treturn 2 * x
class Laby:
  SIGN = "*"
  def __init__(self):
    self.width = 1
    self.memo = {}
  def one(self):  # mine
    return self.helper(), STEPS, self.SIGN, self.memo
  def two(self):
    return "last week"
  @staticmethod
  def helper():
    return twice(math.isqrt(4))
maze = Laby()
print(maze.one())
"""


def test_methods_come_with_what_they_need_and_new_work_stays():
    result, names = carried(OLD, NEW, "Laby"), {}
    exec(result.source, names)
    assert names["Laby"]().one() == (4, [(1, 0)], "*", {})
    assert names["Laby"]().two() == "this week"
    assert "maze" not in names and "# mine" in result.source
    assert (result.brought, result.left) == (["twice", "__init__", "one", "helper"], ["two"])
    assert carried(OLD, result.source, "Laby").source == result.source


@pytest.mark.parametrize("name", ["laby.py", "laby.ipynb"])
def test_the_command_keeps_a_copy_and_the_points(name, tmp_path):
    (tmp_path / "old.py").write_text(RIGHT, "utf-8")
    before = (skeleton if name == "laby.py" else notebook)(COURSE, COURSE.exercises, "de")
    (tmp_path / name).write_text(before, "utf-8")
    assert main(["carry", str(tmp_path / "old.py"), str(tmp_path)]) == 0
    assert (tmp_path / f"{name}.before-carry-1").read_text("utf-8") == before
    assert not_passed(graded(read_program(tmp_path).source, "isTree,aStar")) == []
    assert name == "laby.py" or len(json.loads((tmp_path / name).read_text("utf-8"))["cells"]) > 30


parts = [
    "class Laby:",
    "def one(self):",
    "def two():",
    "    ",
    "\t",
    "\n",
    "\n",
    "@",
    '"""',
    "'",
    "(",
    ")",
    "x = 1",
    "\\",
    "#",
]


@given(st.lists(st.sampled_from(parts), max_size=30).map("".join))
def test_no_old_file_costs_a_line_of_new_work(old):
    assert '        return "this week"' in carried(old, NEW, "Laby").source.split("\n")
    index = Index(old)
    assert len(index.code) == len(index.lines)
    assert all(1 <= found.first <= found.line <= found.last <= len(index.lines) for found in index.definitions)


def test_the_index_reads_a_broken_file():
    index = Index(
        'class A:\n  def f(self):\n    """\ndef no(): g\n"""\n    self.g(\n  def g(self)\n    h()  # f\ndef h(): 0'
    )
    assert [(one.name, one.first, one.last) for one in index.definitions] == [
        ("A", 1, 8),
        ("f", 2, 6),
        ("g", 7, 8),
        ("h", 9, 9),
    ]
    assert index.reached(["g"]) == {"g", "h"}
    assert index.reached(["f"], beyond=["g"]) == {"f", "g"}
