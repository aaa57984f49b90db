from grader.core.options import Options
from grader.core.program import Program
from grader.host.local_judge import LocalJudge

SOLUTION = '''def beside(n: int) -> tuple[int, int]:
    """Return the numbers after and before n.

    >>> sorted(beside(2))
    [1, 3]
    """
    assert 0 < n < 9
    return n + 1, n - 1
'''


def test_a_constant_is_one_though_an_example_makes_something_of_it(tmp_path):
    (tmp_path / "solutions").mkdir()
    (tmp_path / "solutions" / "beside.py").write_text(SOLUTION)
    (tmp_path / "course.toml").write_text("")
    program = Program("exercises.py", "def beside(n):\n    return (3, 2)\n")
    (result,) = LocalJudge(Options(tmp_path)).grade(program, jobs=1).exercises
    assert (result.points, result.reason.key) == (0, "points.constant")
