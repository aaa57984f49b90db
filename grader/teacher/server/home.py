"""The first page, and what the students get before they hand in."""

import io
import re
from collections.abc import Sequence
from datetime import date

from flask import Blueprint, abort, make_response, request, send_file, url_for
from werkzeug.wrappers import Response

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.core.texts import LANGUAGES, Texts
from grader.course.loading import load_course
from grader.host.cache import cache_folder
from grader.reports.wording import Wording
from grader.teacher.gradebook.stored import record
from grader.teacher.hand_ins.given import note_given
from grader.teacher.material.exam import as_exam, remarks
from grader.teacher.material.handout import handout_files
from grader.teacher.material.workbench import workbench_html, workbench_package
from grader.teacher.server import dropped
from grader.teacher.server.context import (
    LANGUAGE_COOKIE,
    Reply,
    address_of,
    is_hiding_names,
    language,
    page,
    progress_of,
    served,
    zipped,
)
from grader.teacher.server.jobs import Job
from grader.teacher.server.settings_form import units

views = Blueprint("home", __name__)
_YEAR_SECONDS = 365 * 24 * 3600


@views.get("/")
def first_page() -> Response:
    if request.args.get("lang") in LANGUAGES:
        served().lang = request.args["lang"]
    course_name = request.args.get("course", served().last_course())
    course, lang = load_course(served().course_folder(course_name)), language()
    days = {
        name: date.fromtimestamp((path / record.FOLDER).stat().st_mtime) for name, path in served().folders().items()
    }
    values = {
        "served": served(),
        "days": days,
        "cache": cache_folder(),
        "course_name": course_name,
        "units": units(course),
    }
    job = address_of(served().jobs.running("materials"))
    response = make_response(page("home.html", Wording(course, lang), job=job, **values))
    if "lang" in request.args:
        response.set_cookie(LANGUAGE_COOKIE, lang, _YEAR_SECONDS, samesite="Lax")
    return response


@views.post("/new")
def begin() -> Reply:
    if not (title := request.form["title"].strip()):
        raise UsageError(Message("open.needs_title"))
    assignment = served().begin(title, request.form["course"], language())
    return {"go": url_for("assignment.setup", name=assignment.name)}


@views.post("/course")
def add_course() -> Reply:
    return {"go": url_for(".first_page", course=served().add_course(dropped.chosen(request.files.getlist("course"))))}


@views.post("/materials")
def make_materials() -> Reply:
    form, made = request.form, url_for(".made")
    course = load_course(served().course_folder(form["course"]))
    only, given = (
        [f"exercise:{exercise.name}" for exercise in course.exercises if form.get(f"role.{exercise.name}") == role]
        for role in ("counts", "given")
    )
    if not only and not given:
        raise UsageError(Message("open.nothing_counts"))
    if (lang := form["language"]) not in LANGUAGES:
        abort(400)
    stem = _stem(form.get("material", ""), Wording(course, lang), only)
    if "exam" in form:
        course, stem = as_exam(course), f"{stem}-{Texts(lang)('exam.file')}"
    only, folder = only or given, course.file.removesuffix(".py")
    root = served().root

    def work(job: Job) -> str:
        if form["kind"] == "workbench":
            job.files[f"{stem}.html"] = workbench_html(course, only, given, lang, lambda step: None).encode()
        elif form["kind"] == "scorm":
            job.files[f"{stem}-scorm.zip"] = workbench_package(course, only, given, lang, lambda step: None)
        else:
            files = handout_files(course, only, lang, given)
            job.files[f"{stem}.zip"] = zipped((f"{folder}/{name}", content) for name, content in files.items())
        note_given(root, [name.removeprefix("exercise:") for name in given])
        said = [Message("open.made", file=next(iter(job.files))), *remarks(course, course.select(only))]
        job.made = " ".join(map(Texts(job.lang).say, said))
        return f"{made}?job={job.number}"

    doing = Message("open.making" if form["kind"] == "handout" else "open.making_workbench")
    return {"job": address_of(served().jobs.start("materials", doing, work))}


def _stem(title: str, words: Wording, only: Sequence[str]) -> str:
    """Without a title, material is named for its units, so that next week's has another name."""
    course = words.course
    units = dict.fromkeys(exercise.unit for exercise in (course.select(only) if only else ()))
    is_all = len(only) == len(course.exercises)
    title = title.strip() or ("" if is_all else " ".join(map(words.unit, units)) or words("open.solutions"))
    return "-".join(re.findall(r"[^\W_]+", f"{course.file.removesuffix('.py')} {title[:60]}".lower()))


@views.get("/progress")
def progress() -> Reply:
    return progress_of(_job())


@views.get("/made")
def made() -> Response:
    files = _job().files
    name = request.args.get("file") or next(iter(files), "")
    content = files.get(name) or abort(404)
    if "file" in request.args and is_hiding_names():
        content = content.replace(b"</style>", b".private { display: none; }</style>", 1)
    return send_file(io.BytesIO(content), download_name=name, as_attachment="file" not in request.args)


@views.after_request
def _run_nothing_that_was_made(response: Response) -> Response:
    if request.endpoint == "home.made":
        response.content_security_policy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
    return response


def _job() -> Job:
    return served().jobs.numbered(request.args.get("job", 0, int)) or abort(404)
