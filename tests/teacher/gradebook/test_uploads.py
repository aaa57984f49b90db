import zipfile

import pytest
from classroom import WRONG, read_csv
from submissions import RIGHT

from grader.teacher.platforms.moodle_comments import with_comment

ENGLISH = (
    "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
    "Participant 11,Zoë Müller,Submitted for grading - 2 hours late,,50.00,-,Seen in class\n"
    "Participant 12,Ben Keller,Submitted for grading,,50.00,-,\n"
    "Participant 13,Tim Graf,No submission,7.00,50.00,-,Ill\n"
)
GERMAN = (
    "Bewertungen 4b;;;;;;\r\n"
    "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung);Feedback als Kommentar\r\n"
    "Teilnehmer/in11;Zoë Müller;Zur Bewertung abgegeben - 2 Stunden zu spät;;50,00;-;Seen in class\r\n"
    "Teilnehmer/in12;Ben Keller;Zur Bewertung abgegeben;;50,00;-;\r\n"
    "Teilnehmer/in13;Tim Graf;Keine Abgabe;7.00;50,00;-;Ill\r\n"
)


@pytest.fixture
def moodle(room):
    room.hand_in("Zoë Müller_11_assignsubmission_file")
    room.hand_in("Ben Keller_12_assignsubmission_file", WRONG)
    return room


def worksheet(room):
    return [list(row.values()) for row in read_csv(room.out / "moodle-worksheet.csv")]


@pytest.mark.parametrize(("text", "encoding"), [(ENGLISH, "utf-8-sig"), (GERMAN, "cp1252")])
def test_the_worksheet_gets_final_grades_and_keeps_the_rest(moodle, text, encoding):
    moodle.settle("[late]\npenalty_points = 1")
    moodle.grade("--worksheet", moodle.file("sheet.csv", text, encoding))
    moodle.mark_proofs("Zoë Müller", 4, 2)
    moodle.enter("Zoë Müller", "overall", Comment="- a < b\nwell done")
    assert moodle.grade()["Tim Graf"]["status"] == "missing"
    zoe, ben, tim = worksheet(moodle)
    assert zoe[0] in text and zoe[1] == "Zoë Müller"
    assert (zoe[3], zoe[5], zoe[6]) == ("42.5", "-", "Seen in class<br>&#45; a &lt; b<br>well done")
    assert (ben[3], tim[3], tim[6]) == ("", "7.00", "Ill")
    assert "left out of the file for the platform: 1" in moodle.said
    archive = zipfile.ZipFile(moodle.out / "moodle-feedback.zip")
    assert len(archive.namelist()) == 2
    page = archive.read("Zoë Müller_11_assignsubmission_file/feedback.html").decode()
    assert "well done" in page and "Ben Keller" not in page


def test_grades_in_place_of_points(moodle):
    moodle.settle('[upload]\nvalue = "grade"\nprovisional = true')
    moodle.grade("--worksheet", moodle.file("sheet.csv", ENGLISH))
    assert [row[3] for row in worksheet(moodle)] == ["6", "1", "7.00"]
    assert "cell E2" in moodle.refusal("--worksheet", moodle.file("sheet.csv", ENGLISH.replace("50.00", "5")))


def test_another_assignments_worksheet_is_refused(moodle):
    other = moodle.file("sheet.csv", ENGLISH.replace("Participant 1", "Participant 9"))
    assert "another class or assignment" in moodle.refusal("--worksheet", other)
    assert "not a Moodle grading worksheet" in moodle.refusal("--worksheet", moodle.file("a.csv", "Name\nBen Keller\n"))


def test_a_groups_number_is_no_participants(room):
    room.hand_in("Team A_3_assignsubmission_file")
    room.settle("[upload]\nprovisional = true")
    rows = ["Participant 1,Ann A,Team A,,10", "Participant 2,Bo B,Team A,,10", "Participant 3,Cy C,Team B,,10"]
    text = "\n".join(["Identifier,Full name,Group,Grade,Maximum grade", *rows])
    room.grade("--worksheet", room.file("sheet.csv", text))
    assert [row[3] for row in worksheet(room)] == ["10", "10", ""]
    assert room.results()["similar"] == []


def test_a_group_that_the_worksheet_lacks_is_not_taken_for_a_participant(room):
    room.hand_in("Grün_7_assignsubmission_file")
    room.hand_in("Renamed_2_assignsubmission_file")
    room.settle("[upload]\nprovisional = true")
    rows = ["Participant 1,Ann A,Gru\u0308n,,10", "Participant 2,Bo B,Blau,,10"]
    text = "\n".join(["Identifier,Full name,Group,Grade,Maximum grade", *rows])
    assert list(room.grade("--worksheet", room.file("sheet.csv", text))) == ["Ann A", "Bo B", "Renamed"]
    assert [row[3] for row in worksheet(room)] == ["10", ""]


