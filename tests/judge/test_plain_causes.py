"""Slips that beginners make in any program, and the line that each sentence speaks of."""

import textwrap
from pathlib import Path

import pytest
from submissions import WORDS, feedback, graded, having

from grader.core.options import Options
from grader.core.program import Program
from grader.host.local_judge import LocalJudge
from grader.reports import terminal
from grader.reports.json_report import submission_json
from grader.reports.pages import feedback_html
from grader.reports.wording import Wording

BASICS = Path(__file__).parents[2] / "examples" / "basics"
TILL = 'prices = []\nwhile line := input():\n    prices.append(int(line))\nprint(len(prices), "items:", sum(prices))\n'
MAIN = "def main():\n" + textwrap.indent(TILL, "    ")
AVERAGE = "def average(xs):\n    if not xs:\n        raise ValueError\n"
ACCOUNT = (BASICS / "solutions" / "account.py").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "source", "cause", "line"),
    [
        ("average", AVERAGE + "    return sum(xs) / len(xs) * 1,0\n", "decimal_comma", 4),
        ("average", AVERAGE + "    one = 1,0\n    return one * sum(xs) / len(xs)\n", "decimal_comma", 4),
        ("till", TILL.replace("sum(prices)", "round(sum(prices) * 0,5 * 2)"), "decimal_comma", 4),
        ("till", MAIN, "never_called", 1),
        ("till", MAIN + "main\n", "no_brackets", 6),
        ("till", MAIN + "ready = True\n", "never_called", 1),
        ("Account", ACCOUNT.replace("_balance", "balance"), "hidden_method", 17),
    ],
    ids=range(7),
)
def test_a_slip_is_named_at_its_line(name, source, cause, line):
    judge = LocalJudge(Options(BASICS, only=(name,)))
    result = judge.grade(Program(judge.course.student_file(judge.exercises[0]), source), jobs=1)
    assert (feedback(result).diagnosis.key, feedback(result).place.line) == (f"run.cause.{cause}", line)
    assert "NotImplementedError" not in terminal.report(result, Wording(judge.course, "en"))


def test_a_method_that_takes_arguments_is_seen_to_lack_its_brackets():
    code = "def isPath(self, p):\n    return bool(p and self.onBoard)"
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


@pytest.mark.parametrize(
    ("outer", "inner", "stopped"), [("todo[0]", "ns.pop()", "while todo:"), ("todo.pop()", "ns[0]", "while ns:")]
)
def test_of_two_loops_the_one_that_does_not_end_is_named(outer, inner, stopped):
    code = f"""
    def isConnected(self):
        todo = [(0, 0)]
        while todo:
            ns = [{outer}] * 3
            while ns:
                {inner}
    """
    assert feedback(graded(having(code), "isConnected")).met_at.code == stopped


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
