import unicodedata

import pytest
from download_kit import SKELETON, as_folder, as_zip, code, graded, read, said, zipped

from grader.core.errors import UsageError

ZOE = "Zoë Müller"
ZOE_DECOMPOSED = unicodedata.normalize("NFD", ZOE)
WORK = "4b - Student Work"
OLAT = "ita_Laby_2027-01-04T09-15"

DOWNLOADS = {
    "moodle folders": (
        {
            f"{ZOE_DECOMPOSED}_4711_assignsubmission_file/laby.py": code("zoe"),
            f"{ZOE}_4711_assignsubmission_onlinetext/onlinetext.html": "<p>Hi</p>",
            f"{ZOE}_4712_assignsubmission_file_/src/Laby.PY": code("namesake"),
            "Jo [Ann] (B)_5_assignsubmission_file/scan.pdf": "%PDF",
            "Default group_assignsubmission_file/laby.py": code("group"),
        },
        {
            "moodle-4711": (ZOE, "zoe"),
            "moodle-4712": (ZOE, "namesake"),
            "moodle-5": ("Jo [Ann] (B)", None),
            "moodle-Default group": ("Default group", "group"),
        },
    ),
    "moodle flat": (
        {
            f"{ZOE}_4711_assignsubmission_file_mein_laby.py": code("zoe"),
            "bmeier_Ben Meier_12_assignsubmission_file_abgabe.zip": {"laby/laby.py": code("ben")},
            "Eva_13_assignsubmission_file_src/laby.py": code("eva"),
            "added by hand/laby.py": code("added"),
            "Urs_14_assignsubmission_file_laby-checkpoint.py": code("checkpoint"),
            "._Urs_14_assignsubmission_file_laby.py": "",
        },
        {
            "moodle-4711": (ZOE, "zoe"),
            "moodle-12": ("bmeier Ben Meier", "ben"),
            "moodle-13": ("Eva", "eva"),
            "moodle-14": ("Urs", None),
            "added by hand": ("added by hand", "added"),
        },
    ),
    "canvas": (
        {
            "müllerzoë_LATE_812_90311_laby-1.py": code("zoe"),
            "meierben_813_90400_laby.py": code("later"),
            "meierben_813_90312_laby-2.py": code("earlier"),
            "meierben_814_text.html": "<p>Sorry</p>",
            "LATE_anon_x7Yk2_90500_laby.py": code("anon"),
        },
        {
            "canvas-812": ("müllerzoë", "zoe"),
            "canvas-813": ("meierben", "later"),
            "canvas-814": ("meierben", None),
            "canvas-anon-x7Yk2": ("anon x7Yk2", "anon"),
        },
    ),
    "ilias": (
        {
            "Laby/Laby.xlsx": "",
            "Laby/Abgaben/Mueller_Zoe_z_mueller_77/Verspaetete Abgabe - laby.py": code("zoe"),
            "Laby/Abgaben/Meier_Ben_bm_78/laby.py": code("first"),
            "Laby/Abgaben/Meier_Ben_bm_78/laby (2).py": code("second"),
            "Laby/Abgaben/Team 3/Ott_Eva_eo_79/laby.py": code("team"),
            "Laby/Abgaben/Team 3/Ott_Urs_uo_80/": "",
        },
        {
            "ilias-77": ("Zoe Mueller", "zoe"),
            "ilias-78": ("Ben Meier", "second"),
            "ilias-79": ("Eva Ott", "team"),
            "ilias-80": ("Urs Ott", "team"),
        },
    ),
    "teams": (
        {
            f"{WORK}/Submitted files/{ZOE}/Week 3/Version 9/laby.py": code("nine"),
            f"{WORK}/Submitted files/{ZOE}/Week 3/Version 10/laby.py": code("ten"),
            f"{WORK}/Submitted files/{ZOE}/Turtle/Version 11/star.py": "print('*')",
            f"{WORK}/Submitted files/Ben/Week 3/laby.py": code("ben"),
            f"{WORK}/Submitted files/Urs/Turtle/Version 1/star.py": "print('*')",
            f"{WORK}/Working files/{ZOE_DECOMPOSED}/Week 3/laby.py": code("draft"),
            f"{WORK}/Working files/Eva/Week 3/laby.py": code("draft"),
        },
        {ZOE: (ZOE, "ten"), "Ben": ("Ben", "ben"), "Eva": ("Eva", None), "Urs": ("Urs", None)},
    ),
    "openolat": (
        {
            f"{OLAT}/results.xlsx": "",
            f"{OLAT}/solutions/laby.py": code("model"),
            f"{OLAT}/Müller_Zoë_zm/1_task/laby.py": SKELETON,
            f"{OLAT}/Müller_Zoë_zm/2_submissions/laby.py.txt": code("zoe"),
            f"{OLAT}/Müller_Zoë_zm/2_submissions/Late_submission.txt": "",
            f"{OLAT}/Müller_Zoë_zm/3_corrections/laby.py": code("teacher"),
            f"{OLAT}/Müller_Zoë_zm/4_revisions_1/laby.py": code("revised"),
            f"{OLAT}/Meier_Ben_bm/1_task/laby.py": SKELETON,
        },
        {"Müller_Zoë_zm": (ZOE, "zoe"), "Meier_Ben_bm": ("Ben Meier", None)},
    ),
    "plain folders": (
        {
            "anna/laby.py": code("anna"),
            "anna/.git/HEAD": "",
            "reference/laby.py": code("reference"),
            "wrong_off_by_1/whatever.py": code("wrong"),
            "nothing/": "",
            "ben.zip": {"laby.py": code("ben")},
            "Musterlösung/laby.py": code("model"),
            "class list.csv": "",
            "__MACOSX/anna/._laby.py": "",
        },
        {
            "anna": ("anna", "anna"),
            "reference": ("reference", "reference"),
            "wrong_off_by_1": ("wrong_off_by_1", "wrong"),
            "nothing": ("nothing", None),
            "ben": ("ben", "ben"),
        },
    ),
    "plain flat": (
        {
            "a.b.py.txt": code("ab"),
            "anna_2027_01_laby.py": code("anna"),
            "ben_2027_01_laby.py": code("ben"),
            "carla.pdf": "%PDF",
        },
        {
            "a.b": ("a.b", "ab"),
            "anna_2027_01_laby": ("anna_2027_01_laby", "anna"),
            "ben_2027_01_laby": ("ben_2027_01_laby", "ben"),
            "carla": ("carla", None),
        },
    ),
}

