"""The notebook in a real kernel."""

import nbformat
import pytest
from nbclient import NotebookClient

from grader.core.texts import Texts
from grader.course.loading import load_course
from grader.teacher.material.lessons.starting_notebook import notebook

COURSE = load_course()
COUNT = "def countEdges(self):\n    return {}\nLaby.countEdges = countEdges"
RIGHT = COUNT.format("sum(map(sum, sum(self.canGo, [])))")
CHECK = 'notebook.check("countEdges")'
STEPS = {
    "wrong": [COUNT.format("2 * sum(map(sum, sum(self.canGo, [])))"), CHECK],
    "crash": [COUNT.format("1 / 0"), CHECK],
    "right": [RIGHT, CHECK],
    "sandboxed": [COUNT.format("open('escaped.txt', 'w').close() + 1"), CHECK],
    "misspelt": ['notebook.check("countEdge")'],
    "unquoted": [RIGHT, "notebook.check([countEdges])"],
    "no name": ["notebook.check(3)"],
    "no option": ['notebook.show("bfs", colour=1)'],
    "mended": ["def countEdge(self)\n    return 1", "m = Laby(2, 2)", "w = m.width", "m = Laby(w, 3)", RIGHT, CHECK],
    "played": ["def bfs(self, start, goal):\n    return [start]\nLaby.bfs = bfs", 'notebook.show("bfs", size=3)'],
}


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    """All cells of an untouched notebook, and then a student's steps. Any exception fails the run."""
    folder = tmp_path_factory.mktemp("student")
    book = nbformat.reads(notebook(COURSE, COURSE.exercises, "de"), as_version=4)
    untouched, last = list(book.cells), {}
    for name, sources in STEPS.items():
        book.cells += [nbformat.v4.new_code_cell(source) for source in sources]
        book.cells[-len(sources)].metadata.tags = ["raises-exception"] * (name == "mended")
        last[name] = book.cells[-1]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("IPYTHONDIR", str(folder / "ipython"))
        NotebookClient(book, resources={"metadata": {"path": folder}}).execute()
    return folder, untouched, last


def html(cell):
    (output,) = (output for output in cell.outputs if "data" in output)  # a first run also prints its progress
    return output.data["text/html"]


@pytest.mark.long
def test_the_untouched_notebook_runs_and_says_so_in_its_language(session):
    checks = [html(cell) for cell in session[1] if cell.source.startswith("notebook.check")]
    assert len(checks) == len(COURSE.exercises) + 1
    assert all(Texts("de")("report.status.not-started") in text for text in checks)
    assert "dijkstra" not in next(html(cell) for cell in session[1] if cell.source == 'notebook.check("search")')


def test_feedback_is_drawn_and_follows_the_code_as_last_run(session):
    last, texts = session[2], Texts("de")
    assert "<svg" in html(last["wrong"])
    place = texts("report.place_in_notebook", file="laby.ipynb", cell=last["crash"].execution_count - 1, line=2)
    assert place in html(last["crash"])
    assert texts("report.status.passed") in html(last["right"]) and "ZeroDivisionError" not in html(last["right"])


def test_the_check_runs_nothing_in_the_kernel(session):
    folder, _, last = session
    assert "Error" in html(last["sandboxed"])
    assert not (folder / "escaped.txt").exists()


def test_a_wrong_name_gets_a_sentence_and_show_gets_the_player(session):
    assert "countEdges?" in html(session[2]["misspelt"])
    assert Texts("de")("report.status.passed") in html(session[2]["unquoted"])
    assert Texts("de")("notebook.no_name", value="3") in html(session[2]["no name"])
    assert "colour" in html(session[2]["no option"])
    assert "<iframe" in html(session[2]["played"])


def test_only_errors_that_still_stand_are_told(session):
    for name in ("mended", "played"):
        assert "übergangen" not in html(session[2][name]) and "nicht lesen" not in html(session[2][name])
