"""A teacher's course in German: several files, a given exercise, a turtle and a program."""

import io
import re
import zipfile

import pytest
from workbench_kit import OFF_SCREEN, everything_in

from grader.cli.main import main

SOLUTIONS = {
    "listen.py": '''
def doppelt(zahlen: list[int]) -> list[int]:
    """Verdopple jede Zahl <b>.

    >>> doppelt([1, 2])
    [2, 4]
    """
    return [geheim + geheim for geheim in zahlen]


def plus_eins(zahl: int) -> int:
    """Zähle eins dazu."""
    return zahl + 1
''',
    "bilder.py": '''
import turtle


def quadrat(t: turtle.Turtle, seite: int) -> None:
    """Zeichne ein Quadrat, links herum."""
    assert 10 <= seite <= 100
    for _ in range(4):
        t.forward(seite)
        t.left(90)
''',
}
RIGHT = "def doppelt(zahlen):\n    return [2 * zahl for zahl in zahlen]\n"
TRIANGLE = "def quadrat(t, seite):\n    for _ in range(3):\n        t.forward(seite)\n        t.left(120)\n"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "solutions").mkdir()
    (folder / "course.toml").write_text('title = "Listen"\nfile = "listen.py"\nfiles = ["bilder.py"]\n')
    for name, source in SOLUTIONS.items():
        (folder / "solutions" / name).write_text(source, "utf-8")
    path = folder / "listen.html"
    assert main(["workbench", str(path), "--course", str(folder), "--lang", "de", "--given", "plus_eins"]) == 0
    return path


@pytest.fixture(scope="module")
def student(sitting, path):
    with sitting(path, offline=True) as student:
        yield student


def written(student, file, code):
    student.page.click(f"#files [data-file='{file}']")
    student.paste(code)


def test_it_holds_the_statements_and_only_the_given_solution(student, path):
    assert not any(b"geheim + geheim" in data or "mazes" in name for name, data in everything_in(path).items())
    assert "Verdopple jede Zahl <b>." in student.page.text_content("#task")
    assert b"return zahl + 1" in path.read_bytes()


def test_a_fault_is_marked_in_its_file_and_the_stepper_follows_the_pen(student):
    page = student.page
    written(
        student,
        "listen.py",
        "def doppelt(zahlen):\n    return [plus_eins(zahl) for zahl in zahlen]\n"
        + SOLUTIONS["listen.py"].split("\n\n\n")[1],
    )
    written(student, "bilder.py", TRIANGLE)
    assert page.get_attribute("#chip-quadrat", "aria-current") == "true"
    assert student.check("doppelt")[0] == student.check("quadrat")[0] == "failed"
    assert page.inner_text("#files [aria-current=true]") == "bilder.py"
    page.click("#step")
    page.wait_for_selector("code-stepper:focus")
    drawn = []
    for key in ("Home", "ArrowRight", "ArrowRight", "End"):
        page.keyboard.press(key)
        drawn.append(page.eval_on_selector("code-stepper turtle-canvas", "one => [one.count, one.poses[0][0]]"))
    assert [count for count, _ in drawn] == [0, 0, 1, 3] and drawn[2][1] >= 10
    assert student.marked("step") in TRIANGLE


def test_a_file_runs_with_those_that_it_imports(student):
    written(student, "listen.py", "def doppelt(zahlen):\n    return 2 * zahlen[1]")
    student.page.click("#files [data-file='bilder.py']")
    printed, ending = student.run("import listen\nprint(listen.doppelt([0, 4]))\nlisten.doppelt([])")
    assert printed == "8\n" and "IndexError" in ending
    assert student.marked("fault") == "return 2 * zahlen[1]"


def test_several_files_are_saved_as_a_zip_and_open_again(student):
    work = {"listen.py": RIGHT, "bilder.py": SOLUTIONS["bilder.py"]}
    for file, code in work.items():
        written(student, file, code)
    saved = student.saved()
    with zipfile.ZipFile(io.BytesIO(saved)) as archive:
        assert {name: archive.read(name).decode() for name in archive.namelist()} == work
    student.paste(TRIANGLE)
    assert re.fullmatch(r"(\d+) von \1 Punkten", student.open(saved, "listen.zip"))


def test_on_a_phone_the_german_buttons_and_the_files_are_on_the_screen(student):
    student.page.set_viewport_size({"width": 360, "height": 640})
    for pane in ("code", "results"):
        student.page.click(f"[data-pane={pane}]")
        assert student.page.evaluate(OFF_SCREEN) == []


def test_a_given_program_in_the_first_tab_is_not_judged_for_another(sitting, tmp_path):
    (tmp_path / "solutions").mkdir()
    (tmp_path / "course.toml").write_text('title = "Blatt"')
    for number in (1, 2):
        (tmp_path / "solutions" / f"zahl{number}.py").write_text(f'"""Drucke {number}."""\nprint({number})\n')
    page = tmp_path / "blatt.html"
    assert main(["workbench", str(page), "--course", str(tmp_path), "--only", "zahl2", "--given", "zahl1"]) == 0
    with sitting(page) as student:
        assert student.verdicts() == {"zahl2": ("not-started", 0)}
        student.page.click("#chip-zahl2")
        assert student.check("zahl2", "print(1 + 1)") == ("passed", 4)
