"""The folder as the teacher's page uses it, beside a sheet that is edited as well."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from classroom import PROOFS, WRONG, read_csv
from hypothesis import given
from hypothesis import strategies as st

from grader.core.errors import UsageError
from grader.teacher.gradebook.marking.marks import BLANK, Conflict, Line
from grader.teacher.gradebook.model import Mark
from grader.teacher.gradebook.stored.version1_pages import SavedDrawing
from grader.teacher.results import class_grading
from grader.teacher.results.results_folder import ResultsFolder

ZOE, BEN, PATH, COUNT = "Zoë Müller", "Ben Keller", "proofUniquePath", "proofEdgeCount"


def entry(folder, name):
    return next(entry for entry in folder.book().entries if entry.student.name == name)


def mark(folder, name, task):
    found = entry(folder, name)
    return found.overall if task == "overall" else found.scores[task].mark


def enter(folder, name, task, **changes):
    return folder.set_mark(entry(folder, name).student.key, task, mark(folder, name, task).version, **changes)


def test_a_folder_opens_whole_without_the_download(room, monkeypatch):
    room.hand_in(BEN, WRONG)
    (room.source / BEN / "IMG_1.html").write_bytes(b"\xff\xd8\xff<script>")
    book = room.opened().grade(room.source, {"seed": 0, "jobs": 1})
    page = (room.out / "students" / "ben-keller.html").read_bytes()
    shutil.rmtree(room.source)
    room.out = room.out.rename(room.root / "moved")
    with monkeypatch.context() as patch:
        patch.setattr(class_grading, "grade_all", None)
        folder = room.opened()
        folder.publish()
    assert (room.out / "students" / "ben-keller.html").read_bytes() == page and b"<svg" in page
    assert entry(folder, BEN).student == book.entries[0].student
    (photo,) = entry(folder, BEN).student.attachments
    assert photo.link.endswith(".jpg") and (room.out / photo.link).is_file()
    folder.change_settings({"exercises": ["countEdges", "isPath"]})
    assert folder.needs_grading and entry(folder, BEN).status == "provisional"
    steps = []
    folder.grade(progress=lambda *step: steps.append(step))
    assert (folder.needs_grading, entry(folder, BEN).status, steps) == (False, "final", [(0, 1), (1, 1)])
    folder.change_settings({f"files.{BEN}": "other.py"})
    assert any(item.message.key == "download.no_such_choice" for item in folder.grade().attention)


def test_an_entry_reaches_totals_exports_and_the_sheet(graded):
    folder = graded.opened()
    folder.publish()
    enter(folder, ZOE, PATH, points=Fraction(8, 3), ticks=(0, 2), comment="=Nice\r\nproof")
    enter(folder, ZOE, COUNT, excused=True)
    assert (entry(folder, ZOE).out_of, entry(folder, ZOE).status) == (16, "final")
    assert f"{ZOE},,14.67,16,5.6,final" in folder.download("grades.csv").decode()
    folder.publish()
    assert read_csv(graded.out / "grades.csv")[1]["total"] == "14.67"
    assert "Nice" in (graded.out / "students" / "zoe-muller.html").read_text("utf-8")
    assert (graded.out / "students" / "ben-keller.html").exists()
    assert (graded.row(ZOE, PATH)["Comment"], graded.row(ZOE, COUNT)["Excused"]) == ("=Nice\nproof", "yes")
    assert graded.grade()[ZOE]["total"] == "14.67" and mark(graded.opened(), ZOE, PATH).ticks == (0, 2)
    with pytest.raises(UsageError, match="0 to 4 points"):
        enter(folder, ZOE, PATH, points=Fraction(5))


def test_an_extension_from_any_row_of_the_sheet_is_on_the_page(graded):
    folder, seen = graded.opened(), mark(graded.opened(), ZOE, "overall").version
    graded.enter(ZOE, PATH, Extension="yes")
    with pytest.raises(Conflict):
        folder.set_mark(ZOE, "overall", seen, comment="Good", extension=False)
    assert mark(folder, ZOE, "overall").extension
    enter(folder, ZOE, "overall", extension=False)
    assert not entry(folder, ZOE).extension


def test_a_restart_writes_only_what_has_changed(graded, monkeypatch):
    def written():
        return {path.name: path.stat().st_ino for path in (graded.out / "index.html", *graded.out.glob("students/*"))}

    before = written()
    monkeypatch.chdir(graded.root)
    folder = ResultsFolder(Path("out"))
    folder.publish()
    graded.grade()
    assert written() == before
    enter(folder, ZOE, PATH, points=Fraction(1))
    graded.opened().publish()
    assert {name for name, file in written().items() if file != before[name]} == {"index.html", "zoe-muller.html"}
    for path in (graded.out / "grades.csv", graded.out / "review" / "1.html"):
        path.unlink()
        graded.opened().publish()
        assert path.exists()


def test_an_entry_from_a_stale_tab_is_refused(graded):
    one, other, seen = graded.opened(), graded.opened(), mark(graded.opened(), ZOE, PATH).version

    def attempt(folder, points):
        try:
            return folder.set_mark(ZOE, PATH, seen, points=points).points
        except Conflict as conflict:
            return -conflict.current.points

    with ThreadPoolExecutor() as pool:
        outcomes = list(pool.map(attempt, (one, other, one), map(Fraction, (1, 2, 3))))
    winner = mark(other, ZOE, PATH).points
    assert sorted(outcomes) == [-winner, -winner, winner]
    seen = mark(one, ZOE, PATH).version
    graded.hand_in(ZOE, proofs=PROOFS.replace("cycle", "tree"))
    graded.grade()
    assert attempt(one, Fraction(4)) == -winner


def test_an_old_window_of_the_sheet_takes_nothing_back(graded):
    folder, window = graded.opened(), graded.sheet.read_bytes()
    enter(folder, ZOE, PATH, points=Fraction(3))
    enter(folder, BEN, PATH, points=Fraction(1))
    folder.publish()
    graded.sheet.write_bytes(window)
    graded.enter(BEN, PATH, Points=2)
    graded.enter(ZOE, PATH, Comment="From the sheet")
    graded.enter(BEN, COUNT, Points=4)
    assert (mark(folder, ZOE, PATH).points, mark(folder, ZOE, PATH).comment) == (3, "From the sheet")
    disputed = mark(folder, BEN, PATH)
    assert (disputed.points, disputed.conflict.points) == (1, 2)
    assert graded.grade()[BEN]["status"] == "provisional" and "the page has 1, but marks.xlsx has 2" in graded.said
    assert (graded.row(ZOE, PATH)["Points"], graded.row(BEN, PATH)["Points"]) == (3, 2)
    enter(folder, BEN, PATH, points=Fraction(1))
    assert graded.grade()[BEN]["status"] == "final" and graded.row(BEN, PATH)["Points"] == 1


@given(
    st.lists(st.tuples(st.sampled_from(["page", "type", "save", "write", "reopen"]), st.integers(1, 99)), max_size=14)
)
def test_no_order_of_events_loses_an_entry_unseen(events):
    """The newest entry on either side stays in view until one is made that knew of it."""
    line, file, window, owed = Line(), ("", BLANK), ("", BLANK), None
    for n, (event, _) in enumerate(events, 1):
        before = line.typed.points
        if event == "page":
            line = replace(line, typed=BLANK._replace(points=n), disputed=None)
        elif event == "type":
            window, owed = (window[0], BLANK._replace(points=n)), n
        elif event == "save":
            known = line.seen.get(window[0], BLANK).points
            line, file = line.merged(window[1], window[0], ""), window
            in_view = (line.typed.points, line.disputed and line.disputed.points)
            assert (owed is None or owed in in_view) and (before in in_view or before == known)
            owed = None
        elif event == "write" and not line.disputed:
            line, file = replace(line, seen={**line.seen, str(n): line.typed}), (str(n), line.typed)
        elif event == "reopen":
            window, owed = file, None


def test_an_entry_outlasts_a_kill_while_the_sheet_is_open(graded):
    (graded.out / "~$marks.xlsx").touch()
    script = (
        "import os, sys, pathlib; from grader.teacher.results.results_folder import ResultsFolder\n"
        "folder = ResultsFolder(pathlib.Path(sys.argv[1])); ben = folder.book().entries[0]\n"
        "folder.set_mark(ben.student.key, 'overall', ben.overall.version, points=7); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script, graded.out], env=os.environ).returncode == 9
    assert graded.grade()[BEN]["total"] == "7" and graded.row(BEN, "overall")["Points"] == ""
    (graded.out / "~$marks.xlsx").unlink()
    with graded.opened().publishing_in_background():
        pass
    assert graded.row(BEN, "overall")["Points"] == 7


def test_a_sheet_that_cannot_be_read_holds_grades_back_but_not_the_page(graded):
    graded.mark_proofs(ZOE)
    folder = graded.opened()
    assert entry(folder, ZOE).status == "final"
    graded.enter(BEN, PATH, Points="two")
    enter(folder, BEN, COUNT, points=Fraction(1))
    folder.publish()
    assert entry(folder, ZOE).status == "provisional" and graded.row(BEN, PATH)["Points"] == "two"
    assert "cell C2" in folder.words.say(folder.book().attention[0].message)


def test_a_mistake_is_marked_once_also_for_those_who_come_later(graded):
    folder = graded.opened()
    key = entry(folder, BEN).scores["countEdges"].mistake
    folder.set_mistake(key, "countEdges", 0, points=Fraction(5), comment="A number, please.")
    with pytest.raises(Conflict):
        folder.set_mistake(key, "countEdges", 0, points=Fraction(6))
    graded.hand_in("Anna Alt", WRONG)
    enter(folder, BEN, "countEdges", points=Fraction(1))
    assert [row["countEdges"] for row in graded.grade().values()] == ["5", "1", "12"]
    assert "A number, please." in (graded.out / "students" / "anna-alt.html").read_text("utf-8")


def test_settings_change_from_code_and_keep_the_teachers_comments(graded):
    graded.settle("# mine\n[scale]\nstep = 0.5")
    folder = graded.opened()
    folder.change_settings({"scale.kind": "percent", "by_hand.Oral 1.5": 5, "language": "de", "points.bfs": None})
    enter(folder, ZOE, "Oral 1.5", points=Fraction(5, 2))
    assert (entry(folder, ZOE).grade, folder.words.lang, folder.needs_grading) == ("85.5", "de", False)
    folder.publish()
    folder.change_settings({"by_hand.Oral 1.5": None})
    assert graded.row(ZOE, "Oral 1.5")["Points"] == 2.5 and graded.grade()[ZOE]["grade"] == "100"
    text = folder.settings.path.read_text("utf-8")
    for wrong in ({"scale.kind": "roman"}, {"late.students": ["Nobody"]}, {"by_hand.bfs": 2}, {"exercises": ["x"]}):
        with pytest.raises(UsageError):
            folder.change_settings(wrong)
    assert folder.settings.path.read_text("utf-8") == text and "# mine" in text
    new = ResultsFolder(graded.root / "new")
    new.change_settings({"exercises": ["graphs"], "scale.table": {"ok": Fraction(101, 2), "no": 0}, "title": "4b"})
    assert (new.settings.scale.grade(Fraction(1, 2)), new.setting("scale.table")["ok"]) == ("no", Fraction(101, 2))


def test_a_folder_of_the_first_release_opens_with_its_code_drawings_and_points(room):
    """Never make this sample anew: teachers have such files."""
    shutil.copytree(Path(__file__).with_name("version1-reports"), room.root, dirs_exist_ok=True)
    released = {
        row["student"]: (row["total"], row["grade"], row["status"]) for row in read_csv(room.out / "grades.csv")
    }
    folder = room.opened()
    folder.publish()
    assert {r["student"]: (r["total"], r["grade"], r["status"]) for r in read_csv(room.out / "grades.csv")} == released
    assert entry(folder, "Bo Twice").student.program.source == next(room.source.glob("Bo*/laby.py")).read_text("utf-8")
    assert entry(folder, "Ada Right").student.other_files == ("proofs.md",)
    page = (room.out / "students" / "bo-twice.html").read_text("utf-8")
    assert "A maze of 2 by 1 cells" in page and "always twice the right one" in page
    enter(folder, "Ada Right", PATH, points=Fraction(4))
    assert "Ada Right,,100,100" in folder.download("moodle-worksheet.csv").decode()
    assert b"Bo Twice_2_assignsubmission_file/" in folder.download("moodle-feedback.zip")
    grades = room.grade()
    assert (grades["Ada Right"]["total"], grades["Bo Twice"][PATH], grades["Bo Twice"]["status"]) == (
        "16",
        "3",
        "final",
    )
    moved = [item["students"] for item in room.results()["attention"] if "moved the grade from" in item["message"]]
    assert moved == [["Bo Twice"]] and "grade was 2.6" in room.said


def test_a_folder_of_format_2_opens_whole(room):
    """Never make this sample anew: teachers have such files."""
    shutil.copytree(Path(__file__).with_name("version2"), room.out, dirs_exist_ok=True)
    written = {name: read_csv(room.out / name) for name in ("grades.csv", "moodle-worksheet.csv")}
    folder = room.opened()
    folder.publish()
    for name, rows in written.items():
        assert all(old.items() <= new.items() for old, new in zip(rows, read_csv(room.out / name), strict=True))
    ada, bo = entry(folder, "Ada Right"), entry(folder, "Bo Twice")
    assert not folder.needs_grading and (room.out / bo.student.attachments[0].link).is_file()
    assert (ada.scores[PATH].mark.ticks, ada.days_late, bo.scores[PATH].mark.conflict.points) == ((0, 2), 2, 3)
    assert not any(score.mark.changed for score in (*ada.scores.values(), *bo.scores.values()))
    page = (room.out / "students" / "bo-twice.html").read_text("utf-8")
    assert all(part in page for part in ("<svg", "Each edge once.", "twice", "canGo"))
    room.enter("Ada Right", PATH, Points=4)
    assert mark(folder, "Ada Right", PATH) == Mark(Fraction(4))


def test_a_saved_drawing_cannot_run():
    markup = '<svg onload="x()"><script>x()</script><a href="y"><g style="fill:url(y)">a<b</g></a></svg></div><p>'
    assert SavedDrawing(markup).as_html([], None).startswith("<svg>x()<g>a")
