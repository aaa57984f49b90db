import re
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from submissions import COURSE

from grader.core.errors import UsageError
from grader.core.formats.numbers import number, parse_number
from grader.core.texts import LANGUAGES, Texts
from grader.teacher.gradebook.marking.marks import BLANK
from grader.teacher.gradebook.marking.marks_sheet import Edit, as_cell, read_sheets, read_typed
from grader.teacher.gradebook.marking.sheet_editing import edited
from grader.teacher.gradebook.plan import course_tasks, make_plan
from grader.teacher.gradebook.rules.scales import make_scale
from grader.teacher.gradebook.rules.settings import Settings, read_settings
from grader.teacher.gradebook.rules.settings_file import settings_template
from grader.teacher.lists.class_list import read_class_list


def settings_of(folder, text, encoding="utf-8"):
    (folder / "settings.toml").write_bytes(text.encode(encoding))
    return read_settings(folder / "settings.toml")


@pytest.mark.parametrize(
    ("scale", "grades"),
    [
        ("", {"0": "1", "60": "4", "65": "4.3", "67": "4.4", "66.99": "4.3", "100": "6"}),
        ("step = 0.5", {"55": "4", "54.99": "3.5", "65": "4.5"}),
        ("step = 0.25\nfull_at = 90", {"90": "6", "100": "6", "45": "3.5"}),
        ('kind = "German"', {"92": "1", "91.99": "2", "50": "4", "30": "5", "29.9": "6"}),
        ('kind = "german-15"', {"95": "15", "94.9": "14", "45": "5", "40": "4", "33": "3", "20": "1", "19": "0"}),
        ('kind = "percent"', {"0": "0", "12.5": "13", "100": "100"}),
        ("[scale.table]\npass = 60.1\nfail = 0\ngood = 80", {"60.1": "pass", "60": "fail", "80": "good"}),
    ],
)
def test_scales(tmp_path, scale, grades):
    grade = settings_of(tmp_path, f"[scale]\n{scale}").scale.grade
    assert {percent: grade(Fraction(percent) / 100) for percent in grades} == grades


@given(st.fractions(0, 1), st.sampled_from([Fraction(1, 10), Fraction(1, 4), Fraction(1, 2)]))
def test_the_swiss_grade_is_the_nearest_step(share, step):
    assert -step / 2 < Fraction(make_scale("swiss", step).grade(share)) - (1 + 5 * share) <= step / 2


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_template_changes_nothing_and_each_of_its_lines_is_valid(tmp_path, lang):
    template = settings_template(course_tasks(COURSE), (e.unit for e in COURSE.exercises), "Laby", Texts(lang))
    assert settings_of(tmp_path, template, "utf-8-sig") == Settings(tmp_path / "settings.toml")
    settings = settings_of(tmp_path, re.sub(r"(?m)^# (?=\w+ = |\"Anna)", "", template), "utf-16")
    assert list(make_plan(COURSE, settings, None).tasks) == course_tasks(COURSE)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('langauge = "de"', 'nearest is "language"'),
        ("[late]\npenalty_procent = 5", 'nearest is "late.penalty_percent"'),
        ("[scael]\nstep = 1", 'nearest is "scale"'),
        ('[scale]\nlanguage = "de"', "belongs at the top"),
        ('[points]\nlanguage = "de"', "belongs at the top"),
        ('[scale]\nkind = "swis"', 'nearest is "swiss"'),
        ("[scale]\nstep = 0,5", "line 2.*numbers with a point"),
        ("[scale]\nstep = 0.3", "must divide"),
        ("[scale.table]\nA = 50", "one grade from 0"),
        ("[points]\ndijkstr = 3", 'nearest is "dijkstra"'),
        ("[points]\nbfs = nan", "from 0 to 1000"),
        ('exercises = ["grpahs"]', "Did you mean graphs"),
        ('exercises = ["bfs"]\n[points]\nbfs = 0', "more than 0 points"),
        ("version = 2", "newer release"),
    ],
)
def test_mistakes_in_the_settings(tmp_path, text, words):
    with pytest.raises(UsageError, match=f"settings.toml.*{words}"):
        make_plan(COURSE, settings_of(tmp_path, text), None)


@pytest.mark.parametrize(
    ("only", "count"), [(None, 2), (["graphs"], 2), (["isTree"], 0), (["bfs", "proofEdgeCount"], 1)]
)
def test_which_proofs_count(only, count):
    assert sum(task.is_proof for task in make_plan(COURSE, Settings(Path()), only).tasks) == count


@given(st.integers(0, 100_000))
def test_numbers_come_back(hundredths):
    value = Fraction(hundredths, 100)
    assert parse_number(number(value)) == parse_number(number(value).replace(".", ",")) == value


TEXT = st.text(max_size=20) | st.sampled_from(["=1+1", "_x0041_", "a\r\n b", "007", "#N/A"])


@settings(max_examples=25)
@given(st.lists(st.tuples(TEXT, st.none() | st.integers(0, 400)), min_size=1, max_size=4))
def test_a_sheet_gives_back_what_was_written(rows):
    written = [BLANK._replace(points=n and Fraction(n, 4), comment=as_cell(text)) for text, n in rows]
    edits = [Edit(None, {"student": "A", "points": typed.points, "comment": typed.comment}) for typed in written]
    (table,) = read_sheets(Path("marks.xlsx"), edited(None, [], edits, Texts("de")))
    assert [read_typed(row, BLANK) for row in table.rows] == written


def test_a_language_without_catalogues_gets_an_english_sheet():
    (table,) = read_sheets(Path("marks.xlsx"), edited(None, [], [Edit(None, {"student": "A"})], Texts("fr")))
    assert (table.tab, table.header[:3]) == ("Marks", ["Student", "Task", "Points"])


PIECES = [
    *("Student", "Task", "Points", "Name", "ID", "Section", "Grade", "Scale", "Student;Task;Points\n", "m1-a-b", "7,5"),
    *(
        "[scale]",
        "[points]",
        "kind",
        "step",
        "table",
        "late",
        " = ",
        "1e999",
        "{}",
        "[]",
        "true",
        "0",
        "²",
        "PK\x03\x04",
    ),
    *';,\t\n"\0.',
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join).map(str.encode) | st.binary(max_size=40))
def test_any_file_is_read_or_refused(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "anything"
    path.write_bytes(data)
    with suppress(UsageError):
        assert all(person.name for person in read_class_list(path))
    with suppress(UsageError):
        assert all(
            isinstance(read_typed(row, BLANK).points, Fraction | None) for row in read_sheets(path, data)[0].rows
        )
    with suppress(UsageError):
        assert read_settings(path).scale.grade(Fraction(0))
