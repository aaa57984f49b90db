import pytest
from submissions import COURSE, WORDS, having

from grader.core.errors import UsageError
from grader.student.workbench.opening import opened
from grader.teacher.material.skeleton import skeleton

SEARCH = COURSE.select(["search"])
START = skeleton(COURSE, SEARCH, "en")
WHOLE = skeleton(COURSE, COURSE.exercises, "en")
MINE = having("def bfs(self, start, goal):\n    return 'mine'", START)
OLD = "def neighbours(self, c):\n    return 'old'"


def after_opening(text, name="laby.py", code=MINE, exercises=SEARCH):
    return opened({name: text.encode("latin-1")}, {"laby.py": code}, {"laby.py": START}, exercises, WORDS)


@pytest.mark.parametrize("last_week", [skeleton(COURSE, COURSE.select(["graphs"]), "en"), WHOLE])
def test_last_weeks_methods_join_the_work(last_week):
    code = after_opening(having(OLD, last_week))["files"]["laby.py"]
    assert "'mine'" in code and "'old'" in code


def test_a_file_of_this_assignment_is_taken_as_it_is():
    other = having("def dfs(self, start, goal):\n    return 'other'", START)
    assert after_opening(other)["files"] == {"laby.py": other}


def test_another_version_of_an_exercise_replaces_the_work():
    rival = "class Laby:\n    def bfs(self, start, goal):\n        return 'rival'\n"
    code = after_opening(rival, exercises=COURSE.exercises)["files"]["laby.py"]
    assert "'rival'" in code and "'mine'" not in code and "def dfs" in code


def test_a_proofs_file_leaves_the_code_alone():
    result = after_opening("## Proof 2: proofEdgeCount\n\nBy induction.\n", "proofs.md")
    assert (result["files"], result["proofs"]) == ({}, {"proofEdgeCount": "By induction."})


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("laby.pdf", "%PDF-1.7", "no Python code"),
        ("laby.py", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0", "no Python code"),
        ("laby.zip", "PK\3\4", "no Python code"),
        ("laby.py", "", "is empty"),
        ("laby.py", " \n", "is empty"),
        ("laby.py", "print('Hello')", "none of this course's exercises"),
        ("snake.py", "def move(snake):\n    return snake[1:]", "none of this course's exercises"),
    ],
)
def test_what_is_not_the_students_work_is_refused(name, text, said):
    with pytest.raises(UsageError, match=f"{name}.*{said}"):
        after_opening(text, name)
