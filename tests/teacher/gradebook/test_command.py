import json
import shutil
import zipfile
from dataclasses import replace

import pytest
from classroom import WRONG, read_csv, read_xlsx
from grader.reference.teaching.demo import demo_files

from grader.cli.main import main
from grader.teacher.results import class_grading

ZOE, BEN = "Zoë Müller", "Ben Keller"


def test_results_summary_and_progress(graded):
    results = graded.results()
    assert (results["version"], results["seed"]) == (1, 0) and results["cases_digest"]
    assert [(s["student"], s["file"], s["exercises"][0]["status"]) for s in results["submissions"]] == [
        (BEN, "laby.py", "failed"),
        (ZOE, "laby.py", "passed"),
    ]
    assert f"{ZOE} 12/12 12/12 6 provisional" in graded.said and graded.said.endswith("index.html")
    assert "2/2" in graded.complaint
    header, _, zoe = read_xlsx(graded.out / "grades.xlsx")
    assert (zoe[header.index("total")], zoe[header.index("grade")]) == (12.0, 6.0)


def test_the_seed_is_secret_and_kept_even_by_a_run_that_is_interrupted(room, monkeypatch):
    seen = []

    def interrupted(terms, *_):
        seen.append(terms)
        raise KeyboardInterrupt

    room.hand_in(ZOE)
    monkeypatch.setattr(class_grading, "grade_all", interrupted)
    for out in ("a", "a", "b"):
        assert main(["grade", str(room.source), "--out", str(room.root / out)]) == 130
    assert seen[0].seed == seen[1].seed != seen[2].seed and seen[0].follow_on


def test_a_grader_error_is_no_zero(graded, monkeypatch):
    grade_all = class_grading.grade_all

    def faulty(*args):
        results = grade_all(*args)
        return [replace(r, exercises=(replace(r.exercises[0], status="grader-error", points=0),)) for r in results]

    graded.mark_proofs(ZOE)
    monkeypatch.setattr(class_grading, "grade_all", faulty)
    assert graded.run() == 3
    zoe = read_csv(graded.out / "grades.csv")[1]
    assert (zoe["countEdges"], zoe["status"]) == ("", "provisional")
    assert "The grader itself failed on countEdges" in graded.said


def test_results_inside_the_source_are_no_student(room):
    room.hand_in(ZOE)
    for name in ("first", "first", "second"):
        room.out = room.source / name
        assert list(room.grade("--only", "countEdges")) == [ZOE]


def test_a_student_who_has_results_of_their_own_stays(room):
    room.hand_in(ZOE)
    (room.source / ZOE / "grader-record").mkdir()
    (room.source / ZOE / "grader-record" / "record.json").write_text("{}")
    assert list(room.grade()) == [ZOE]


def test_two_classes_are_not_taken_for_two_students(room):
    for path in ("4a/Ann", "4a/Bo", "4a/Cem", "4b/Ann", "4b/Dua", "4b/Eli"):
        room.hand_in(path)
    assert "holds several classes" in room.refusal()


def test_nothing_in_the_download_is_taken_for_the_teachers(room):
    room.hand_in(BEN, WRONG)
    for folder in (room.source, room.source / BEN):
        (folder / "settings.toml").write_text('[scale]\nkind = "percent"\n')
        (folder / "marks.csv").write_text(f"Student,Task,Points\n{BEN},overall,20\n")
    assert room.grade()[BEN]["grade"] == "1"
    room.out = room.source / BEN
    assert "which no run of the grader wrote" in room.refusal()
    room.out = room.source
    assert "a folder of its own" in room.refusal()


def test_other_peoples_files_are_not_overwritten(room):
    room.hand_in(ZOE)
    (room.out / "index.html").write_text("my home page")
    assert "index.html" in room.refusal()
    assert (room.out / "index.html").read_text() == "my home page"


def test_lateness(graded):
    graded.mark_proofs(ZOE)
    late = '[late]\npenalty_percent = 10\npenalty_points = 0.5\nstudents = ["Mueller Zoe", "Ben Keller"]\n'
    graded.settle(late)
    grades = graded.grade()
    assert (grades[ZOE]["total"], grades[ZOE]["penalty"], grades[ZOE]["automatic"]) == ("17.5", "2.5", "12")
    assert grades[BEN]["total"] == "0"
    graded.settle(late + f'extensions = ["{ZOE}"]')
    assert graded.grade()[ZOE]["total"] == "20"
    graded.settle(late + 'extensions = ["Ben Kellner"]')
    assert f'late.extensions: there is no student "Ben Kellner". The nearest is "{BEN}"' in graded.refusal()


