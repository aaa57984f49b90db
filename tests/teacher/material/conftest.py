import os
import subprocess
import sys
import sysconfig

import pytest

from grader.cli.main import main

CHECKS = """
from hypothesis import strategies as st
from grader.course import Call
from grader.course import Cases
from grader.course import Exercise
from grader.course import Finding

digitSum = Exercise("digitSum", ("n",), method=False)

@digitSum.check(Cases(st.integers(10, 9999).map(lambda n: Call((n,))), public=8, secret=2, from_reference=True))
def right(call, answer):
    return None if answer.value == call.expected else Finding("That is not the sum.")
"""
SOLUTION = '''
def digitSum(n):
    """Return the sum of the digits of n."""
    return sum(int(one_digit_of_it) for one_digit_of_it in str(n))
'''


@pytest.fixture(scope="session")
def own_course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    for kind, text in (("checks", CHECKS), ("solutions", SOLUTION)):
        (folder / kind).mkdir()
        (folder / kind / "digits.py").write_text(text, "utf-8")
    return folder


@pytest.fixture(scope="session")
def handout(tmp_path_factory, own_course):
    """The whole course in German, with a teacher's own exercise."""
    folder = tmp_path_factory.mktemp("Übung 1 (Labyrinth)")
    assert main(["handout", str(folder), "--lang", "de", "--course", str(own_course)]) == 0
    return folder


@pytest.fixture(scope="session")
def python_with(tmp_path_factory):
    """Makes an environment that has `grader` from one folder, and this environment's other packages."""

    def made(packages):
        venv = tmp_path_factory.mktemp("venv")
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
        paths = sysconfig.get_paths("venv", vars={"base": str(venv), "platbase": str(venv)})
        with open(os.path.join(paths["purelib"], "borrowed.pth"), "w", encoding="utf-8") as file:
            print(packages, sysconfig.get_path("purelib"), sysconfig.get_path("platlib"), sep="\n", file=file)
        return os.path.join(paths["scripts"], "python")

    return made
