"""A teacher's own tests, run by pytest in the page."""

from pathlib import Path

import pytest

from grader.course.loading import load_course
from grader.teacher.material.workbench import write_workbench

COURSE = Path(__file__).parents[1] / "judge" / "suites" / "course"
SOLUTION = (COURSE / "solutions" / "shop.py").read_text("utf-8")


@pytest.mark.long
def test_the_page_runs_the_public_tests(sitting, tmp_path):
    write_workbench(path := tmp_path / "shop.html", load_course(COURSE))
    with sitting(path) as student:
        student.check("Money", SOLUTION.replace("price < 10", "price <= 10").replace("days=30", "days=31"))
        verdicts = student.verdicts()
        failed = {name: points for name, (status, points) in verdicts.items() if status != "passed"}
        assert (len(verdicts), failed) == (10, {"is_cheap": 4, "due": 0.5})
        student.page.click("#chip-is_cheap")
        assert "is_cheap(10)" in student.page.inner_text("body")