def test_a_number_under_another_name_is_pointed_out(room):
    room.hand_in("bm Ben Keller_1_assignsubmission_file")
    room.hand_in("Team A_2_assignsubmission_file")
    text = "Identifier,Full name,Grade,Maximum grade\nParticipant 1,Ben Keller,,10\nParticipant 2,Cy C,,10"
    room.grade("--worksheet", room.file("sheet.csv", text))
    assert [item["students"] for item in room.results()["attention"] if "another name" in item["message"]] == [
        ["Team A"]
    ]


def test_canvas(room):
    room.source.mkdir()
    (room.source / "müllerzoë_LATE_812_90311_laby-1.py").write_text(RIGHT, "utf-8")
    room.settle("proofUniquePath = 0\nproofEdgeCount = 0\n[late]\npenalty_percent = 25")
    room.grade()
    assert [(row["ID"], row["Laby"]) for row in read_csv(room.out / "canvas-gradebook.csv")] == [
        ("", "12"),
        ("812", "9"),
    ]
    export = (
        "Student,ID,SIS Login ID,Section,Essay (1),Laby project (77),Final Score\n"
        "    Points Possible,,,,10.00,30.00,(read only)\n"
        '"Müller, Zoë",812,zm,4b,3,,30\n"Graf, Tim",813,tg,4b,5,,50\n"Student, Test",999,x,4b,,,\n'
    )
    assert list(room.grade("--class-list", room.file("export.csv", export))) == ["Graf, Tim", "Müller, Zoë"]
    assert read_csv(room.out / "canvas-gradebook.csv") == [
        {"Student": "Points Possible", "ID": "", "Section": "", "Laby project (77)": "30.00"},
        {"Student": "Müller, Zoë", "ID": "812", "Section": "4b", "Laby project (77)": "22.5"},
    ]


def test_last_weeks_column_in_canvas_is_not_overwritten(room):
    room.source.mkdir()
    (room.source / "ottann_812_90311_laby.py").write_text(RIGHT, "utf-8")
    export = 'Student,ID,Section,Laby (77),Laby 2 (78)\n    Points Possible,,,10,30\n"Ott, Ann",812,4b,7,\n'
    room.grade("--class-list", room.file("export.csv", export))
    assert '"Laby (77)", "Laby 2 (78)"' in room.said and not (room.out / "canvas-gradebook.csv").exists()
    room.settle('[upload]\nprovisional = true\ncanvas_assignment = "Laby 2"')
    room.opened().publish()
    assert [row["Laby 2 (78)"] for row in read_csv(room.out / "canvas-gradebook.csv")] == ["30", "30"]


def sheet_of(room, *rows, more=""):
    header = f"Identifier,Full name,Grade,Maximum grade,Feedback comments{more}"
    return "--worksheet", room.file("sheet.csv", "\n".join([header, *rows]))


def test_a_groups_marks_reach_its_members_once_they_are_known(room):
    room.hand_in("Team A_11_assignsubmission_file")
    room.grade()
    room.mark_proofs("Team A", 1, 2)
    sheet = sheet_of(room, "Participant 6,Ann Ott,,20,,Team A", "Participant 5,Bo Li,,20,,Team A", more=",Group")
    assert [row["total"] for row in room.grade(*sheet).values()] == ["15", "15"] and "not in this" not in room.said
    room.enter("Bo Li", "proofEdgeCount", Points=None)
    assert [row["total"] for row in room.grade().values()] == ["15", "13"]


def test_an_added_file_replaces_the_work_or_is_pointed_out(room):
    for n, name in enumerate(("Ann Ott", "Bo Lind", "Cem Ak"), 1):
        room.hand_in(f"{name}_{n}_assignsubmission_file", "class Laby: pass\n")
    for path in ("ott_ann_laby.py", "Bo Lind_2/src/labypy.sec", "Cem Ak (new)/laby.py"):
        (room.source / path).parent.mkdir(parents=True, exist_ok=True)
        (room.source / path).write_text(RIGHT, "utf-8")
    points = {name: row["automatic"] for name, row in room.grade().items()}
    assert points == {"Ann Ott": "12", "Bo Lind": "12", "Cem Ak": "0"}
    assert "unclear whose it is: Cem Ak (new)." in room.said and "Cem Ak: A file that waits" in room.said


