import json
import re
import sys

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.options import Options
from grader.course.loading import load_course
from grader.host.local_judge import LocalJudge
from grader.intake.notebooks.cells import _by_nbformat, read_cells
from grader.intake.notebooks.code import code_cell
from grader.intake.notebooks.history import as_last_run
from grader.intake.notebooks.program import notebook_program
from grader.intake.source import program_from
from grader.teacher.material.lessons.starting_notebook import notebook

COURSE = load_course()
GIVEN = "class Laby:\n    def __init__(self):\n        self.width = 1\n"
STUB = 'def bfs(self):\n    """Find it."""\n    raise NotImplementedError\n\n\nLaby.bfs = bfs'
SOLVED = STUB.replace("raise NotImplementedError", "return 'solved'")
OLD = STUB.replace("raise NotImplementedError", "return 'old'")
SOLVED_CLASS = GIVEN + "\n    def bfs(self):\n        return 'solved'\n"
STUB_CLASS = GIVEN + "\n    def bfs(self):\n        raise NotImplementedError  # to do\n"


def saved(*sources, **extras):
    cells = [{"cell_type": "code", "id": "same", "source": s.splitlines(keepends=True), **extras} for s in sources]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}, ensure_ascii=False).encode()


def run(data):
    names = {}
    exec(notebook_program("laby.ipynb", data, COURSE).source, names)
    return names


@pytest.mark.parametrize(
    "cells",
    [
        [GIVEN, SOLVED],
        [GIVEN, OLD, SOLVED],
        [GIVEN, SOLVED, STUB],
        [GIVEN, STUB, SOLVED],
        [SOLVED, GIVEN],
        [STUB, SOLVED, GIVEN, STUB],
        [GIVEN, SOLVED, GIVEN],
        [GIVEN, SOLVED, STUB_CLASS],
        [SOLVED_CLASS, STUB],
        [SOLVED_CLASS, STUB_CLASS],
        [OLD, SOLVED_CLASS],
        [GIVEN, OLD, SOLVED_CLASS],
        [GIVEN, STUB, SOLVED.removesuffix("Laby.bfs = bfs")],
        [GIVEN, SOLVED, OLD.removesuffix("Laby.bfs = bfs")],
        [GIVEN, "    def bfs(self):\n        return 'solved'\nLaby.bfs = bfs"],
        ["class Laby(Laby):\n    def bfs(self):\n        return 'solved'", STUB_CLASS],
        [GIVEN + "        self.word = 'solved'", SOLVED.replace("'solved'", "self.word"), GIVEN],
        [GIVEN, "%%time\n" + SOLVED],
        [GIVEN, "# timed\n\n%%capture out\n" + SOLVED],
        [GIVEN, SOLVED, "%%timeit\n" + OLD, "%%bash\necho 'it is", "%%writefile notes.txt\n" + OLD],
        ["%%writefile laby.py\n" + SOLVED_CLASS, "!python laby.py"],
        ["%%writefile laby.py\n" + GIVEN, "!ls", "%%writefile -a laby.py\n    def bfs(self):\n        return 'solved'"],
        ["%matplotlib inline\n!pip install x \\\n  y\npip install z\nfiles = !ls\nlen?\n??len", SOLVED_CLASS],
        [GIVEN, "%time word = 'solved'", SOLVED.replace("return 'solved'", "%cd it's\n    return word")],
        [GIVEN, "from __future__ import annotations\n" + SOLVED],
        [GIVEN, ">>> def bfs(self):\n...     return 'solved'\n>>> Laby.bfs = bfs"],
        ["from grader.notebook import check as c  # for Laby", GIVEN, SOLVED, "c(\n'bfs')", "notebook.show('bfs')"],
    ],
)
def test_the_solved_method_counts(cells):
    assert run(saved(*cells))["Laby"]().bfs() == "solved"


def test_python_that_looks_like_a_magic_stays():
    source = 'a = (7\n% 4\n!= 3)\nb = """\n!ls\n%%time\nwhy?\n"""\nc = 7 \\\n% 4  # (it\'s\nd = "%d" % c\n'
    assert code_cell(1, source, "laby.py", "Laby").text == source
    assert code_cell(1, COURSE.reference(), "laby.py", "Laby").text == COURSE.reference()


def test_a_written_file_is_a_module():
    data = saved("%%writefile my/tools.py\ndef f():\n    x = 1", "%%writefile -a my/tools.py\n    return x")
    assert notebook_program("a.ipynb", data, COURSE).modules == {"my.tools": "def f():\n    x = 1\n    return x\n"}


def test_outputs_metadata_and_text_cells_do_not_count():
    data = saved(GIVEN, STUB, outputs=[{"text": SOLVED * 10_000}], metadata={"source": SOLVED}, execution_count=7)
    assert notebook_program("a.ipynb", data, COURSE) == notebook_program("a.ipynb", saved(GIVEN, STUB), COURSE)
    assert notebook_program("a.ipynb", saved(SOLVED_CLASS, cell_type="markdown"), COURSE).source == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_encoding(encoding):
    text = saved("# Die Länge der Wege prüfen\nword = 'Rückweg'").decode()
    assert run(text.encode(encoding))["word"] == "Rückweg"


