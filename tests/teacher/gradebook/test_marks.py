import csv
import errno
import io
import shutil
from pathlib import Path

import pytest
from classroom import PROOFS, WRONG, read_xlsx, write_xlsx
from filelock import FileLock

from grader.teacher.gradebook.marking import sheet_editing

ZOE, BEN, PATH, COUNT = "Zoë Müller", "Ben Keller", "proofUniquePath", "proofEdgeCount"


def standing(row):
    return row["total"], row["grade"], row["status"]


def test_unmarked_is_not_zero(graded):
    graded.mark_proofs(BEN, 0, "3,5")
    graded.enter(ZOE, PATH, Points=2)
    grades = graded.grade()
    assert standing(grades[BEN]) == ("3.5", "1.9", "final")
    assert standing(grades[ZOE]) == ("14", "5.4", "provisional")  # 14 of the 16 that are marked
    assert (grades[ZOE][COUNT], grades[ZOE]["unmarked"]) == ("", "4")


def test_overrides_leave_the_automatic_points_alone(graded):
    graded.enter(BEN, "countEdges", Points=5, Comment="Good idea")
    graded.enter(ZOE, "overall", Points=11)
    grades = graded.grade()
    assert (grades[BEN]["countEdges"], grades[BEN]["automatic"]) == ("5", "0")
    assert standing(grades[ZOE]) == ("11", "3.8", "final")
    ben, zoe = graded.results()["submissions"]
    assert (ben["points"], zoe["points"], zoe["max_points"]) == (0, 12, 12)
    assert ben["marks"] == {"countEdges": {"points": 5, "comment": "Good idea", "changed": False}}


def test_the_sheet_has_the_names_of_tasks_on_which_formulas_and_scripts_rest(graded):
    assert {row[1] for row in read_xlsx(graded.sheet)[1:]} == {PATH, COUNT, "overall", "countEdges"}


def test_a_regrade_leaves_the_sheet_untouched(graded):
    graded.mark_proofs(ZOE, 3, 2.5)
    header, *rows = read_xlsx(graded.sheet)
    write_xlsx(graded.sheet, [["Class 4b"], [], header, *sorted(rows, key=str)])
    before = graded.sheet.read_bytes()
    assert graded.grade()[ZOE]["total"] == "17.5"
    assert graded.sheet.read_bytes() == before


def test_a_late_addition_keeps_marks_and_the_teachers_own_columns_and_sheets(graded):
    graded.mark_proofs(ZOE, 3, 2)
    header, *rows = read_xlsx(graded.sheet)
    write_xlsx(graded.sheet, [[*header, "Mine"], *([*row, f"on {row[0]}"] for row in rows)], [["notes", 7]])
    graded.hand_in("Anna Alt")
    assert graded.grade()[ZOE]["total"] == "17"
    assert graded.row("Anna Alt", PATH)["Answer"] == "Two paths would make a cycle."
    assert (graded.row(ZOE, PATH)["Points"], graded.row(ZOE, PATH)["Mine"]) == (3, f"on {ZOE}")
    assert read_xlsx(graded.sheet, 1) == [["notes", 7]]


def test_marks_wait_for_a_student_who_is_gone(graded):
    graded.mark_proofs(ZOE, 3, 2)
    shutil.rmtree(graded.source / ZOE)
    assert standing(graded.grade()[ZOE]) == ("17", "5.3", "final") and "No longer in the download" in graded.said
    assert list(graded.grade("--replace")) == [BEN]
    assert f"{ZOE} has no hand-in that counts" in graded.said
    assert not (graded.out / "students" / "zoe-muller.html").exists()
    graded.grade()
    graded.hand_in(ZOE)
    assert standing(graded.grade()[ZOE]) == ("17", "5.3", "final")


def test_marks_outlast_a_run_with_only(graded):
    graded.mark_proofs(ZOE, 3, 2)
    graded.enter(BEN, "overall", Points=20)
    grades = graded.grade()
    assert graded.grade("--only", "countEdges") == grades
    assert [(s["total"], s["provisional"]) for s in graded.results()["submissions"]] == [(0, True), (12, True)]
    assert graded.said.endswith(str(graded.out / "partial" / "index.html"))
    graded.hand_in("Anna Alt")
    graded.grade("--only", "countEdges")
    grades = graded.grade()
    assert (standing(grades[ZOE]), standing(grades[BEN])) == (("17", "5.3", "final"), ("20", "6", "final"))