def test_a_group_gets_one_page_under_its_own_number_without_what_concerns_one_member(room):
    room.hand_in("RD Bens team_11_assignsubmission_file")
    rows = [f"Participant {n},{name},,10,,R&amp;D: Ben's team" for n, name in ((1, "Ann Ott"), (2, "Bo Li"))]
    room.grade(*sheet_of(room, *rows, "Participant 11,Cy Ng,,10,,Other", more=",Group"))
    room.enter("Ann Ott", "overall", Comment="Between us")
    assert [row["total"] for row in room.grade().values()] == ["12", "12", ""]
    archive = zipfile.ZipFile(room.out / "moodle-feedback.zip")
    assert archive.namelist() == ["RD Bens team_11_assignsubmission_file/feedback.html"]
    page = archive.read(archive.namelist()[0]).decode()
    assert "RD Bens team" in page and "Between us" not in page and "Ann Ott" not in page


@pytest.mark.parametrize("scale", ["not passed   Passed", '"not passed\nPassed"'])
def test_a_scale_and_comments_go_back_as_moodle_has_them(moodle, scale):
    rows = [f"Participant 11,Zoë Müller,,,- neat;=good,{scale}", f"Participant 12,Ben Keller,,,,{scale}"]
    moodle.settle("[upload]\nprovisional = true\n[scale.table]\npassed = 50\nfailed = 0")
    moodle.grade(*sheet_of(moodle, *rows, more=",Scale"))
    assert [(row[2], row[4]) for row in worksheet(moodle)] == [("Passed", "- neat;=good"), ("", "")]
    assert "Ben Keller: Moodle's scale does not have their grade" in moodle.said


def test_a_replacement_beside_the_download_is_graded_for_its_student(moodle):
    moodle.hand_in("ben_keller")
    moodle.settle("proofUniquePath = 0\nproofEdgeCount = 0")
    moodle.hand_in("Tim Graf")
    assert len(moodle.grade("--worksheet", moodle.file("sheet.csv", ENGLISH))) == 3
    assert [row[3] for row in worksheet(moodle)] == ["50", "50", "50"]
    folders = zipfile.ZipFile(moodle.out / "moodle-feedback.zip").namelist()
    assert [name.split("_")[:2] for name in folders] == [["Ben Keller", "12"], ["Zoë Müller", "11"], ["Tim Graf", "13"]]


@pytest.mark.parametrize(
    ("status", "total"),
    [
        ("Submitted for grading - 1 hour 59 mins late", "12"),
        ("Submitted for grading - 2 hours 1 min late - Graded", "9.8"),
        ("Zur Bewertung abgegeben - 2 Tage 3 Stunden zu spät", "7.4"),
        ("Submitted for grading - 1 year 2 days late", "0"),
    ],
)
def test_lateness_by_the_day_after_a_grace_period(moodle, status, total):
    moodle.settle("[late]\ngrace_hours = 2\npercent_per_day = 10\npenalty_points = 1")
    assert (
        moodle.grade(*sheet_of(moodle, f"Participant 11,Zoë Müller,,10,,{status}", more=",Status"))["Zoë Müller"][
            "total"
        ]
        == total
    )


def test_canvas_with_split_names_a_group_and_an_excuse(room):
    room.source.mkdir()
    (room.source / "teamrot_812_90311_laby.py").write_text(RIGHT, "utf-8")
    room.settle("proofUniquePath = 0\nproofEdgeCount = 0")
    export = "LastName,FirstName,ID,SIS Login ID,Section,Laby (77)\n    Points Possible,,,,,100.00\n"
    export += "Ott,Ann,812,ao,4b,\nLi,Bo,813,bl,4b,\n"
    assert room.grade("--class-list", room.file("export.csv", export))["Li, Bo"]["login"] == "bl"
    assert "Li, Bo: These may be the other members of a group" in room.said and "Handed in nothing" not in room.said
    room.enter("Li, Bo", "overall", Excused="x")
    assert room.grade()["Li, Bo"]["status"] == "excused"
    assert [row["Laby (77)"] for row in read_csv(room.out / "canvas-gradebook.csv")] == ["100.00", "EX", "100"]


@pytest.mark.parametrize(
    ("there", "comment", "result"),
    [
        ("Seen in class<br />Too short &amp; late", "Good", "Seen in class<br>Good"),
        ("Seen in class Too short &#38; late", "", "Seen in class"),
        ("<p>Too short & late</p>", "", ""),
        ("Too short &amp; late<br>Good<br>See me", "Good", "See me<br>Good"),
        ("Seen in class<br />Good", "Good", "Seen in class<br />Good"),
        ("Not so Good", "Good", "Not so Good<br>Good"),
    ],
)
def test_a_withdrawn_comment_leaves_moodle_and_the_teachers_own_words_stay(there, comment, result):
    assert with_comment(there, comment, ["class", "Too short", "Too short & late"]) == result
