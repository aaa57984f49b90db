import json

import pytest
from submissions import COURSE

from grader.cli.main import main
from grader.teacher.material.lessons.starting_notebook import notebook
from grader.teacher.material.skeleton import skeleton


@pytest.mark.parametrize(
    ("file", "write", "most"),
    [("laby.py", skeleton, 49), ("laby.ipynb", notebook, 49), ("laby.py", lambda *_: "class Laby: pass", 141)],
)
def test_the_first_weeks_handout_says_what_counts(file, write, most, tmp_path):
    (tmp_path / "class" / "Anna").mkdir(parents=True)
    (tmp_path / "class" / "Anna" / file).write_text(write(COURSE, COURSE.select(["graphs"]), "de"), "utf-8")
    assert main(["grade", str(tmp_path / "class"), "--out", str(tmp_path / "out"), "--seed", "0"]) == 0
    (submission,) = json.loads((tmp_path / "out" / "results.json").read_text("utf-8"))["submissions"]
    assert submission["max_points"] == most