def test_a_mark_on_changed_work_is_flagged_until_the_teacher_has_looked(graded):
    graded.mark_proofs(ZOE)
    graded.hand_in(ZOE, proofs=PROOFS.replace("By induction.", "It is obvious."))
    for _ in range(2):
        assert standing(graded.grade()[ZOE]) == ("20", "6", "provisional")
        assert f"after you marked it: {COUNT}." in graded.said
    assert graded.row(ZOE, COUNT)["Answer"] == "It is obvious."
    graded.enter(ZOE, COUNT, Points=0, Changed="")
    assert standing(graded.grade()[ZOE]) == ("16", "5", "final")


def test_changed_code_or_points_flag_a_mark_too(graded):
    graded.enter(ZOE, "countEdges", Points=10)
    graded.enter(BEN, PATH, Points=4)
    graded.hand_in(ZOE, WRONG)
    graded.settle(f"{PATH} = 8")
    graded.grade()
    assert graded.row(ZOE, "countEdges")["Changed"] and graded.row(BEN, PATH)["Changed"]


@pytest.mark.parametrize("lock", ["~$marks.xlsx", ".~lock.marks.xlsx#"])
def test_an_open_sheet_is_read_and_not_written(graded, lock):
    graded.mark_proofs(ZOE, 1, 1)
    (graded.out / lock).touch()
    before = graded.sheet.read_bytes()
    graded.hand_in("Anna Alt")
    assert graded.grade()[ZOE]["total"] == "14"
    assert graded.sheet.read_bytes() == before and "sheet is open" in graded.said


def test_a_save_in_the_middle_of_a_run_is_not_overwritten(graded, monkeypatch):
    edited = sheet_editing.edited

    def save_meanwhile(*args):
        graded.enter(ZOE, PATH, Points=3)
        return edited(*args)

    graded.hand_in("Anna Alt")
    monkeypatch.setattr(sheet_editing, "edited", save_meanwhile)
    graded.grade()
    assert graded.row(ZOE, PATH)["Points"] == 3


def test_missing_rows_come_back_and_emptied_cells_do_not(graded):
    graded.mark_proofs(ZOE, 3, 2)
    graded.grade()
    graded.sheet.unlink()
    assert graded.grade()[ZOE]["total"] == "17"
    graded.enter(ZOE, PATH, Points="")
    assert graded.grade()[ZOE]["total"] == "14"
    assert "now empty: 1" in graded.said


def save_as_csv(room, encoding):
    text = io.StringIO()
    rows = [
        [str(cell).replace(".", ",") if isinstance(cell, float) else cell for cell in row]
        for row in read_xlsx(room.sheet)
    ]
    csv.writer(text, delimiter=";").writerows([["Klasse 4b"], [], *rows])
    (room.out / "marks.csv").write_bytes(text.getvalue().encode(encoding))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_sheet_saved_as_csv_is_taken_in(graded, encoding):
    before = graded.sheet.read_bytes()
    graded.enter(ZOE, PATH, Points=2.5, Comment="Schön;\nweiter so")
    save_as_csv(graded, encoding)
    graded.sheet.write_bytes(before)
    graded.enter(ZOE, COUNT, Points=1)
    assert graded.grade()[ZOE]["total"] == "15.5"
    assert graded.row(ZOE, PATH)["Comment"] == "Schön;\nweiter so"
    assert not (graded.out / "marks.csv").exists()


def test_two_sheets_that_disagree_are_not_guessed_between(graded):
    graded.enter(ZOE, PATH, Points=2)
    save_as_csv(graded, "utf-8")
    graded.enter(ZOE, PATH, Points=3)
    complaint = graded.refusal()
    assert "marks.xlsx, cell C3" in complaint and "marks.csv, cell C5" in complaint


