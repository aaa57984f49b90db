"""Puts the views together, behind the guard."""

from flask import Flask, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from grader.core.errors import UsageError
from grader.core.texts import Texts, run_language
from grader.teacher.server import assignment, author, current, hand_back, hand_ins, home, typed_marks
from grader.teacher.server.context import language, page
from grader.teacher.server.guard import Guard
from grader.teacher.server.jobs import in_words
from grader.teacher.server.served_folder import ServedFolder

_MOST_DROPPED_FILES = 100_000
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_ON_ONE_ASSIGNMENT = (assignment, hand_back, hand_ins, typed_marks)
"""Each adds its views to `current.views`."""


def make_app(served: ServedFolder, secret: str) -> Guard:
    app = Flask(__name__, static_folder=None)
    app.config.update(SERVED=served, MAX_FORM_PARTS=_MOST_DROPPED_FILES)
    app.url_value_preprocessor(lambda endpoint, values: run_language.set(language()) and None)
    app.register_blueprint(home.views)
    app.register_blueprint(author.views)
    app.register_blueprint(current.views)
    app.register_error_handler(Exception, _explained)
    app.after_request(_with_headers)
    return Guard(app, secret)


def _explained(error: Exception) -> ResponseReturnValue:
    words = Texts(run_language.get())
    if isinstance(error, HTTPException):
        status = error.code or 400
        text = words("open.not_found") if status == 404 else words("open.bad_request", status=status)
    else:
        text, status = in_words(error), 400 if isinstance(error, UsageError) else 500
    if "text/html" in request.accept_mimetypes.values():
        return page("problem.html", words, text=text, home=f"{request.script_root}/"), status
    return {"error": text, "ended": True}, status


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    # Each page brings the rest of its policy itself, since it is also written as a file.
    response.headers.setdefault("Content-Security-Policy", "frame-ancestors 'none'")
    return response
