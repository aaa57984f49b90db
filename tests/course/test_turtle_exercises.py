"""Drawings as exercises, through the sandbox."""

import pytest

from grader.core.errors import GraderError
from grader.core.options import Options
from grader.core.program import Program
from grader.core.result import Result
from grader.host.local_judge import LocalJudge
from grader.teacher.gradebook.stored.storing import from_json, to_json

STAIRS = '''
import turtle

def stairs(t: turtle.Turtle, steps: int, height: int) -> None:
    """Draw 1 to 5 steps, each as wide as high: ahead first, then to the left."""
    assert 1 <= steps <= 5 and height > 0
    for _ in range(steps):
        t.forward(height); t.left(90); t.forward(height); t.right(90)
'''
BUOY = (
    '"""Draw a red dot of diameter 40 on a mast of 80."""\nfrom turtle import *\ngoto(0, 80)\ndot(40, "red")\ndone()\n'
)


def judge_of(folder, solution):
    (folder / "solutions").mkdir()
    (folder / "solutions" / "picture.py").write_text(solution)
    (folder / "course.toml").write_text('file = "picture.py"')
    judge = LocalJudge(Options(folder))
    return lambda source: judge.grade(Program("picture.py", source), jobs=1)


def said(result):
    return result.next_step.first_problem.feedback.finding.key if result.next_step else "passed"


def test_a_function_gets_a_new_turtle_and_pictures_large_enough_to_show_a_fault(tmp_path):
    graded = judge_of(tmp_path, STAIRS)
    own = "import turtle\ndef stairs(t, n, h):\n    for i in range(n): t.setx(h * i + h); t.sety(h * i + h)\n"
    assert said(graded(f"{own}stairs(turtle.Turtle(), 9, 9)\nturtle.done()")) == "passed"
    wrong = graded(own.replace("sety(h * i + h)", "sety(h * i + h * 0.95)"))
    assert said(wrong) == "turtle.other" and "turtle.done()" in wrong.next_step.first_problem.feedback.replay
    assert from_json(to_json(wrong, Result), Result).next_step.first_problem.feedback.finding.pictures[0].drawing.marks


def test_a_program_may_use_tigerjython_and_helpers_that_only_draw(tmp_path):
    graded = judge_of(tmp_path, BUOY)
    own = "from gturtle import *\ndef mast():\n    repeat 4:\n        forward(20)\n"
    own += "makeTurtle()\nmast()\nsetPenColor('red')\n"
    assert said(graded(f"{own}dot(40)")) == "passed"
    assert said(graded(own.replace("red", "blue") + "dot(40)")) == "turtle.colour"
    assert said(graded(own.replace("forward", "foward"))).startswith("run.")
    near, nothing = graded(f"{own}dot(30)"), graded("import turtle\nturtle.shape('circle')")
    assert nothing.points <= 0.1 * nothing.max_points and 0.5 <= near.points / near.max_points < 1


def test_a_picture_by_chance_is_refused(tmp_path):
    with pytest.raises(GraderError, match="depends on chance"):
        judge_of(tmp_path, BUOY.replace("goto(0, 80)", "import random\ngoto(0, random.randint(9, 80))"))("x = 1")
