"""No mark, grade or page goes to the wrong student."""

import os
import zipfile

import openpyxl
import pytest
from classroom import WRONG, type_in
from openpyxl.chart import BarChart
from openpyxl.comments import Comment
from openpyxl.styles import Font
from submissions import RIGHT, starting

from grader.course.loading import load_course
from grader.teacher.material.skeleton import skeleton

ZOE, BEN, PATH, COUNT = "Zoë Müller", "Ben Keller", "proofUniquePath", "proofEdgeCount"


def test_a_copied_tab_must_agree(graded):
    graded.enter(ZOE, PATH, Points=1)
    book = openpyxl.load_workbook(graded.sheet)
    book.move_sheet(book.copy_worksheet(book["Marks"]), -1)
    book.save(graded.sheet)
    assert graded.grade()[ZOE][PATH] == "1"
    for points in (4, None):
        type_in(book["Marks"], ZOE, PATH, Points=points)
        book.save(graded.sheet)
        complaint = graded.refusal()
        assert 'tab "Marks", cell C3' in complaint and 'tab "Marks Copy", cell C3' in complaint


def test_a_late_student_changes_nothing_else_in_the_workbook(graded):
    graded.enter(ZOE, PATH, Points=3)
    graded.grade()
    book = openpyxl.load_workbook(graded.sheet)
    sheet = book["Marks"]
    sheet.insert_rows(1)
    sheet["A1"], sheet["A1"].font, sheet["N4"], sheet["C12"] = "Class 4b", Font(size=20), "=C4*2", "=SUM(C3:C4)"
    sheet["C4"], sheet["C4"].comment = "=2+1", Comment("Ask her", "me")
    book.create_sheet("Notes (mine!)")["A1"] = "=Marks!C4"
    for row in (["Name", "Task", "Points"], [ZOE, "Essay", 99]):
        book["Notes (mine!)"].append(row)
    book.save(graded.sheet)
    graded.hand_in("Anna Alt")
    assert graded.grade()[ZOE][PATH] == graded.grade()[ZOE][PATH] == "3"
    book = openpyxl.load_workbook(graded.sheet)
    sheet = book["Marks"]
    assert [sheet[cell].value for cell in ("A1", "C4", "N4", "C12", "A13")] == [
        *("Class 4b", "=2+1", "=C4*2", "=SUM(C3:C4)", "Anna Alt")
    ]
    assert (sheet["A1"].font.size, sheet["C4"].comment.text) == (20, "Ask her")
    assert book["Notes (mine!)"]["A1"].value == "=Marks!C4" and book["Notes (mine!)"].dimensions == "A1:C3"
    numbers = {entry.student.name: entry.student.number for entry in graded.opened().book().entries}
    assert {numbers[BEN], numbers[ZOE]} == {1, 2} and numbers["Anna Alt"] == 3 and sheet["L13"].value == 3


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode("latin-1") for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in (parts | change(parts)).items():
            archive.writestr(name, text.encode("latin-1"))


def test_pictures_and_shapes_in_the_workbook_are_never_lost(graded):
    drawing, links, types = "xl/drawings/drawing1.xml", "xl/drawings/_rels/drawing1.xml.rels", "[Content_Types].xml"
    link = '<Relationship Id="rId9" Type="http://example.org/image" Target="../media/image1.png"/>'
    book = openpyxl.load_workbook(graded.sheet)
    book["Marks"].add_chart(BarChart())
    book.save(graded.sheet)
    rewrite(
        graded.sheet,
        lambda parts: {
            "xl/media/image1.png": "the picture",
            drawing: parts[drawing] + "<!-- a text box -->",
            links: parts[links].replace("</Rel", f"{link}</Rel"),
            types: parts[types].replace("<Default", '<Default Extension="png" ContentType="image/png"/><Default', 1),
        },
    )
    for name in ("Anna Alt", "Tim Graf"):
        graded.hand_in(name)
        graded.grade()
        with zipfile.ZipFile(graded.sheet) as saved:
            assert graded.row(name, PATH) and saved.read(drawing).endswith(b"<!-- a text box -->")
            assert saved.read("xl/media/kept-image1.png") == b"the picture"
            assert b"/xl/media/kept-image1.png" in saved.read(links) and b"image/png" in saved.read(types)
    assert len(openpyxl.load_workbook(graded.sheet)["Marks"]._charts) == 1
    rewrite(graded.sheet, lambda parts: {"xl/media/image2.png": "one that lies in a cell"})
    before = graded.sheet.read_bytes()
    graded.hand_in("Mia Ott")
    graded.grade()
    assert graded.sheet.read_bytes() == before and "cannot be brought up to date" in graded.said


def test_marks_follow_work_that_came_by_mail_to_the_platform(graded):
    graded.mark_proofs(ZOE, 1, 2)
    graded.mark_proofs(BEN, 3, 3)
    (graded.source / ZOE).rename(graded.source / f"{ZOE}_7_assignsubmission_file")
    bens = (graded.source / BEN).rename(graded.source / f"{BEN}_8_assignsubmission_file")
    graded.hand_in(bens.name, RIGHT, f"## {COUNT}\n\nAnother proof.")
    rows = {name: (row[COUNT], row["id"], row["status"]) for name, row in graded.grade().items()}
    assert rows == {BEN: ("3", "8", "provisional"), ZOE: ("2", "7", "final")}


