"""The author's page: a solution is pasted, tried, and saved to a course."""

from dataclasses import fields, replace
from pathlib import Path

from flask import Blueprint, abort, request, url_for

from grader.core.errors import GraderError, UsageError
from grader.core.formats.decoding import text_of
from grader.core.message import Message
from grader.core.texts import Texts
from grader.course.loading import load_course
from grader.reports.wording import Wording
from grader.teacher.authoring import draft as drafts
from grader.teacher.authoring.draft import Draft
from grader.teacher.authoring.preview import Fault, fault_in, preview_of
from grader.teacher.server import dropped
from grader.teacher.server.context import Reply, address_of, language, page, served
from grader.teacher.server.jobs import Job
from grader.teacher.server.served_folder import ServedFolder

views = Blueprint("author", __name__)
_PLACE = "author"
_LONGEST_CODE, _LARGEST_DATA_BYTES, _LONGEST_NAME = 100_000, 5_000_000, 60


@views.get("/author")
def writing() -> str:
    """What was typed last is still there, unless a new exercise or one of a course's is asked for."""
    folder, asked = served(), request.args
    draft, job = Draft.kept_in(_desk(folder)), folder.jobs.latest(_PLACE)
    course = asked.get("course") or draft.course
    solutions = drafts.solutions_in(folder.courses_home / course) if course in folder.courses() else {}
    if "open" in asked:
        name = asked["open"]
        source = text_of((solutions.get(name) or abort(404)).read_bytes()) if name else ""
        draft = Draft(source, name, replaces=f"{course}/{name}" * bool(name))
    tried = job if "open" not in asked else None
    return page(
        "author.html",
        Wording(load_course(), language()),
        draft=replace(draft, course=course),
        data={} if "open" in asked else drafts.data_files(_desk(folder)),
        preview=tried and tried.found,
        saved=tried and tried.made,
        courses=folder.courses(),
        solutions=solutions,
        job=address_of(folder.jobs.running(_PLACE)),
    )


@views.post("/author")
def try_out() -> Reply:
    folder, back, is_saved = served(), url_for(".writing"), "save" in request.form
    draft, desk = _typed(), _desk(folder)
    if folder.jobs.running(_PLACE):
        raise UsageError(Message("open.busy"))
    draft.keep_in(desk)
    _keep_data(desk)
    if not draft.solution.strip() or (is_saved and not draft.course):
        raise UsageError(Message("author.needs_course" if draft.solution.strip() else "author.needs_solution"))
    course = folder.courses_home / draft.course
    alone = drafts.alone(draft, desk, course if draft.course in folder.courses() else None)

    def work(job: Job) -> str:
        preview = preview_of(draft, alone, job.lang, folder.cores)
        if is_saved and not preview.fault:
            preview = replace(preview, fault=_save(draft, folder, alone, job))
        job.found = preview
        return f"{back}?tried={job.number}#result"

    return {"job": address_of(folder.jobs.start(_PLACE, Message("author.trying"), work))}


def _save(draft: Draft, folder: ServedFolder, alone: Path, job: Job) -> Fault | None:
    """Only if the whole course still loads."""
    desk, course = _desk(folder), folder.courses_home / draft.course
    if drafts.needs_a_name(draft, alone):
        return Fault(Message("author.needs_name"))
    try:
        load_course(drafts.beside_the_others(draft, desk, course))
        with folder.changing(course):
            drafts.save(draft, desk, course)
    except (UsageError, GraderError) as error:
        return fault_in(error, draft)
    replace(draft, replaces=draft.place).keep_in(desk)
    job.made = Texts(job.lang)("author.saved", name=f"{draft.stem}.py", course=draft.course)
    return None


def _typed() -> Draft:
    typed = {field.name: request.form.get(field.name, "").replace("\r\n", "\n") for field in fields(Draft)}
    if max(map(len, typed.values())) > _LONGEST_CODE:
        raise UsageError(Message("author.too_long", limit=_LONGEST_CODE))
    course = typed["course"].strip(". ")[:_LONGEST_NAME]
    course = course and dropped.file_name(course)
    known = {name.casefold(): name for name in served().courses()}
    return Draft(**typed | {"course": known.get(course.casefold(), course)})


def _keep_data(desk: Path) -> None:
    """Those that are still ticked, and the new ones."""
    kept = request.form.getlist("kept")
    files = {name: path.read_bytes() for name, path in drafts.data_files(desk).items() if name in kept}
    for file in dropped.chosen(request.files.getlist("data")):
        files[dropped.file_name(str(file.filename))] = file.read(_LARGEST_DATA_BYTES + 1)
    if sum(map(len, files.values())) > _LARGEST_DATA_BYTES:
        raise UsageError(Message("author.too_much_data", megabytes=_LARGEST_DATA_BYTES // 10**6))
    drafts.set_data_files(desk, files)


def _desk(folder: ServedFolder) -> Path:
    return folder.courses_home / ".draft"
