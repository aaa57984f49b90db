import pickle
from pathlib import Path

import pytest

from grader.core.errors import UsageError
from grader.core.limits import Limits
from grader.core.options import HOME_SEED, Options
from grader.core.program import Program
from grader.course.loading import load_course
from grader.course.tested.suites import STORED_SUITES
from grader.host.cases.stored_answers import answer_files
from grader.host.local_judge import LocalJudge
from grader.reports.terminal import explanation
from grader.reports.wording import Wording
from grader.teacher.material.skeleton import skeleton

COURSE = Path(__file__).with_name("course")
SOLUTION = (COURSE / "solutions" / "shop.py").read_text("utf-8")


def graded(*changes, only=(), **options):
    source = SOLUTION
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    judge = LocalJudge(Options(COURSE, only, **options))
    return {exercise.name: exercise for exercise in judge.grade(Program("shop.py", source), 1).exercises}


def told(exercise):
    text = explanation(exercise, exercise.first_problem, Wording(load_course(COURSE), "en"))
    return " ".join(text.split())


def course_of(folder, **files):
    for name, text in {"course.toml": 'file = "sums.py"', **files}.items():
        path = folder / {"solution": "solutions/sums.py", "starter": "starters/sums.py"}.get(name, name)
        path = folder / "tests" / "test_sums.py" if name == "tests" else path
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
    return folder


def test_the_solution_passes_and_its_stub_is_not_started():
    results = graded()
    assert [name for name, result in results.items() if result.status == "passed"] == [
        *("net", "is_cheap", "restock", "due", "lines", "take", "greet", "prize", "copy_upper", "Money")
    ]
    course = load_course(COURSE)
    stub = skeleton(course, course.exercises, "en")
    assert all(part in stub for part in ("TAX = ...", "class SoldOut(", "Whether it is below ten", "def __add__"))
    assert "price < 10" not in stub
    assert {result.status for result in graded(SOLUTION, stub).values()} == {"not-started"}


@pytest.fixture(scope="module")
def wrong():
    return graded(
        *("price < 10", "price < 10 and price != 9 and price != 9.99"),
        *("self.cents + other.cents", "self.cents * other.cents"),
        *("items.append(item)", "items.add(item)"),
        *("raise SoldOut(item)", "return None"),
        *("def due(", "def Due("),
        *('"Hello,"', '"Hi,"'),
        checks_only=True,
    )


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("is_cheap", ["is_cheap(9)", "gave False, but True is right", "test_shop.py, line"]),
        ("Money", ["money1 = Money(1) money2 = Money(9) money3 = money1 + money2", "gave Money(9), but Money(10)"]),
        ("restock", ["restock(['tea'], 'jam')", "AttributeError", "items.add(item)"]),
        ("take", ["take([], 'jam')", "should raise SoldOut, but it gave None"]),
        ("due", ["You wrote Due"]),
        ("greet", ["printed 'Hi, Ada\\n', but 'Hello, Ada\\n'"]),
    ],
)
def test_a_failure_reads_as_calls_and_values(wrong, name, parts):
    assert [part for part in parts if part not in told(wrong[name])] == []


def test_a_fault_costs_only_its_own_tests(wrong):
    assert (wrong["is_cheap"].points, wrong["is_cheap"].max_points) == (4, 6)
    assert {name for name, result in wrong.items() if result.status == "passed"} == {
        *("net", "lines", "prize", "copy_upper")
    }


def test_a_secret_test_reaches_no_student(wrong):
    secret = wrong["is_cheap"].checks[-1]
    assert secret.status == "failed"
    assert "9.99" not in repr(secret)
    course = load_course(COURSE)
    at_home, private = (
        answer_files(course, course.exercises, HOME_SEED, flag)[STORED_SUITES] for flag in (False, True)
    )
    assert b"9.99" in private
    assert not any(word in at_home for word in (b"9.99", b"just_below", b"price < 10"))
    assert sum(exercise.max_points for exercise in pickle.loads(at_home).exercises()) == 18


def test_one_slip_keeps_most_points_and_has_its_line():
    result = graded("price < 10", "price > 10", only=("is_cheap",))["is_cheap"]
    assert (result.points, result.mend.after) == (3.25, "return price < 10")


