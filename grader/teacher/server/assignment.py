"""One assignment: its settings and grading, its pages, and the files to hand back."""

import io
import json
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from flask import Blueprint, abort, g, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage
from werkzeug.wrappers import Response

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.core.texts import run_language
from grader.teacher.gradebook.model import Entry
from grader.teacher.gradebook.rules.scales import KINDS
from grader.teacher.pages.marking import turn_at
from grader.teacher.results.class_grading import is_from_a_platform, people_on
from grader.teacher.server import dropped, settings_form
from grader.teacher.server.context import Reply, address_of, page, served, zipped
from grader.teacher.server.jobs import Job
from grader.teacher.server.served_folder import Assignment

views = Blueprint("assignment", __name__, url_prefix="/<name>")
ALL_FEEDBACK = "feedback.zip"
_SHOWN_IN_PLACE = ("image/png", "image/jpeg", "image/gif", "image/webp", "application/pdf")


@views.url_value_preprocessor
def _find(endpoint: str | None, values: dict[str, Any] | None) -> None:
    assert values
    g.assignment = served().assignment(values.pop("name"))
    run_language.set(current().folder.words.lang)


def current() -> Assignment:
    assignment: Assignment = g.assignment
    return assignment


def _once_graded(view: Callable[..., ResponseReturnValue]) -> Callable[..., ResponseReturnValue]:
    @wraps(view)
    def guarded(**values: Any) -> ResponseReturnValue:
        return view(**values) if current().folder.is_graded else redirect(_address("setup"))

    return guarded


@views.get("/setup.html")
def setup() -> str:
    folder = current().folder
    shown = settings_form.fields(folder)
    return page(
        "setup.html",
        folder.words,
        name=current().name,
        book=folder.book() if folder.is_graded else None,
        shown=shown,
        late={key: text for key, text in shown.items() if key.startswith("late.")},
        units=settings_form.units(folder.course),
        scales=KINDS,
        job=address_of(served().jobs.running(_grading())),
    )


@views.post("/setup")
def change_and_grade() -> Reply:
    folder = current().folder
    download, lists = (dropped.chosen(request.files.getlist(field)) for field in ("download", "list"))
    if served().jobs.running(_grading()):
        raise UsageError(Message("open.busy"))
    if not download and not folder.is_graded:
        raise UsageError(Message("open.needs_download"))
    settings_form.apply(request.form, folder)
    run_language.set(folder.words.lang)
    if download or lists or folder.needs_grading:
        source = dropped.keep(download, folder.inbox, "download") if download else None
        options = {"adds": "adds" in request.form, **_lists(lists)}
        # If grading fails, the form is sent again, and must know that its settings were taken.
        return _grade(source, options, _address("report")) | {"shown": json.dumps(settings_form.fields(folder))}
    return {"go": _address("report")}


@views.post("/file")
def choose_file() -> Reply:
    student = entry_of(unquote(request.form["about"])).student
    current().folder.change_settings({f"files.{student.key}": unquote(request.form["path"])})
    return _grade(None, {}, _address("review", number=student.number))


@views.get("/")
@views.get("/index.html")
@_once_graded
def report() -> str:
    return current().pages().report()


@views.get("/proofs.html")
@_once_graded
def marking() -> str:
    pages = current().pages()
    if not pages.guides or not pages.to_mark:
        abort(404)
    turn = turn_at(pages.guides, pages.to_mark, request.args.get("task", ""), request.args.get("number", type=int))
    return pages.marking(turn)


@views.get("/review/<int:number>.html")
@_once_graded
def review(number: int) -> str:
    return current().pages().review(_entry(lambda entry: entry.student.number == number))


@views.get("/students/<slug>.html")
@_once_graded
def feedback(slug: str) -> str:
    return current().pages().feedback(_entry(lambda entry: entry.student.slug == slug))


@views.get("/similar/<int(min=1):number>.html")
@_once_graded
def pair(number: int) -> str:
    pages = current().pages()
    return pages.pair(number) if number <= len(pages.pairs) else abort(404)