def test_version_3():
    old = nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SOLVED_CLASS)]), version=3)
    assert '"worksheets"' in old
    assert run(old.encode())["Laby"]().bfs() == "solved"


def test_a_py_file_that_was_renamed():
    assert run(SOLVED_CLASS.encode())["Laby"]().bfs() == "solved"


def test_a_file_cut_anywhere_says_so():
    data = json.dumps(json.loads(saved("x = 'ü'", execution_count=None, collapsed=False)), indent=1).encode()
    keys = {notebook_program("a.ipynb", data[:end], COURSE).notes[0].key for end in range(len(data))}
    assert keys == {"notebook.cut_off"}


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (b'{\n<<<<<<< HEAD\n"cells": []}', "damaged"),
        (b"[]", "no_cells"),
        (b'{"cells": null}', "no_cells"),
        (b"[" * 100_000, "no_cells"),
        (saved("x = 1\n" * 200_000), "too_much_code"),
    ],
    ids=range(5),
)
def test_an_unreadable_file_gets_a_note(data, key):
    program = notebook_program("a.ipynb", data, COURSE)
    assert (program.source, [note.key for note in program.notes]) == ("", [f"notebook.{key}"])


WORDS = ["class Laby:", "def bfs(self):", "raise NotImplementedError", "Laby.bfs = bfs", "%%time", "%time ", "x = "]
WORDS += ["%%writefile -a a.py", "@a", ">>> ", '"""', *"\n\n\n'\"()\\#%!?\t", "    ", "from grader import a"]
TEXTS = st.lists(st.sampled_from(WORDS)).map("".join)
JSON = st.recursive(
    st.none() | st.integers() | st.just("code") | TEXTS,
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["cells", "source", "cell_type"]), inner),
)


@given(st.lists(TEXTS, max_size=5))
def test_every_line_keeps_its_cell_and_number(texts):
    cells = [f"{text}\nmarker{number}" for number, text in enumerate(texts, 1)]
    program = notebook_program("a.ipynb", saved(*cells), COURSE)
    for line, code in enumerate(program.source.split("\n"), 1):
        if found := re.search(r"marker(\d)", code):
            place = program.place(line)
            assert (place.cell, place.line) == (int(found[1]), cells[int(found[1]) - 1].count("\n") + 1)


@given(st.binary() | JSON.map(lambda value: json.dumps({"cells": value}).encode()))
def test_no_file_raises(data):
    assert notebook_program("a.ipynb", data, COURSE).file == "a.ipynb"


@pytest.mark.parametrize(
    "inputs",
    [
        [GIVEN, "def bfs(self)\n    return 1", "oops(", "import heapx\n" + OLD, "1 / 0", SOLVED],
        [GIVEN, SOLVED, GIVEN],
        [GIVEN, OLD, "maze = Laby()\nprint(maze.bfs())", SOLVED],
        [GIVEN, SOLVED, "maze = Laby()\nprint(maze.bfs())", GIVEN],
        [GIVEN, OLD, SOLVED.removesuffix("Laby.bfs = bfs")],
        [GIVEN, OLD.removesuffix("Laby.bfs = bfs"), "Laby.bfs = bfs", SOLVED.removesuffix("Laby.bfs = bfs")],
        [GIVEN, OLD, SOLVED_CLASS],
        ["from functools import cache", GIVEN, "@cache\n" + SOLVED, "from functools import cache"],
        [GIVEN, "def bsf(self)\n    return 1", "def helper(:\n    pass", SOLVED],
        [GIVEN, "def bfs(self):\n    pass\nreturn 1\nword = 1", SOLVED],
        [GIVEN, "maze = Laby()", "word = maze.width and 'solved'", SOLVED.replace("'solved'", "word")],
        [GIVEN, "maze = Laby()", "word = maze and 'solved'", "maze = 0", SOLVED.replace("'solved'", "word")],
        [GIVEN, "word = 'old'", SOLVED.replace("'solved'", "word"), "word = 'solved'"],
    ],
)
def test_a_kernels_history_gives_the_code_as_last_run(inputs):
    names = {}
    exec(as_last_run(inputs, {"Laby", "bfs", "cache", "word", "maze"}, COURSE).source, names)
    assert names["Laby"]().bfs() == "solved"


@pytest.mark.parametrize("broken", ["def bfs(self)\n    return 1", "def helper(self)\n    return 1"])
def test_a_cell_that_cannot_be_read_stands_while_it_is_the_latest_word(broken):
    inputs = [GIVEN, SOLVED.replace("'solved'", "helper(self)"), broken]
    assert broken in as_last_run(inputs, {"Laby", "bfs"}, COURSE).source