PACKINGS = {
    "zip": as_zip,
    "folder": as_folder,
    "folder in a zip": lambda tmp, files: as_zip(tmp, {f"4b/{path}": data for path, data in files.items()}),
    "zip in a zip": lambda tmp, files: as_zip(tmp, {"inner.zip": files}),
    "zip in a folder": lambda tmp, files: as_folder(tmp, {"inner.zip": files, "worksheet.csv": ""}),
    "backslashes": lambda tmp, files: as_zip(tmp, {"./" + p.replace("/", "\\"): data for p, data in files.items()}),
}


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("name", DOWNLOADS)
def test_everyone_is_found_with_the_right_file(tmp_path, name, packing):
    files, expected = DOWNLOADS[name]
    download = read(PACKINGS[packing](tmp_path, files))
    assert (download.layout, graded(download)) == (name.split()[0], expected)


def by_key(tmp_path, name):
    return {submission.key: submission for submission in read(as_zip(tmp_path, DOWNLOADS[name][0])).submissions}


@pytest.mark.parametrize(
    ("name", "late"),
    [("canvas", {"canvas-812", "canvas-anon-x7Yk2"}), ("ilias", {"ilias-77"}), ("openolat", {"Müller_Zoë_zm"})],
)
def test_lateness(tmp_path, name, late):
    assert {key for key, submission in by_key(tmp_path, name).items() if submission.late} == late


def test_moodle_gives_the_way_back(tmp_path):
    zoe = by_key(tmp_path, "moodle flat")["moodle-4711"]
    assert (zoe.ids, zoe.folder) == ({"moodle": "4711"}, f"{ZOE}_4711_assignsubmission_file")


def test_the_teacher_hears_of_work_that_is_not_graded(tmp_path):
    teams, olat = by_key(tmp_path, "teams"), by_key(tmp_path, "openolat")
    assert not teams[ZOE].problems
    assert "never handed in" in said(teams["Eva"])
    assert olat["Müller_Zoë_zm"].rivals == ("4_revisions_1/laby.py",)
    assert "scan.pdf" in said(by_key(tmp_path, "moodle folders")["moodle-5"])


