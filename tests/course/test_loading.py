"""Course folders, without the sandbox."""

import re
import shutil
from pathlib import Path

import pytest

from grader.core.errors import GraderError, UsageError
from grader.core.install.package import built_in_course
from grader.core.result import Result
from grader.core.texts import Texts
from grader.course.folder.proofs import proofs, proofs_for
from grader.course.loading import load_course
from grader.reports.wording import Wording
from grader.teacher.material.lessons.lesson import lesson_files
from grader.teacher.material.skeleton import skeleton

ROOT = Path(__file__).parents[2]


def exercise(name, body="return n", head=""):
    return f'{head}\ndef {name}(n: int) -> int:\n    """Say {name}."""\n    {body}\n'


@pytest.fixture
def course(tmp_path):
    def loaded(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return load_course(tmp_path)

    return loaded


def run(source):
    names = {"__name__": "solution"}
    exec(source, names)
    return names


def test_the_maze_course_is_a_folder_like_any_other():
    assert load_course(built_in_course()).exercises == load_course().exercises


def test_only_public_definitions_with_a_docstring_are_exercises(course):
    text = exercise("one") + exercise("_two") + 'def three(n): ...\nclass Oops(ValueError):\n    """Given."""\n'
    assert [(e.name, e.unit) for e in course({"solutions/a.py": text}).own] == [("one", "extra")]


def test_each_file_has_its_own_namespace(course):
    first = "from math import floor as cut\nSTEP = 1\ndef helper(n): return cut(n + STEP)"
    second = "from math import ceil as cut\nSTEP = 2\ndef helper(n): return cut(n + STEP)"
    files = {
        "solutions/a.py": exercise("up", "return helper(n)", first) + exercise("max", "return 'mine'"),
        "solutions/b.py": exercise("down", "return max(helper(n), up(n))", f"{second}\ndef up(n): return 0"),
    }
    own = course(files)
    for source in (own.reference(), skeleton(own, own.own, "en", own.own)):
        names = run(source)
        assert (names["up"](0.5), names["down"](0.5), names["max"](1)) == (1, 3, "mine")


def test_two_helper_methods_of_one_name_stay_apart(course):
    checks = (
        "from grader.course import *\na, b = Exercise('a'), Exercise('b')\nfor e in (a, b): e.check(Cases())(print)"
    )
    method = "class Laby:\n    def {0}(self): return self._cells()\n    def _cells(self): return '{0}'\n"
    own = course({"checks/c.py": checks, "solutions/a.py": method.format("a"), "solutions/b.py": method.format("b")})
    maze = run(own.reference())["Laby"](1, 1)
    assert (maze.a(), maze.b(), maze.isConnected()) == ("a", "b", True)


def test_a_teachers_name_wins(course):
    own = course({"solutions/a.py": exercise("search") + exercise("move")})
    assert own.select(["search"]) == own.select(["exercise:search"]) == own.own[:1]
    assert [e.name for e in own.select(["unit:search"])] == ["dfs", "bfs", "dijkstra", "aStar"]
    names = run(skeleton(own, own.exercises, "en"))
    assert names["Laby"](2, 2).move((0, 0), 0) == (1, 0) and not hasattr(names["Laby"], "search")


def test_files_as_editors_and_macos_leave_them(course):
    junk = b"\0\5\26\7\0\2\0\0Mac OS X"
    text = exercise("größe").replace("\n", "\r\n").encode("cp1252")
    own = course({"solutions/a.py": text, "solutions/._a.py": junk, "checks/._a.py": junk})
    assert [e.name for e in own.own] == ["größe"] and run(own.reference())["größe"](2) == 2


def test_a_course_that_stands_alone_has_its_own_words_and_no_proofs(course):
    own = course(
        {
            "course.toml": 'title = "Listen"\n[units]\ngraphs = ["b", "a"]\n[lesson]\ngraphs = "{lang}.md"',
            "en.md": "```python\nx = 1\n\ny = 2\n```\n\n**Exercise `a`.** First.\n\n**Exercise `b`.** Second.",
            "solutions/a.py": exercise("a") + exercise("b", head="import math"),
            "solutions/a.de.toml": 'a = "Sag a."',
            "texts/de/skeleton.toml": 'rules_title = "Abmachungen"',
        }
    )
    assert (own.title("de"), own.file, [e.name for e in own.exercises]) == ("Listen", "exercises.py", ["b", "a"])
    assert proofs("en", own) == proofs_for(own.exercises, "en", own) == proofs_for(own.exercises) == ()
    assert own.hook("notebook_show") is None and Texts("en", own.texts).entry("graphs.title") is None
    source = skeleton(own, own.exercises, "de")
    assert all(text in source for text in ("Listen", "Abmachungen", "Sag a.", "Say b.")) and "math" not in source
    lesson = lesson_files(own, own.select(["a"]), "de")["lesson.md"].decode()
    assert "x = 1\n\ny = 2" in lesson and "First" in lesson and "Second" not in lesson


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"notes.txt": ""}, "has no exercise"),
        ({"course.toml": "title ="}, "course.toml cannot be read"),
        ({"course.toml": "titel = 'x'"}, "no setting titel"),
        ({"course.toml": "file = '../x.py'"}, "file cannot have that value"),
        ({"course.toml": "[units]\none = ['b']", "solutions/a.py": exercise("a")}, "names b under"),
        ({"solutions/a.py": "def a(:"}, "a.py, line 1"),
        ({"solutions/a.py": exercise("a"), "solutions/b.py": exercise("a")}, "two exercises named a"),
        ({"solutions/a.py": 'def a():\n    """Forbidden: [::-1]"""'}, "no name that can be forbidden"),
        ({"solutions/a.py": 'def a():\n    """Required: loops"""'}, 'Only "recursion"'),
    ],
)
def test_a_folder_that_cannot_be_used_is_explained(course, files, said):
    with pytest.raises((UsageError, GraderError), match=said):
        course(files)


