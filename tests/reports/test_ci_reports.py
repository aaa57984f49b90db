import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from submissions import COURSE, RIGHT, WORDS, graded, having

from grader.cli.main import main
from grader.core.message import Message
from grader.core.program import Place
from grader.core.result import CheckResult, ExerciseResult, Feedback, Finding, Note, Result
from grader.reports.ci import classroom50, github, gradescope, junit

TRICKS = ["\n::error::x", "\r::add-mask::x", "##[error]x", "[[ATTACHMENT|x]]", "\n```\n", "\n````\n", "<img src=x>"]
hostile = st.lists(st.sampled_from([*TRICKS, "\x00\x1b\ud800\uffff", "%0A", ",", "::"]) | st.text(max_size=4)).map(
    "".join
)
NONE_FOUND = having("def neighbours(self, c):\n    return []")


def failing(text, names=("bfs",), cell=None):
    """A result with this text wherever a student's can stand."""
    place = Place(text + ".py", 7, cell, text)
    feedback = Feedback(Finding("It gave {value}.", value=text), place=place, printed=text)
    checks = {name: CheckResult(COURSE[name].checks[0].name, "failed", 0, 1, feedback) for name in names}
    exercises = tuple(ExerciseResult(name, COURSE[name].unit, "failed", 0, 1, (checks[name],)) for name in names)
    return Result(place.file, exercises, notes=(Note(Message("Passed over: {code}", code=text), place),))


def obeyed(log):
    """The lines that GitHub's runner would act on."""
    commands, token = [], None
    for line in re.split("[\r\n]", log):
        if token:
            token = None if line.lstrip().startswith(f"::{token}::") else token
        elif line.startswith("::stop-commands::"):
            token = line.split("::")[2]
        elif line.lstrip().startswith("::") or "##[" in line:
            commands.append(line)
    return commands


@given(hostile)
def test_a_students_text_is_never_a_workflow_command(text):
    error, warning = obeyed(github.render(failing(text), WORDS))
    assert re.fullmatch(r"::error file=[^,:]*,line=7,title=[^,:]*::.*", error) and warning.startswith("::warning file")
    assert "##[" not in error + warning


@given(hostile)
def test_a_students_text_is_never_markup_in_the_summary(text):
    def layout(text):
        page = MarkdownIt().parse(github.summary(failing(text), WORDS))
        return [token.type if token.type == "fence" else token.content for token in page]

    assert layout(text) == layout("plain")


@given(hostile)
def test_the_other_formats_stay_valid(text):
    xml = junit.render(failing(text), WORDS)
    assert ElementTree.fromstring(xml).get("failures") == "1" and "[[ATTACHMENT" not in xml and xml.isascii()
    for platform in (gradescope, classroom50):
        assert json.loads(platform.render(failing(text), WORDS).encode("ascii"))["score"] == 0


def test_githubs_limits_are_kept():
    result = failing("x" * 9000, [exercise.name for exercise in COURSE.exercises])
    errors = [line for line in obeyed(github.render(result, WORDS)) if line.startswith("::error")]
    assert len(errors) == 10 and all(len(line.split("::", 2)[2].replace("%0A", "\n")) <= 4096 for line in errors)
    summary = github.summary(result, WORDS)
    assert len(summary) < 125_000 and "no room" in summary


def test_a_line_in_a_notebook_is_not_taken_for_a_line_of_the_file():
    error = obeyed(github.render(failing("a", cell=3), WORDS))[0]
    assert "line=" not in error and "cell 3, line 7" in error


def test_a_real_failure_is_drawn_and_placed_in_every_format():
    result = graded(NONE_FOUND, "neighbours,countEdges")
    line = NONE_FOUND.split("\n").index("    def neighbours(self, c):") + 1
    assert obeyed(github.render(result, WORDS))[0].startswith(f"::error file=laby.py,line={line},")
    cases = list(ElementTree.fromstring(junit.render(result, WORDS)).iter("testcase"))
    assert len({(case.get("classname"), case.get("name")) for case in cases}) == sum(
        len(e.checks) for e in result.exercises
    )
    tests = [json.loads(platform.render(result, WORDS))["tests"] for platform in (gradescope, classroom50)]
    assert all([test["score"] for test in own] == [0, COURSE["countEdges"].max_points] for own in tests)
    texts = [github.summary(result, WORDS), cases[0].find("failure").text, *(own[0]["output"] for own in tests)]
    assert all("+---+" in text for text in texts)


def test_a_fault_of_the_grader_is_not_shown_as_the_students():
    result = failing("a")
    broken = replace(result.exercises[0].checks[0], status="grader-error")
    result = replace(result, exercises=(replace(result.exercises[0], status="grader-error", checks=(broken,)),))
    assert ElementTree.fromstring(junit.render(result, WORDS)).get("errors") == "1"
    assert "not your result" in json.loads(gradescope.render(result, WORDS))["output"]


@pytest.mark.parametrize("platform", ["github", "junit"])
def test_only_a_failure_turns_the_run_red(tmp_path, monkeypatch, capsys, platform):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    for source, code in ((RIGHT.replace("def neighbours", "def unrelated"), 0), (NONE_FOUND, 1)):
        (tmp_path / "laby.py").write_text(source, "utf-8")
        assert main(["check", str(tmp_path), "--only", "neighbours", "--format", platform]) == code
        assert bool(re.search("::error|<failure", capsys.readouterr().out)) == bool(code)
    assert (tmp_path / "summary").exists() == (platform == "github")