def test_what_the_handout_gave_carries_no_points(room):
    course = load_course()
    week2 = skeleton(course, [course["isPath"]], "de", [course["countEdges"]])
    (room.out / "settings.toml").unlink()
    for name in (ZOE, BEN):
        room.hand_in(name, week2)
    forged = week2.replace("    def isPath", "    # Given, solved. It carries no points.\n    def isPath")
    room.hand_in("Sly", forged + "\ndef bfs(): pass\n")
    room.grade()
    assert [exercise["name"] for exercise in room.results()["submissions"][0]["exercises"]] == ["isPath"]
    assert not room.results()["similar"]
    room.settle()
    room.grade()
    assert "carry no points, but the settings count them: countEdges" in room.said


def test_a_key_stays_with_its_student(room):
    room.hand_in(BEN)
    (room.source / "anna.py").write_text(RIGHT, "utf-8")
    room.grade()
    room.mark_proofs("anna", 1, 2)
    room.hand_in("anna", WRONG)
    grades = room.grade()
    assert [(grades[name][COUNT], grades[name]["page"]) for name in ("anna (anna.py)", "anna (laby.py)")] == [
        ("2", "students/anna_anna-py.html"),
        ("", "students/anna_laby-py.html"),
    ]
    (room.source / "anna.py").unlink()
    assert room.grade("--replace")["anna"][COUNT] == ""


def test_marks_follow_a_corrected_name_but_not_a_number_that_is_anothers(room):
    room.hand_in("Ana Alt_7_assignsubmission_file")
    room.grade()
    room.mark_proofs("Ana Alt", 1, 2)
    folder = next(room.source.iterdir()).rename(room.source / "Anna Alt_7_assignsubmission_file")
    assert room.grade()["Anna Alt"]["total"] == "15"
    room.hand_in(folder.rename(room.source / "Tim Graf_7_assignsubmission_file").name, WRONG, "")
    assert list(room.grade()) == ["Anna Alt"] and "unclear whose it is: Tim Graf" in room.said
    assert room.grade("--replace")["Tim Graf"][COUNT] == ""


def test_namesakes_on_a_list_keep_their_marks_when_its_order_changes(room):
    room.hand_in(BEN)
    rows = ["Anna Alt,a1@example.org", "Anna Alt,a2@example.org"]
    room.grade("--class-list", room.file("list.csv", "\n".join(["```csv", "Name,E-mail", BEN, *rows, "```"])))
    room.enter("Anna Alt (a2@example.org)", "overall", Points=9)
    room.file("list.csv", "\n".join(["Name,E-mail", BEN, *reversed(rows)]))
    totals = {row["email"]: row["total"] for row in room.grade().values()}
    assert totals == {"": "12", "a1@example.org": "", "a2@example.org": "9"}


def test_the_folder_remembers_its_assignment(room):
    (room.out / "settings.toml").unlink()
    room.hand_in(ZOE, RIGHT.split("    def search(")[0])
    first = room.grade("--only", "countEdges,isPath")
    assert room.grade() == room.grade("--only", "isPath") == first and first[ZOE]["grade"] == "6"
    assert room.grade("--only", "countEdges,isPath,bfs")[ZOE]["grade"] != "6"
    assert "Nobody has begun the unit search" in room.said and "moved the grade from 6 to" in room.said


def test_a_photo_of_any_name_may_be_the_proof(room):
    room.hand_in(ZOE, proofs="")
    room.grade()
    room.mark_proofs(ZOE, 0, 0)
    (room.source / ZOE / "IMG_2041.JPG").write_bytes(b"\xff\xd8\xff\xe0")
    assert room.grade()[ZOE]["status"] == "provisional" and room.row(ZOE, PATH)["Answer"] == "IMG_2041.JPG"
    room.enter(ZOE, PATH, Points=None)
    room.grade()
    assert "may be in a photo" in room.said and "no answer was found" not in room.said


NOT_ON_WINDOWS = pytest.mark.skipif(os.name == "nt", reason="Windows allows no escape in a folder's name")


@pytest.mark.parametrize(
    ("eve", "shown"), [pytest.param("Eve\x1b[2J", "Eve\\x1b[2J", marks=NOT_ON_WINDOWS), ("Eve\x9b2J", "Eve\\x9b2J")]
)
def test_names_in_any_script_name_their_pages_and_stay_text(room, eve, shown):
    for name in ("李 明", "Иван Йорк", "किरण", eve):
        room.hand_in(name)
    pages = {name: row["page"] for name, row in room.grade().items()}
    assert pages == {
        shown: "students/eve-2j.html",
        "Иван Йорк": "students/иван-йорк.html",
        "किरण": "students/किरण.html",
        "李 明": "students/李-明.html",
    }
    room.enter(shown, PATH, Points=1)
    assert room.grade()[shown][PATH] == "1"


def test_losses_that_a_teacher_may_forgive_are_pointed_out(room):
    room.settle(top="checks_only = true\nfollow_on = false")
    room.hand_in("Numpy", "import numpy as np\n" + starting("countEdges", "np.zeros(1)"))
    room.hand_in(
        "Given",
        starting("countEdges", "self.onBoard((0, 0))").replace("def onBoard(self, c", "def onBoard(self, c, more"),
    )
    room.hand_in("Wrong", WRONG)
    room.hand_in("Other", "print('hello')\n")
    assert room.grade()["Numpy"]["countEdges"] == "0"
    said = {(*item["students"], word) for item in room.results()["attention"] for word in item["message"].split()}
    assert said >= {("Numpy", "numpy"), ("Given", "onBoard"), ("Other", "right")} and ("Wrong", "right") not in said
