"""The assignment that a request is about, and its grading."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Blueprint, abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from grader.core.message import Message
from grader.core.texts import run_language
from grader.teacher.gradebook.model import Entry
from grader.teacher.server.context import Reply, progress_of, served
from grader.teacher.server.jobs import Job
from grader.teacher.server.served_folder import Assignment

views = Blueprint("assignment", __name__, url_prefix="/<name>")


@views.url_value_preprocessor
def _find(endpoint: str | None, values: dict[str, Any] | None) -> None:
    assert values
    g.assignment = served().assignment(values.pop("name"))
    run_language.set(current().folder.words.lang)


@views.before_request
def _resume() -> None:
    """A run that was cut off goes on. One that has failed is not tried again until something changes."""
    assignment, folder = current(), current().folder
    is_untried = request.method == "GET" and folder.drops and assignment.last_demand != folder.demand
    if is_untried and (not folder.has_results or folder.book().is_out_of_date):
        start_grading()


def current() -> Assignment:
    assignment: Assignment = g.assignment
    return assignment


def once_graded(view: Callable[..., ResponseReturnValue]) -> Callable[..., ResponseReturnValue]:
    @wraps(view)
    def guarded(**values: Any) -> ResponseReturnValue:
        if current().folder.has_results:
            return view(**values)
        return redirect(address("hand_ins" if current().folder.drops or current().folder.is_graded else "setup"))

    return guarded


def entry_where(is_wanted: Callable[[Entry], bool]) -> Entry:
    return next(filter(is_wanted, current().pages().book.entries), None) or abort(404)


def entry_of(key: str) -> Entry:
    return entry_where(lambda entry: entry.student.key == key)


def address(view: str, **values: Any) -> str:
    return url_for(f"assignment.{view}", name=current().name, **values)


def start_grading(afterwards: str = "") -> Reply:
    """A run that is under way takes up what has changed meanwhile."""
    assignment, cores, report = current(), served().cores, address("report")

    def work(job: Job) -> str:
        folder, demand = assignment.folder, None
        while demand is None or (demand != folder.demand and folder.needs_grading):
            demand = assignment.last_demand = folder.demand
            folder.grade(None, {"jobs": cores}, job.advance, publish=False)
        return "" if folder.needs_grading else report

    served().jobs.start(assignment.grading, Message("open.grading"), work, joins=True)
    return {"job": address("grading"), "go": afterwards}


@views.get("/grading")
def grading() -> Reply:
    job = served().jobs.latest(current().grading)
    return progress_of(job) if job else {"ended": True}


@views.post("/grade")
def grade() -> Reply:
    return start_grading()
