import ast
import json

import nbformat
import pytest
from submissions import COURSE, having

from grader.core.source import Index
from grader.intake.extending import extended, extended_notebook
from grader.teacher.material.lessons.starting_notebook import notebook
from grader.teacher.material.skeleton import skeleton

GRAPHS, SEARCH = COURSE.select(["graphs"]), COURSE.select(["search"])
WEEK_1 = skeleton(COURSE, GRAPHS, "en")
MINE = (
    "def neighbours(self, c):\n    # mine\n    return [n for n in self.helper(c)]\ndef helper(self, c):\n    return []"
)


def stubs(source):
    index = Index(source)
    return [one.name for one in index.definitions if index.is_stub(one)]


@pytest.mark.parametrize("given", [(), GRAPHS])
@pytest.mark.parametrize("margin", ["    ", "\t"])
def test_new_exercises_are_added_and_every_line_of_the_students_stays(given, margin):
    own, week_2 = having(MINE, WEEK_1).replace("    ", margin), skeleton(COURSE, SEARCH, "en", given)
    result = extended(own, week_2, "Laby")
    ast.parse(result.source)
    assert stubs(result.source) == [name for name in stubs(week_2) if name != "neighbours"]
    assert all(Index(own).text(Index(own).find(name)) in result.source for name in ("neighbours", "helper"))
    assert result.left == ["neighbours"] * bool(given)
    assert result.source.count("The last exercise") == 1 and result.source.count("no points") == len(GRAPHS)
    assert extended(result.source, week_2, "Laby").source == result.source


def test_a_stub_with_notes_a_syntax_error_and_code_in_another_file_are_left_alone():
    own = having("def countEdges(self):\n    # my plan\n    raise NotImplementedError", WEEK_1) + "print(1\n"
    result = extended(own, skeleton(COURSE, SEARCH, "en", GRAPHS), "Laby", elsewhere={"bfs"})
    assert "# my plan" in result.source and result.source.endswith("print(1\n")
    assert set(stubs(result.source)) == {"countEdges", "search", "dfs", "dijkstra", "aStar"}


def test_functions_keep_their_order_above_the_students_own_trials():
    stub = "def {}():\n    raise NotImplementedError\n\n\n".format
    result = extended("def b():\n    return 1\n\n\nprint(b())\n", "".join(map(stub, "abcd")), "")
    assert result.source == stub("a") + "def b():\n    return 1\n\n\n" + stub("c") + stub("d") + "print(b())\n"


def test_a_notebook_gets_new_cells_at_its_end_and_keeps_its_answers():
    book = json.loads(notebook(COURSE, GRAPHS, "en"))
    answers = [cell for cell in book["cells"] if cell["id"].startswith("answer")]
    answers[0]["source"].append("By induction.")
    week_2 = notebook(COURSE, SEARCH, "en", GRAPHS)
    result = extended_notebook(json.dumps(book), week_2, "Laby")
    nbformat.validate(now := json.loads(result.source))
    assert [cell["id"] for cell in now["cells"][: len(book["cells"])]] == [cell["id"] for cell in book["cells"]]
    code = "\n".join("".join(cell["source"]) for cell in now["cells"] if cell["cell_type"] == "code")
    assert stubs(code) == [exercise.name for exercise in SEARCH] and "def _countComponents" in code
    assert answers[0] in now["cells"] and 'notebook.check("bfs")' in code
    assert extended_notebook(result.source, week_2, "Laby").source == result.source


def test_a_program_comes_with_its_week_and_never_after_the_students_own():
    program = '# Exercise till\nif __name__ == "__main__":\n    raise NotImplementedError\n'
    start = f"def a():\n    raise NotImplementedError\n\n\n{program}"
    assert extended("import math\n", start, "").source.endswith(program)
    own = "def a():\n    return 1\n\n\nprint(input())\n"
    assert extended(own, start, "").source == own
