"""What counts as the working part of an attempt."""

import pytest
from submissions import COURSE, having, judge

from grader.core.program import Program
from grader.judge.points.structure import structure_of
from grader.teacher.verify.catalogue import catalogue, whole_solutions

NAMES = {exercise.name: exercise for exercise in (*COURSE.given, *COURSE.exercises)}
FLOOD = """
def isConnected(self):
    seen, todo = set(), [(0, 0)]
    while todo:
        for other in self.neighbours(todo.pop()):
            if other not in seen:
                seen.add(other)
                todo.append(other)
    return len(seen) == self.width * self.height
"""


def is_complete(source, name="isConnected"):
    return structure_of(Program("laby.py", source), NAMES[name], NAMES, judge().sandbox).is_complete


def test_right_solutions_are_complete():
    wholes = [Program("laby.py", source) for source in whole_solutions(COURSE).values()]
    found = [(program, exercise, exercise.name) for program in wholes for exercise in COURSE.exercises]
    found += [(e.program, e.exercise, e.name) for e in catalogue(COURSE, COURSE.exercises) if e.label == "right"]
    assert [name for program, exercise, name in found if not is_complete(program.source, exercise.name)] == []


@pytest.mark.parametrize(
    ("old", "new", "counts"),
    [
        ("while todo:", "while len(todo) > 0:", True),
        ("while todo:", 'while f"{"" if not todo else "on"}":', True),
        ("len(seen) == self.width * self.height", "self.width > 1", False),
        ("        while todo:", "        return len(seen) > 0\n        while todo:", False),
        ("while todo:", "while False:", False),
    ],
)
def test_a_loop_counts_only_if_the_result_depends_on_it(old, new, counts):
    before, _, after = having(FLOOD).partition("def isConnected")
    assert is_complete(before + "def isConnected" + after.replace(old, new, 1)) == counts


def test_four_directions_written_out_are_a_loop():
    steps = "".join(f"    if self.edge(c, {d}):\n        found.append(self.move(c, {d}))\n" for d in range(4))
    assert is_complete(having(f"def neighbours(self, c):\n    found = []\n{steps}    return found"), "neighbours")


@pytest.mark.parametrize(
    "body",
    ["return 1" + " + 1" * 2000, "n = 0\n" + "        if n:\n            n += 1\n" * 5000 + "        return n"],
    ids=["deep", "long"],
)
def test_absurd_code_is_read_without_an_error(body):
    assert not is_complete(f"class Laby:\n    def isConnected(self):\n        {body}\n")
