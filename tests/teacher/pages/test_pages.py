import html
import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from urllib.parse import urljoin, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.call import Call
from grader.core.install.package import PACKAGE
from grader.core.message import Message
from grader.core.program import Place, Program
from grader.core.result import CheckResult, ExerciseResult, Feedback, Finding, Mend, Note, Result
from grader.course.folder.proofs import proofs
from grader.course.loading import load_course
from grader.intake.folders.model import Attachment
from grader.mazes.drawing.picture import Picture
from grader.mazes.maze import Maze
from grader.reports.pages import feedback_html
from grader.reports.wording import Wording
from grader.teacher.gradebook.model import Attention, Entry, Gradebook, Mark, Score, Student, Task
from grader.teacher.gradebook.rules.scales import make_scale
from grader.teacher.gradebook.similarity import Pair
from grader.teacher.pages.covering import Cover
from grader.teacher.pages.listing import Listing
from grader.teacher.pages.site import site
from grader.teacher.pages.statistics import common_mistakes, distribution

WORDS = Wording(load_course(), "en")
TASKS = (Task("bfs", Fraction(10)), Task("proofEdgeCount", Fraction(4), is_proof=True, by_hand=True))
HOSTILE = "\"'></title></pre></style><script>window.hit=1</script><img src=x onerror=window.hit=1>{{7*7}}"


def result(points, text="text", cause="Newest first.", side=2):
    maze, place = Maze.without_walls(side, side), Place(f"{text}.py", 2, code=text)
    finding = Finding("Wrong: {value}", value=text, pictures=[Picture(maze, Message("{v}", v=text), path=[(0, 0)])])
    feedback = Feedback(finding, (Call(maze=maze),), text, Message(cause), place, (), text, text)
    status = "passed" if points == 10 else "failed"
    check = CheckResult("shortest", status, points, 10, feedback if points < 10 else None)
    exercise = ExerciseResult("bfs", "search", status, points, 10, (check,))
    if points < 10:
        mend = Mend(Place(place.file, 1, code="a = 1"), "a = 1", f"a = 'the edit' # {text}")
        exercise = replace(exercise, reason=Message("One slip costs little."), mend=mend)
    notes = (Note(Message("{v}", v=text), place),)
    return Result(place.file, (exercise,), notes=notes, suspicions=(Note(Message("A suspicion")),))


def entry(slug, name, points, text="text", **mistake):
    program = Program(f"{text}.py", f"a = 1\n{text}\n", {"tools": text})
    student = Student(
        slug, name, name, slug, program=program, proofs={"proofEdgeCount": text}, number=ord(slug[0]) - 96
    )
    scores = {"bfs": Score(TASKS[0], Fraction(points), Mark(comment=text)), "proofEdgeCount": Score(TASKS[1], None)}
    totals = Fraction(0), Fraction(points), Fraction(14), Fraction(4), str(1 + points // 2), True
    return Entry(student, result(points, text, **mistake), scores, Mark(comment=text), False, *totals)


def book(*entries, title="4b", **more):
    return Gradebook(title, TASKS, entries, tuple("123456"), **more)


ABSENT = replace(
    entry("dora", "Dora", 0),
    student=Student("dora", "Dora", "Dora", "dora", handed_in=False, number=4),
    result=None,
    scores={task.name: Score(task, None) for task in TASKS},
    total=None,
    grade=None,
)
CLASS = book(
    entry("anna", "Anna", 9, side=3),
    entry("ben", "Ben", 10),
    ABSENT,
    entry("zoe", "Zoë", 2),
    attention=(Attention(Message("Look at Ben_laby.py"), ("ben",)),),
    similar=(Pair("anna", "zoe", 0.9, ((range(2, 3), range(1, 3)),)),),
)


def written(folder, gradebook, words=WORDS):
    pages = dict(site(gradebook, words))
    for path, text in pages.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text, "utf-8")
    return {path: (folder / path).as_uri() for path in pages}