def test_errors_name_the_cell_and_change_nothing(graded):
    good = graded.sheet.read_bytes()
    for cells, column, words in [
        ({"Points": 4.5}, "C", "0 to 4 points"),
        ({"Points": -1}, "C", "0 to 4 points"),
        ({"Points": "good"}, "C", "not a number"),
        ({"Points": "07. Mai"}, "C", "is a date"),
        ({"Points": 1, "Student": "Zora Miller"}, "A", f'The nearest is "{ZOE}"'),
        ({"Points": 1, "Student": BEN}, "A", f"Reference is that of {ZOE}"),
        ({"Points": 1, "Task": "proofUnique"}, "B", f'The nearest is "{PATH}"'),
        ({"Extension": "perhaps"}, "H", "neither yes nor no"),
        ({"Reference": "m3-a-b"}, "J", "newer release"),
    ]:
        graded.sheet.write_bytes(good)
        y = graded.enter(ZOE, PATH, **cells)
        before = graded.reports()
        complaint = graded.refusal()
        assert f"marks.xlsx, cell {column}{y}: " in complaint and words in complaint
        assert graded.reports() == before


def test_a_row_typed_by_hand_finds_its_student(graded):
    write_xlsx(graded.sheet, [*read_xlsx(graded.sheet), ["mueller, zoe", "PROOFedgecount", 1]])
    assert graded.grade()[ZOE][COUNT] == "1"


def test_namesakes_keep_their_own_marks(room):
    room.hand_in("Anna Alt_7_assignsubmission_file")
    room.grade()
    room.mark_proofs("Anna Alt", 1, 1)
    room.hand_in("Anna Alt_3_assignsubmission_file")
    assert {name: row["total"] for name, row in room.grade().items()} == {"Anna Alt (3)": "12", "Anna Alt (7)": "14"}
    assert len(list((room.out / "students").iterdir())) == 2


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("victim", ["record.json", "marks.xlsx", "index.html", "grades.xlsx"])
def test_a_run_that_breaks_off_loses_no_mark_and_mixes_no_reports(graded, monkeypatch, fault, victim):
    graded.mark_proofs(ZOE, 3, 2)
    graded.hand_in("Anna Alt")
    before, write_bytes = graded.reports(), Path.write_bytes

    def failing(path, data):
        write_bytes(path, data[: len(data) // 2] if victim in path.name else data)
        if victim in path.name:
            raise fault

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", failing)
        assert graded.run() in (2, 130)
    assert graded.reports() | {graded.sheet: None} == before | {graded.sheet: None}
    assert (graded.out / "OUT-OF-DATE.txt").exists() == (victim != "record.json")
    assert graded.grade()[ZOE]["total"] == "17" and not (graded.out / "OUT-OF-DATE.txt").exists()


def test_a_report_that_windows_holds_open_keeps_the_last_run_whole(graded, monkeypatch):
    graded.mark_proofs(ZOE)
    before, replace = graded.reports(), Path.replace

    def held(path, target):
        if path == graded.out / "grades.xlsx":
            raise PermissionError(errno.EACCES, "in use")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    assert "grades.xlsx cannot be replaced" in graded.refusal()
    assert graded.reports() == before


def test_marks_typed_into_the_wrong_table_are_kept(graded):
    graded.grade()
    assert "was edited" not in graded.said
    (graded.out / "grades.csv").write_text("Ben,4")
    shutil.copy(graded.sheet, graded.out / "marks (1).xlsx")
    graded.grade()
    assert "grades.csv was edited" in graded.said and "marks (1).xlsx is not read" in graded.said
    assert next(graded.out.glob("grader-record/sheets/*grades.csv")).read_text() == "Ben,4"


def test_one_run_at_a_time(graded):
    with FileLock(graded.out / "grader-record" / "lock"):
        assert "Another run" in graded.refusal()


def test_the_files_of_version_1_still_open(room):
    """Never make this sample anew: teachers have such files."""
    sample = Path(__file__).with_name("version1")
    shutil.copytree(sample / "out", room.out, dirs_exist_ok=True)
    shutil.copytree(sample / "class", room.source)
    next(room.source.glob("Zoe*")).rename(room.source / f"{ZOE}_1_assignsubmission_file")  # checked in as ASCII
    grades = room.grade()
    assert standing(grades[ZOE]) == ("16.5", "5.25", "final")
    assert (grades[ZOE]["comment"], grades[ZOE]["late"]) == ("Schön gelöst", "extension")
    assert standing(grades[BEN]) == ("2", "3.5", "provisional")
    assert f"after you marked it: {PATH}." in room.said and "Gina Gone has no hand-in" in room.said
    room.sheet.unlink()
    assert room.grade() == grades
