import re
import sys

import pytest
from submissions import COURSE, RIGHT
from workbench_kit import everything_in

from grader.core.errors import UsageError
from grader.core.source import Index
from grader.course.loading import load_course
from grader.teacher.material.workbench import tools, write_workbench


def test_the_file_is_small_enough_and_holds_no_solution(workbench):
    assert workbench.stat().st_size <= 15_000_000 and workbench.read_bytes().isascii()
    files, reference = everything_in(workbench), Index(RIGHT)
    assert not [name for name in files if re.search(r"/(reference|teacher|handout|gradebook|verify)/", name)]
    content = b"".join(files.values())
    for exercise in COURSE.exercises:
        found = reference.find(exercise.name)
        lines = [line.strip() for line in reference.code[found.line : found.last] if len(line.strip()) > 30]
        assert not lines or not all(line.encode() in content for line in lines), exercise.name


@pytest.mark.parametrize(("name", "said"), [("laby.py", "ends in .html"), ("notes.html", "is no workbench")])
def test_no_other_file_is_replaced(tmp_path, name, said):
    (tmp_path / name).write_text("mine")
    with pytest.raises(UsageError, match=said):
        write_workbench(tmp_path / name, COURSE)
    assert (tmp_path / name).read_text() == "mine"


def test_checks_that_need_another_library_are_refused(tmp_path):
    (tmp_path / "checks").mkdir()
    (tmp_path / "checks" / "own.py").write_text(
        "import openpyxl\nfrom grader.course import Call, Cases, Exercise\n"
        "one = Exercise('one', method=False)\n"
        "one.check(Cases(examples=lambda: [Call()]), name='any')(lambda call, answer: None)\n"
    )
    with pytest.raises(UsageError, match=r"own\.py imports openpyxl"):
        write_workbench(tmp_path / "own.html", load_course(tmp_path))


def test_a_failed_fetch_says_what_to_do_and_leaves_no_half(tmp_path, monkeypatch):
    failing = [sys.executable, "-c", "raise SystemExit('ERROR: no route')"]
    monkeypatch.setattr(tools, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(tools, "_installed_node", lambda: None)
    monkeypatch.setattr(tools, "_pip", lambda: failing)
    for _ in range(2):
        told = []
        with pytest.raises(UsageError, match=r"check the connection.*pip said: ERROR: no route"):
            write_workbench(tmp_path / "laby.html", COURSE, progress=told.append)
        assert "Fetching Node.js" in told[0]
