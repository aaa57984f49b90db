"""A course folder as the first release's guide wrote it: checks/ and solutions/, beside the maze course."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from grader.cli.main import main

FOLDER = Path(__file__).with_name("released_course")
FILES = {
    f"course/{p.relative_to(FOLDER).with_suffix('').as_posix()}": p.read_text("utf-8") for p in FOLDER.rglob("*.txt")
}
OWN = ["--course", "course", "--only", "extra"]
COMMANDS = {
    "verify": ["verify", "--course", "course"],
    "handout": ["handout", "handout", *OWN],
    "check": ["check", "handout", *OWN],
    "grade": ["grade", "class", "--out", "results", *OWN],
}
CHECKS, MISTAKE = "course/checks/run_lengths.py", "course/mistakes/runLengths/counts-all-letters.py"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(FILES)


@pytest.fixture
def verify(capsys):
    def run(*options):
        code = main([*COMMANDS["verify"], "--only", "runLengths", "--seeds", "1", *options])
        return code, "".join(capsys.readouterr())

    return run


@pytest.mark.long
def test_the_examples_verify():
    command = [sys.executable, "-m", "grader", *COMMANDS["verify"], "--seeds", "2"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert run.stdout.startswith("Verifying longestPath, runLengths.")
    assert "1 of 1 listed mistakes are caught" in run.stdout
    assert re.search(r"(\d\d) of \1 mutants are caught", run.stdout)


def test_the_examples_are_handed_out_checked_and_graded(capsys):
    assert main(COMMANDS["handout"]) == 0
    skeleton = Path("handout/laby.py").read_text("utf-8")
    assert "Return each run of equal letters" in skeleton
    assert "groupby" not in skeleton
    assert main(COMMANDS["check"]) == 1
    assert "0 of 6 points" in capsys.readouterr().out

    method = FILES["course/solutions/longest_path.py"].replace("class Laby:", "class Laby(Laby):")
    neighbours = "Laby.neighbours = lambda self, c: [self.move(c, d) for d in range(4) if self.edge(c, d)]\n"
    right = skeleton + method + neighbours + FILES["course/solutions/run_lengths.py"]
    write(
        {"class/Ada/laby.py": right, "class/Bo/laby.py": right.replace("paths[-1]", "paths[-3:][0]") + FILES[MISTAKE]}
    )
    assert main(COMMANDS["grade"]) == 0
    results = json.loads(Path("results/results.json").read_text("utf-8"))
    points = {one["student"]: one["points"] for one in results["submissions"]}
    assert points["Ada"] == 6 and 1 <= points["Bo"] < 4


def test_a_mistake_that_passes_is_named(verify):
    write({"course/mistakes/runLengths/sly.py": FILES["course/solutions/run_lengths.py"]})
    code, said = verify("--no-mutants")
    assert code == 1
    assert "runLengths/sly.py passes every check" in said


def test_a_check_that_fails_a_right_solution_is_shown_with_its_case(verify):
    write({CHECKS: FILES[CHECKS].replace("answer.value != call.expected", "not answer.value")})
    code, said = verify()
    assert code == 1
    assert "is right, but gets" in said
    assert "runLengths(''): You returned []" in said


def test_a_broken_check_is_the_courses_fault(verify):
    write({CHECKS: FILES[CHECKS].replace("answer.value !=", "answer.value[:] !=")})
    code, said = verify("--no-mutants")
    assert code == 3
    assert "run_lengths.py, line 14: TypeError" in said


@pytest.mark.long
def test_a_survivor_is_shown_until_it_is_listed(verify):
    solution = "course/solutions/run_lengths.py"
    write({solution: FILES[solution].replace("    return", "    spare = 0\n    return")})
    code, said = verify()
    assert code == 0
    assert "- spare = 0\n    + spare = 1\n" in said

    heading = "[reference.runLengths]\n"
    write({"course/equivalent.toml": heading + '"spare = 1" = "unused"\n"gone = 1" = "unused"'})
    code, said = verify()
    assert code == 1
    assert "+ spare = 1" not in said
    assert "+ spare = -1" in said
    assert "no such mutant" in said

    write({"course/equivalent.toml": heading + '"spare = 1" = "unused"\n"spare = -1" = "unused"'})
    assert verify()[0] == 0


def test_a_mistake_outside_the_class_is_not_taken_for_one_that_passes(verify):
    write({"course/mistakes/longestPath/a.py": "def longestPath(self):\n    return []\n"})
    code, said = verify("--only", "longestPath")
    assert code == 2
    assert "inside `class Laby:`" in said


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("course/mistakes/runLenghts/a.py", "", "named after its exercise"),
        ("course/mistakes/a.py", "", "named after its exercise"),
        (MISTAKE, "def runLengths(text)\n", "counts-all-letters.py, line 1"),
        ("course/equivalent.toml", "[reference", "equivalent.toml"),
        ("course/equivalent.toml", "a = 1", "[reference.FUNCTION]"),
    ],
)
def test_an_unusable_file_is_named(verify, name, text, cause):
    write({name: text})
    code, said = verify()
    assert code == 2
    assert cause in said