def test_two_assignments_with_mazes_need_the_teacher(tmp_path):
    source = as_zip(tmp_path, {f"Submitted files/Ben/Laby {n}/Version 1/laby.py": code(str(n)) for n in (1, 2)})
    with pytest.raises(UsageError, match='--assignment: "Laby 1", "Laby 2"'):
        read(source)
    with pytest.raises(UsageError, match="no assignment named"):
        read(source, assignment="Laby 3")
    assert graded(read(source, assignment="laby 2")) == {"Ben": ("Ben", "2")}


def test_downloads_of_two_groups_are_one_class(tmp_path):
    files = {f"group {n}.zip": {f"S{n}_{n}_assignsubmission_file/laby.py": code(str(n))} for n in (1, 2)}
    assert graded(read(as_folder(tmp_path, files))) == {"moodle-1": ("S1", "1"), "moodle-2": ("S2", "2")}


@pytest.mark.parametrize(
    "inner",
    ["Ben_1_assignsubmission_file/laby.py", "Submitted files/Ben/A/laby.py", "2_task/laby.py", "a/Version 1/laby.py"],
)
@pytest.mark.parametrize("others", [1, 3])
def test_one_students_file_names_do_not_decide_the_layout(tmp_path, inner, others):
    files = {f"anna/{inner}": code("anna")} | {f"s{n}/laby.py": code(str(n)) for n in range(others)}
    download = read(as_zip(tmp_path, files))
    assert download.layout == "plain"
    assert graded(download) == {"anna": ("anna", "anna")} | {f"s{n}": (f"s{n}", str(n)) for n in range(others)}


@pytest.mark.parametrize(
    "files",
    [
        ["laby.py"],
        ["src/laby.py"],
        ["mein.py", "tools.py"],
        ["laby.py", "old/laby.py", "lib/tools.py"],
        ["src/laby.py", "docs/a.md"],
    ],
)
def test_a_class_of_one(tmp_path, files):
    source = as_folder(tmp_path, {f"anna/{path}": "x = 1" if "tools" in path else code("a") for path in files})
    assert graded(read(source)) == {"anna": ("anna", "a")}


def test_a_plain_class_with_versions_is_not_one_student_of_teams(tmp_path):
    files = {f"4b/{name}/Version 1/laby.py": code(name) for name in ("anna", "ben")}
    assert graded(read(as_zip(tmp_path, files))) == {"anna": ("anna", "anna"), "ben": ("ben", "ben")}


def test_teams_without_its_top_folders(tmp_path):
    files = {f"{name}/Laby/Version {n}/laby.py": code(str(n)) for name in "AB" for n in (9, 10)}
    download = read(as_zip(tmp_path, files))
    assert (download.layout, graded(download)) == ("teams", {"A": ("A", "10"), "B": ("B", "10")})


def test_plain_namesakes_stay_apart(tmp_path):
    files = {f"{ZOE_DECOMPOSED}/laby.py": code("1"), f"{ZOE}/laby.py": code("0"), f"{ZOE}.py": code("2")}
    assert graded(read(as_zip(tmp_path, files))) == {ZOE + "+" * n: (ZOE, str(n)) for n in range(3)}


def test_the_handout_beside_the_students_is_no_student(tmp_path):
    download = read(as_zip(tmp_path, {"laby.py": SKELETON, "anna/laby.py": code("a"), "ben/laby.py": SKELETON}))
    assert graded(download) == {"anna": ("anna", "a"), "ben": ("ben", "")}
    assert "hand-out" in said(download)


@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp850", "cp1252"])
@pytest.mark.parametrize("name", [ZOE, "René Weiß", "Özlem Bär"])
def test_names_in_old_zips(tmp_path, encoding, name):
    raw = name.encode(encoding)
    data = zipped({f"{'#' * len(raw)}/laby.py": code("z")}).replace(b"#" * len(raw), raw)
    assert graded(read(as_zip(tmp_path, data))) == {name: (name, "z")}


@pytest.mark.parametrize("students", [("Anna Alt", "Ben"), ("test-anna", "old ben", "cleo")])
def test_a_surname_is_no_draft_folder(tmp_path, students):
    source = as_zip(tmp_path, {f"4b/{name}/laby.py": code(name) for name in students})
    assert graded(read(source)) == {name: (name, name) for name in students}


