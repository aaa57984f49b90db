"""A sheet that is set from solutions alone: programs, chance, objects and files, with right and wrong attempts."""

import textwrap
from functools import cache

import pytest

from grader.core.errors import GraderError
from grader.core.options import Options
from grader.core.program import Program
from grader.host.local_judge import LocalJudge
from grader.reports.wording import Wording
from grader.teacher.gradebook.stored.open_values import tagged, untagged
from grader.teacher.material.lessons.lesson import lesson_files
from grader.teacher.material.skeleton import starting_files

TILL = '''"""Read prices until the line is empty. Print "No price" for a line that is none, and at the end "Cents: 250".

Typed: 1.25 | 1.25 | ""
Typed: 0.05..9.95 |
"""
cents = 0
while line := input("Price: "):
    try:
        cents += round(float(line) * 100)
    except ValueError:
        print("No price")
print("Cents:", cents)
'''
NET = '''"""Print the price with 7.5% added, to the cent.

Typed: 0.0..50.0
"""
print("Type the amount")
print(f"{float(input()) * 1.075:.2f}")
print("See you")
'''
DIE = '''"""Roll a die, and print "Rolled 4"."""
import random
print("Rolled", random.randint(1, 6))
'''
OTHERS = '''from datetime import date, timedelta

class Lamp:
    """Has the attribute lit. Lamps are equal if both are lit or both are not."""
    def __init__(self, lit: bool):
        self.lit = lit
    def __eq__(self, other):
        return self.lit == other.lit
    def __invert__(self) -> "Lamp":
        return Lamp(not self.lit)

class Torch(Lamp):
    """A Lamp whose `light` raises ValueError("lit") if it is."""
    def light(self) -> None:
        if self.lit:
            raise ValueError("lit")
        self.lit = True

def days(start: date):
    """Yield the days from start on.

    >>> next(days(start=date(2020, 1, 5)))
    datetime.date(2020, 1, 5)
    """
    while True:
        yield start
        start += timedelta(1)

def note(done: bool) -> None:
    """Add True or False to log.txt, as a line."""
    with open("log.txt", "a") as file:
        file.write(f"{done}\\n")
'''
SOLUTIONS = {"till": TILL, "net": NET, "die": DIE, "others": OTHERS}


def changed(name, *pairs):
    source = SOLUTIONS.get(name, OTHERS)
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return name, source


RIGHT = [
    changed("till", "cents = 0", "print('Hello!')\ncents = 0", ", cents)", ", cents)\nprint('Bye')\nend = input()"),
    changed("till", 'input("Price: ")', "print('The next one') or input()", "except ValueError", "except"),
    ("net", "price = float(input('Price? '))\nprint('%.2f' % (price + price / 100 * 7.5))"),
    ("die", "from random import random\nprint('Rolling')\nprint(f'Rolled {int(random() * 6) + 1}')\ninput('Enter')"),
    changed("Torch", "self.lit == other.lit", "not self.lit ^ other.lit"),
    changed("days", "date, timedelta", "timedelta", "start: date", "start"),
    changed("note", 'with open("log.txt", "a") as file:', 'global file; file = open("log.txt", "a")\n    if 1:'),
]
WRONG = [
    (*changed("till", "round(", "int("), "first differs"),
    (*changed("till", '        print("No price")', "        pass"), "lacks the line 'No price'"),
    (*changed("till", 'line := input("Price: ")', '(line := input()) != "end"'), "'No price'"),
    (*changed("till", ", cents)", ", cents)\nif cents > 900: print('Wow')"), "'Wow'"),
    (*changed("till", ", cents)", ", cents)\nprint('Bye'"), "never closed"),
    (*changed("net", "1.075", "1.075 + 0 * float(input())"), "more lines than were typed"),
    (*changed("die", "randint(1, 6)", "randrange(1, 6)"), "never happened that the result was 'Rolled 6'"),
    (*changed("die", "random.randint(1, 6)", "round(random.uniform(1, 6))"), "should happen about"),
    (*changed("die", "import random", "import random\nrandom.seed(1)"), "up to chance"),
    (*changed("Torch", "__eq__", "equals"), "torch == "),
    (*changed("Torch", "Lamp(not self.lit)", "Lamp(self.lit)"), "<Lamp lit=True>"),
    (*changed("Torch", "        self.lit = lit", "        Lamp.lit = lit"), "Torch("),
    (*changed("Torch", '("lit")\n', '("no")\n'), "message should be 'lit'"),
    (
        *changed(
            "Torch", "(Lamp):", ":\n    __init__, __eq__, __invert__ = Lamp.__init__, Lamp.__eq__, Lamp.__invert__"
        ),
        "issubclass",
    ),
    (*changed("days", "timedelta(1)", "timedelta(1 + (start.day == 28))"), "date("),
    (*changed("days", "start", "first"), "days(start="),
    (*changed("note", '"a"', '"w"'), "log.txt first differs"),
    (*changed("note", '"log.txt", "a"', '"other.txt", "a"'), "should write the file log.txt"),
]


def course_with(folder, **solutions):
    (folder / "solutions").mkdir()
    (folder / "course.toml").write_text('file = "others.py"')
    for name, text in solutions.items():
        (folder / "solutions" / f"{name}.py").write_text(textwrap.dedent(text))
    return folder


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    return course_with(tmp_path_factory.mktemp("sheet"), **SOLUTIONS)


@cache
def judge(folder, *only):
    return LocalJudge(Options(folder, only, checks_only=True))