@pytest.mark.parametrize(
    ("parameters", "said"),
    [("n", "n of a needs a type annotation"), ("f: Callable", "drawn for f: Callable"), ("*n: int", r"\*n")],
)
def test_what_cannot_be_drawn_is_named_with_its_line(course, parameters, said):
    own = course({"solutions/a.py": f'from typing import Callable\ndef a({parameters}):\n    """Say."""'})
    with pytest.raises(GraderError, match=f"a.py, line 2: .*{said}"):
        assert own["a"].solution.signature


def test_the_guide_shows_the_example_course(tmp_path):
    guide = (ROOT / "docs" / "exercises.md").read_text("utf-8")
    shown = dict(re.findall(r"^`(\S+)`\n```\w+\n((?s:.*?))```", guide, re.MULTILINE))
    folder = shutil.copytree(ROOT / "examples" / "basics", tmp_path / "course")
    assert len(shown) == 2 and shown == {name: (folder / name).read_text("utf-8") for name in shown}


def test_a_catalogue_is_read_as_editors_save_it(course):
    for encoding in ("utf-8-sig", "cp1252", "utf-16"):
        topic = encoding.replace("-", "")
        loaded = course({"solutions/a.py": exercise("one"), f"texts/de/{topic}.toml": 'a = "groß"'.encode(encoding)})
        assert Texts("de", loaded.texts)(f"{topic}.a") == "groß"


def test_a_fault_in_a_catalogue_is_shown_with_its_invisible_cause(course):
    with pytest.raises(UsageError, match=r'own\.toml cannot be read: .*line 2.*: b =\\xa0"y"'):
        course({"solutions/a.py": exercise("one"), "texts/en/own.toml": 'a = "x"\nb =\N{NO-BREAK SPACE}"y"\n'})


@pytest.mark.parametrize("name", ["", "lesson/{lang}.md"])
def test_a_lesson_that_is_not_there_is_named(course, name):
    loaded = course({"solutions/a.py": exercise("one"), "course.toml": f'[lesson]\nextra = "{name}"'})
    with pytest.raises(UsageError, match=re.escape(f'names the file "{name}"')):
        lesson_files(loaded, loaded.exercises, "en")


def test_a_sheet_of_programs_is_in_the_order_of_its_numbers(course):
    program = '"""Print a one."""\nprint(1)\n'
    sheet = course({"course.toml": 'file = "task1.py"', **{f"solutions/task{n}.py": program for n in (1, 2, 10)}})
    assert [one.name for one in sheet.exercises] == ["task1", "task2", "task10"]
    assert Wording(sheet, "en").total(Result("task1.py", ())).startswith("All files: ")
