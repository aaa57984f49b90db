import pytest

from grader.core.errors import GraderError
from grader.course.loading import load_course
from grader.host.cases.case_bank import CaseBank
from grader.host.drawing_ahead import draw_ahead

SOLUTIONS = '''
def both(a: bool, b: bool) -> bool:
    """With {folder} in it, the course is new to the cache."""
    return a and b

def never(a: bool) -> bool:
    """No call gets past its assert."""
    assert a is None
    return a

def twice(n: int) -> int:
    """Twice as much."""
    return 2 * n
'''


def test_workers_draw_what_one_process_would_and_leave_a_fault_to_be_told(tmp_path):
    (tmp_path / "solutions").mkdir()
    (tmp_path / "solutions" / "some.py").write_text(SOLUTIONS.format(folder=tmp_path.as_posix()), "utf-8")
    (tmp_path / "course.toml").write_text('file = "sheet.py"', "utf-8")
    course = load_course(tmp_path)
    draw_ahead(course, course.exercises, [7], jobs=2)
    bank = CaseBank(course, 7)
    assert {one.name for one in course.exercises if bank.is_drawn(one)} == {"both", "twice"}
    assert [*bank[course["twice"]].secret.values()] == bank._families(course["twice"], 7)
    with pytest.raises(GraderError, match="never"):
        bank[course["never"]]
