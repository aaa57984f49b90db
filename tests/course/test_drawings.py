"""The turtles run natively here. test_turtle_exercises.py has them in the sandbox."""

import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.drawing import Drawing
from grader.core.texts import Texts
from grader.course.drawings.rule import other_drawing
from grader.sandbox.guest.repair import repaired
from grader.sandbox.guest.turtles.canvas import canvas
from grader.sandbox.guest.turtles.installing import MODULES

SQUARE = "for _ in range(4): fd(100); lt(90)"
BOX = "def box(c, x, y, w, h):\n pu(); goto(x, y); color(c); begin_fill()\n"
BOX += " for s in (w, h, w, h): fd(s); lt(90)\n end_fill()\n"
FLAG = f"{BOX}box('red', 0, 0, 100, 100); box('white', 20, 40, 60, 20); box('white', 40, 20, 20, 60)"
RINGS = "pensize(12)\nfor c, x in {}: pu(); setx(x); pd(); color(c); circle(40)"


def drawn(source, module="turtle"):
    with canvas.kept(is_program=True) as log:
        exec(repaired(source)[0], dict(MODULES[module]))
    return Drawing.from_log(json.loads(json.dumps(log)))


def verdict(yours, right):
    finding = other_drawing(drawn(yours), drawn(right))
    return finding.key.removeprefix("turtle.") if finding else "same"


@pytest.mark.parametrize(
    ("yours", "right", "said"),
    [
        ("for p in [(0, 100), (100, 100), (100, 0), (0, 0)]: goto(p)", SQUARE, "same"),
        ("repeat 8:\n fd(50); fd(50); lt(90)", SQUARE, "same"),
        (f"color('blue'); pensize(5); bgcolor('black'); ht()\n{SQUARE}", SQUARE, "same"),
        (f"color('white'); bk(80); home(); color('black'); fd(150); undo()\n{SQUARE}", SQUARE, "same"),
        (f"circle(9); clear()\n{SQUARE}", SQUARE, "same"),
        ("pu(); sety(-50)\nwith no_animation(), poly(), fill(): circle(50)", "dot(100)", "same"),
        ("lt(45); fd(141)", "goto(100, 100)", "same"),
        ("for _ in range(360): fd(1); lt(1)", "circle(57.3)", "same"),
        ("color(1, 0, 0); pu(); sety(-50); begin_fill(); circle(50); end_fill()", "dot(100, 'red')", "same"),
        (f"{BOX}box('#f00', 0, 0, 100, 100); box('white', 40, 20, 20, 60); box('white', 20, 40, 60, 20)", FLAG, "same"),
        (RINGS.format([("red", 0), ("blue", 50)]), RINGS.format([("blue", 50), ("red", 0)]), "same"),
        ("shape('square')", SQUARE, "nothing"),
        (SQUARE.replace("4", "3"), SQUARE, "missing"),
        (f"{SQUARE}\ngoto(100, 100)", SQUARE, "extra"),
        (f"{SQUARE}\nbk(1e300)", SQUARE, "extra"),
        (f"begin_fill()\n{SQUARE}\nend_fill()", SQUARE, "extra"),
        (SQUARE.replace("100", "104"), SQUARE, "size"),
        (SQUARE.replace("lt", "rt"), SQUARE, "moved"),
        ("fd(90); rt(60); fd(30)", "fd(90); lt(60); fd(30)", "mirrored"),
        ("lt(90); fd(90); lt(60); fd(30)", "fd(90); lt(60); fd(30)", "turned"),
        ("for _ in range(7): fd(60); lt(360 // 7)", "for _ in range(7): fd(60); lt(360 / 7)", "other"),
        (FLAG.replace("red", "orange"), FLAG, "colour"),
        (f"{FLAG}; box('red', 0, 0, 100, 100)", FLAG, "extra"),
        (SQUARE, f"pensize(3)\n{SQUARE}", "width"),
        (SQUARE, f"bgcolor('sky blue')\n{SQUARE}", "background"),
        ("fd(9); write('Helo')", "fd(9); write('Hello')", "other"),
    ],
)
def test_the_picture_decides(yours, right, said):
    assert verdict(yours, right) == said


def test_tigerjythons_turtle_draws_the_same_pictures():
    own = "makeTurtle(); setPos(0, -50); rt(90); setPenColor('red'); leftCircle(50)\nrepeat (2):\n pu(); fd(9)\ndot(20)"
    usual = "pu(); sety(-50); pd(); color('red'); circle(50); pu(); fd(18); dot(20)"
    assert other_drawing(drawn(own, "gturtle"), drawn(usual)) is None


POINTS = st.tuples(st.integers(-50, 50), st.integers(-50, 50))


@given(st.lists(st.tuples(POINTS, POINTS, st.sampled_from(["red", "blue", "black"])), min_size=1, max_size=6))
def test_order_and_direction_change_nothing_and_one_more_stroke_does(strokes):
    def program(strokes):
        return drawn("".join(f"pu(); goto({a}); pd(); color({c!r}); goto({b})\n" for a, b, c in strokes))

    assert not other_drawing(program((b, a, c) for a, b, c in strokes[::-1]), program(strokes))
    assert other_drawing(program([*strokes, ((55, 0), (55, 9), "black")]), program(strokes))


MOVES = st.tuples(
    st.sampled_from(
        ["fd({})", "bk({})", "lt({})", "seth({})", "setx({})", "circle({}, 70)", "circle(30, {}, 3)", "home()"]
    ),
    st.integers(-400, 400),
)


@given(st.lists(MOVES, max_size=6), st.sampled_from(["standard", "logo"]))
def test_it_moves_as_pythons_own_turtle_does(moves, mode):
    real = pytest.importorskip("turtle").TNavigator(mode)
    real.speed = real._tracer = real._delay = lambda *args: 0
    with canvas.kept(is_program=True):
        MODULES["turtle"]["mode"](mode)
        ours = MODULES["turtle"]["Turtle"]()
        for move, number in moves:
            exec(f"for t in turtles: t.{move.format(number)}", {"turtles": (real, ours)})
    assert math.dist(real.pos(), ours.pos()) < 1e-6
    assert abs((real.heading() - ours.heading() + 180) % 360 - 180) < 1e-6


def test_it_has_the_names_of_pythons_own_turtle():
    lacking = set(pytest.importorskip("turtle").__all__) - set(MODULES["turtle"])
    assert lacking <= {"ScrolledCanvas", "write_docstringdict"}


def test_both_drawings_are_shown_and_text_stays_text():
    finding = other_drawing(drawn("write('<script>'); fd(100); lt(90); fd(100)"), drawn(SQUARE))
    html = finding.pictures[0].as_html(finding.pictures, Texts("en"))
    assert html.count("<svg") == 2 and "&lt;script&gt;" in html
    lines = finding.pictures[0].as_text(finding.pictures, Texts("de"), 78).split("\n")
    assert (
        max(map(len, lines[:-1])) <= 78
        and any("!!!!" in line[39:] for line in lines)
        and "####" in "".join(line[:39] for line in lines)
    )


@pytest.mark.parametrize(
    "log", [5, [[1]], [["line", '"><b>', 1, [0, 0, 1, 1], ""]], [["line", "#000000", "1", [0, 0, 1, 1], ""]]]
)
def test_a_forged_log_is_refused(log):
    with pytest.raises(ValueError):
        Drawing.from_log(log)
