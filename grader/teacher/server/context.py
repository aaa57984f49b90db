"""What every view needs."""

import io
import zipfile
from collections.abc import Iterable
from typing import Any

from flask import current_app, request, url_for

from grader.core.texts import LANGUAGES, Texts
from grader.reports.pages.rendering import render
from grader.teacher.server.jobs import Job
from grader.teacher.server.served_folder import ServedFolder

LANGUAGE_COOKIE = "laby-language"
_NAMES_COOKIE = "laby-hide-names"  # names.js sets it

Reply = dict[str, Any]
"""What forms.js is told."""


def served() -> ServedFolder:
    folder: ServedFolder = current_app.config["SERVED"]
    return folder


def language() -> str:
    """Of the pages that belong to no assignment: as the teacher chose, else as the browser prefers."""
    wishes = (request.args.get("lang"), served().lang, request.cookies.get(LANGUAGE_COOKIE))
    return next((lang for lang in wishes if lang in LANGUAGES), request.accept_languages.best_match(LANGUAGES, "en"))


def page(template: str, words: Texts, **values: Any) -> str:
    names = {lang: Texts(lang)("open.language_name") for lang in LANGUAGES}
    return render(template, words, teacher=True, live=True, languages=names, **values)


def address_of(job: Job | None) -> str:
    return url_for("home.progress", job=job.number) if job else ""


def progress_of(job: Job) -> Reply:
    text = Texts(job.lang).say(job.doing) + (f" {job.done} / {job.total}" if job.total else "")
    said = {"go": job.go, "error": job.error, "made": job.made}
    return {"ended": job.ended, "done": job.done, "total": job.total, "text": text, **said}


def is_hiding_names() -> bool:
    return request.cookies.get(_NAMES_COOKIE, 0, int) > 0


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    target = io.BytesIO()
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(name, content)
    return target.getvalue()