@pytest.mark.parametrize("student", ["4b/{}.py", "4b/{}/laby.py"])
@pytest.mark.parametrize("place", ["", "4b/"])
def test_the_handout_does_not_make_one_student_of_a_class(tmp_path, student, place):
    handout = {f"{place}laby.py": SKELETON, f"{place}proofs.md": "", f"{place}lesson.html": ""}
    students = ("anna", "ben", "cleo")
    source = as_zip(tmp_path, handout | {student.format(name): code(name) for name in students})
    assert graded(read(source)) == {name: (name, name) for name in students}


def test_a_late_addition_beside_the_platforms_zip(tmp_path):
    moodle = {f"S{n}_{n}_assignsubmission_file/laby.py": code(str(n)) for n in (1, 2, 3)}
    download = read(as_folder(tmp_path, {"download.zip": moodle, "Cleo/laby.py": code("cleo")}))
    assert graded(download) == {"Cleo": ("Cleo", "cleo")} | {f"moodle-{n}": (f"S{n}", str(n)) for n in (1, 2, 3)}


def test_a_full_stop_for_a_first_name_does_not_hide_a_student(tmp_path):
    files = {". Suharto_1_assignsubmission_file/laby.py": code("s"), "Ben_2_assignsubmission_file/laby.py": code("b")}
    assert graded(read(as_zip(tmp_path, files))) == {"moodle-1": (". Suharto", "s"), "moodle-2": ("Ben", "b")}


@pytest.mark.parametrize("layout", ["Abgaben/{}_77/laby.py", OLAT + "/{}/2_submissions/laby.py"])
@pytest.mark.parametrize(
    ("folder", "name", "login"),
    [("von_Arx_Jo_j_va", "von Arx Jo", "j_va"), ("Ott_Eva_e_ott", "Eva Ott", "e_ott"), ("Ott_Eva_EO", "Eva Ott", "EO")],
)
def test_underscores_in_names_and_logins(tmp_path, layout, folder, name, login):
    (one,) = read(as_zip(tmp_path, {layout.format(folder): code("x")})).submissions
    assert (one.student, one.ids["login"]) == (name, login)


def test_a_teams_paths_name_no_member(tmp_path):
    files = {"Abgaben/Team 1/Alt_Eva_ea_1/laby.py": code("x"), "Abgaben/Team 1/Ott_Urs_uo_2/laby.py": SKELETON}
    for member in read(as_zip(tmp_path, files)).submissions:
        assert (member.program.file, member.other_files) == ("1/laby.py", ("2/laby.py",))


@pytest.mark.parametrize("name", ["labypy.sec", "laby (2)py.sec", "labypy (2).sec", "Late Submission - labypy.sec"])
def test_ilias_secures_python_files(tmp_path, name):
    files = {name: "import tools\n" + code("x"), "toolspy.sec": "A = 1", "proofsmd.sec": "## proofEdgeCount\nSo."}
    (one,) = read(as_zip(tmp_path, {f"Abgaben/Alt_Eva_ea_1/{n}": text for n, text in files.items()})).submissions
    assert (one.program.file[-3:], list(one.program.modules), list(one.proofs)) == (
        ".py",
        ["tools"],
        ["proofEdgeCount"],
    )
    assert one.late == name.startswith("Late")


@pytest.mark.parametrize("line", ["<p>{}</p>\n", "{}<br />\n", "<div><span>{}</span></div>", "{}\n"])
@pytest.mark.parametrize("path", ["A B_1_assignsubmission_onlinetext/onlinetext.html", "ab_12_text.html"])
def test_code_pasted_as_online_text(tmp_path, line, path):
    source = code("<x>").replace("\n\n", "\n")
    lines = (text.replace("<", "&lt;").replace("    ", "&nbsp; &nbsp; ") for text in source.splitlines())
    page = f"<!DOCTYPE html><html><head><title>A</title></head><body>{''.join(map(line.format, lines))}</body></html>"
    assert read(as_zip(tmp_path, {path: page})).submissions[0].program.source == source


def test_a_remark_as_online_text_is_no_program(tmp_path):
    files = {"A B_1_assignsubmission_onlinetext/onlinetext.html": "<p>Sorry, def late</p>"}
    assert read(as_zip(tmp_path, files)).submissions[0].program is None