def test_a_students_page_holds_nothing_that_is_not_theirs():
    page = dict(site(CLASS, WORDS))["students/anna.html"]
    assert "Anna" in page
    for secret in ("Ben", "Zoë", "A suspicion", "the edit", "index.html", "<script", proofs()[1].model[:40]):
        assert secret not in html.unescape(page)


@pytest.mark.parametrize("lang", ["en", "de"])
def test_every_text_is_in_the_catalogue(lang):
    for text in dict(site(CLASS, Wording(WORDS.course, lang))).values():
        assert not re.findall(r"[>\" ](?:page|class|report|open)\.[a-z_.-]+", text)


def test_every_key_that_a_template_spells_out_has_a_text():
    templates = "".join(path.read_text("utf-8") for path in PACKAGE.glob("teacher/pages/templates/*.html"))
    keys = set(re.findall(r'"((?:page|class|open)\.(?!html|css|js)[\w.]*\w)"', templates))
    assert len(keys) > 100 and [key for key in keys if not WORDS.entry(key)] == []


def test_mistakes_are_counted_once_and_shown_on_the_smallest_case():
    follower = entry("f", "F", 3)
    (exercise,) = follower.result.exercises
    follower = replace(follower, result=Result("f", (replace(exercise, follows_from=("search",)),)))
    first, second = common_mistakes([entry("r", "R", 1, cause="Reversed."), *CLASS.entries, follower])
    assert [[student.name for student in m.students] for m in (first, second)] == [["Anna", "Zoë"], ["R"]]
    assert first.example.feedback.case[0].maze.size == 4


def test_a_fine_scale_is_shown_in_runs():
    bars = distribution(replace(CLASS, grades=tuple(map(str, range(101)))))
    assert [(bar.first, bar.last, bar.count) for bar in (bars[0], bars[-1])] == [("0", "9", 3), ("100", "100", 0)]


@given(st.text("ab if#'\"\\<&>\n\t", max_size=60))
def test_colouring_keeps_every_line_as_it_is(source):
    (sheet,) = Listing(Program("laby.py", source), {}).sheets()
    lines = re.findall(r"<li>(.*?)</li>", sheet.lines)
    assert [html.unescape(re.sub("<.*?>", "", line)) for line in lines] == source.rstrip("\n").split("\n")
    assert all(line.count("<span") == line.count("</span>") for line in lines)


def test_a_notebook_is_listed_by_cell_and_a_long_file_is_cut():
    notebook = Program("laby.ipynb", "a\nb\nc\n", cells=((1, 2), (3, 5)))
    assert [(sheet.cell, sheet.lines.count("<li>")) for sheet in Listing(notebook, {}).sheets()] == [(2, 2), (5, 1)]
    long = Listing(Program("laby.py", "a\n" * 3010), {})
    assert next(long.sheets()).left_out == 10
    assert long.anchor(Place("laby.py", 3005)) == "code"


def test_the_notebooks_feedback_needs_no_gradebook():
    probe = "import sys, grader.reports.pages; sys.exit('grader.teacher.gradebook' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe], check=False).returncode == 0


def test_hostile_text_stays_text(page, tmp_path):
    hostile = book(
        entry("a", HOSTILE + "\u202e", 3, HOSTILE),
        entry("b", HOSTILE, 4, HOSTILE),
        title=HOSTILE,
        attention=(Attention(Message("{v}", v=HOSTILE), ("a",)),),
        similar=(Pair("a", "b", 1, ((range(2, 3), range(2, 3)),)),),
    )
    (tmp_path / "inline.html").write_text(feedback_html(result(3, HOSTILE), WORDS), "utf-8")
    for address in (*written(tmp_path, hostile).values(), (tmp_path / "inline.html").as_uri()):
        page.goto(address)
        text = page.inner_text("body")
        assert HOSTILE in text and "\u202e" not in text
        assert page.locator("img, [onerror]").count() == 0
        assert page.evaluate("window.hit") is None


def test_the_policy_stops_any_other_script(page, tmp_path):
    address = written(tmp_path, CLASS)["index.html"]
    with (tmp_path / "index.html").open("a") as file:
        file.write("<script>window.hit = 1</script>")
    page.goto(address)
    assert page.evaluate("window.hit") is None


