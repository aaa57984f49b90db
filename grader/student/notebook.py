"""What a student calls in a notebook. The code is taken as it was last run, and runs again in the sandbox."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

from grader.core.errors import GraderError, UsageError
from grader.core.message import Message
from grader.core.options import Options
from grader.core.program import Program
from grader.core.texts import LANGUAGES, brief, run_language
from grader.course.folder.edition import Edition, edition
from grader.course.loading import Course, load_course
from grader.host.local_judge import LocalJudge
from grader.intake.notebooks.history import as_last_run, without_crashes
from grader.intake.source import MAX_SOURCE_BYTES, completed
from grader.reports.pages import feedback_html
from grader.reports.wording import Wording
from grader.student.at_home import open_proofs
from grader.student.updating import is_replaced

_chosen: dict[str, Any] = {}


def use(lang: str | None = None, course: str | Path | None = None) -> None:
    """Choose the language, such as "de", or a teacher's course folder, in place of the handout's."""
    if lang is not None and lang not in LANGUAGES:
        raise ValueError(f"lang must be one of {LANGUAGES}")
    _chosen.update({key: value for key, value in {"lang": lang, "course": course and Path(course)}.items() if value})


def check(*names: object) -> None:
    """Check these exercises or units, or all of them."""

    def page(program: Program, settings: Edition, course: Course) -> str:
        # Under the cell of an exercise that is named like its unit, the name means the exercise.
        exercises = {exercise.name for exercise in course.exercises}
        only = tuple(f"exercise:{name}" if name in exercises else name for name in _names(names))
        result = LocalJudge(Options(settings.course, only or settings.only, find_lines=bool(only))).grade(program)
        notes = without_crashes(result.notes)
        words = Wording(course, settings.lang)
        return feedback_html(replace(result, notes=notes), words, open_proofs(Path.cwd(), program, words))

    _display(page)


def show(*names: object, **options: Any) -> None:
    """Play your own algorithm, or several side by side. The options are those of `grader show`."""

    def page(program: Program, settings: Edition, course: Course) -> str:
        if not (player := course.hook("notebook_show")):
            raise UsageError(Message("notebook.no_show"))
        parameters = inspect.signature(player).parameters.values()
        known = [one.name for one in parameters if one.kind is one.KEYWORD_ONLY and one.name not in ("lang", "course")]
        if unknown := [name for name in options if name not in known]:
            raise UsageError(Message("notebook.no_option", name=unknown[0], known=", ".join(known)))
        return str(player(program, ",".join(_names(names)), lang=settings.lang, course=settings.course, **options))

    _display(page)


def _display(page: Callable[[Program, Edition, Course], str]) -> None:
    """A wrong call gets a sentence and no traceback, so that Run All Cells goes on."""
    from IPython.core.getipython import get_ipython  # only a kernel has it
    from IPython.display import display_html

    settings, shell = edition(Path.cwd())._replace(**_chosen), get_ipython()
    run_language.set(settings.lang)
    if shell is None or shell.history_manager is None:
        raise UsageError(Message("notebook.needs_kernel"))
    try:
        if is_replaced():
            raise UsageError(Message("update.restart"))
        course = load_course(settings.course)
        program = as_last_run(shell.history_manager.input_hist_raw[1:], shell.user_ns, course)
        if not program.source.strip():
            raise UsageError(Message("notebook.nothing_run"))
        html = page(completed(program, _own_modules().get), settings, course)
    except (UsageError, GraderError) as error:
        html = f'<p style="white-space:pre-wrap">{escape(str(error))}</p>'
    display_html(html, raw=True)  # type: ignore[no-untyped-call]


def _names(given: Iterable[object]) -> Iterator[str]:
    """From texts, from the functions themselves, and from lists of either."""
    for one in given:
        if isinstance(one, list | tuple | set):
            yield from _names(one)
        elif isinstance(name := getattr(one, "__name__", one), str):
            yield from name.replace(",", " ").split()
        else:
            raise UsageError(Message("notebook.no_name", value=brief(one)))


def _own_modules() -> dict[str, bytes]:
    paths = [*Path().glob("*.py"), *Path().glob("*/*.py")]
    return {p.as_posix(): p.read_bytes() for p in paths if p.is_file() and p.stat().st_size <= MAX_SOURCE_BYTES}