def test_a_choice_between_files_is_provisional_until_it_is_made(graded):
    graded.mark_proofs(ZOE)
    (graded.source / ZOE / "laby.py").rename(graded.source / ZOE / "laby_a.py")
    right = (graded.source / ZOE / "laby_a.py").read_text("utf-8")
    (graded.source / ZOE / "laby_b.py").write_text(
        right.replace("def bfs(", "def bfs(  ").replace("heapq.", "heapq.x"), "utf-8"
    )
    assert graded.grade()[ZOE]["status"] == "provisional"
    graded.settle(f'[files]\n"{ZOE}" = "laby_b.py"')
    assert [graded.grade()[ZOE][column] for column in ("status", "file")] == ["final", "laby_b.py"]


def test_a_pdf_alone_is_not_a_zero(graded):
    (graded.source / "Mia").mkdir()
    (graded.source / "Mia" / "laby.pdf").write_bytes(b"%PDF-1.4")
    assert [graded.grade()["Mia"][column] for column in ("total", "grade", "status")] == ["", "", "unmarked"]


def test_text_stays_text(room):
    name, formula = "=1+1;=2+2", '=HYPERLINK("x")'
    room.hand_in(name, proofs=f"## proofUniquePath\n\n{formula}\n\n## proofEdgeCount\n\n<r><t>x & \x07</r>")
    room.grade()
    assert room.row(name, "proofUniquePath")["Answer"] == formula
    assert room.row(name, "proofEdgeCount")["Answer"].startswith("<r><t>x & ")
    room.enter(name, "overall", Comment="@SUM(A1)")
    assert room.grade()["'=1+1;'=2+2"]["comment"] == "'@SUM(A1)"
    assert read_xlsx(room.out / "grades.xlsx")[1][0] == name
    assert b"<f>" not in zipfile.ZipFile(room.out / "grades.xlsx").read("xl/worksheets/sheet1.xml")


def test_options_are_kept_for_a_regrade(room):
    room.hand_in(ZOE)
    settings = shutil.move(room.out / "settings.toml", room.root / "mine.toml")
    listed = room.file("4b.csv", f"{ZOE}\nTim Graf\n")
    first = room.grade("--settings", settings, "--class-list", listed, "--lang", "de")
    assert room.grade() == first and "keine Abgabe" in room.said
    room.settle()
    assert "Choose with --settings" in room.refusal()
    listed.unlink()
    assert 'class_list = ""' in room.refusal("--settings", settings)


@pytest.mark.parametrize(("stored", "words"), [('{"version": 99}', "newer release"), ('{"vers', "is damaged")])
def test_a_record_that_cannot_be_read_is_left_alone(graded, stored, words):
    record = graded.out / "grader-record" / "record.json"
    record.write_text(stored)
    assert words in graded.refusal() and record.read_text() == stored


def test_the_demo_runs_twice_and_overwrites_nothing(tmp_path, capsys, monkeypatch):
    # Two exercises keep this quick; the set-up script runs the whole demo.
    files = demo_files()
    files["settings.toml"] = 'exercises = ["countEdges", "isPath", "proofs"]\n' + files["settings.toml"]
    monkeypatch.setattr("grader.reference.teaching.demo_command.demo_files", lambda: files)
    out = tmp_path / "demo"
    for _ in range(2):
        assert main(["demo", "--out", str(out), "--jobs", "1"]) == 0
        assert f"{out / 'index.html'}\n" in capsys.readouterr().out
    results = json.loads((out / "results.json").read_text("utf-8"))
    assert [sorted(pair["students"]) for pair in results["similar"]] == [["David Meier", "Finn Huber"]]
    assert {row["status"] for row in read_csv(out / "grades.csv")} >= {"final", "provisional", "missing"}
    assert main(["demo", "--out", str(tmp_path)]) == 2
    assert [path.name for path in tmp_path.iterdir()] == ["demo"]
