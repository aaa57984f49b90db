"""An evening with Moodle, in any order, and killed at any moment. LABY_LONG=N tries N times as many."""

import csv
import html
import io
import os
import re
import shutil
import tempfile
import zipfile
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

import pytest
from classroom import WRONG
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from submissions import RIGHT
from teachers_page import TeachersPage, moodle_zip, without_threads

from grader.teacher.results.results_folder import ResultsFolder

NAMES, PATH, OWN_WORDS = ("Anna Meier", "Ben O'Neil", "Zoë Müller"), "proofUniquePath", "Seen in class"
CODES = {RIGHT: 12, RIGHT + "# again\n": 12, WRONG: 0, WRONG + "# again\n": 0}
COMMENTS = ("", "Good", "Good\n= see me & Ben's <b>", "Look at line 3 again.")
students, codes = st.sampled_from(NAMES), st.sampled_from(list(CODES))
kills = st.none() | st.integers(0, 30)


class Killed(BaseException):
    pass


@dataclass
class Moodle:
    """It keeps grades and comments between uploads, and passes over an empty grade."""

    files: dict = field(default_factory=lambda: {name: {"laby.py": WRONG} for name in NAMES})
    grades: dict = field(default_factory=dict)
    comments: dict = field(default_factory=lambda: {NAMES[0]: OWN_WORDS})

    def download(self, names):
        return moodle_zip({f"{name}_{NAMES.index(name) + 1}".replace("'", ""): self.files[name] for name in names})

    def worksheet(self):
        text = io.StringIO()
        rows = (
            (f"Participant {n}", name, self.grades.get(name, ""), "50.00", self.comments.get(name, ""))
            for n, name in enumerate(NAMES, 1)
        )
        csv.writer(text).writerows([("Identifier", "Full name", "Grade", "Maximum grade", "Feedback comments"), *rows])
        return text.getvalue()

    def upload(self, rows):
        for name, row in rows.items():
            self.grades |= {name: f"{float(row['Grade']):.2f}"} if row["Grade"] else {}
            self.comments[name] = row["Feedback comments"].replace("<br>", "<br />")


