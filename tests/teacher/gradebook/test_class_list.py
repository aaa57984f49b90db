import unicodedata
from contextlib import suppress

import pytest
from classroom import write_xlsx
from hypothesis import given
from hypothesis import strategies as st

from grader.core.errors import UsageError
from grader.intake.folders.model import Submission
from grader.teacher.gradebook.roster import roster
from grader.teacher.gradebook.stored.record import Record
from grader.teacher.lists.class_list import read_class_list


def matched(tmp_path, names, text, encoding="utf-8"):
    path = tmp_path / "list.csv"
    path.write_bytes(text.encode(encoding))
    students, attention = roster(
        [Submission(str(n), name) for n, name in enumerate(names)], {path.name: read_class_list(path)}, Record()
    )
    return [s.name for s in students if not s.handed_in], [item.message.key for item in attention]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Zoë Müller\nTim Graf", "utf-8"),
        ("Müller, Zoë\r\nTim Graf\r\n\r\n", "cp1252"),
        ("Müller;Zoë\nTim;Graf\n", "utf-8"),
        ("NAME\nMUELLER ZOE\nTim Graf\n", "utf-8-sig"),
        (unicodedata.normalize("NFD", "Schüler/in\nZoë Müller\nTim Graf\n"), "utf-8"),
        ("Klasse 4b;;\n;;\nNr.;Name;Vorname\n1;Müller;Zoë\n;;\n2;Graf;Tim\n", "cp1252"),
        ("sep=;\nNachname;Vorname\nMuller;Zoe\nGraf;Tim\n", "utf-8"),
        ("First name\tLast name\tE-mail\nZoë\tMüller\tz@example.org\nTim\tGraf\t\n", "utf-16"),
        ('name,first name,id\n"Zoë Müller",Zoë,1\nTim Graf,Tim,0\n', "utf-8"),
    ],
)
def test_lists_as_people_save_them(tmp_path, text, encoding):
    assert matched(tmp_path, ["Zoë Müller"], text, encoding) == (["Tim Graf"], [])


def test_a_workbook_with_a_cover_sheet(tmp_path):
    write_xlsx(tmp_path / "list.xlsx", [["Cover"]], [[], ["", "Vorname", "Name"], ["", "Zoë", "Müller"]])
    assert [person.name for person in read_class_list(tmp_path / "list.xlsx")] == ["Zoë Müller"]


def test_the_closer_spelling_wins(tmp_path):
    assert matched(tmp_path, ["Anna Muller"], "Anna Müller\nAnna Muller") == (["Anna Müller"], [])
    assert matched(tmp_path, ["Simon Peter"], "Peter Simon\nSimon Peter") == (["Peter Simon"], [])


def test_namesakes_are_counted_and_not_guessed_at(tmp_path):
    assert matched(tmp_path, ["Anna Alt"], "Anna Alt\nAnna Alt") == (["Anna Alt"], ["gradebook.namesakes"])


def test_folders_named_after_logins(tmp_path):
    text = "Name,E-mail\nZoë Müller,zmueller@example.org\nTim Graf,tgraf@example.org"
    assert matched(tmp_path, ["ZMueller", "guest"], text) == (["Tim Graf"], ["gradebook.not_listed"])


def test_a_list_without_names_is_refused(tmp_path):
    with pytest.raises(UsageError, match=r"row 1.*Give the list a header"):
        matched(tmp_path, ["Tim Graf"], "Klasse 4b\nTim Graf")


def test_what_was_entered_for_an_absent_student_holds_once_they_hand_in(room):
    room.hand_in("Zoë Müller_1_assignsubmission_file")
    room.settle('[late]\npenalty_percent = 50\nstudents = ["Tim Graf"]')
    room.grade("--class-list", room.file("list.csv", "Müller, Zoë\nGraf, Tim"))
    room.enter("Graf, Tim", "overall", Extension="x")
    assert room.grade()["Graf, Tim"]["grade"] == ""
    room.hand_in("Tim Graf_2_assignsubmission_file")
    assert [room.grade()["Tim Graf"][column] for column in ("total", "late")] == ["12", "extension"]
    assert "not in this download" not in room.said


NAMES = st.sampled_from(
    ["Anna Müller", "Müller Anna", "anna mueller", "Anna Muller", "Bo Li", "Li, Bo", "con", "李 明"]
)


@given(st.lists(NAMES, min_size=1, max_size=6), st.lists(NAMES, min_size=1, max_size=6))
def test_nobody_vanishes_or_is_merged(tmp_path_factory, handed_in, listed):
    path = tmp_path_factory.getbasetemp() / "names.csv"
    path.write_text("\n".join(listed), "utf-8")
    with suppress(UsageError):
        students, _ = roster(
            [Submission(str(n), name) for n, name in enumerate(handed_in)], {path.name: read_class_list(path)}, Record()
        )
        assert sorted(student.name for student in students if student.handed_in) == sorted(handed_in)
        assert len(students) >= len(listed)
        assert len({s.key for s in students}) == len({s.slug for s in students}) == len(students)
        assert len({s.label for s in students}) == len(students)
