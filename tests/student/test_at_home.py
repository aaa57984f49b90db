"""What works on a student's own computer works here, and costs no points."""

import ast
import random
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from submissions import RIGHT, graded, having, judge, not_passed, starting

from grader.core.call import Call
from grader.core.program import Program
from grader.intake.pasting import as_meant
from grader.intake.source import program_from
from grader.mazes.maze import Maze
from grader.sandbox.guest.free_output import make_free
from grader.sandbox.runner import Runner

BODY = RIGHT.partition("if __name__")[0]


def with_main(source, code):
    return f'{source}\nif __name__ == "__main__":\n{textwrap.indent(code, "    ")}\n'


@pytest.mark.parametrize(
    ("main", "use"),
    [
        ("import numpy, math\nmaze = Laby(3, 3)", "math.sqrt(4)"),
        ("from math import *", "sqrt(4)"),
        ("n = int(input())\nA = 2\nB = [A] * 2\nB.append(7)\nwhile True: pass", "B[2]"),
        ("def helper(): return SIZE\nSIZE = 3\nprint(Laby(1, 1).bfs())", "helper()"),
        ("Laby.extra = lambda self: 1", "self.extra()"),
        ("try:\n    import numpy as lib\nexcept ImportError:\n    import math as lib", "lib.pi"),
        ("sum = 0\nlen = 3\nrandom = 5", "sum([len([])]), random.random()"),
    ],
)
def test_what_the_main_block_defines_counts(main, use):
    assert not_passed(graded(with_main(starting("countEdges", use, BODY), main), "countEdges")) == []


def test_the_main_blocks_test_object_does_not_hide_a_forgotten_self():
    source = with_main(starting("countEdges", "maze.width", BODY), "maze = Laby(3, 3)")
    assert not_passed(graded(source, "countEdges")) == ["countEdges"]


@pytest.mark.parametrize(
    ("top", "code"),
    [
        ("import turtle\nt = turtle.Turtle()", "x, y = t.pos()\nt.goto(x + 1, -y)"),
        ("from gturtle import *\nmakeTurtle()", "setPos(1, 2)\nforward(10)"),
        ("import matplotlib.pyplot as plt", "figure, (a, b, c) = plt.subplots(3)\na.imshow(self.canGo)\nplt.show()"),
        ("from turtle import Turtle\nclass Pen(Turtle):\n    pass", "Pen().dot()"),
        ("", "with open('log.txt', 'w') as f:\n    print('ä', file=f)\nassert open('log.txt').read() == 'ä\\n'"),
        ("import tempfile", "with tempfile.NamedTemporaryFile('w+') as f:\n    f.write('1'), f.seek(0), int(f.read())"),
        ("from pathlib import Path as P\nP('a/b').write_text('1')", "assert P('a/b').exists() and open('a/b').read()"),
    ],
)
def test_drawing_and_files_work(top, code):
    result = graded(f"{top}\n{starting('countEdges', code, BODY)}", "countEdges")
    assert (not_passed(result), result.notes) == ([], ())


@pytest.mark.parametrize(
    "shows",
    [
        "pprint(self.canGo)",
        "text = str(self)\nprint(text)",
        "self.paint()",
        "self.rows()",
        "plt.imshow([[str(c) for c in r] for r in self.canGo])",
    ],
)
def test_showing_the_whole_maze_at_every_step_is_free(shows):
    helpers = """
    def paint(self):
        for x in range(self.width):
            for y in range(self.height):
                if not self.edge((x, y), 0):
                    turtle.goto(10 * x, 10 * y)
    def rows(self):
        for y in range(self.height):
            line = ""
            for x in range(self.width):
                line += " " if self.edge((x, y), 0) else "|"
            print(line)
    """
    source = having(helpers, starting("neighbours", shows, BODY))
    imports = "import turtle\nfrom pprint import pprint\nfrom matplotlib import pyplot as plt\n"
    assert not_passed(graded(imports + source, "isConnected")) == []