def rows_of(data):
    return {row["Full name"]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""))}


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.patch, self.root = pytest.MonkeyPatch(), Path(tempfile.mkdtemp())
        without_threads(self.patch)
        self.page = TeachersPage(self.root / "term", exercises=["countEdges", PATH], **{"points.countEdges": 12})
        self.moodle, self.downloaded = Moodle(), {}
        self.handed_in, self.marks, self.comments = set(), {}, {}
        self.codes = {}  # by drop, in their order: each student's new code in it
        self.photos = {name: set() for name in NAMES}
        self.unnamed, self.undoable, self.restarts = {}, [], 0

    def teardown(self):
        self.patch.undo()
        shutil.rmtree(self.root)

    def done(self, action, kill):
        """After `kill` changes on disk, none succeeds. The teacher starts again, and repeats what was not taken."""
        before, left = self.stored(), [kill]

        def mortal(change):
            def changing(*args, **named):
                left[0] -= 1
                if left[0] < 0:
                    raise Killed
                return change(*args, **named)

            return changing

        with pytest.MonkeyPatch.context() as patch, suppress(Killed):
            for name in () if kill is None else ("replace", "rename", "link", "rmdir"):
                patch.setattr(os, name, mortal(getattr(os, name)))
            assert not action()
            return
        self.page.restart()
        self.restarts += 1
        if self.stored() == before:
            assert not action()
        elif not (self.page.out / "OUT-OF-DATE.txt").exists() and before[0] and self.stored()[:2] != before[:2]:
            assert not self.page.folder.needs_grading
        self.page.get("index.html")

    def stored(self):
        folder = ResultsFolder(self.page.out)
        return folder.drops, folder.decisions, {slot: line.typed for slot, line in _lines(folder)}

    def arrives(self, files, kill, new_code, by_command=False):
        def by_the_command():
            source = Path(tempfile.mkdtemp(dir=self.root))
            for name, data in files.items():
                (source / name).write_bytes(data if isinstance(data, bytes) else data.encode())
            ResultsFolder(self.page.out).grade(source, {"jobs": 1}, strict=True)

        self.done(by_the_command if by_command else lambda: self.page.drop(files), kill)
        self.codes[self.page.folder.drops[-1].number] = new_code

    @initialize(kill=kills)
    def the_first_download(self, kill):
        self.a_download(None, WRONG, set(NAMES), kill, False)

    @rule(student=students, code=codes, others=st.sets(students), kill=kills, by_command=st.booleans())
    def a_download(self, student, code, others, kill, by_command):
        if student:
            self.moodle.files[student] = {"laby.py": code}
        now = {name: self.moodle.files[name]["laby.py"] for name in NAMES if name in others or name == student}
        files = {"class.zip": self.moodle.download(now), "sheet.csv": self.moodle.worksheet()}
        self.arrives(files, kill, {n: c for n, c in now.items() if self.downloaded.get(n) != c}, by_command)
        self.downloaded |= now
        self.handed_in |= {code.encode() for code in now.values()}

    @rule(student=students, code=codes, kill=kills, by_command=st.booleans())
    def code_by_mail(self, student, code, kill, by_command):
        self.arrives({f"{student}.py": code}, kill, {student: code}, by_command)
        self.handed_in.add(code.encode())

    @rule(student=students, kill=kills)
    def a_photo_by_mail(self, student, kill):
        photo = b"\xff\xd8\xff" + str(len(self.codes)).encode()
        self.arrives({f"{student}.jpg": photo}, kill, {})
        self.handed_in.add(photo)
        self.photos[student].add(photo)

    @rule(code=codes, kill=kills)
    def code_without_a_name(self, code, kill):
        self.arrives({"laby.py": code}, kill, {})
        self.unnamed[max(self.codes)] = code
        self.handed_in.add(code.encode())

    @precondition(lambda self: self.page.hand_ins("waiting"))
    @rule(student=students, kill=kills)
    def an_assignment(self, student, kill):
        one = self.page.hand_ins("waiting")[0]
        self.done(lambda: self.page.post("decide", assign=one.id, name=student), kill)
        self.decided(one.drops[0], {student: self.unnamed[one.drops[0]]})

    @precondition(lambda self: self.mailed())
    @rule(kill=kills)
    def mailed_code_is_set_aside(self, kill):
        one = self.mailed()[-1]
        self.done(lambda: self.page.post("decide", aside=one.id), kill)
        self.decided(one.drops[0], {})

    def mailed(self):
        return [one for one in self.page.hand_ins("counts") if one.name.endswith(".py")]

    def decided(self, drop, new_code):
        self.undoable.append((drop, self.codes[drop]))
        self.codes[drop] = new_code

    @precondition(lambda self: self.undoable)
    @rule(kill=kills)
    def undo(self, kill):
        self.done(self.page.undo, kill)
        drop, self.codes[drop] = self.undoable.pop()

    @rule(student=students, points=st.integers(0, 4), kill=kills)
    def a_mark(self, student, points, kill):
        self.done(lambda: self.page.mark(student, PATH, str(points)), kill)
        self.marks[student] = points

    @rule(student=students, comment=st.sampled_from(COMMENTS), kill=kills)
    def a_comment(self, student, comment, kill):
        self.done(lambda: self.page.mark(student, "overall", comment=comment), kill)
        self.comments[student] = comment

    @rule(kill=kills)
    def a_regrade(self, kill):
        self.done(lambda: self.page.post("grade"), kill)
        self.page.folder.publish()
        assert (self.page.out / "moodle-worksheet.csv").read_bytes() == self.page.get("moodle-worksheet.csv").data
        assert not (self.page.out / "OUT-OF-DATE.txt").exists()

    @rule(kill=kills)
    def a_round_trip(self, kill):
        self.moodle.upload(rows_of(self.page.get("moodle-worksheet.csv").data))
        for name in NAMES:
            wanted = [OWN_WORDS] * (name == NAMES[0]) + self.comments.get(name, "").splitlines()
            assert [html.unescape(line) for line in self.moodle.comments[name].split("<br />") if line] == wanted
        self.arrives({"sheet.csv": self.moodle.worksheet()}, kill, {})

    @invariant()
    def no_byte_is_lost(self):
        kept = set()
        for path in (path for path in (self.page.out / "handed-in").glob("[0-9]*/**/*") if path.is_file()):
            archive = zipfile.ZipFile(path) if path.suffix == ".zip" else None
            kept |= set(map(archive.read, archive.namelist())) if archive else {path.read_bytes()}
        assert self.handed_in <= kept

    @invariant()
    def the_latest_code_and_every_photo_and_mark_count(self):
        latest = {name: code for new in self.codes.values() for name, code in new.items()}
        entries = self.page.entries()
        assert {name: entry.student.program.source for name, entry in entries.items()} == latest
        for name, entry in entries.items():
            assert {(self.page.out / file.link).read_bytes() for file in entry.student.attachments} == self.photos[name]
            assert entry.total == CODES[latest[name]] + self.marks.get(name, 0)
            assert entry.overall.comment == self.comments.get(name, "")

    @invariant()
    def the_upload_equals_the_page(self):
        shown = re.findall(r"<b data-sent>(.*?)</b>", self.page.get("hand-back.html").text)
        rows = rows_of(self.page.get("moodle-worksheet.csv").data)
        for (name, entry), value in zip(self.page.entries().items(), shown, strict=True):
            if entry.status == "final":
                assert rows[name]["Grade"] == value and abs(Fraction(value) - entry.total * 50 / 16) <= Fraction(1, 200)
            else:
                assert value == "–" and rows[name]["Grade"] in ("", self.moodle.grades.get(name))


def _lines(folder):
    marks = folder.current().marks.lines if folder.is_graded else {}
    return [((who, task), line) for who, lines in marks.items() for task, line in lines.items() if not line.is_blank]


def test_a_second_round_trip_with_kills():
    evening, anna = Evening(), NAMES[0]
    try:
        evening.the_first_download(kill=6)
        for step, *values in (
            (evening.a_mark, anna, 2, None),
            (evening.a_comment, anna, COMMENTS[2], None),
            (evening.a_round_trip, 1),
            (evening.a_download, anna, RIGHT, set(NAMES), 9, True),
            (evening.a_comment, anna, COMMENTS[3], 0),
            (evening.a_round_trip, None),
        ):
            step(*values)
            evening.the_latest_code_and_every_photo_and_mark_count()
            evening.the_upload_equals_the_page()
        assert evening.moodle.grades == {anna: "43.75"} and evening.restarts == 4
    finally:
        evening.teardown()


TestAnyOrder = Evening.TestCase
TestAnyOrder.settings = settings(
    max_examples=3 * int(os.environ.get("LABY_LONG", 1)), stateful_step_count=12, phases=[Phase.generate]
)
