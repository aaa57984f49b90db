"""Lets through only what comes from the teacher's own browser tab."""

from collections.abc import Iterable
from secrets import compare_digest
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wrappers import Response

from grader.core.texts import LANGUAGES, Texts

HOST = "127.0.0.1"


class Guard:
    """Host stops a foreign name that points here, Origin a foreign page, and the secret this computer's other users."""

    def __init__(self, app: WSGIApplication, secret: str) -> None:
        self._app, self._secret = app, secret

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        host = f"{HOST}:{environ['SERVER_PORT']}"
        origin = f"http://{host}"
        secret, slash, path = environ["PATH_INFO"].removeprefix("/").partition("/")
        only_reads = environ["REQUEST_METHOD"] in ("GET", "HEAD")
        if (
            environ.get("HTTP_HOST") == host
            and environ.get("HTTP_ORIGIN", origin if only_reads else None) == origin
            and compare_digest(secret.encode(), self._secret.encode())
        ):
            return self._app(environ | {"SCRIPT_NAME": f"/{secret}", "PATH_INFO": slash + path}, start_response)
        refusal = Response("\n".join(Texts(lang)("open.refused") for lang in LANGUAGES), 403)
        return refusal(environ, start_response)
