"""An exam holds and checks only the statements' examples."""

import os
import pickle
import re
import subprocess
import sys
from dataclasses import replace

import pytest
from submissions import COURSE, having

from grader.core.options import Options
from grader.core.program import Program
from grader.course.exam import STORED_EXAM
from grader.course.loading import load_course
from grader.host.local_judge import LocalJudge
from grader.reports import terminal
from grader.reports.ci import CI_PLATFORMS, ci_platform, github
from grader.reports.pages.feedback import feedback_html
from grader.reports.wording import Wording
from grader.student.workbench.checking import Checker
from grader.teacher.material.exam import as_exam, exam_files, remarks
from grader.teacher.material.handout import handout_files

FILES = {
    "course.toml": 'title = "Quiz"',
    "solutions/half.py": 'def half(n: int) -> int:\n    """Half of n.\n\n    >>> half(9)\n    4\n    """\n'
    "    return n // 2",
    "solutions/sign.py": 'def sign(n):\n    """Whether n is negative."""\n    return n < 0',
    "checks/sign.py": "from grader.course import *\n"
    "cases = Cases(examples=lambda: [Call((-31337,))], from_reference=True)\n"
    "sign = Exercise('sign', ('n',), hints=['Compare with 0.'])\nsign.check(cases)(equals_reference)",
    "solutions/area.py": '"""Print the area.\n\nTyped: 3 | 4\nTyped: 1..9 | 1..9\n"""\n'
    "print(int(input()) * int(input()))",
    "solutions/coin.py": 'import random\ndef coin() -> int:\n    """0 or 1.\n\n    >>> coin()\n    1\n    """\n'
    "    return random.randint(0, 1)",
}


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    """The teacher's course as an exam, and what students get of it."""
    teachers, students = tmp_path_factory.mktemp("quiz"), tmp_path_factory.mktemp("exam")
    written(teachers, {name: text.encode() for name, text in FILES.items()})
    course = as_exam(load_course(teachers))
    written(students, files := exam_files(course, course.parts[0], course.exercises))
    return course, files, LocalJudge(Options(students, find_lines=True))


def written(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def graded(exam, source, area=""):
    return exam.grade(Program("exercises.py", source, {"area": area}), jobs=1)


def test_it_holds_the_examples_and_nothing_else(quiz):
    course, files, _ = quiz
    asked = {
        task.name: [call.typed or call.args for case in task.examples for call in case]
        for task in pickle.loads(files[STORED_EXAM])
    }
    assert asked == {"sign": [], "area": [("3", "4")], "coin": [], "half": [("half(9)",)]}
    assert sorted(files) == [STORED_EXAM, "answers/files.json", "course.toml"]
    assert list(remarks(course, course.exercises))[1].values == {"names": "sign, coin"}


def test_code_that_fits_the_examples_passes_and_one_without_says_so(quiz):
    exam = quiz[2]
    result = graded(exam, "def half(n): return 4\ndef sign(n): return 7", "input(); input(); print(12)")
    words = Wording(exam.course, "en")
    assert {one.name: words.outcome(one) for one in result.exercises} == {
        "sign": "no example to check",
        "area": "passed",
        "coin": "not started",
        "half": "passed",
    }


def test_no_format_shows_points_a_cause_or_a_line(quiz):
    exam, source = quiz[2], "def half(n):\n    return n // 2 + 1\ndef sign(n): return n > 0"
    result, words = graded(exam, source, "print(int(input()) + int(input()))"), Wording(exam.course, "en")
    half = replace(result, exercises=result.exercises[-1:])
    replies = list(Checker(exam, words).check(Program("exercises.py", source), "half", everything=True))
    said = [ci_platform(name).report(result, words) for name in CI_PLATFORMS]
    said += [
        terminal.report(half, words),
        github.summary(result, words),
        feedback_html(result, words).split("</style>")[1],
    ]
    for text in [*said, *(reply.get("html", "") + reply.get("score", "") for reply in replies)]:
        assert not re.search(r"\d ?/ ?\d|\d points|Likely cause|Which line|line 2|Hint", text)
    assert all("gave 5, but 4 is right" in text for text in said)
    assert replies[-1]["share"] is None and not terminal.has_more_hints(half.exercises[0], words, 0)


def test_the_maze_course_checks_its_examples_without_its_checks(tmp_path):
    files = handout_files(as_exam(COURSE), (), "en")
    assert not [
        name for name in files if re.search(r"mazes/(graphs|search|generate|player)/|why\.toml|lesson\.md", name)
    ]
    assert b"hints" not in files[".grader/grader/mazes/texts/en/search.toml"] and b"--hint" not in files["README.md"]
    wrong = "def countEdges(self): return 3\ndef bfs(self, start, goal): return [start, goal]"
    written(tmp_path, files | {"laby.py": having(wrong).encode()})
    environment = os.environ | {"PYTHONPATH": str(tmp_path / ".grader")}
    command = [sys.executable, "-m", "grader", "check", "--hint", "--jobs", "1"]
    report = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True).stdout
    assert re.search(r"countEdges +passed", report) and re.search(r"generateKruskal +passed", report)
    assert re.search(r"bfs +FAILED", report) and "There are no hints in an exam." in report
