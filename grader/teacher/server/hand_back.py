"""What goes back to the platform and to the students."""

import io
import re
from pathlib import Path

from flask import abort, send_file, url_for
from werkzeug.wrappers import Response

from grader.core.digest import digest
from grader.core.errors import UsageError
from grader.core.message import Message
from grader.intake.folders.model import ATTACHMENTS
from grader.teacher.oral.sheets import sheets
from grader.teacher.results import exports
from grader.teacher.server.context import Reply, address_of, page, served, zipped
from grader.teacher.server.current import address, current, once_graded, views
from grader.teacher.server.jobs import Job

ALL_FEEDBACK = "feedback.zip"
_SHOWN_IN_PLACE = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".pdf": "application/pdf",
}


@views.get("/hand-back.html")
@once_graded
def hand_back() -> str:
    folder, oral = current().folder, served().jobs.latest(_oral())
    now = folder.current()
    book = now.book
    is_stale = bool(oral and oral.files and oral.basis != _oral_basis())
    made = oral.files if oral and not is_stale else ()
    return page(
        "hand-back.html",
        folder.words,
        book=book,
        files=sorted([*now.names(), ALL_FEEDBACK], key=lambda name: name.startswith(("grades", "feedback"))),
        warnings=[item for item in current().pages().attention if item.concerns_uploads],
        unfinished=sum(entry.status in ("provisional", "unmarked") for entry in book.entries),
        uploads=now.sent(),
        as_grades=now.totals.settings.upload.value == "grade",
        sheets={name: url_for("home.made", job=oral and oral.number, file=name) for name in made},
        is_stale=is_stale,
        job=address_of(oral if oral and not oral.ended else None),
    )


@views.post("/oral")
def make_oral_sheets() -> Reply:
    folder, back = current().folder, address("hand_back")
    book, course, basis = folder.book(), folder.course, _oral_basis()
    _refuse_if_out_of_date()
    students = sorted((entry.student for entry in book.entries), key=lambda student: student.number)
    programs = {student.label: student.program for student in students if student.program}
    numbers = {student.label: student.number for student in students}
    exercises = [course[task.name] for task in book.tasks if not task.by_hand]

    def work(job: Job) -> str:
        def advance() -> None:
            job.advance(job.done + 1, len(programs))

        made = sheets(programs, course, exercises, job.lang, progress=advance, numbers=numbers)
        job.basis, job.files = basis, {name: html.encode("utf-8", "replace") for name, html in made.items()}
        return f"{back}?made={job.number}#oral"

    return {"job": address_of(served().jobs.start(_oral(), Message("open.making"), work))}


@views.get("/<path:path>")
@once_graded
def file(path: str) -> Response:
    """Only what the gradebook knows by this very name is served, so no path from outside reaches the disk."""
    folder, pages = current().folder, current().pages()
    if path in (ALL_FEEDBACK, *exports.NAMES):
        _refuse_if_out_of_date()
    if path == ALL_FEEDBACK:
        everyone = (
            (Path(e.student.page).name, pages.feedback(e).encode("utf-8", "replace")) for e in pages.book.entries
        )
        return send_file(io.BytesIO(zipped(everyone)), download_name=path, as_attachment=True)
    if path in folder.downloads():
        return send_file(io.BytesIO(folder.download(path)), download_name=path, as_attachment=True)
    if not re.fullmatch(rf"{ATTACHMENTS}/[0-9a-f]{{24}}\.[a-z]{{3,4}}", path):
        abort(404)
    if not (stored := (folder.out / path).resolve()).is_relative_to(served().root) or not stored.is_file():
        abort(404)
    kind = _SHOWN_IN_PLACE.get(stored.suffix)  # a copy's ending comes from its content
    response = send_file(stored, kind or "application/octet-stream", as_attachment=not kind)
    policy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'"
    # Some browsers show no PDF in a sandbox. Their viewer is a sandbox of its own.
    response.content_security_policy = policy if kind == "application/pdf" else f"sandbox; {policy}"
    return response


def _refuse_if_out_of_date() -> None:
    if current().folder.book().is_out_of_date:
        raise UsageError(Message("hand_back.out_of_date"))


def _oral() -> str:
    return f"oral/{current().name}"


def _oral_basis() -> str:
    folder = current().folder
    book = folder.book()
    code = [(entry.student.label, entry.student.program) for entry in book.entries if entry.student.program]
    return digest(code, [task.name for task in book.tasks if not task.by_hand], folder.words.lang)
