"""What the stepper is made from."""

import json

from hypothesis import given
from hypothesis import strategies as st
from submissions import COURSE, having, judge

from grader.core.program import Program
from grader.core.recording import written
from grader.course import Call, Exercise
from grader.mazes.maze import Maze
from grader.reports.stepper.listing import listing_html
from grader.sandbox.recording import _read, record
from grader.sandbox.runner import Runner


def recorded(source, *args):
    runner = Runner(Program("laby.py", source), judge().sandbox)
    return record(runner, Exercise("f", method=False), (Call(args),))


def held(step):
    return {name: written(value) for name, value in step.variables.items()}


def test_each_statement_is_one_step_with_the_variables_before_it():
    source = """total = 5
def double(n):
    return 2 * n
def f(items):
    squares = [i * i
               for i in items]
    print(total)
    for i in items: squares.pop()
    return double(len(items))
"""
    steps = recorded(source, [1, 2]).steps
    assert [(s.line, s.depth) for s in steps] == [(5, 1), (7, 1), *[(8, 1)] * 3, (9, 1), (3, 2), (3, 2), (9, 1)]
    assert held(steps[1]) == {"items": "[1, 2]", "squares": "[1, 4]", "total": "5"}
    assert [held(step)["squares"] for step in steps[2:5]] == ["[1, 4]", "[1]", "[]"]
    assert (steps[2].printed, steps[6].caller, held(steps[-1])["return"]) == ("5\n", steps[5], "4")


def test_looking_at_values_changes_nothing():
    source = """import collections, queue
class Node:
    def __init__(self): self.me, self.cost = self, float("inf")
    def __repr__(self): raise SystemExit
def f():
    numbers, node, line = iter([1, 2]), Node(), queue.Queue()
    line.put(({3}, (4,)))
    table = collections.defaultdict(list, a=collections.deque([[0, 0], (0, 0)]))
    return list(numbers)
"""
    recording = recorded(source)
    last = held(recording.steps[-1])
    assert recording.outcome.value == [1, 2]
    assert (last["line"], last["table"]) == ("Queue([({3}, (4,))])", "defaultdict({'a': deque([[0, 0], (0, 0)])})")
    assert last["node"].startswith("Node(me=Node(") and last["node"].endswith("cost=inf)")


def test_a_late_crash_has_its_line_and_its_values():
    recording = recorded("def f():\n    for i in range(9000):\n        x = 1 / (8000 - i)\n")
    last = recording.steps[-1]
    assert (recording.is_cut, last.kind, last.line, held(last)["i"]) == (True, "raise", 3, "8000")
    assert recording.outcome.kind == "ZeroDivisionError"


def test_an_endless_run_is_bounded():
    recording = recorded("def f():\n    a = []\n    while True:\n        a = [*a[-300:], 'x' * 999, len(a)]\n")
    assert recording.is_cut and recording.outcome.stopped
    assert 20 < len(recording.steps) <= 4000


def test_runaway_recursion_stays_the_students_error():
    recording = recorded("def f():\n    return f()\n")
    assert (recording.outcome.kind, recording.steps[-1].kind) == ("RecursionError", "raise")


def test_the_given_methods_are_not_entered():
    runner = Runner(
        Program("laby.py", having("def isTree(self):\n    return self.neighbours((0, 0))")), judge().sandbox
    )
    steps = record(runner, COURSE["isTree"], (Call(maze=Maze.without_walls(2, 1)),)).steps
    assert {step.function for step in steps} == {"isTree", "neighbours"}


JSON = st.recursive(st.integers(-2, 3) | st.sampled_from(["line", "dict", "list", None]), st.lists, max_leaves=12)


@given(st.lists(st.tuples(st.integers(-1, 3), st.dictionaries(st.just("a"), JSON), JSON), max_size=4))
def test_forged_steps_are_dropped_or_harmless(forged):
    told = [f"step {json.dumps(['line', '', 1, 'f', *parts, ''])}" for parts in forged]
    assert all(step.depth > 0 and held(step).keys() <= {"a"} for step in _read([*told, "step {"]))


def test_a_whole_program_is_recorded_and_listed():
    source = "import math\ndef half(n):\n    return n // 2\nage = int(input('Age? '))\nprint(half(age))\n"
    runner = Runner(Program("laby.py", source), judge().sandbox)
    steps = record(runner, Exercise("main", method=False, result="program"), (Call(typed=["16"]),)).steps
    assert held(steps[-1]) == {"age": "16", "return": "None"}
    assert "".join(step.printed for step in steps).endswith("8\n")
    assert listing_html(steps, runner.program).count("<code>    return n // 2") == 1


def test_a_method_of_the_students_own_class_shows_its_attributes():
    source = "class Stack:\n    items = []\n    def push(self, x):\n        self.items.append(x)\n"
    case = (Call(method="__init__"), Call((1,), method="push"), Call((2,), method="push"))
    steps = record(Runner(Program("laby.py", source), judge().sandbox), Exercise("Stack", method=False), case).steps
    assert [held(step)["self.items"] for step in steps] == ["[1]", "[1, 2]"]
