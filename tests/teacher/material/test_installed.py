"""The handout as a student has it: installed by pip, with no reference to be found."""

import json
import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from submissions import COURSE, RIGHT, having

from grader.course.snippets import merged


@pytest.fixture(scope="module")
def python(handout, python_with, tmp_path_factory):
    packages = tmp_path_factory.mktemp("packages")
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--no-compile"]
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *offline, "--target", packages, handout], check=True)
    assert [path for path in packages.glob("*/grader*") if path.stem == "grader"]
    return python_with(packages)


@pytest.fixture
def student(python, handout, tmp_path):
    """Runs a module in a copy of the handout that holds this laby.py."""
    for name in ("pyproject.toml", "laby.py", "laby.ipynb"):
        shutil.copy(handout / name, tmp_path)

    def run(*command, source=None, encoding="utf-8"):
        if source:
            (tmp_path / "laby.py").write_text(source, "utf-8")
        environment = {**os.environ, "PYTHONUTF8": "1", "PYTHONIOENCODING": encoding, "PYTEST_ADDOPTS": "-p no:xdist"}
        return subprocess.run(
            [python, "-P", "-m", *command], cwd=tmp_path, env=environment, capture_output=True, encoding=encoding
        )

    return run


def test_only_the_students_commands_are_offered(student):
    offered = [line.split()[0] for line in student("grader", "--help").stdout.split("\n") if line.startswith("    ")]
    assert {"check", "show"} <= set(offered) and not {"grade", "handout", "bundle", "demo", "verify"} & set(offered)


def test_the_teachers_own_exercise_is_checked_without_its_solution(student):
    source = merged(RIGHT, "def digitSum(n):\n    return n and n % 10 + digitSum(n // 10)")
    check = ("grader", "check", "--only", "digitSum")
    assert json.loads(student(*check, "--format", "json", source=source).stdout)["points"] == 1
    assert "NICHT BESTANDEN" in student(*check, source=source.replace("n % 10", "n % 9")).stdout


def test_pytest_has_a_test_for_each_check_and_skips_what_is_not_started(student):
    run = student("pytest", "-v", "-rs", "--hint")
    assert "wird geprüft" in run.stdout
    assert all(said in run.stdout[-800:] for said in ("Als Nächstes: neighbours", "Tipp 1", "pytest --hint 2"))
    ids = [line.split()[0] for line in run.stdout.split("\n") if line.startswith("laby.py::")]
    built_in = [f"laby.py::{exercise.name}[{check.name}]" for exercise in COURSE.exercises for check in exercise.checks]
    assert ids == [*built_in, "laby.py::digitSum[right]"]
    assert run.returncode == 0 and f"{len(ids)} skipped" in run.stdout
    assert "noch nicht begonnen" in run.stdout and "pytest_plugin" not in run.stdout


def test_a_failure_shows_our_feedback_and_no_frame_and_nothing_is_imported(student, tmp_path):
    wrong = having("def countEdges(self):\n    return len(self.canGo) // 0") + "\nopen('imported', 'w')\n"
    options = ["--doctest-modules", "-k", "countEdges", "-x", "--lang", "en", "--junitxml", "report.xml"]
    run = student("pytest", "laby.py", *options, source=wrong)
    assert run.returncode == 1 and "1 failed" in run.stdout
    assert "ZeroDivisionError" in run.stdout and "return len(self.canGo) // 0" in run.stdout
    assert f"0 of {COURSE['countEdges'].max_points} points" in run.stdout
    assert not any(ours in run.stdout for ours in ("pytest_plugin", "judge", "Traceback"))
    assert "ZeroDivisionError" in ElementTree.parse(tmp_path / "report.xml").find(".//failure").text
    assert not (tmp_path / "imported").exists()


def test_a_failure_begins_with_a_broken_given_method_and_keeps_its_lines_in_ascii(student):
    broken = having("def clearMarks(self):\n    pass")
    run = student("pytest", "-k", "markPath", "-x", source=broken, encoding="ascii")
    failure = run.stdout.split("___\n")[1]
    assert failure.startswith("Die vorgegebene Methode clearMarks") and "fuehre" in failure and "\\n" not in failure


def test_a_test_panel_collects_and_then_runs_by_node_id(student, tmp_path):
    listed = student("pytest", "--collect-only", "-q", ".", "-k", "neighbours", source=RIGHT).stdout.split("\n")
    run = student("pytest", f"{tmp_path}/{listed[0]}", "laby.py::isTree")
    assert run.returncode == 0 and f"{1 + len(COURSE['isTree'].checks)} passed" in run.stdout


def test_what_stops_the_grading_is_met_once_and_fails_every_test(student, tmp_path):
    (tmp_path / "conftest.py").write_text(
        "import pytest, grader.judge.judge as j\n"
        "j.Judge.grade = lambda *_: print('asked') or pytest.fail('Timeout from the backstop')"
    )
    run = student("pytest", "laby.py::bfs")
    assert f"{len(COURSE['bfs'].checks)} failed" in run.stdout and run.stdout.count("asked") == 1
    assert "nicht dein Ergebnis" in run.stdout and "Timeout from the backstop" in run.stdout


def test_an_unrelated_project_never_sees_the_plugin(student, tmp_path):
    (tmp_path / "pyproject.toml").unlink()
    (tmp_path / "test_other.py").write_text("import sys\ndef test_alone(): assert 'grader' not in sys.modules")
    assert "1 passed in" in student("pytest", "-p", "no:hypothesispytest").stdout
