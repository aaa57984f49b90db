"""What is dropped on the page, and whose it is taken to be."""

import gzip
import re
import shutil
from pathlib import Path

import pytest
from classroom import PROOFS, WRONG, read_xlsx
from submissions import COURSE, RIGHT, having
from teachers_page import TeachersPage, moodle_zip, zipped

from grader.teacher.hand_ins.given import note_given
from grader.teacher.material.skeleton import skeleton
from grader.teacher.results import class_grading

ANNA, BEN, PATH = "Anna Meier", "Ben O'Neil", "proofUniquePath"
PHOTO = b"\xff\xd8\xff\xe0"
CLASS = {"Anna Meier_1": {"laby.py": WRONG}, "Ben ONeil_2": {"laby.py": RIGHT, "proofs.md": PROOFS}}
SHEET = f"Identifier,Full name,Grade,Maximum grade\nParticipant 1,{ANNA},,50\nParticipant 2,{BEN},,50\n"
SAMPLES = Path(__file__).parents[1] / "gradebook"


@pytest.fixture
def graded(teacher):
    assert not teacher.drop({"class.zip": moodle_zip(CLASS), "sheet.csv": SHEET})
    return teacher


def test_the_latest_code_counts_with_all_photos(graded):
    graded.drop({"meier_anna.py": RIGHT})
    graded.drop({"Anna Meier.jpg": PHOTO})
    assert graded.points() == {ANNA: 12, BEN: 12} and len(graded.entries()[ANNA].student.attachments) == 1
    graded.drop({"again.zip": moodle_zip(CLASS | {"Anna Meier_1": {"laby.py": WRONG, "2.jpg": PHOTO + b"2"}})})
    assert graded.points()[ANNA] == 12 and len(graded.entries()[ANNA].student.attachments) == 2
    graded.drop({"newer.zip": moodle_zip({"Anna Meier_1": {"laby.py": WRONG + "# newer\n"}})})
    assert graded.points() == {ANNA: 0, BEN: 12} and "earns 12" in graded.text("index.html")
    assert "here already" in graded.drop({"class.zip": moodle_zip(CLASS)})
    graded.post("decide", best=graded.hand_ins("counts")[-1].id)
    assert graded.points()[ANNA] == 12 and "Your best hand-in counts" in graded.text("students/anna-meier.html")


def test_files_without_a_name_wait_and_decisions_can_be_undone(graded):
    graded.drop({"laby.py": RIGHT})
    graded.drop({"laby.py": RIGHT})
    first, second = graded.hand_ins("waiting")
    assert graded.points() == {ANNA: 0, BEN: 12} and "class Laby" in graded.text(f"hand-in/{first.id}.html")
    graded.post("decide", assign=first.id, name="meier anna")
    graded.post("decide", assign=second.id, name="Ben New")
    assert graded.points() == {ANNA: 12, BEN: 12, "Ben New": 12}
    graded.mark("Ben New", PATH, "3")
    graded.post("decide", assign=second.id, name=BEN, merge="yes")
    assert {label: entry.total for label, entry in graded.entries().items()} == {ANNA: 12, BEN: 15}
    graded.undo()
    assert {label: entry.total for label, entry in graded.entries().items()} == {ANNA: 12, BEN: 12, "Ben New": 15}
    graded.post("decide", aside_drop=2)
    assert graded.points()[ANNA] == 0


@pytest.mark.parametrize("file", ["Anna Meier.py", "Anna.py", "IMG_2041.jpg", "blatt3.py"])
def test_an_unclear_name_is_not_guessed_at(teacher, file):
    teacher.drop({"class.zip": moodle_zip({f"{ANNA}_{n}": {"laby.py": WRONG} for n in (1, 2)})})
    teacher.drop({file: RIGHT if file.endswith(".py") else PHOTO})
    assert list(teacher.points().values()) == [0, 0] and [one.name for one in teacher.hand_ins("waiting")] == [file]
    assert [entry.student.undecided for entry in teacher.entries().values()] == [file.startswith("Anna")] * 2