def test_the_teacher_sorts_finds_and_hides_names(page, tmp_path):
    def shown():
        return page.locator("tbody tr:visible th a:first-child").all_inner_texts()

    page.goto(written(tmp_path, CLASS)["index.html"])
    page.click("th button:has-text('bfs')")
    assert shown() == ["Dora", "Zoë", "Anna", "Ben"]
    page.keyboard.press("Enter")
    assert shown() == ["Ben", "Anna", "Zoë", "Dora"]
    page.fill("#filter", "ZOE")
    assert shown() == ["Zoë"]
    page.click("tbody a:text-is('Zoë')")
    page.go_back()
    page.wait_for_selector("tr[hidden]", state="attached")
    assert shown() == ["Zoë"]
    signs = page.evaluate(
        "[...document.querySelectorAll('td[class] a')].map(a => getComputedStyle(a, '::before').content)"
    )
    assert set(signs) == {'"✓"', '"◐"', '"?"', '"○"'}
    page.check("#projector")
    text = page.inner_text("body")
    assert "Newest first." in text and not re.search("Anna|Ben|Dora|Zoë", text)


def test_from_the_table_to_the_marked_line_and_the_hints(page, tmp_path):
    page.goto(written(tmp_path, CLASS)["index.html"])
    page.click("tbody tr:first-child td.partial a")
    page.click(".finding .place a")
    assert "bfs: Wrong: text" in page.inner_text("li.marked:target")
    assert "Hint 1 of" not in page.inner_text("body")
    page.click("header a:has-text('students/')")
    first, second = (page.locator(".hint:not(.slip) > p").nth(n) for n in (0, 1))
    assert not first.is_visible()
    page.click("text=Hint 1 of")
    assert first.is_visible() and not second.is_visible()


def test_no_page_is_wider_than_a_phone(page, tmp_path):
    page.set_viewport_size({"width": 360, "height": 700})
    wide = replace(CLASS, entries=(*CLASS.entries, entry("long", "N" * 80, 1, "x" * 300)))
    for path, address in written(tmp_path, wide).items():
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path


def failing(name, finding, diagnosis=None, frames=(), **more):
    feedback = Feedback(finding, diagnosis=diagnosis and Message(diagnosis), place=frames[-1] if frames else None)
    check = CheckResult("shortest", "failed", 0, 10, replace(feedback, frames=frames))
    return ExerciseResult(name, "search", "failed", 0, 10, (check,), **more)


def crashing(name, error, text, function="", line=2):
    frames = (Place("text.py", 1, function=name), Place("text.py", line, function=function or name))
    return failing(name, Finding("run.crash", error=error, text=text), frames=frames)


def with_exercises(slug, *exercises):
    return replace(entry(slug, slug, 0), result=Result("text.py", exercises))


def grouped(*entries):
    return [("".join(s.name for s in m.students), list(m.by_exercise)) for m in common_mistakes(entries)]


def test_unrelated_crashes_are_different_mistakes():
    assert grouped(
        with_exercises("a", crashing("bfs", "KeyError", "(1, 0)")),
        with_exercises("b", crashing("bfs", "UnboundLocalError", "cannot access 'path'")),
        with_exercises("c", crashing("bfs", "KeyError", "(0, 12)", line=9)),
        with_exercises("d", crashing("bfs", "UnboundLocalError", "cannot access 'todo'")),
    ) == [("ac", ["bfs"]), ("b", ["bfs"]), ("d", ["bfs"])]


def test_a_fault_that_breaks_several_exercises_counts_once():
    crashes = [crashing(name, "NameError", "edge", "neighbours") for name in ("dfs", "neighbours", "bfs")]
    backwards = [failing(name, Finding("wrong"), "It is reversed.") for name in ("dfs", "bfs")]
    follower = failing("bfs", Finding("wrong"), follows_from=("dfs",))
    assert grouped(with_exercises("a", *crashes)) == [("a", ["neighbours", "dfs", "bfs"])]
    assert grouped(with_exercises("a", *backwards), with_exercises("b", backwards[0], follower)) == [
        ("ab", ["dfs", "bfs"])
    ]


