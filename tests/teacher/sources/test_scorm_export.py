import zipfile

import openpyxl
import pytest
from scorm_kit import as_text, ilias_rows, moodle_rows, openolat_rows, pieces
from submissions import COURSE, RIGHT

from grader.core.errors import UsageError
from grader.teacher.platforms import read_class
from grader.teacher.sources import converted, is_export

PROVED = f"{RIGHT}\n#: proofEdgeCount\n#| Über\tn.\n"
SHORT = "class Laby:\n    pass\n"
CLASS = [
    ("Zoë O'Neill", "zoe", pieces(PROVED)),
    ("Bo Short", "bo", [*pieces(SHORT, "2"), *pieces(RIGHT, "2", tag="longer")[1:]]),
]


def saved(rows, path):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    elif path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("archive/SCORM_Laby.xls", as_text(rows))
    else:
        path.write_text(as_text(rows, ";" if path.suffix == ".csv" else "\t"), "cp1252")
    return path


def read(path):
    return read_class(converted(path, COURSE, "", path.parent / "scratch"), COURSE).submissions


@pytest.mark.parametrize("layout", [moodle_rows, ilias_rows, openolat_rows])
@pytest.mark.parametrize("name", ["export.txt", "export.csv", "export.xlsx", "export.zip"])
def test_each_platforms_export_gives_code_and_proofs(layout, name, tmp_path):
    bo, zoe = read(saved(layout(CLASS), tmp_path / name))
    assert (zoe.student, zoe.ids["login"]) == ("zoe" if layout is openolat_rows else "Zoë O'Neill", "zoe")
    assert (zoe.program.source, zoe.proofs, bo.program.source) == (PROVED, {"proofEdgeCount": "Über\tn."}, SHORT)
    assert not zoe.problems and not bo.problems


@pytest.mark.parametrize("layout", [moodle_rows, ilias_rows])
def test_headings_in_another_language(layout, tmp_path):
    head, *rows = layout(CLASS)
    path = saved([[f"colonne {n}" for n in range(len(head))], *rows], tmp_path / "export.csv")
    assert [work.student for work in read(path)] == ["Bo Short", "Zoë O'Neill"]


def test_namesakes_attempts_damage_and_nothing(tmp_path):
    attempts = [
        ("Al Twin", "", pieces(RIGHT, "1", tag="a")),
        ("Al Twin", "", pieces(SHORT, "2", tag="b")),
        ("Cy Again", "", pieces(RIGHT, "3", time=1, tag="c")),
        ("Cy Again", "", pieces(RIGHT + "# later\n", "3", time=2, tag="d")),
        ("Di Cut", "", pieces(RIGHT, "4")[:-1]),
        ("Ed Absent", "", []),
    ]
    one, twin, again, cut, absent = read(saved(moodle_rows(attempts), tmp_path / "export.txt"))
    assert one.student == twin.student and one.key != twin.key and twin.program.source == SHORT
    assert again.program.source.endswith("# later\n") and again.problems[0].key == "keeping.export.attempts"
    assert not cut.program and cut.problems[0].key == "keeping.export.damaged" and not absent.program


def test_a_report_without_responses_is_named_and_a_class_list_is_none(tmp_path):
    with pytest.raises(UsageError, match="with the responses"):
        read(saved(moodle_rows([("Ada", "ada", [])]), tmp_path / "basic.csv"))
    assert not is_export(saved([["Name", "Login"], ["Ada", "ada"]], tmp_path / "class.csv"))


def test_an_export_in_a_folder_joins_mailed_work_unless_a_student_handed_it_in(tmp_path):
    (folder := tmp_path / "class").mkdir()
    (folder / "cy.py").write_text(SHORT)
    export = saved(moodle_rows(CLASS), folder / "export.csv")
    assert [work.student for work in read(folder)] == ["Bo Short", "cy", "Zoë O'Neill"]
    export.rename(folder / "cy.txt")
    assert [work.student for work in read(folder)] == ["cy"]