def test_a_chosen_version_is_in_doubt_once_a_newer_one_comes(graded):
    graded.drop({"Ben O'Neil.py": WRONG})
    graded.mark(BEN, PATH, "4")
    graded.post("decide", count=graded.hand_ins("earlier")[0].id)
    assert (graded.entries()[BEN].total, graded.entries()[BEN].status) == (16, "final")
    graded.drop({"Ben ONeil.zip": zipped({"laby.py": WRONG + "# third\n"})})
    assert (graded.entries()[BEN].total, graded.entries()[BEN].status) == (16, "provisional")


def test_a_folder_is_kept_without_what_programs_put_there(teacher):
    files = ("laby.py", ".git/config", ".venv/x.py", "env/pyvenv.cfg", "env/lib/x.py", "notes.odt")
    teacher.drop({f"4b/{name}/{file}": RIGHT for name in (ANNA, BEN) for file in files} | {"4b/sheet.csv": SHEET})
    kept = {path.name for path in (teacher.out / "handed-in").rglob("*") if path.is_file()}
    assert kept == {"laby.py", "notes.odt", "pyvenv.cfg", "sheet.csv", "drop.json"}
    assert teacher.points() == {ANNA: 12, BEN: 12} and "moodle-worksheet.csv" in teacher.folder.downloads()


def test_what_cannot_be_read_is_refused_by_its_name_and_leaves_no_trace(graded):
    assert graded.drop({"late.zip": b"PK"}).startswith("late.zip was not read")
    assert graded.drop({"4c.csv": SHEET.replace("ant ", "ant 9")}).startswith("Nobody in 4c.csv")
    assert [path.name for path in (graded.out / "handed-in").iterdir()] == ["1"] and not graded.folder.needs_grading


def test_given_solutions_earn_nothing_and_own_earlier_work_counts(teacher):
    given = COURSE.select(["countEdges", "isPath"])
    week2 = skeleton(COURSE, COURSE.select(["bfs"]), "de", given)
    merged = re.sub("# Vorgegeben und gelöst.*", "", week2, count=1).replace("raise NotImplementedError", "return True")
    own = having("def isPath(self, path):\n    return 'no'")
    teacher.folder.change_settings({"exercises": ["countEdges", "isPath"]})
    teacher.drop({"1.zip": moodle_zip({"Ann_1": {"laby.py": own}, "Bo_2": {"laby.py": own}, "Cy_3": {"x.py": week2}})})
    teacher.drop({"2.zip": moodle_zip({"Ann_1": {"laby.py": merged}, "Di_4": {"laby.py": week2.replace("path", "p")}})})
    teacher.drop({"Bo.py": having("def isPath(self, path):\n    return 'maybe'", week2)})
    points = {label: [s.points for s in entry.scores.values()] for label, entry in teacher.entries().items()}
    assert points == {"Ann": [12, 0], "Bo": [12, 0], "Cy": [0, 0], "Di": [0, 0]}
    assert "a later handout gives, and so they earn nothing: countEdges, isPath" in teacher.text("students/cy.html")
    assert all(part in teacher.text("students/bo.html") for part in ("Your own work of", "maybe"))
    assert "is a later week's file" in teacher.text("students/ann.html")