@given(st.lists(TEXTS, max_size=3), st.sampled_from([3, 4]))
def test_where_nbformat_is_missing_a_notebook_reads_the_same(texts, version):
    book = nbformat.v4.new_notebook(
        cells=[*map(nbformat.v4.new_code_cell, texts), nbformat.v4.new_markdown_cell("a\nb")]
    )
    data = nbformat.writes(book, version=version).encode()
    assert _by_nbformat("a.ipynb", data.decode()).nbformat == version
    cells = read_cells("a.ipynb", data)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "nbformat", None)
        assert read_cells("a.ipynb", data) == cells
    assert [cell.text for cell in cells] == [*texts, "a\nb"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("neighbours(self, c)", "attached_call"), ("neighbours()", "attached_call"), ("neighbors", "not_attached")],
)
@pytest.mark.long(but=1)
def test_a_spoilt_last_line_is_named_and_the_indentation_is_not(line, cause):
    book = solved_notebook()
    cell = next(cell for cell in book["cells"] if str(cell["source"]).startswith("def neighbours"))
    cell["source"] = cell["source"].replace("= neighbours", f"= {line}")
    own, caller = (exercise.first_problem.feedback for exercise in graded(book, "neighbours", "isPath").exercises)
    assert own.diagnosis.key == caller.diagnosis.key == f"run.cause.{cause}"
    assert own.place.code == f"Laby.neighbours = {line}"


def solved_notebook():
    """The handout's notebook, with the reference's methods typed into it."""
    book, reference = json.loads(notebook(COURSE, COURSE.exercises, "de")), COURSE.reference()
    methods = dict(re.findall(r"(?s)\n    def (\w+)(.*?)(?=\n    def |\nif __name__)", reference))
    typed = {name: f"def {name}{rest}\nLaby.{name} = {name}" for name, rest in methods.items()}
    for cell in book["cells"]:
        if stub := re.match(r"def (\w+)", cell["source"][0]):
            cell["source"] = typed[stub[1]]
    helpers = [reference.partition("class Laby:")[0], *(typed[name] for name in typed if re.match("_[a-z]", name))]
    book["cells"][2:2] = [{"cell_type": "code", "source": source} for source in helpers]
    return book


def graded(book, *only):
    return LocalJudge(Options(only=only)).grade(program_from("laby.ipynb", json.dumps(book).encode(), {}), jobs=1)


def test_the_untouched_notebook_is_simply_not_started():
    result = graded(json.loads(notebook(COURSE, COURSE.exercises, "en")))
    assert {(e.status, e.first_problem.feedback.diagnosis is None) for e in result.exercises} == {("not-started", True)}
    assert (result.points, result.notes, result.broken_given) == (0, (), ())


def test_a_solved_notebook_earns_what_the_py_file_does():
    result = graded(solved_notebook(), "isTree", "bfs", "generateSearch")
    assert (result.points, result.notes, result.broken_given) == (result.max_points, (), ())


@pytest.mark.parametrize("slip", ["return (1 +", '"""never closed', "if x", "return 1 / 0", "x = 1 + \\"])
def test_a_broken_cell_costs_one_exercise_and_is_named(slip):
    book = solved_notebook()
    index = next(i for i, cell in enumerate(book["cells"]) if str(cell["source"]).startswith("def countEdges"))
    book["cells"][index]["source"] = f"%%time\ndef countEdges(self):\n    {slip}\n\nLaby.countEdges = countEdges"
    before, broken, after = graded(book, "neighbours", "countEdges", "isPath").exercises
    place = broken.first_problem.feedback.place
    assert (before.status, broken.status, after.status) == ("passed", "failed", "passed")
    assert (place.cell, place.line) == (index + 1, 3)


@pytest.mark.parametrize("file", ["laby.ipynb", "work.ipynb"])
@pytest.mark.parametrize(
    "cells",
    [
        ["from laby import Laby", "def bfs(self, a, b):\n    return self.breadth(a, b)", STUB.replace("bfs", "dfs")],
        ["%run ./laby.py", "Laby.bfs = Laby.breadth"],
        ["%run -i laby", "class Laby(Laby):\n    def bfs(self, a, b):\n        return self.breadth(a, b)"],
        ["import laby", "laby.Laby.bfs = laby.Laby.breadth"],
        ["import laby", "class Laby(laby.Laby):\n    bfs = laby.Laby.breadth"],
    ],
)
def test_a_notebook_may_build_on_the_students_file(file, cells):
    program = program_from(
        file, saved(*cells), {"laby.py": COURSE.reference().replace("def bfs(", "def breadth(").encode()}
    )
    result = LocalJudge(Options(only=("bfs", "dfs"))).grade(program, jobs=1)
    assert [exercise.status for exercise in result.exercises] == ["passed", "passed"]


@pytest.mark.parametrize("part", ["{}", '{"cell_type": "code", "source": ""}'])
def test_a_notebook_of_countless_parts_is_turned_down(part):
    data = ('{"cells": [' + ",".join([part] * 600_000) + "]}").encode()
    assert [note.key for note in notebook_program("a.ipynb", data, COURSE).notes] == ["notebook.too_many_parts"]
