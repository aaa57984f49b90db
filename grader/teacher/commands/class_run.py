"""Grading a class in the terminal, for `grade` and `demo`."""

import sys
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from grader.core.texts import run_language
from grader.teacher.gradebook.marking import marks_sheet
from grader.teacher.pages.class_summary import summary
from grader.teacher.results.results_folder import ResultsFolder


def grade_class(source: Path, out: Path, options: Mapping[str, Any]) -> int:
    """`options` are those of `grader grade`. Gives the exit code."""
    folder = ResultsFolder(out, source)
    with ExitStack() as ending:
        bars: list[Any] = []

        def show(done: int, total: int) -> None:
            if not bars:  # only at the first result, so that a message about the build gets its own line
                from tqdm import tqdm

                look = folder.words("gradebook.summary.progress") + " |{bar:30}| {n}/{total} [{elapsed}<{remaining}]"
                pause = 0.1 if sys.stderr.isatty() else 2  # in a log, each redrawing would stay
                bar = tqdm(total=total, initial=done, bar_format=look, ascii=True, mininterval=pause, smoothing=0)
                bars.append(ending.enter_context(bar))
            bars[0].update(done - bars[0].n)

        book = folder.grade(source, options, lambda done, total: show(done, total) if done else None, strict=True)
    run_language.set(folder.words.lang)
    files = {"settings": folder.settings.path, "marks": out / marks_sheet.FILE, "report": folder.report}
    print(summary(book, folder.words, files))
    return 3 if any(entry.result.has_grader_error for entry in book.entries if entry.result) else 0