@pytest.mark.parametrize("sign", ["classmate", "material"])
def test_given_solutions_without_remarks_earn_nothing_once_they_are_known_to_be_out(teacher, sign):
    graphs = COURSE.select(["graphs"])
    week2 = skeleton(COURSE, COURSE.select(["bfs"]), "en", graphs)
    short = skeleton(COURSE, graphs, "en", COURSE.select(["countEdges"]))
    files = {"Ann_1": re.sub("#.*", "", week2), "Bo_2": re.sub("#.*", "", short), "Cy_3": RIGHT}
    teacher.folder.change_settings({"exercises": ["countEdges", "isPath", "neighbours"]})
    teacher.drop({"1.zip": moodle_zip({name: {"laby.py": code} for name, code in files.items()})})

    def seen():
        striking = [a.students for a in teacher.folder.book().attention if a.message.key == "hand_ins.like_the_model"]
        return [teacher.entries()[name].scores["countEdges"].points for name in ("Ann", "Bo", "Cy")], striking

    assert seen() == ([12, 12, 12], [("moodle-1",)])
    if sign == "material":
        note_given(teacher.root, [exercise.name for exercise in graphs])
    teacher.drop({"2.zip": moodle_zip({"Di_4": {"laby.py": week2 if sign == "classmate" else WRONG}})})
    assert seen() == ([0, 12, 12], [])


def test_given_code_makes_no_pair_alike(teacher):
    week2 = skeleton(COURSE, COURSE.select(["search"]), "en", COURSE.select(["graphs"]))
    others = {f"S{n}_{n}": {"laby.py": "class Laby: pass\n"} for n in (3, 4, 5)}
    teacher.drop({"class.zip": moodle_zip({"Ann_1": {"laby.py": week2}, "Bo_2": {"laby.py": week2}} | others)})
    assert not teacher.folder.book().similar