@views.get("/hand-back.html")
@_once_graded
def hand_back() -> str:
    folder, oral = current().folder, served().jobs.latest(f"oral/{current().name}")
    book = folder.book()
    sheets = {name: url_for("home.made", job=oral.number, file=name) for name in oral.files} if oral else {}
    return page(
        "hand-back.html",
        folder.words,
        book=book,
        files=sorted([*folder.downloads(), ALL_FEEDBACK], key=lambda name: name.startswith(("grades", "feedback"))),
        warnings=[item.text for item in current().pages().attention if item.concerns_uploads],
        unfinished=sum(entry.status in ("provisional", "unmarked") for entry in book.entries),
        has_oral=bool(folder.course.hook("oral_sheets")),
        sheets=sheets,
        job=address_of(oral if oral and not oral.ended else None),
    )


@views.post("/oral")
def make_oral_sheets() -> Reply:
    folder, back = current().folder, _address("hand_back")
    book, course = folder.book(), folder.course
    sheets = course.hook("oral_sheets") or abort(404)
    programs = {entry.student.label: entry.student.program for entry in book.entries if entry.student.program}
    exercises = [course[task.name] for task in book.tasks if not task.by_hand]

    def work(job: Job) -> str:
        made = sheets(programs, course, exercises, job.lang, progress=lambda: job.advance(job.done + 1, len(programs)))
        job.files = {name: html.encode("utf-8", "replace") for name, html in made.items()}
        return f"{back}?made={job.number}#oral"

    return {"job": address_of(served().jobs.start(f"oral/{current().name}", Message("open.making"), work))}


@views.get("/<path:path>")
@_once_graded
def file(path: str) -> Response:
    """Only what the gradebook knows by this very name is served, so no path from outside reaches the disk."""
    folder, pages = current().folder, current().pages()
    if path == ALL_FEEDBACK:
        everyone = (
            (Path(e.student.page).name, pages.feedback(e).encode("utf-8", "replace")) for e in pages.book.entries
        )
        return send_file(io.BytesIO(zipped(everyone)), download_name=path, as_attachment=True)
    if path in folder.downloads():
        return send_file(io.BytesIO(folder.download(path)), download_name=path, as_attachment=True)
    attachments = (attachment for student in pages.students.values() for attachment in student.attachments)
    attachment = next((each for each in attachments if each.link == path), None) or abort(404)
    if not (stored := folder.attachment(attachment).resolve()).is_relative_to(served().root) or not stored.is_file():
        abort(404)
    in_place = attachment.media_type in _SHOWN_IN_PLACE
    kind = attachment.media_type if in_place else "application/octet-stream"
    response = send_file(stored, kind, as_attachment=not in_place)
    policy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'"
    # Some browsers show no PDF in a sandbox. Their viewer is a sandbox of its own.
    response.content_security_policy = policy if kind == "application/pdf" else f"sandbox; {policy}"
    return response


def entry_of(key: str) -> Entry:
    return _entry(lambda entry: entry.student.key == key)


def _entry(is_wanted: Callable[[Entry], bool]) -> Entry:
    return next(filter(is_wanted, current().pages().book.entries), None) or abort(404)


def _address(view: str, **values: Any) -> str:
    return url_for(f"assignment.{view}", name=current().name, **values)


def _grading() -> str:
    return f"grading/{current().name}"


def _lists(files: Sequence[FileStorage]) -> dict[str, Path]:
    """A platform's own list and the school's each replace only their kind."""
    inbox, found = current().folder.inbox, {}
    for path in (dropped.keep([file], inbox, "list") for file in files):
        with dropped.known_by_name(inbox):
            option = "worksheet" if is_from_a_platform(people_on(path)) else "class_list"
        if option in found:
            raise UsageError(Message("open.two_lists"))
        found[option] = path
    return found


def _grade(source: Path | None, options: Mapping[str, Any], afterwards: str) -> Reply:
    folder, cores = current().folder, served().cores

    def work(job: Job) -> str:
        with dropped.known_by_name(folder.inbox):
            folder.grade(source, {**options, "jobs": cores}, job.advance)
        if named := [key for key in ("worksheet", "class_list") if key in options and folder.setting(key) is not None]:
            folder.change_settings(dict.fromkeys(named))  # else the file named there would be back at the next run
        dropped.discard_unused(folder.inbox, folder.files_in_use())
        return afterwards

    return {"job": address_of(served().jobs.start(_grading(), Message("open.grading"), work))}
