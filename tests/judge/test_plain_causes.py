"""Slips that beginners make in any program, and the line that each sentence speaks of."""

import pytest
from submissions import WORDS, feedback, graded, having

from grader.core.options import Options
from grader.core.program import Program
from grader.host.local_judge import LocalJudge
from grader.reports import terminal
from grader.reports.json_report import submission_json
from grader.reports.pages import feedback_html
from grader.reports.wording import Wording

SOLUTIONS = {
    "gross": 'def gross(net: int) -> float:\n    """With tax.\n\n    >>> gross(2)\n    3.0\n    """\n    return net * 1.5\n',
    "shout": 'def shout(word: str) -> str:\n    """Loud.\n\n    >>> shout("ab")\n    \'AB\'\n    """\n    return word.upper()\n',
    "half": '"""Print half of a number.\n\nTyped: 2..90\n"""\nprint(int(input()) * 0.5)\n',
    "purse": '''class Purse:
    """Holds money.

    >>> purse = Purse(3)
    >>> purse.balance()
    3
    """

    def __init__(self, money: int) -> None:
        self._money = money

    def balance(self) -> int:
        """What it holds."""
        return self._money
''',
}
MAIN = "def main():\n    print(int(input()) * 0.5)\n"
PURSE = "class Purse:\n    def __init__(self, m):\n        self.balance = m\n    def balance(self):\n        return self.balance\n"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "solutions").mkdir()
    (folder / "course.toml").write_text('title = "Small"\nfile = "work.py"\nmazes = false\n')
    for name, source in SOLUTIONS.items():
        (folder / "solutions" / f"{name}.py").write_text(source)
    return folder


@pytest.mark.parametrize(
    ("name", "source", "cause", "line"),
    [
        ("gross", "def gross(net):\n    return net * 1,5\n", "decimal_comma", 2),
        ("gross", "def gross(net):\n    rate = 1,5\n    return net * rate\n", "decimal_comma", 2),
        ("shout", "def shout(word):\n    return word.upper\n", "no_brackets", 2),
        ("half", "n = int(input())\nprint(n * 0,5)\n", "decimal_comma", 2),
        ("half", MAIN, "never_called", 1),
        ("half", MAIN + "main\n", "no_brackets", 3),
        ("half", MAIN + "ready = True\n", "never_called", 1),
        ("Purse", PURSE, "hidden_method", 3),
    ],
)
def test_a_slip_is_named_at_its_line(course, name, source, cause, line):
    judge = LocalJudge(Options(course, only=(name,)))
    result = judge.grade(Program(judge.course.student_file(judge.exercises[0]), source), jobs=1)
    assert (feedback(result).diagnosis.key, feedback(result).place.line) == (f"run.cause.{cause}", line)
    assert "NotImplementedError" not in terminal.report(result, Wording(judge.course, "en"))


def test_a_method_that_takes_arguments_is_seen_to_lack_its_brackets():
    code = "def isPath(self, p):\n    return p != [] and self.onBoard and all(b in self.neighbours(a) for a, b in pairwise(p))"
    assert feedback(graded(having(code), "isPath")).diagnosis.key == "run.cause.always_true"


def test_stopped_here_is_the_loop_and_the_cause_has_its_own_line():
    code = """
    def bfs(self, start, goal):
        todo, pred = [start], dict()
        pred = {}
        for c in todo:
            for n in self.neighbours(c):
                if n not in pred:
                    pred[n] = c
                    todo.append(n)
        if goal not in pred and goal != start:
            return None
        path = [goal]
        while pred[path[-1]] is not None:
            path.append(pred[path[-1]])
        return path[::-1]
    """
    result = graded(having(code), "bfs")
    text = terminal.report(result, WORDS)
    assert text.index("while pred[path[-1]]") < text.index(WORDS("report.likely")) < text.index(": pred = {}")
    finding = next(c["finding"] for c in submission_json("", result, WORDS)["exercises"][0]["checks"] if c["finding"])
    assert f"line {feedback(result).met_at.line}:" in finding["message"]


@pytest.mark.parametrize(("lang", "you"), [("en", "our "), ("de", "ein Code")])
def test_a_doubled_count_is_not_called_right_and_a_teacher_is_not_taken_for_the_student(lang, you):
    result = graded(having("def countEdges(self):\n    return 2 * sum(map(sum, sum(self.canGo, [])))"), "countEdges")
    words = Wording(WORDS.course, lang)
    assert words("graphs.check.anyMaze") not in terminal.report(result, words)
    assert you in feedback_html(result, words).partition(words("report.likely"))[0].rpartition("</style>")[2]
    page = feedback_html(result, words.to_teacher()).rpartition("</style>")[2]
    assert you not in page.partition(words.to_teacher()("report.likely"))[0] and words("page.replay") not in page


def test_after_a_first_slip_the_real_answer_is_quoted():
    code = "def countEdges(self):\n    return sum(self.edge(c, d) for c in self._cells() for d in range(3))"
    checks = graded(having(code), "countEdges").exercises[0].checks
    assert [check.feedback.finding.values["yours"] for check in checks if check.feedback] == [2, 3, 3]