def test_a_run_that_was_cut_off_goes_on_and_nothing_stale_is_handed_out(graded, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(class_grading, "grade_all", lambda *_: open(graded.out / "no such file"))  # noqa: SIM115
        assert graded.drop({"Anna Meier.py": RIGHT})
        assert "out of date" in graded.text("index.html") and graded.get("moodle-worksheet.csv").status_code == 400
        graded.folder.publish()
        assert (graded.out / "OUT-OF-DATE.txt").exists() and not (graded.out / "moodle-worksheet.csv").exists()
    graded.restart()
    assert "out of date" not in graded.text("index.html") and graded.points()[ANNA] == 12


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_folder_of_format_2_takes_a_late_student_without_its_download(teacher, is_damaged):
    out = shutil.copytree(SAMPLES / "version2", teacher.root / "old")
    stored = out / "grader-record" / "class.jsonl.gz"
    old = TeachersPage(teacher.root, "old")
    marks = {label: entry.scores[PATH].mark for label, entry in old.entries().items()}
    if is_damaged:
        stored.write_bytes(gzip.compress(gzip.decompress(stored.read_bytes()).replace(b'Picture"', b'Painting"')))
        old.restart()
        assert "Grade now" in old.text("index.html") and not old.post("grade")
    assert not old.drop({"Cy Absent.py": RIGHT})
    assert all(entry.result for entry in old.entries().values()) and old.entries()["Bo Twice"].student.attachments
    assert {label: entry.scores[PATH].mark for label, entry in old.entries().items()} == marks
    assert len(old.folder.current().sent()["moodle-worksheet.csv"]) == 3


def test_a_damaged_record_of_the_class_is_made_again(graded):
    (graded.out / "grader-record" / "class.jsonl.gz").write_bytes(b"?")
    graded.restart()
    assert BEN in graded.text("index.html")


def test_an_assignment_is_deleted_only_by_its_name(graded):
    assert "(hand-ins: 2)" in graded.text("setup.html") and graded.post("delete") and graded.out.exists()
    assert not graded.post("delete", name="week") and not list(graded.root.iterdir())


def test_a_class_may_begin_with_nobody(teacher):
    assert not teacher.drop({"laby.py": RIGHT}) and not teacher.entries()
    teacher.folder.publish()
    assert all(teacher.get(f"{page}.html").status_code == 200 for page in ("index", "hand-ins", "hand-back", "setup"))
    teacher.post("decide", assign=teacher.hand_ins("waiting")[0].id, name=ANNA)
    teacher.drop({"class.zip": moodle_zip({"Anna Meier_1": {"1.jpg": PHOTO}})})
    assert teacher.points() == {ANNA: 12} and teacher.entries()[ANNA].student.ids == {"moodle": "1"}


def test_the_command_takes_single_files_and_a_renamed_one_stops_waiting(graded):
    def given(name):
        (graded.root / name).write_text(RIGHT, "utf-8")
        graded.folder.grade(graded.root / name, {"jobs": 1})
        return graded.points()[ANNA], len(graded.hand_ins("waiting"))

    assert [given("laby.py"), given("laby_anna_meier.py")] == [(0, 1), (12, 0)]


def test_work_that_was_in_time_does_not_become_late(graded):
    graded.folder.change_settings({"late.penalty_points": 2})
    late = SHEET.replace("Grade,", "Status,Grade,").replace(",,", ",Submitted - 3 days late,,")
    graded.drop({"2.zip": moodle_zip({"Ben ONeil_2": {"laby.py": WRONG}}), "2.csv": late})
    assert graded.entries()[BEN].student.late
    graded.post("decide", count=graded.hand_ins("earlier")[0].id)
    assert graded.entries()[BEN].total == 12


def test_hand_back_says_who_uploads_a_zero_and_how_it_is_scaled(graded):
    for name in (ANNA, BEN):
        graded.mark(name, PATH, "0")
    said = graded.text("hand-back.html")
    assert f"{ANNA} : Their grade in the upload is 0" in said and "37.5 12 / 16 × 50" in said
    graded.folder.change_settings({"language": "de"})
    graded.folder.publish()
    heading, anna, _ = read_xlsx(graded.out / "grades.xlsx")
    assert {"Note", "Beweis 1 (Wege)"} <= set(heading) and "endgültig" in anna


def test_the_short_list_takes_points(teacher):
    crash = """
        def countEdges(self):
            seen, todo = banana, [(0, 0)]
            while todo:
                for n in self.neighbours(todo.pop()):
                    if n not in seen:
                        todo.append(n)
            return len(seen)
    """
    teacher.drop({"Anna Meier.py": having(crash)})
    assert "One key sets the points" in teacher.text("index.html") and "banana" in teacher.text("short-list.html")
    teacher.mark(ANNA, "countEdges", "6")
    assert "One key sets the points" not in teacher.text("index.html")


def test_oral_sheets_hide_names_and_go_out_of_date(graded):
    graded.post("oral")
    sheet = re.search(r'href="/secret(/made[^"]*)', graded.get("hand-back.html").text)[1].replace("&amp;", "&")
    graded.client.set_cookie("laby-hide-names", "1", domain="127.0.0.1")
    hidden = graded.client.get(f"/secret{sheet}", base_url="http://127.0.0.1:1").text
    assert ".private { display: none; }" in hidden and "Neil" not in re.sub(
        '<span class="private">.*?</span>', "", hidden
    )
    graded.drop({"Anna Meier.py": RIGHT})
    assert "/made" not in graded.get("hand-back.html").text and "Make them again" in graded.text("hand-back.html")


def test_a_folder_of_format_3_opens_whole_and_is_graded_again_alike(teacher):
    """Never make this sample anew once it is released: teachers have such files."""
    shutil.copytree(SAMPLES / "version3", teacher.root / "old")
    old = TeachersPage(teacher.root, "old")
    assert not old.folder.needs_grading
    for _ in range(2):
        states = [(one.state, one.owner) for one in old.folder.book().hand_ins]
        assert states[::2] == [("counts", "moodle-1"), ("earlier", "moodle-1"), ("waiting", "")]
        assert states[1::2] == [("counts", "moodle-2"), ("counts", "list/moodle/3")]
        ada = old.entries()["Ada Right"]
        assert (ada.scores[PATH].points, ada.status, len(ada.student.attachments)) == (3, "final", 1)
        assert old.get("moodle-worksheet.csv").text.splitlines()[1].endswith(",10,Good") and not old.post("grade")
