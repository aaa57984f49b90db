import contextlib
import io
import re
from urllib.parse import unquote

import nbformat
import pytest
from grader.reference.teaching.lesson_pictures import pictures

from grader.core.install.teacher_folder import teacher_folder
from grader.core.texts import LANGUAGES
from grader.course.folder.proofs import proofs
from grader.course.loading import load_course
from grader.teacher.material.lessons.lesson import lesson_files
from grader.teacher.material.lessons.lesson_text import lesson_blocks
from grader.teacher.material.skeleton import skeleton

COURSE = load_course()
FILES = {lang: lesson_files(COURSE, COURSE.exercises, lang) for lang in LANGUAGES}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_it_has_six_parts_and_sets_every_proof_and_exercise(lang):
    lesson = FILES[lang]["lesson.md"].decode()
    assert re.findall(r"(?m)^## (\d)", lesson) == list("123456")
    tasks = [block.task for block in lesson_blocks(COURSE.exercises, lang) if block.task]
    assert tasks == [task.name for task in (*proofs(), *COURSE.exercises)]
    assert all(proof.statement in lesson for proof in proofs(lang))
    assert set(re.findall(r"\]\(([^#].*?)\)", lesson)) == {name for name in FILES[lang] if name.endswith(".svg")}
    assert "ß" not in lesson


def test_the_languages_have_one_shape():
    def shape(lang):
        blocks = lesson_blocks(COURSE.exercises, lang)
        return [
            (b.task, [i.path for i in b.images], b.text.count("\n"), sorted(re.findall(r"`[^`]+`", b.text)))
            for b in blocks
        ]

    assert shape("en") == shape("de")
    assert [[c.points for c in p.rubric] for p in proofs("en")] == [[c.points for c in p.rubric] for p in proofs("de")]


def test_each_picture_that_is_drawn_is_checked_in_and_shown():
    stored = {path.name for path in (teacher_folder("assignments") / "pictures").iterdir()}
    assert set(pictures()) == stored == {name.removeprefix("pictures/") for name in FILES["en"] if "/" in name}


def test_its_only_code_prints_what_it_says():
    code, output = re.findall(r"(?s)```\w+\n(.*?)```", FILES["en"]["lesson.md"].decode())
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(skeleton(COURSE, COURSE.exercises, "en") + code, {"__name__": "laby"})
    assert printed.getvalue() == output + "\n"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_nothing_gives_a_solution_away(lang):
    everything = b"".join(FILES[lang].values()).decode()
    secrets = ["heapq", "deque", "_pathTo", *(p.model[:60] for p in proofs(lang)), proofs(lang)[0].rubric[0].text]
    assert not [secret for secret in secrets if secret in everything]


def test_a_later_unit_keeps_the_earlier_one_as_reading():
    files = lesson_files(COURSE, COURSE.select(["bfs"]), "en")
    assert "proofs.md" not in files and "pictures/growing.svg" not in files
    for name in ("lesson.md", "laby.ipynb"):
        text = files[name].decode()
        assert re.findall(r"\*\*(?:Exercise|Proof) `(\w+)`", text) == ["bfs"]
        assert "## 1. Words" in text and "## 5." not in text


def test_the_notebook_is_valid_and_the_same_each_time():
    nbformat.validate(nbformat.reads(FILES["de"]["laby.ipynb"], as_version=4))
    assert lesson_files(COURSE, COURSE.exercises, "de") == FILES["de"]


def test_the_page_shows_its_pictures_offline_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.set_content(FILES["de"]["lesson.html"].decode())
    assert page.evaluate("[...document.images].filter(image => image.naturalWidth).length") == len(pictures())
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate(
        "[...document.querySelectorAll('table, td, th')].every(t => t.scrollWidth <= t.clientWidth + 1)"
    )


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_contents_lead_to_every_heading(lang):
    html = FILES[lang]["lesson.html"].decode()
    links = [unquote(link) for link in re.findall(r'href="#(.*?)"', html)]
    assert len(links) > 10 and links == re.findall(r'<h\d id="(.*?)"', html)


def test_the_tables_code_works_inside_a_method():
    cells = re.findall(r"(?m)^\| `(.*?)`", FILES["en"]["lesson.md"].decode())
    body = "".join(f"\n    {code}{' break' * code.endswith(':')}" for code in cells)
    method = f"\ndef tried(self, c=(0, 0), d=0, x=0, y=0):{body}\ntried(Laby(2, 2))"
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(skeleton(COURSE, COURSE.exercises, "en") + method, {"__name__": "laby"})
    assert len(cells) > 15 and printed.getvalue().startswith("+---+---+")


OWN_LESSON = """Squares
=======

A dot ![dot](dot.png) in a line, <img src="other/dot.png" width="9">, and ![a [b]][big].

![Titled](<big one.png> "A title")

~~~python
a = 1

![not a picture](dot.png)
~~~

It costs $5 or $6, and $a^2 < b$ with $\\text{<b>}$ and $\\left($.

$$
\\frac{1}{2}

$$

[big]: big%20one.png
"""


def test_a_teachers_lesson_keeps_its_pictures_code_and_formulas(tmp_path):
    files = {
        "course.toml": 'title = "Squares"\n[lesson]\nsquares = "lesson.md"\n',
        "solutions/square.py": 'def square(n: int) -> int:\n    """The square."""\n    return n * n\n',
        "lesson.md": OWN_LESSON.replace("\n", "\r\n"),
    } | {name: name for name in ("dot.png", "other/dot.png", "big one.png")}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
    course = load_course(tmp_path)
    made = {name: data.decode() for name, data in lesson_files(course, course.exercises, "en").items()}
    assert {text for name, text in made.items() if "/" in name} == {"dot.png", "other/dot.png", "big one.png"}
    assert (
        '![Titled](pictures/big%20one.png "A title")' in made["lesson.md"]
        and "[Squares](#squares)" in made["lesson.md"]
    )
    assert "a = 1\n\n![not a picture](dot.png)" in made["lesson.md"]
    page = made["lesson.html"]
    assert page.count('src="data:image/png') == page.count("<img") == 4 and 'width="9"' in page
    assert "$5 or $6" in page and "<msup>" in page and "<mfrac>" in page and "<b>" not in page
