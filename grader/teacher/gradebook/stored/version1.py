"""Opens a results folder of the first release. It kept results only as reports, and code only as listings."""

import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.core.program import Place
from grader.core.result import CheckResult, ExerciseResult, Feedback, Finding, Note, Result
from grader.intake.folders.names import stem
from grader.teacher.gradebook.labels import labelled
from grader.teacher.gradebook.marking import marks
from grader.teacher.gradebook.marking.marks import OTHER_WORK, Line, Marks, save_marks, typed_from
from grader.teacher.gradebook.model import Attention, Student
from grader.teacher.gradebook.rules.choices import choose
from grader.teacher.gradebook.stored import record
from grader.teacher.gradebook.stored.graded import GradedClass, save_graded
from grader.teacher.gradebook.stored.record import Record, fingerprint, save_record, stored
from grader.teacher.gradebook.stored.version1_pages import SavedDrawing, drawings_in, other_files_in, program_in
from grader.teacher.lists.people import plain

KEPT = Path(record.FOLDER, "version1")
"""The folder's files as that release left them."""

_REPORTS = ("index.html", "proofs.html", "students", "similar", "results.json", "grades.csv", "marks.xlsx")
_UPLOADS = ("moodle-worksheet.csv", "canvas-gradebook.csv")
# Remarks that follow from marks and settings. They are worked out anew.
_PASSING = re.compile(
    r"marks\.xlsx|grader-record/sheets|\[upload\]|--worksheet|--only|^(No points at all|Gar keine Punkte|Handed in late"
    r"|Zu spät abgegeben|Pairs of sub|Paare von Ab|The marks sheet|Die Korrekturtabelle"
    r"|Rows with your|Zeilen mit deinen)"
)


def migrate(out: Path) -> None:
    """The record is written last, so a migration that is cut short starts again."""
    if not (out / record.FILE).exists():
        return
    with stored(out / record.FILE, "folder.damaged_record") as old:
        if old["version"] != 1:
            return
        new = Record(old["seed"], old["options"], names=old["names"], tasks=old["tasks"])
        store = Marks()
        for kept in old["marks"]:
            typed, work = typed_from(kept), OTHER_WORK if kept["changed"] else kept["work"]
            store[kept["student"], kept["task"]] = Line(typed, work, seen={"": typed})
    _keep_originals(out)
    if (out / "results.json").exists():
        with stored(out / "results.json", "folder.damaged_results") as results:
            save_graded(out, _graded(out, results, new))
    if not (out / marks.FILE).exists():
        save_marks(out, store)
    save_record(out, new)


def _keep_originals(out: Path) -> None:
    (out / KEPT).mkdir(exist_ok=True)
    for path in (out / name for name in (*_REPORTS, *_UPLOADS, record.FILE)):
        if path.is_dir():
            shutil.copytree(path, out / KEPT / path.name, dirs_exist_ok=True)
        elif path.exists():
            shutil.copy(path, out / KEPT)


def _graded(out: Path, results: Mapping[str, Any], new: Record) -> GradedClass:
    submissions = results["submissions"]
    students = labelled([_student(submission, _page(out, submission)) for submission in submissions], new)
    for submission in submissions:
        name = submission["student"]
        if not submission["ids"] and stem((submission["file"] or "").partition("/")[0]) == name:
            new.keys.setdefault(f"{name}.*", submission["key"])
    tasks = [(kind, task["name"]) for kind in ("exercises", "proofs") for task in submissions[0][kind]]
    if any("--only" in item["message"] for item in results["attention"]):
        new.only = [f"exercise:{name}" if kind == "exercises" else name for kind, name in tasks]
    keys = {label: student.key for student in students for label in new.names[fingerprint(student.key)]}
    remarks = (
        Attention(Message(item["message"]), tuple(keys[label] for label in item["students"] if label in keys))
        for item in results["attention"]
        if not _PASSING.search(item["message"])
    )
    return GradedClass(
        tuple(students),
        {
            submission["key"]: _result(submission, _page(out, submission))
            for submission in submissions
            if submission["file"]
        },
        results["seed"],
        results["cases_digest"],
        lists=dict(_lists(out, new)),
        remarks=tuple(remarks),
    )


