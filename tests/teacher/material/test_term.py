"""A term in git: the teacher publishes, and students with histories of their own update."""

import json
import os
import shutil
import subprocess
import tomllib

import pytest
from git_kit import ALONE, commit, git, write
from submissions import COURSE, having

from grader.cli.main import main
from grader.course.folder.edition import edition
from grader.teacher.material.handout import write_handout

MINE = "def neighbours(self, c):\n    return ['mine']"


@pytest.fixture(scope="module")
def week_1(tmp_path_factory):
    folder = tmp_path_factory.mktemp("week") / "ada"
    write_handout(folder, COURSE, ["graphs"], "de")
    commit(folder, {})
    git(folder.parent, "clone", "-q", "--bare", "--template=", folder, "server/ada.git")
    git(folder, "remote", "add", "origin", "../server/ada.git")
    git(folder, "push", "-qu", "origin", "main")
    return folder.parent


@pytest.fixture
def ada(week_1, tmp_path):
    return shutil.copytree(week_1, tmp_path / "Woche ü") / "ada"


def publish(ada, *options):
    return main(["publish", str(ada.parent / "server"), *options])


@pytest.fixture
def grader(ada, python_with, tmp_path):
    """As Ada has installed it."""
    packages = shutil.copytree(ada / ".grader/grader", tmp_path / "packages/grader").parent
    write(packages, {"laby_maze_course-0.dist-info/direct_url.json": json.dumps({"url": ada.as_uri()})})
    python = python_with(packages)

    def run(*words):
        environment = {**os.environ, **ALONE, "PYTHONUTF8": "1", "CI": ""}
        done = subprocess.run([python, "-P", "-m", "grader", *words], cwd=ada, env=environment, capture_output=True)
        return done.stdout.decode() + done.stderr.decode()

    return run


def test_one_step_brings_week_two_past_unpushed_and_uncommitted_work(ada, grader):
    work = having(MINE, (ada / "laby.py").read_text("utf-8"))
    commit(ada, {"laby.py": work, "proofs.md": "my proof", ".grader/grader/edition.toml": "[tool.laby]\nonly = []\n"})
    write(ada, {"laby.py": work + "# not committed\n", "lesson.md": "my notes"})
    assert publish(ada, "--only", "search", "--given", "graphs") == 0
    assert "Neu in laby.py" in grader("update")
    now = (ada / "laby.py").read_text("utf-8")
    assert all(part in now for part in ("['mine']", "# not committed", "def aStar", "def _countComponents"))
    assert (ada / "proofs.md").read_text() == "my proof" and (ada / "lesson.md.mine-1").read_text() == "my notes"
    assert git(ada, "status", "--short").split() == ["M", "laby.ipynb", "M", "laby.py", "??", "lesson.md.mine-1"]

    # After a plain pull, the repository's engine runs, and brings in the exercises.
    assert publish(ada, "--only", "generateKruskal") == 0
    git(ada, "pull", "-q", "--no-rebase", "--no-edit")
    write(ada, {".grader/grader/core/texts/de/update.toml": 'brought = "the folder speaks of {names}"'})
    said = grader("check", "generateKruskal")
    assert "the folder speaks of" in said and "Als Nächstes: generateKruskal" in said


def test_publishing_spares_what_the_student_changed_and_can_be_repeated(ada, capsys, monkeypatch):
    project = (ada / "pyproject.toml").read_text().replace("grader.student.", "grader.frontends.")  # as 0.2.0 wrote it
    edits = {"README.md": "mine", ".grader/grader/judge/judge.py": "", ".grader/grader/old.py": ""}
    commit(ada, {"pyproject.toml": project, **edits})
    git(ada, "push", "-q")
    write(
        ada.parent,
        {"class.txt": "Name;Address\nAda Right; https://example.invalid/ada.git\nhttps://example.invalid/bo\n"},
    )
    git(ada.parent / "server/ada.git", "config", "uploadpack.allowFilter", "true")
    server = f"url.{(ada.parent / 'server').as_uri()}/.insteadOf"
    for name, value in {"COUNT": "1", "KEY_0": server, "VALUE_0": "https://example.invalid/"}.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    assert main(["publish", str(ada.parent / "class.txt"), "--only", "search"]) == 1
    ada_line, bo_line, summary = capsys.readouterr().out.splitlines()
    assert ada_line.startswith("Ada Right: published") and "README.md" in ada_line and "judge.py" in ada_line
    assert bo_line.startswith("bo: git says") and "1 of 2" in summary
    git(ada, "pull", "-q")
    touched = git(ada, "diff", "--name-only", "HEAD~").split()
    assert not {"laby.py", "laby.ipynb", "proofs.md", "README.md"} & set(touched) and "lesson.md" in touched
    assert not (ada / ".grader/grader/old.py").exists() and edition(ada)[:2] == ("de", ("search",))
    assert "pip install" in tomllib.loads((ada / "pyproject.toml").read_text())["tool"]["laby"]["only"][0]
    assert publish(ada, "--only", "search") == 0 and "has it already" in capsys.readouterr().out
    assert publish(ada) == 1 and "--only" in capsys.readouterr().out


@pytest.mark.long
def test_a_week_can_be_taken_from_a_template_with_a_history_of_its_own(ada, grader, tmp_path):
    write_handout(template := tmp_path / "template", COURSE, ["search"], "de")
    commit(template, {})
    write(ada, {"laby.py": having(MINE, (ada / "laby.py").read_text("utf-8")), "README.md": "mine"})
    assert "README.md" in grader("update", template.as_uri()) and edition(ada).only == ("search",)
    assert all(part in (ada / "laby.py").read_text("utf-8") for part in ("['mine']", "def aStar"))
    assert git(ada, "status", "--short").split() == ["M", "README.md", "M", "laby.ipynb", "M", "laby.py"]
    assert (ada / "proofs.md").exists() and "kein neues Handout" in grader("update", "pictures")
