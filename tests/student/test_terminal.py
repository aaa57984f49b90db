"""The terminal report, as a student reads it."""

import io
import json
import re
import shlex
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from submissions import COURSE, WORDS, graded, having

from grader.cli.main import main
from grader.core.message import Message
from grader.core.program import Place, Program
from grader.core.result import ExerciseResult, Result
from grader.core.texts import LANGUAGES, spell_out_on_console
from grader.reports.json_report import submission_json
from grader.reports.pages.feedback import feedback_html
from grader.reports.plain_text import exercise_text
from grader.reports.terminal import WIDTH, hints, paragraph, report, suggestions
from grader.reports.wording import Wording
from grader.student.at_home import open_proofs

NEVER_FINDS = having("def bfs(self, start, goal):\n    return None")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_title_of_every_check_fits_the_width(lang):
    words, result = Wording(COURSE, lang), graded(NEVER_FINDS, "bfs")
    (failed,) = result.exercises
    for exercise in COURSE.exercises:
        checks = tuple(replace(failed.first_problem, name=check.name) for check in exercise.checks)
        renamed = replace(failed, name=exercise.name, unit=exercise.unit, checks=checks)
        whole = report(replace(result, exercises=(renamed,)), words)
        text = "\n".join([whole, hints(renamed, words, 3), exercise_text(renamed, words)])
        assert not [line for line in text.split("\n") if len(line) > WIDTH]


def test_the_command_that_it_offers_plays_the_failure(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my laby.py").write_text(having("def clearMarks(self):\n    pass", NEVER_FINDS), "utf-8")
    assert main(["show", "my laby.py", "--run", "bfs", "--failed"]) == 0
    assert capsys.readouterr().out.startswith("The given method clearMarks")
    (tmp_path / "my laby.py").write_text(NEVER_FINDS, "utf-8")
    assert main(["check", "my laby.py", "--only", "bfs"]) == 1
    (command,) = [line for line in capsys.readouterr().out.split("\n") if "grader show" in line]
    assert main(shlex.split(command)[1:]) == 0
    assert "but there is a path" in (tmp_path / "why.html").read_text("utf-8")


def test_a_fault_of_the_grader_is_not_the_students_to_fix():
    result = graded(NEVER_FINDS, "bfs")
    faulty = replace(result, exercises=(replace(result.exercises[0], status="grader-error"),))
    text = report(faulty, Wording(COURSE, "en"))
    assert "Not graded: bfs" in text and "Fix this" not in text and "--hint" not in text


def test_a_set_of_cells_is_not_shown_as_a_path(tmp_path, capsys):
    (tmp_path / "laby.py").write_text(having("def bfs(self, start, goal):\n    return {start, goal}"), "utf-8")
    assert main(["show", str(tmp_path), "--run", "bfs", "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["path"] is None


def test_a_missing_file_is_named_in_the_language_asked_for(tmp_path, capsys):
    assert main(["check", str(tmp_path), "--lang", "de"]) == 2
    assert "weder laby.py noch" in capsys.readouterr().err


@pytest.mark.parametrize(("encoding", "shown"), [("ascii", "Waende n^2 \\u0416"), ("cp850", "Wände n² \\u0416")])
def test_what_a_console_lacks_is_spelt_out(encoding, shown, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    spell_out_on_console()
    print("Wände n² \u0416", end="", flush=True)
    assert sys.stdout.buffer.getvalue().decode(encoding) == shown


THREE_WAYS = """
def neighbours(self, c):
    return [self.move(c, d) for d in range(3) if self.edge(c, d)]
"""


def checked(tmp_path, capsys, source, *options):
    (tmp_path / "laby.py").write_text(source, "utf-8")
    main(["check", str(tmp_path), *options])
    return capsys.readouterr().out


def test_a_hint_shows_the_line_and_never_the_change(tmp_path, capsys):
    source, options = having(THREE_WAYS), ("--only", "neighbours")
    assert "range(3)" not in checked(tmp_path, capsys, source, *options)
    hinted = checked(tmp_path, capsys, source, *options, "--hint")
    assert hinted.index("The call") < hinted.index("range(3)") and "range(4)" not in hinted
    data = checked(tmp_path, capsys, source, *options, "--hint", "--format", "json")
    finding = next(check["finding"] for check in json.loads(data)["exercises"][0]["checks"] if check["finding"])
    assert "range(3)" in source.split("\n")[finding["line"] - 1] and "range(4)" not in data
    result = graded(source, "neighbours", find_lines=True)
    assert "range(3)" in feedback_html(result, WORDS) and "range(4)" not in feedback_html(result, WORDS)
    assert "range(4)" in submission_json("", result, WORDS, "edit")["exercises"][0]["slip"]["after"]


def test_an_inherited_fault_is_named_and_not_held_against_the_caller():
    text = report(graded(having(THREE_WAYS), "isPath"), WORDS)
    assert "fails through neighbours" in text and "Fix this first: neighbours" in text
    assert "Likely cause" not in text and "def isPath" not in text


@given(st.integers(0, WIDTH))
def test_no_line_breaks_inside_a_cell(before):
    assert not re.search(r"\(\d+,\n", paragraph("x" * before + " " + str([(n, n) for n in range(30)])))


def passed(*names, **fields):
    exercises = (ExerciseResult(name, COURSE[name].unit, "passed", 1, 1, (), **fields) for name in names)
    return Result("laby.py", tuple(exercises))


def test_one_note_on_growth_is_enough():
    slow = passed("dfs", "bfs", growth=Message("square"), growth_place=Place("laby.py", 7, code="if n not in seen:"))
    text = " ".join(report(slow, WORDS).split())
    assert text.count("square") == 1 and "line 7" in text and "if n not in seen:" in text
    assert "linear" not in report(passed("dfs", "bfs", growth=Message("linear")), WORDS)


def test_the_course_suggests_what_the_passed_exercises_allow():
    def suggested(*names):
        return suggestions(passed(*names), WORDS, lambda: ["proofEdgeCount"])

    assert "dfs,bfs,dijkstra,aStar" in suggested("dfs", "bfs", "dijkstra", "aStar") and not suggested("dfs", "bfs")
    assert "--newest" in suggested("generateGrowing")
    assert "Still empty: proofEdgeCount" in suggested("hasCycle", "isTree")


def test_only_empty_proofs_are_open(tmp_path):
    (tmp_path / "proofs.md").write_text("## proofUniquePath\n\nSuppose that there are two.\n\n## proofEdgeCount\n")
    assert open_proofs(tmp_path, Program("laby.py", ""), WORDS) == ["proofEdgeCount"]
    assert open_proofs(tmp_path, Program("laby.py", "#: proofEdgeCount\n#| By induction.\n"), WORDS) == []


def test_a_short_piece_of_code_stays_on_one_line():
    assert "`while len(todo) > 0`" in paragraph("x" * (WIDTH - 12) + " `while len(todo) > 0` never ends.")
