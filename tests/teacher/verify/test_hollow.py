import pytest

from grader.cli.main import main
from grader.core.errors import UsageError
from grader.course.loading import load_course
from grader.teacher.material.handout import handout_files

FEE = """def fee(age, is_member):
    if age < 6:
        return 0
    if age < 18 or age >= 65:
        return 5 - is_member
    return 12 - 2 * is_member
"""


def course_with(folder, *asserted):
    tests = "".join(f"def test_{n}():\n    assert {claim}\n" for n, claim in enumerate(asserted))
    files = {
        "course.toml": 'file = "fees.py"',
        "solutions/fees.py": FEE,
        "tests/test_fees.py": f"from fees import fee\n{tests}",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def test_no_material_is_made_of_an_exercise_that_a_constant_passes(tmp_path):
    course = load_course(course_with(tmp_path, "fee(3, False) == 0", "fee(4, True) == 0"))
    with pytest.raises(UsageError, match=r"fee cannot be set like this\. Code that always gives False"):
        handout_files(course, (), "en")


@pytest.mark.long
def test_a_course_that_catches_few_mutants_is_not_verified(tmp_path, capsys):
    course = course_with(tmp_path, "fee(3, False) < fee(30, False)", "fee(4, False) == 0")
    assert main(["verify", "--course", str(course), "--seeds", "1", "--jobs", "1"]) == 1
    said = capsys.readouterr().out
    assert "The checks of fee catch only" in said
    assert "Verified." not in said