def test_undiagnosed_answers_are_grouped_by_how_they_behave():
    answers = {"a": (3, 4), "b": (9, 2), "c": (7, 20)}
    entries = [with_exercises(s, failing("bfs", Finding("count", yours=y, right=r))) for s, (y, r) in answers.items()]
    assert [students for students, _ in grouped(*entries)] == ["ac", "b"]


def test_every_link_leads_somewhere():
    unstarted = ExerciseResult("bfs", "search", "not-started", 0, 10, ())
    more = with_exercises("c", crashing("bfs", "KeyError", "1", "helper")), with_exercises("e", unstarted)
    pages = dict(site(replace(CLASS, entries=(*CLASS.entries, *more)), WORDS))
    for path, text in pages.items():
        for link in re.findall(r'href="([^"]+(?<!xlsx))"', text):
            target = urlsplit(urljoin(path, link))
            assert not target.fragment or f'id="{target.fragment}"' in pages[target.path], (path, link)
            assert target.path in pages, (path, link)


def text_of(gradebook, path):
    body = dict(site(gradebook, WORDS))[path].partition("</style>")[2]
    return " ".join(html.unescape(re.sub(r"(?s)<script.*?</script>|<.*?>", "", body)).split())


def test_the_student_learns_the_reason_and_the_line_and_only_the_teacher_the_edit():
    own = text_of(CLASS, "students/anna.html")
    assert "One slip costs little." in own and "text.py, line 1" in own
    assert "a = 'the edit'" in text_of(CLASS, "review/1.html")


@pytest.mark.parametrize(
    ("scale", "formula"),
    [
        (make_scale("swiss", Fraction(1, 4)), "Grade = 1 + 5 × 9 / 10, rounded to 0.25."),
        (make_scale("percent", full_at=Fraction(90)), "Grade = 100 × 9 / 9, rounded to 1. 90 % of the points give"),
        (make_scale("german"), "You have 90 % of the points. Grades: 1 from 92 %, 2 from 81 %"),
    ],
)
def test_a_provisional_page_shows_the_maximum_and_the_formula_of_its_grade(scale, formula):
    text = text_of(replace(CLASS, scale=scale), "students/anna.html")
    assert "Points9 / 10" in text and formula in text


def test_what_was_set_by_hand_is_shown_as_that():
    anna = CLASS.entries[0]
    scores = anna.scores | {"bfs": Score(TASKS[0], Fraction(9), Mark(Fraction(10)))}
    changed = book(replace(anna, scores=scores, overall=Mark(Fraction(13)), total=Fraction(13), open_points=0))
    own = text_of(changed, "students/anna.html")
    assert "13* / 14" in own and "10* / 10" in own and "The checks gave 9." in own and "not passed" not in own
    assert re.search(r"13\* .* 10\*", text_of(changed, "index.html"))


def test_the_report_names_the_weakest_and_the_hardest():
    text = text_of(CLASS, "index.html")
    assert "Hardest exercise: bfs, 70 %" in text and "Fewest points: Zoë · 20 %" in text


def test_an_answer_keeps_its_number_when_a_student_is_absent():
    assert re.findall(r"No\. (\d+)", text_of(CLASS, "proofs.html")) == ["1", "2", "26"]


