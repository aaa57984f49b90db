"""The author's page, from a pasted solution to a graded class and its oral check."""

import html
import re

import pytest
from teachers_page import TeachersPage, moodle_zip, without_threads

from grader.core.program import Program
from grader.course.loading import load_course
from grader.teacher.oral.sheets import sheets

ORIGIN = "http://127.0.0.1:1"
SOLUTION = '''def triangle(n: int) -> int:
    """Return 1 + 2 + ... + n.

    >>> triangle(3)
    6
    """
    assert 0 <= n <= 8
    return n * (n + 1) // 2
'''
LOOP = "def triangle(n):\n    total = 0\n    for i in range(n + 1):\n        total += i\n    return total\n"
PROGRAM = '"""Print a greeting."""\nprint("Hello", 2 * 21)\n'


@pytest.fixture
def teacher(tmp_path, monkeypatch):
    without_threads(monkeypatch)
    for module in ("teacher.results.folder_contents", "host.local_judge"):  # here, a course changes
        monkeypatch.setattr(f"grader.{module}.load_course", load_course)
    return TeachersPage(tmp_path)


def sent(teacher, **form):
    """The error, or what the page then says beside the form."""
    reply = teacher.client.post("/secret/author", base_url=ORIGIN, headers={"Origin": ORIGIN}, data=form).json
    page = teacher.client.get("/secret/author", base_url=ORIGIN).text.partition('id="result"')[2]
    return reply.get("error") or html.unescape(re.sub(r"(?s)<(style|script).*?</\1>|<[^>]*>", "", page))


def by_hand(question, n):
    """The answer to an oral question about LOOP."""
    if "hold" not in question:
        return n + 1 if "How many" in question else sum(range(n + 1))
    i = ["first", "second", "third", "fourth"].index(re.search(r"the (\w+) time", question)[1])
    return sum(range(i)) if "total" in question else i


@pytest.mark.parametrize(
    ("solution", "said"),
    [
        (SOLUTION.replace("// 2", "// (2"), "line 8"),
        (SOLUTION.replace("n: int", "n"), "line 1 of the solution\nThe parameter n"),
        ("def f(n: int):\n    return n", "needs a docstring"),
        (" ", "Paste or type a solution"),
    ],
)
def test_a_fault_is_told_with_its_line_and_nothing_is_saved(teacher, solution, said):
    assert said in sent(teacher, solution=solution, course="Mine", save="")
    assert teacher.served.courses() == []


def test_a_saved_exercise_is_graded_and_asked_about(teacher):
    said = sent(teacher, solution=SOLUTION, right=LOOP, wrong=LOOP.replace(" + 1", ""), course="Mine", save="")
    assert "right answer passes" in said and "wrong answer is caught" in said and "raise NotImplementedError" in said
    assert "n * (n + 1)" not in said
    teacher.name = teacher.served.begin("sums", "Mine", "en").name
    assert teacher.drop({"class.zip": moodle_zip({"Ada Byron_1": {"exercises.py": LOOP}})}) is None
    assert [*teacher.points().values()] == [4]

    assert "Give the program a name" in sent(teacher, solution=PROGRAM, course="mine", save="")
    assert "has another triangle.py" in sent(teacher, solution=PROGRAM, name="triangle", course="mine", save="")
    assert "hello.py is saved" in sent(teacher, solution=PROGRAM, name="hello", course="mine", save="")
    assert [task.name for task in teacher.folder.plan.tasks] == ["triangle"]  # it was graded before there was more
    teacher.restart()
    assert "Print a greeting" in teacher.client.get("/secret/author", base_url=ORIGIN).text

    course = teacher.folder.course
    program = Program("exercises.py", LOOP, {"hello": "'''Two\nlines.'''\nword = 'ab'\nprint(word * 2)"})
    questions, answers = sheets({"Ada": program}, course, [course["triangle"]], "en").values()
    runs = re.findall(r"(?s)triangle\((\d)\)(.*?)</ol>", questions)
    right = [by_hand(one, int(n)) for n, asked in runs for one in re.findall("<li>(.*?)</li>", asked)]
    assert len(right) >= 2 and re.findall(r"<b>(?:<code>)?(\d+)", answers) == [*map(str, right)]
    assert "<code>abab</code>" in [*sheets({"Ada": program}, course, [course["hello"]], "de").values()][1]
