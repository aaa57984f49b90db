"""One assignment: its settings, and its pages."""

import json
from urllib.parse import unquote

from flask import abort, request, url_for

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.core.texts import run_language
from grader.teacher.gradebook.rules.scales import KINDS
from grader.teacher.pages.marking import turn_at
from grader.teacher.server import dropped, settings_form
from grader.teacher.server.context import Reply, page, served
from grader.teacher.server.current import address, current, entry_of, entry_where, once_graded, start_grading, views
from grader.teacher.server.hand_ins import receive


@views.get("/setup.html")
def setup() -> str:
    folder = current().folder
    shown = settings_form.fields(folder)
    book = folder.book() if folder.has_results else None
    marks = folder.current().marks.lines.values() if book else ()
    return page(
        "setup.html",
        folder.words,
        name=current().name,
        book=book,
        has_work=bool(folder.drops) or folder.is_graded,
        is_due=not book and bool(folder.drops),
        shown=shown,
        late={key: text for key, text in shown.items() if key.startswith("late.")},
        units=settings_form.units(folder.course),
        scales=KINDS,
        can_delete=not served().is_single,
        hand_ins=len(book.hand_ins) or sum(entry.student.handed_in for entry in book.entries) if book else 0,
        marks=sum(not line.is_blank for lines in marks for line in lines.values()),
    )


@views.post("/setup")
def change_and_grade() -> Reply:
    folder = current().folder
    if not (folder.drops or folder.is_graded or dropped.chosen(request.files.getlist("download"))):
        raise UsageError(Message("open.needs_download"))
    settings_form.apply(request.form, folder)
    run_language.set(folder.words.lang)
    # If the rest fails, the form is sent again, and must know that its settings were taken.
    taken = {"shown": json.dumps(settings_form.fields(folder))}
    try:
        receive()
    except UsageError as error:
        return taken | {"error": str(error), "ended": True}
    return taken | (start_grading(address("report")) if folder.needs_grading else {"go": address("report")})


@views.post("/delete")
def delete() -> Reply:
    if served().is_single or request.form.get("name") != current().name:
        abort(400)
    served().delete(current())
    return {"go": url_for("home.first_page")}


@views.post("/file")
def choose_file() -> Reply:
    student = entry_of(unquote(request.form["about"])).student
    current().folder.change_settings({f"files.{student.team_key or student.key}": unquote(request.form["path"])})
    return start_grading(address("review", number=student.number))


@views.get("/")
@views.get("/index.html")
@once_graded
def report() -> str:
    return current().pages().report()


@views.get("/proofs.html")
@once_graded
def marking() -> str:
    pages = current().pages()
    if not pages.guides or not pages.to_mark:
        abort(404)
    turn = turn_at(pages.guides, pages.to_mark, request.args.get("task", ""), request.args.get("number", type=int))
    return pages.marking(turn)


@views.get("/short-list.html")
@once_graded
def short_list() -> str:
    return current().pages().short_list(request.args.get("task", ""), request.args.get("number", type=int))


@views.get("/review/<int:number>.html")
@once_graded
def review(number: int) -> str:
    return current().pages().review(entry_where(lambda entry: entry.student.number == number))


@views.get("/students/<slug>.html")
@once_graded
def feedback(slug: str) -> str:
    return current().pages().feedback(entry_where(lambda entry: entry.student.slug == slug))


@views.get("/similar/<int(min=1):number>.html")
@once_graded
def pair(number: int) -> str:
    pages = current().pages()
    return pages.pair(number) if number <= len(pages.pairs) else abort(404)
