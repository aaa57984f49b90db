import ast
import subprocess
import sys

import nbformat
import pytest
from grader.reference.teaching.lesson_update import generated_texts

from grader.core.errors import GraderError
from grader.core.install.teacher_folder import teacher_folder
from grader.core.texts import LANGUAGES
from grader.course.loading import load_course
from grader.teacher.material.lessons.lesson import lesson_files
from grader.teacher.material.skeleton import skeleton

COURSE = load_course()
CHECKS = """
from grader.course import Call
from grader.course import Cases
from grader.course import Exercise

cases = Cases(examples=lambda: [Call((1,))])
deadEnds, hanoi = Exercise("deadEnds"), Exercise("hanoi", ("n",), method=False, unit="puzzles")
for exercise in (deadEnds, hanoi):
    exercise.check(cases, name="right")(lambda call, answer: None)
"""
SOLUTIONS = '''
import functools
from collections import Counter

SECRET_TABLE = [1, 3, 7]
x = "secret as well"


def move(n):
    return SECRET_TABLE[n]


@functools.cache
def hanoi(n: int, memo=None) -> int:
    r"""Wie viele Züge? Ein "\\n" braucht es nicht: "fertig\\""""
    return move(n)


class Laby:
    def deadEnds(self) -> int:
        """Zähle die Sackgassen."""
        return self.secretDegrees()[1]

    def secretDegrees(self):
        return Counter()
'''


@pytest.fixture
def own_course(tmp_path):
    for folder, text in (("checks", CHECKS), ("solutions", SOLUTIONS)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "own.py").write_text(text, "utf-8")
    return load_course(tmp_path)


def functions(source):
    return {node.name: node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)}


def test_the_checked_in_files_are_in_step():
    stale = [path.name for path, text in generated_texts().items() if path.read_text("utf-8") != text]
    assert not stale, "run: python -m grader.reference.teaching.lesson_update"


@pytest.mark.parametrize("path", ["laby.py", "de/laby.py"])
def test_it_runs_and_prints_a_grid(path):
    file = teacher_folder("assignments") / path
    ast.parse(file.read_bytes(), feature_version=(3, 10))
    printed = subprocess.run([sys.executable, "-I", "-S", file], capture_output=True, text=True, check=True).stdout
    floor = "+" + "---+" * 12 + "\n"
    assert printed == floor + ("|" + "   |" * 12 + "\n" + floor) * 12 + "\n"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_it_holds_the_given_methods_and_stubs_and_nothing_else(lang):
    source = skeleton(COURSE, COURSE.exercises, lang)
    found = functions(source)
    given = ["__init__", "clearMarks", "onBoard", "move", "edge", "setEdge", "__str__"]
    assert list(found) == [*given, *(exercise.name for exercise in COURSE.exercises)]
    for exercise in COURSE.exercises:
        docstring, stub = found[exercise.name].body
        assert "+---+" in docstring.value.value
        assert ast.unparse(stub) == "raise NotImplementedError"
        assert ast.unparse(found[exercise.name].args) == ", ".join(["self", *exercise.params])
    assert [line for line in source.split("\n") if line.startswith(("import", "from"))] == ["import random"]
    assert not any(getattr(n, "annotation", None) or getattr(n, "returns", None) for n in ast.walk(ast.parse(source)))
    assert max(map(len, source.split("\n"))) <= 90


def test_the_notebook_is_as_jupyter_would_save_it():
    text = lesson_files(COURSE, COURSE.exercises, "de")["laby.ipynb"].decode()
    nbformat.validate(book := nbformat.reads(text, as_version=4))
    assert nbformat.writes(book) + "\n" == text


def test_a_part_of_the_course_has_only_its_own_rules():
    source = " ".join(skeleton(COURSE, COURSE.select(["bfs"]), "en").split())
    assert "If there is no path, return None." in source
    assert "about 3 seconds" in source
    assert not any(word in source for word in ("generator", "dijkstra"))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_teachers_exercises_appear_without_their_solutions(own_course, lang):
    chosen = own_course.select(["deadEnds", "hanoi"])
    source = skeleton(own_course, chosen, lang)
    found = functions(source)
    assert ast.get_docstring(found["deadEnds"]) == "Zähle die Sackgassen."
    assert ast.get_docstring(found["hanoi"]) == ast.get_docstring(functions(SOLUTIONS)["hanoi"])
    for text in (source, lesson_files(own_course, chosen, lang)["laby.ipynb"].decode()):
        assert "def hanoi(n):" in text and "def deadEnds(self):" in text
        assert not any(word in text for word in ("secret", "SECRET", "functools", "Counter", "memo", "def move(n)"))


def test_plain_functions_alone_need_no_maze(own_course):
    chosen = own_course.select(["puzzles"])
    source, files = skeleton(own_course, chosen, "en"), lesson_files(own_course, chosen, "en")
    assert list(functions(source)) == ["hanoi"]
    assert list(files) == ["laby.ipynb"]
    assert not any(word in source + files["laby.ipynb"].decode() for word in ("Laby", "maze"))


def test_an_exercise_without_a_solution_is_named(own_course):
    (own_course.folder / "solutions" / "own.py").unlink()
    own_course = load_course(own_course.folder)
    with pytest.raises(GraderError, match="hanoi has no solution"):
        skeleton(own_course, own_course.select(["hanoi"]), "en")