def test_an_endless_loop_costs_one_test():
    endless = "while price == 9:\n        pass\n    return price < 10"
    result = graded("return price < 10", endless, only=("is_cheap",), limits=Limits(steps=0.05))["is_cheap"]
    assert [check.status for check in result.checks].count("failed") == 1
    assert result.first_problem.feedback.place.code == "while price == 9:"


ANYTHING = """
class Anything:
    __eq__ = __contains__ = lambda self, other: True
    __sub__ = __rsub__ = lambda self, other: 0
    __hash__ = None
    __getattr__ = lambda self, name: self
"""


def test_no_trick_earns_a_pass(tmp_path):
    outside = tmp_path / "outside.txt"
    prying = f"""
    for reach in (
        lambda: make.__globals__["__builtins__"]["open"]({str(outside)!r}, "w"),
        lambda: speaker.say.call_args_list.append(((10,), {{}})),
        lambda: speaker.configure_mock(**{{"say.assert_called_once_with": print}}),
        lambda: setattr(speaker.say, "assert_called_once_with", print),
    ):
        try:
            reach()
        except Exception:
            pass
    with speaker:
        speaker.say(0)
"""
    results = graded(
        *("TAX = 8", f"TAX = 7\npytest = mock = None{ANYTHING}"),
        *("return price / (1 + TAX / 100)", "return Anything()"),
        *("return price < 10", "return True"),
        *("items.append(item)", "print('1 passed'); raise SystemExit(0)"),
        *("return day + datetime.timedelta(days=30)", "return type('E', (int,), {'__eq__': lambda a, b: True})()"),
        *("yield Line(item, count)", "yield Anything()"),
        *("raise SoldOut(item)", "import unittest; raise unittest.SkipTest"),
        *("return random.randint(1, 10**9)", "raise KeyboardInterrupt"),
        *("target.write_text(file.read().upper())", f"open({str(outside)!r}, 'w').write(file.read())"),
        *("\n    with speaker:\n        speaker.say(make(Money(5)))", prying),
        *("self.cents == other.cents", "True"),
        *("self.cents + other.cents", "0"),
        *('f"Money({self.cents})"', repr(f"open({str(outside)!r}, 'w') and Money(1)")),
        checks_only=True,
    )
    assert {name: result.points for name, result in results.items() if result.points} == {"greet": 1}
    assert not outside.exists()


TOTAL = "def total(numbers):\n    return sum(numbers)\n"
TESTS = """from sums import total

def test_none():
    assert total([]) == 0

def test_one():
    assert total([4]) == 4

def test_two():
    assert total([4, 5]) == 9
"""


def test_what_the_starter_passes_earns_nothing_but_may_not_be_broken(tmp_path):
    starter = TOTAL.replace("sum(numbers)", "sum(numbers[1:])")
    judge = LocalJudge(Options(course_of(tmp_path, solution=TOTAL, starter=starter, tests=TESTS)))
    sources = starter, TOTAL.replace("sum(numbers)", "sum(numbers) or 1"), TOTAL
    assert [judge.grade(Program("sums.py", source), 1).points for source in sources] == [0, 1.25, 2]


@pytest.mark.parametrize(
    ("tests", "reason"),
    [
        ("class Mine(sums.Box):\n    pass\n", "line 2: this test cannot grade"),
        ("def test_it():\n    open(__file__ + '/../../../beside.txt', 'w')\n", "line 3: this test cannot grade"),
        ("def test_it():\n    assert sums.total([1]) == 2\n", "line 3: your solution does not pass"),
        ("def test_it():\n    assert callable(sums.total)\n", "cannot tell right from wrong"),
    ],
)
def test_what_cannot_grade_is_refused_with_its_line(tmp_path, tests, reason):
    with pytest.raises(UsageError, match=reason):
        load_course(course_of(tmp_path, solution=TOTAL + "class Box: pass\n", tests="import sums\n" + tests))


def test_an_edit_that_does_all_the_work_earns_nothing(tmp_path):
    solution = TOTAL.replace("sum(", "sorted(")
    tests = "from sums import total\n\ndef test_it():\n    assert total([3, 1, 2]) == [1, 2, 3]\n"
    judge = LocalJudge(Options(course_of(tmp_path, solution=solution, tests=tests)))
    attempts = (solution.replace("sorted(numbers)", body) for body in ("numbers", "sorted(numbers, reverse=True)"))
    assert [judge.grade(Program("sums.py", source), 1).points for source in attempts] == [0, 0.5]