def graded(folder, name, source):
    program = Program("others.py", "", {name: source}) if name in SOLUTIONS else Program("others.py", source)
    return judge(folder, name).grade(program, jobs=1).exercises[0]


@pytest.mark.parametrize(("name", "source"), RIGHT, ids=[name for name, _ in RIGHT])
@pytest.mark.long(but=2)
def test_a_right_attempt_passes(sheet, name, source):
    assert graded(sheet, name, source).first_problem is None


@pytest.mark.parametrize(("name", "source", "said"), WRONG, ids=[name for name, *_ in WRONG])
@pytest.mark.long(but=5)
def test_a_wrong_one_is_told_why(sheet, name, source, said):
    feedback = graded(sheet, name, source).first_problem.feedback
    words = Wording(judge(sheet, name).course, "en")
    assert said in "\n".join([words.say(feedback.finding), feedback.call, feedback.replay or ""])
    assert words.say(untagged(tagged(feedback.finding))) == words.say(feedback.finding)
    assert [call.args for call in untagged(tagged(feedback.case))] == [call.args for call in feedback.case]


@pytest.mark.long
def test_a_row_of_numbers_varies_in_length_only_where_it_is_open(tmp_path):
    row, three = "row = [int(n) for n in input().split(GLUE)]\n", "a, b, c = map(int, input().split(GLUE))\n"
    programs = {
        "top": ("the numbers", " ", row + "print(max(row))"),
        "listed": ("the numbers", ", ", row + "print(max(row))"),
        "unpacked": ("the sides", " ", three + "print(max(a, b, c))"),
        "indexed": ("the sides", " ", row + "print(max(row[0], row[1], row[2]))"),
        "named": ("three numbers", " ", row + "print(max(row))"),
    }
    solutions = {
        name: f'"""Read {what}, print the greatest.\n\nTyped: {glue.join("358")}\n"""\n'
        + code.replace("GLUE", repr(glue))
        for name, (what, glue, code) in programs.items()
    }
    course_with(tmp_path, **solutions)

    def passes(name, code):
        program = Program(f"{name}.py", code.replace("GLUE", repr(programs[name][1])))
        return judge(tmp_path, name).grade(program, jobs=1).exercises[0].first_problem is None

    assert [name for name in programs if not passes(name, three + "print(max(c, b, a))")] == ["top", "listed"]
    assert all(passes(name, row + "print(sorted(row)[-1])") for name in ("top", "listed"))


@pytest.mark.long
def test_a_line_that_announces_a_row_s_length_keeps_to_it(tmp_path):
    start = '"""Print the answer.\n\nTyped: 3 | 3 5 8\n"""\nn, row = int(input()), list(map(int, input().split()))\n'
    whole, counted = "print(sum(row))", "print(sum(row[i] for i in range(n)))"
    solutions = {"whole": whole, "counted": counted, "sought": "print(row.count(n))"}
    course_with(tmp_path, **{name: start + code for name, code in solutions.items()})

    def passes(name, code):
        return not judge(tmp_path, name).grade(Program(f"{name}.py", start + code), jobs=1).exercises[0].first_problem

    assert passes("whole", counted) and passes("counted", whole)
    assert not passes("counted", "print(sum(row[:3]))") and not passes("sought", "print(row.count(len(row)))")


def test_the_line_that_printed_a_difference_is_named(sheet):
    assert graded(sheet, *changed("till", "round(", "int(")).first_problem.feedback.place.code.startswith(
        'print("Cents'
    )


def test_each_program_has_a_file_of_its_own(sheet):
    course = judge(sheet).course
    files = starting_files(course, course.exercises, "en")
    assert sorted(files) == ["die.py", "net.py", "others.py", "till.py"]
    assert "# Read prices" in files["till.py"] and "round" not in files["till.py"]
    assert "in the file `till.py`" in lesson_files(course, course.exercises, "en")["others.ipynb"].decode()
    assert "class Torch(Lamp):" in files["others.py"] and "def __invert__" in files["others.py"]


@pytest.mark.parametrize(
    ("solution", "said"),
    [
        ('"""Say."""\nprint(input())', "needs a line that says what a user types"),
        ('"""Typed: 1"""\nprint(input(), input())', 'reads more lines than "Typed: 1"'),
        ('"""Typed: one"""\nprint(int(input()))', "does not get through .*ValueError"),
        ('"""Typed: 9..1"""\nprint(input())', "smaller number must come first"),
        ('"""Compare: roughly"""\nprint(1)', "is unknown"),
        ('"""Tolerance: little"""\nprint(1)', "no number"),
        ('"""Say."""\nlen("")', "nothing to compare"),
        ('def a(n: bool):\n    """\n    >>> a(True)\n    2\n    """\n    return 1', r"a\(True\): it gives 1, but .* 2"),
        ('def a(n: bool):\n    """Say."""\n    return object()', "nothing can be compared"),
        ('def a(n: bool):\n    """Say."""\n    return list({n + 1, 5})', "order of a set"),
        ('class Cart: ...\ndef a(cart: Cart):\n    """Say."""\n    return 1', "only ever get a new, empty Cart"),
    ],
)
def test_what_cannot_be_observed_is_refused_with_its_line(tmp_path, solution, said):
    with pytest.raises(GraderError, match=rf"a\.py, line \d: .*{said}"):
        own = judge(course_with(tmp_path, a=solution))
        assert own.cases[own.exercises[0]]