def _lists(out: Path, new: Record) -> Iterator[tuple[str, bytes]]:
    """Where the platform's own file has gone, the upload that was made from it has the same columns."""
    named: list[Path] = []
    with suppress(UsageError):
        named = choose({}, new.options, out).lists
    return ((path.name, path.read_bytes()) for path in (*named, *map(out.joinpath, _UPLOADS)) if path.is_file())


def _page(out: Path, submission: Mapping[str, Any]) -> str:
    slug = "-".join(re.findall(r"[a-z0-9]+", plain(submission["student"])))[:60] or "student"
    pages = (out / "students" / f"{file}.html" for file in (f"{slug}_{fingerprint(submission['key'])[:6]}", slug))
    return next((path.read_text("utf-8") for path in pages if path.is_file()), "")


def _student(submission: Mapping[str, Any], page: str) -> Student:
    key, name, ids = submission["key"], submission["student"], submission["ids"]
    program = program_in(page, submission["file"]) if submission["file"] else None
    is_member = key.startswith("list/") and submission["handed_in"]
    changed = any(mark["changed"] for mark in (submission["overall"], *submission["marks"].values()))
    is_unexplained = submission["provisional"] and not submission["unmarked"] and not changed
    return Student(
        key,
        name,
        name,
        "",
        ids,
        team=fingerprint(program.source if program else key) if is_member else "",  # the group's name was not kept
        handed_in=submission["handed_in"],
        program=program,
        proofs={proof["name"]: proof["answer"] for proof in submission["proofs"] if proof["answer"]},
        other_files=other_files_in(page),
        late=submission["lateness"]["late"],
        undecided=is_unexplained or any("[files]" in remark for remark in submission["attention"]),
    )


def _result(submission: Mapping[str, Any], page: str) -> Result:
    drawings = drawings_in(page)
    given, exercises = (tuple(_exercise(one, drawings) for one in submission[kind]) for kind in ("given", "exercises"))
    notes = tuple(Note(Message(text)) for text in submission["notes"][len(given) :])
    return Result(submission["file"], exercises, given, notes)


def _exercise(exercise: Mapping[str, Any], drawings: Mapping[tuple[str, str], SavedDrawing]) -> ExerciseResult:
    """Its points were scaled to the teacher's maximum, as floats. Where that broke them, the share is kept exact."""
    points, most = exercise["points"], exercise["max_points"]
    if points % 1 or most % 1:
        points, most = (Fraction(points) / Fraction(most)).limit_denominator(1000).as_integer_ratio()
    own = {said: drawing for (name, said), drawing in drawings.items() if name == exercise["name"]}
    checks = tuple(
        CheckResult(
            check["name"], check["status"], check["points"], check["max_points"], _feedback(check["finding"], own)
        )
        for check in exercise["checks"]
    )
    return ExerciseResult(
        exercise["name"],
        exercise["unit"],
        exercise["status"],
        points,
        most,
        checks,
        follows_from=tuple(exercise["follows_from"]),
        growth=exercise["growth"] and Message(exercise["growth"]),
    )


def _feedback(finding: Mapping[str, Any] | None, drawings: Mapping[str, SavedDrawing]) -> Feedback | None:
    if not finding:
        return None
    drawing = drawings.get(finding["message"])
    return Feedback(
        Finding(finding["message"], pictures=[drawing] if drawing else []),
        call=finding["call"] or "",
        diagnosis=finding["diagnosis"] and Message(finding["diagnosis"]["message"]),
        place=finding["file"] and Place(finding["file"], finding["line"], finding["cell"]),
        printed=finding["printed"],
        replay=finding["replay"],
    )
