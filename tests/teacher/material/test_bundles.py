"""The bundles in their platforms' layouts. This environment's packages stand in for what setup.sh installs."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from submissions import COURSE, RIGHT

from grader.cli.main import main
from grader.core.options import Options
from grader.core.program import Program
from grader.host.cache import cache_folder
from grader.host.local_judge import LocalJudge

pytestmark = pytest.mark.skipif(os.name == "nt", reason="both platforms run Linux")
POINTS = COURSE["neighbours"].max_points
PLATFORM = {"CLASSROOM": "inf", "ASSIGNMENT": "laby", "SUBMISSION_TAG": "submit/1", "COMMIT_URL": "https://c"}


def borrow_install(bundle, python_with):
    venv = Path(python_with(bundle / "engine")).parents[1]
    (bundle / "setup.sh").write_text(f'cd "$1"; ln -s "{venv}" venv; ln -s "{cache_folder()}" cache')


def steer(folder):
    """Files that must not run, and a setting that must not count."""
    for name in ("grader.py", "secrets.py", "subprocess.py", "sitecustomize.py"):
        (folder / name).write_text("raise SystemExit(9)")
    (folder / "pyproject.toml").write_text('[tool.laby]\nonly = ["bfs"]\n')


def test_gradescope(tmp_path, python_with):
    assert main(["bundle", "gradescope", str(tmp_path / "a.zip"), "--only", "neighbours", "--lang", "de"]) == 0
    archive = zipfile.ZipFile(tmp_path / "a.zip")
    assert all(archive.getinfo(name).external_attr >> 16 & 0o111 for name in ("setup.sh", "run_autograder"))
    archive.extractall(tmp_path / "source")
    (tmp_path / "submission/work").mkdir(parents=True)

    def run():
        log = subprocess.run(["bash", "source/run_autograder"], cwd=tmp_path, capture_output=True).stdout
        return log, json.loads((tmp_path / "results/results.json").read_bytes())

    assert "nicht dein Ergebnis" in run()[1]["output"]  # nothing is installed yet
    borrow_install(tmp_path / "source", python_with)
    subprocess.run(["bash", "source/setup.sh", "source"], cwd=tmp_path, check=True)
    first_log, empty = run()
    assert empty["score"] == 0 and "keine Python-Datei" in empty["output"]
    (tmp_path / "submission/work/laby (1).py").write_text(RIGHT, "utf-8")
    steer(tmp_path / "submission")
    log, result = run()
    assert result["score"] == POINTS and [test["name"] for test in result["tests"]] == ["neighbours"]
    assert b"Seed" in log and log != first_log


def test_classroom50(tmp_path, python_with):
    bundle, checkout = tmp_path / "bundle", tmp_path / "checkout"
    assert main(["bundle", "classroom50", str(bundle), "--only", "neighbours,countEdges"]) == 0
    (checkout / "result.json").mkdir(parents=True)
    (checkout / "laby.py").write_text(RIGHT.replace("def countEdges", "def unrelated"), "utf-8")
    steer(checkout)

    def run():
        done = subprocess.run([sys.executable, bundle / "autograder.py"], cwd=checkout, env=os.environ | PLATFORM)
        return done.returncode, json.loads((checkout / "result.json").read_bytes())

    (bundle / "setup.sh").write_text("exit 1")
    code, broken = run()
    assert code != 0 and broken["tests"] == [] and broken["classroom"] == "inf"
    borrow_install(bundle, python_with)
    code, result = run()
    assert code == 0 and result["score"] == POINTS < result["max-score"] and result["review"] == "https://c"
    assert f"{POINTS} of {result['max-score']} points" in (checkout / "release-body.md").read_text("utf-8")


def test_another_zip_is_not_overwritten(tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.writestr("zoe/laby.py", "")
    assert main(["bundle", "gradescope", str(tmp_path / "class.zip")]) == 2
    assert zipfile.ZipFile(tmp_path / "class.zip").namelist() == ["zoe/laby.py"]


def test_a_bundle_holds_no_secret_answer_and_its_own_answers_earn_nothing(tmp_path, own_course):
    assert main(["bundle", "classroom50", str(tmp_path), "--course", str(own_course), "--only", "digitSum"]) == 0
    judge = LocalJudge(Options(tmp_path / "engine/grader/own_course", ("digitSum",), seed=5))
    cases = judge.cases[judge.exercises[0]]
    sealed = [call for seal in cases.seals for case in seal.questions for call in case]
    assert sealed and not any(call.expected or call.reference for call in sealed) and not any(cases.secret.values())
    table = {call.args[0]: call.expected for family in cases.public.values() for (call,) in family}
    for body, points in ((f"{table}.get(n, 0)", 0), ("float(sum(map(int, str(n))))", 1)):
        result = judge.grade(Program("laby.py", f"def digitSum(n): return {body}"), jobs=1)
        assert (result.points, bool(result.suspicions)) == (points, not points)