def test_a_file_of_any_name_may_be_the_proof():
    files = Attachment("IMG_7.jpg", "a.jpg", "image/jpeg"), Attachment("x.docx", "b.docx", "other", "By induction.")
    anna = CLASS.entries[0]
    with_files = book(replace(anna, student=replace(anna.student, proofs={}, attachments=files)))
    assert f'<img src="{files[0].link}"' in dict(site(with_files, WORDS))["proofs.html"]
    assert "By induction." in text_of(with_files, "proofs.html")
    for path in ("proofs.html", "students/anna.html"):
        assert "No answer" not in text_of(with_files, path)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("With Zoe MUELLER, see Annas file.", "With _ _, see _ file."),
        ("anna_baum, annabaum@school.ch", "___, _@school.ch"),
        ("Ein Baum, sagt 王芳说", "Ein _, sagt 王芳说"),
        ("<b>Müller</b> & mark", "&lt;b&gt;_&lt;/b&gt; &amp; mark"),
    ],
)
def test_known_names_are_covered(text, left):
    anna, zoe, mark = (Student(name, name, name, name) for name in ("Anna Baum", "Zoë Müller", "Mark Span"))
    cover = Cover([anna, zoe, mark], "Ein Baum ist zusammenhängend.")
    assert re.sub('<span class="name">.*?</span>', "_", str(cover(text, anna))) == left
    assert not cover.names_in("Ein Baum", zoe)
    assert cover.names_in("我是王芳", Student("w", "王芳", "王芳", "w"))


def test_names_stay_hidden_on_every_page_until_that_is_switched_off(page, tmp_path):
    talkative = replace(CLASS, entries=(entry("anna", "Anna", 9, "# Anna, with help from ZOE"), *CLASS.entries[1:]))
    addresses = written(tmp_path, talkative)
    page.goto(addresses["index.html"])
    page.check("#projector")
    page.reload()
    page.evaluate("localStorage.clear()")  # as where each file has a store of its own
    page.click("text=Mark the proofs")
    assert page.is_checked("#projector")
    for path in (path for path in addresses if not path.startswith("students/")):
        page.goto(addresses[path])
        assert not re.search("anna|ben\\b|dora|zo[eë]", page.title() + page.inner_text("body"), re.IGNORECASE), path
    page.uncheck("#projector")
    page.goto(addresses["index.html"])
    assert "Anna" in page.inner_text("table")


def test_the_filter_takes_any_order_and_spelling_and_the_table_is_one_tab_stop(page, tmp_path):
    names = {"a": "Anna Meier", "m": "Michael Strauß", "z": "Zoë Müller", "u": "Urs Mueller"}
    page.goto(written(tmp_path, book(*(entry(slug, name, 5) for slug, name in names.items())))["index.html"])
    for typed, slugs in {"Meier, Anna": "a", "mueller": "zu", "müller": "zu", "strauss ael": "m", "": "amzu"}.items():
        page.fill("#filter", typed)
        assert page.locator("tbody tr:visible th a:first-child").all_inner_texts() == [names[s] for s in slugs]
    for key in ("Tab", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    assert page.evaluate("document.activeElement.textContent") == names["m"]
    assert page.evaluate("[...document.querySelectorAll('table :is(a, button)')].filter(a => !a.tabIndex).length") == 1


def test_a_shared_block_shows_its_counterpart(page, tmp_path):
    blocks = ((range(1, 2), range(2, 3)), (range(2, 3), range(1, 2)))
    page.goto(written(tmp_path, replace(CLASS, similar=(Pair("anna", "zoe", 0.9, blocks),)))["index.html"])
    page.click("tbody a:text-is('alike')")
    page.click(".scroll li:has-text('text')")
    assert page.locator(".chosen").all_inner_texts() == ["text", "a = 1"]


def test_a_large_table_grows_as_it_is_scrolled(page, tmp_path):
    large = book(*(entry("a", f"Student {n}", 10) for n in range(130)))
    (tmp_path / "index.html").write_text(next(site(large, WORDS))[1], "utf-8")
    page.goto((tmp_path / "index.html").as_uri())
    assert page.locator("tbody tr:visible").count() == 100
    page.locator("tbody tr:visible").last.scroll_into_view_if_needed()
    page.wait_for_selector("text=Student 129")


@pytest.mark.parametrize("known_as", ["Luca DAmico", "Luca D'Amico"])
def test_a_name_is_covered_with_and_without_its_apostrophe(known_as):
    covered = Cover([Student("key", known_as, known_as, "slug")], "")(
        "Ask D'Amico, DAmico or D’Amico's friend, don't wait"
    )
    assert re.sub('<span class="name">.*?</span>', "X", covered) == "Ask X, X or X friend, don&#39;t wait"
