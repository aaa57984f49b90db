"""The player inside a notebook."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from pathlib import Path

from grader.core.options import Options
from grader.core.program import Program
from grader.host.local_judge import LocalJudge
from grader.intake.notebooks.history import without_crashes
from grader.mazes.player.model import Request
from grader.mazes.player.options import maze_from, newest_from, size_from
from grader.mazes.player.page import as_html
from grader.mazes.player.requested_calls import shown
from grader.reports.wording import Wording


def player(
    program: Program,
    run: str,
    *,
    lang: str,
    course: Path | None = None,
    size: int | str | tuple[int, int] | None = None,
    seed: int = 0,
    maze: object = None,
    terrain: bool = False,
    newest: float | Sequence[float] = (),
    failed: bool | str | None = None,
) -> str:
    """HTML for a cell's output. The options are those of `grader show`; `maze` is a file's name or a Laby."""
    judge = LocalJudge(Options(course, seed=seed))
    words = Wording(judge.course, lang)
    drawing = str(maze)
    request = Request(
        names=run.replace(",", " ").split(),
        size=None if size is None else size_from(str(size), words),
        seed=seed,
        file=None if maze is None else maze_from(drawing if "\n" in drawing else Path(drawing), words),
        terrain=terrain,
        newest=Request.newest if newest == () else newest_from(str(newest), words),
        failed=failed if isinstance(failed, str) else "" if failed else None,
    )
    show = shown(judge, program, request, words)
    page = as_html(replace(show, notes=without_crashes(show.notes)), words)
    # A frame keeps the page's style and keys apart from the notebook's.
    style = "width:100%;height:620px;border:0"
    return f'<div><iframe title="{escape(run)}" style="{style}" srcdoc="{escape(page)}"></iframe></div>'