@pytest.mark.parametrize(
    "body",
    [
        "print(todo.pop())\nreturn todo",
        "x = todo.pop()\nprint(x)\nreturn todo",
        "row = todo\nrow.append(5)\nprint(row)\nreturn todo",
        "row = todo\nrow += [5]\nprint(row)\nreturn todo",
        "rows = [todo]\nrows[0].append(5)\nprint(rows)\nreturn todo",
        "rows = []\nrows.append(todo)\nrows[0][0] = 9\nprint(rows)\nreturn todo",
        "for x in todo:\n    print(x)\nreturn x",
        "n = 0\nfor x in todo:\n    n += x\n    print(n)\nreturn n",
        "for x in todo:\n    print(x)\n    if x > 1:\n        return x",
        "def take():\n    return todo.pop()\nprint(take())\nreturn todo",
        "n = 2\nprint(n)\nreturn (lambda: n)()",
        "it = iter(todo)\nprint(next(it))\nreturn list(it)",
        "x = todo[7] if 0 else 1\ntry:\n    y = todo[7]\n    print(y)\nexcept IndexError:\n    return 'short'",
        "t = []\nt.append(1)\nturtle.dot()\nreturn t",
    ],
)
def test_skipping_what_only_shows_changes_no_answer(body):
    source = f"def f(todo):\n{textwrap.indent(body, '    ')}\ndef g():\n    import turtle\n    t = turtle.Turtle()"
    tree = ast.parse(source)
    make_free(tree)
    answers = []
    for code in (source, ast.fix_missing_locations(tree)):
        names = {"__is_seen__": lambda line: False, "turtle": type("Pen", (), {"dot": lambda: 0})}
        exec(compile(code, "", "exec"), names)
        answers.append(names["f"]([1, 2, 3]))
    assert answers[0] == answers[1]


def test_an_import_pasted_between_two_methods_counts():
    source = starting("countEdges", "cmath.pi", BODY).replace("    def countEdges", "import cmath\n    def countEdges")
    assert not_passed(graded(source, "neighbours,countEdges")) == []


def test_own_tests_run_once_and_tables_stay():
    tests = "for _ in range(10):\n    Laby(20, 20).generateSearch((0, 0))\n"
    assert Runner(Program("laby.py", BODY + tests), judge().sandbox).loading_steps < 10**7
    filled = starting("countEdges", "TABLE[5]", BODY) + "TABLE = []\nfor i in range(10**5):\n    TABLE.append(i)\n"
    assert not_passed(graded(filled + tests, "countEdges")) == []


@pytest.mark.parametrize("line", ["visit (0, {})", "x{} = 1", "| {} |"])
def test_thousands_of_pasted_lines_cost_nothing(line):
    assert not_passed(graded(BODY + "".join(f"{line.format(i)}\n" for i in range(12_000)), "countEdges")) == []


@pytest.mark.parametrize(
    ("pasted", "meant", "kind"),
    [
        ("if\xa0x:\n\xa0\xa0\xa0\xa0y\u200b = 1", "if x:\n    y = 1", "spaces"),
        ("a = “x” + ‘y’ + „z“ + “it's\"", 'a = "x" + \'y\' + "z" + "it\'s"', "quotes"),
        ("“““One\ntwo.”””", '"""One\ntwo."""', "quotes"),
        ("x = y – 1", "x = y - 1", "dashes"),
        ("```python\nx = 1\n  ```", "\nx = 1\n", "fence"),
    ],
)
def test_pasted_code_is_read_as_meant(pasted, meant, kind):
    program = program_from("laby.py", f"\n{pasted}".encode(), {})
    assert program.source == f"\n{meant}"
    assert [(note.key, note.values["line"]) for note in program.notes] == [(f"load.pasted.{kind}", 2)]


@given(st.text("“”‘’\xa0–`'\"\\\n a#"))
def test_strings_and_comments_are_left_alone(text):
    source = f"a = {text!r}\n".replace("\\xa0", "\xa0") + '"""\n```\n“x”\n"""  # “\xa0”'
    assert as_meant(source) == (source, [])
    assert as_meant(text)[0].count("\n") == text.count("\n")


@pytest.mark.parametrize(
    "draw", ["random.random()", "random.sample(range(99), 3)", "random.getstate()[1][5]", "early()"]
)
def test_each_call_meets_the_chance_of_its_seed(draw):
    source = "from random import random as early\n" + having(f"def countEdges(self):\n    return {draw}", BODY)
    runner, exercise = Runner(Program("laby.py", source), judge().sandbox), judge().course["countEdges"]
    cases = [(Call(maze=Maze.from_edges(1, 1), seed=seed),) for seed in (1, 1, 2)]
    expected = [random.seed(call.seed) or eval(draw, {"random": random, "early": random.random}) for (call,) in cases]
    assert [answer.value for (answer,) in runner.ask(runner.loaded(), exercise, cases, 10**9)] == expected
