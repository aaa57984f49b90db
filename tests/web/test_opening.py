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
    return opened(name, text.encode(), code, START, exercises, WORDS)


@pytest.mark.parametrize("last_week", [skeleton(COURSE, COURSE.select(["graphs"]), "en"), WHOLE])
def test_last_weeks_methods_join_the_work(last_week):
    code = after_opening(having(OLD, last_week))["code"]
    assert "'mine'" in code and "'old'" in code


def test_a_file_of_this_assignment_is_taken_as_it_is():
    other = having("def dfs(self, start, goal):\n    return 'other'", START)
    assert after_opening(other)["code"] == other


def test_another_version_of_an_exercise_replaces_the_work():
    rival = "class Laby:\n    def bfs(self, start, goal):\n        return 'rival'\n"
    code = after_opening(rival, exercises=COURSE.exercises)["code"]
    assert "'rival'" in code and "'mine'" not in code and "def dfs" in code


def test_a_proofs_file_leaves_the_code_alone():
    result = after_opening("## Proof 2: proofEdgeCount\n\nBy induction.\n", "proofs.md")
    assert (result["code"], result["proofs"]) == (MINE, {"proofEdgeCount": "By induction."})


def test_a_file_without_code_is_refused():
    with pytest.raises(UsageError, match=r"laby\.pdf"):
        after_opening("%PDF-1.7", "laby.pdf")
