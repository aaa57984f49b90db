"""The example course, copied out of the checkout: right and wrong solutions of each kind, and its handout."""

import json
import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

from grader.cli.main import main
from grader.core.errors import GraderError
from grader.core.options import Options
from grader.core.program import Program
from grader.host.local_judge import LocalJudge
from grader.reports.wording import Wording
from grader.teacher.material.skeleton import skeleton

MAZES = re.compile(r"maze|labyrinth|laby\.(py|ipynb)|class Laby|\bproofs?\b", re.IGNORECASE)
TAKING = "def top_k(xs, k):\n    xs = xs[:]\n    return [xs.pop(xs.index(max(xs))) for _ in range(k)]\n"
ACCOUNT = """
class Overdrawn(Exception): pass
class Account:
    def __init__(self, money): self.moves = [money]
    def deposit(self, money): self.moves.append(money)
    def withdraw(self, money):
        if money > sum(self.moves): raise Overdrawn("too much")
        self.moves.append(-money)
    def balance(self): return sum(self.moves)
"""
TILL = "n = total = 0\nwhile (line := input('> ')) != '':\n    n += 1; total += int(line)\nprint(n, 'items:', total)\n"
RIGHT = [
    ("top_k", "def top_k(xs, k):\n\tprint(xs)\n\treturn [xs.pop(xs.index(max(xs))) for _ in range(k)]"),
    ("top_k", f"# no sorted()\n{TAKING}def test(): assert top_k([1], 1) == sorted([1])\ntest()"),
    ("top_k", TAKING.replace("top_k", "sorted") + "def top_k(xs, k):\n  sort = sorted(xs, k)\n  return sort"),
    (
        "top_k",
        f"{TAKING}f = top_k\nclass P:\n def sort(self, *a): return f(*a)\ndef top_k(xs, k): return P().sort(xs, k)",
    ),
    ("average", "def average(xs):\n    if xs == []: raise ValueError\n    return sum(x / len(xs) for x in xs)"),
    ("staircase", "def staircase(n): print('\\n'.join(('#' * (i + 1)).rjust(n) + '  ' for i in range(n)))"),
    ("rotate", "def rotate(xs): xs[:] = xs[1:] + xs[:1]"),
    ("digit_sum", "def digit_sum(n):\n    go = lambda s: int(s[0]) + go(s[1:]) if s else 0\n    return go(str(n))"),
    (
        "digit_sum",
        "import functools\n@functools.cache\ndef digit_sum(n): return n and n % 10 + digit_sum(n // 10)\n"
        "for n in range(3000): digit_sum(n)",
    ),
    ("Account", ACCOUNT),
    ("till", TILL),
    ("till", TILL.replace("input('> ')", "print('Price?') or input()")),
]
WRONG = [
    ("top_k", "def top_k(xs, k): return sorted(xs)[::-1][:k]", "uses sorted"),
    ("top_k", "def top_k(xs, k, f=sorted): return f(xs)[::-1][:k]", "uses sorted"),
    ("top_k", "from heapq import nlargest as best\ndef top_k(xs, k): return best(k, xs)", "uses heapq"),
    ("top_k", "def top_k(xs, k):\n    getattr(xs, 'tros'[::-1])()\n    return xs[::-1][:k]", "uses sort,"),
    ("top_k", "def top_k(xs, k): return next(map(sorted, [xs]))[::-1][:k]", "uses sorted"),
    ("top_k", TAKING.replace("xs[:]", "list(dict.fromkeys(xs)) + [min(xs, default=0)] * k"), "is right"),
    ("top_k", TAKING.replace("max(xs)", "max(xs + [0])"), "top_k([-1], 1)"),
    ("top_k", TAKING.replace("max(xs)", "max(xs, key=str)"), "is right"),
    ("top_k", TAKING.replace("return [", "return (").replace("(k)]", "(k))"), "generator"),
    ("average", "def average(xs): return sum(xs) / len(xs)", "raise ValueError, but it raised ZeroDivisionError"),
    ("average", "def average(xs): return float('nan')", "nan"),
    ("staircase", "def staircase(n):\n    for i in range(n): print('#' * (i + 1))", "line 1, character 1"),
    ("rotate", "def rotate(xs): xs = xs[1:] + xs[:1]", "it is unchanged"),
    ("digit_sum", "def digit_sum(n): return digit_sum(0) if n < 0 else sum(map(int, str(n)))", "asks for recursion"),
    ("Account", ACCOUNT.replace("money > sum", "money >= sum"), "account.withdraw("),
    ("Account", ACCOUNT.replace("self.moves = [money]", "self.moves += [money]\n    moves = []"), "= Account("),
    ("without", "def without(xs, x): return [y for y in xs if y != x] if x in xs else xs", "new list"),
    ("best_score", "def best_score(name): return {'Ann': 30, 'Ben': 7, 'Eve': 0}.get(name)", "open('scores.csv'"),
    ("till", TILL.replace("total += int(line)", "total += int(line) % 50"), "till  # input(): '"),
    ("till", TILL + "print(int(input()))", "more lines than were typed"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(
        Path(__file__).parents[3] / "examples" / "basics", tmp_path_factory.mktemp("desk") / "course"
    )


@cache
def judge(folder, *only):
    return LocalJudge(Options(folder, only))


def graded(folder, name, source):
    return judge(folder, name).grade(Program("basics.py", source), jobs=1).exercises[0]


@pytest.mark.parametrize(("name", "source"), RIGHT, ids=[name for name, _ in RIGHT])
@pytest.mark.long(but=3)
def test_a_right_solution_passes(folder, name, source):
    assert graded(folder, name, source).first_problem is None


@pytest.mark.parametrize(("name", "source", "said"), WRONG, ids=[name for name, *_ in WRONG])
@pytest.mark.long(but=4)
def test_a_wrong_one_fails_and_is_told_why(folder, name, source, said):
    result = graded(folder, name, source)
    words, feedback = Wording(judge(folder, name).course, "en"), result.first_problem.feedback
    told = "\n".join([feedback.call, *map(words.say, filter(None, [feedback.finding, feedback.diagnosis]))])
    assert result.status == "failed" and said in told + (feedback.replay or "") and not MAZES.search(told)
    assert result.points == 0 or not said.startswith(("uses", "asks"))


def test_a_crash_breaks_no_condition(folder):
    result = graded(folder, "top_k", TAKING.replace("range(k)", "range(k + 1)"))
    assert result.first_problem.name == "everyday" and result.points > 0


def test_a_courses_smaller_is_used_with_the_solutions_answers(folder):
    result = graded(folder, "till", TILL.replace("n += 1", "n += n < 5"))
    assert len(result.first_problem.feedback.case[0].typed) == 7


@pytest.mark.parametrize(
    ("body", "said"), [("assert n == n + 1", "Only 0 of .* trip an assert"), ("input()", "such as .Typed: 3")]
)
def test_a_solution_that_leaves_no_cases_is_explained(tmp_path, body, said):
    (tmp_path / "solutions").mkdir()
    (tmp_path / "solutions" / "a.py").write_text(f'def a(n: bool):\n    """Say."""\n    {body}')
    with pytest.raises(GraderError, match=f"a.py, line 1: .*{said}"):
        graded(tmp_path, "a", "def a(n): return n")


@pytest.mark.long
def test_loops_can_be_forbidden_and_special_methods_are_public(tmp_path):
    solution = """class Tally:
    "Forbidden: while"
    def __init__(self): self.seen = ()
    def add(self, yes: bool): self.seen += (yes,)
    def __contains__(self, yes: bool): return yes in self.seen
    @property
    def size(self): return len(self.seen)
"""
    (tmp_path / "solutions").mkdir()
    (tmp_path / "solutions" / "tally.py").write_text(solution)
    other = solution.replace("__contains__(self, yes: bool): return yes in", "__iter__(self): yield from")
    assert graded(tmp_path, "Tally", other).status == "passed"
    looping = solution.replace(
        "return len(self.seen)", "\n        n = 0\n        while self.seen[n:]: n += 1\n        return n"
    )
    assert graded(tmp_path, "Tally", looping).first_problem.feedback.finding.values["name"] == "while"
    assert (
        graded(tmp_path, "Tally", solution.replace("len(self.seen)", "0")).first_problem.feedback.call == "tally.size"
    )


@pytest.mark.long
def test_from_the_handout_to_the_class_report(folder, tmp_path, python_with, monkeypatch):
    monkeypatch.chdir(tmp_path)
    course = ["--course", str(folder)]
    assert main(["handout", "handout", *course]) == 0
    files = {path: path.read_bytes() for path in Path("handout").rglob("*") if path.is_file()}
    assert not [path for path in files if "mazes" in path.parts or "solutions" in path.parts]
    assert not [path for path, data in files.items() if b"rest.remove" in data or b"_balance" in data]
    assert not [path for path, data in files.items() if ".grader" not in path.parts and MAZES.search(data.decode())]

    # With the checkout's extension, which it never uses, it finds the sandbox built.
    shutil.copytree(judge(folder).course.guest, "handout/.grader/grader/own_course/guest")
    python = python_with(tmp_path / "handout" / ".grader")

    def student(*command):
        environment = {**os.environ, "PYTEST_ADDOPTS": "-p no:xdist"}
        return subprocess.run(
            [python, "-P", "-m", *command], cwd="handout", env=environment, capture_output=True, text=True
        )

    loaded = judge(folder).course
    model = skeleton(loaded, loaded.exercises, "en", given=loaded.exercises)
    Path("handout/basics.py").write_text(model.replace("max(rest)", "max(rest, key=abs)"), "utf-8")
    run = student("pytest", "-q")
    assert "1 failed" in run.stdout and "basics.py::top_k[edges]" in run.stdout and not MAZES.search(run.stdout)
    assert re.search(r"top_k\(\[-?\d+, -?\d+\], [12]\)", run.stdout)

    for name, source in (("Ada", model), ("Bo", "def top_k(xs, k): return []")):
        Path("class", name).mkdir(parents=True)
        Path("class", name, "basics.py").write_text(source, "utf-8")
    assert main(["grade", "class", "--out", "results", "--jobs", "1", *course]) == 0
    results = json.loads(Path("results/results.json").read_text("utf-8"))
    assert {one["student"]: one["points"] for one in results["submissions"]} == {"Ada": 33, "Bo": 0}
    pages = [
        re.sub(r"(?s)<(style|script).*?</\1>|<.*?>", "", p.read_text("utf-8")) for p in Path("results").rglob("*.html")
    ]
    assert not [found for page in pages for found in MAZES.findall(page)] and "right file" not in "".join(pages)
