"""GitHub Actions: the log with its annotations, and the job summary."""

import os
import re
from collections.abc import Iterator

from grader.core.program import Place
from grader.core.result import ExerciseResult, Result
from grader.reports.ci.platform import CiPlatform
from grader.reports.plain_text import first_problem, headline, preface, total
from grader.reports.terminal import report
from grader.reports.wording import Wording

_MAX_ANNOTATIONS = 10  # of each level
_MAX_MESSAGE = 4096
_MAX_SUMMARY = 120_000  # characters; fits a release's text as well as a job summary


def render(result: Result, words: Wording) -> str:
    """The report holds the student's text, so workflow commands are off while it is printed."""
    token = os.urandom(16).hex()
    return "\n".join([f"::stop-commands::{token}", report(result, words), f"::{token}::", *_annotations(result, words)])


def summary(result: Result, words: Wording) -> str:
    """Markdown. The student's text stands only in fenced blocks, where nothing is markup."""
    rows = [
        f"| {words.unit(e.unit)} | `{e.name}` | {words.outcome(e)} |"
        + ("" if words.is_exam else f" {words.points(e.points)}/{e.max_points} |")
        for e in result.exercises
    ]
    parts = [
        "## " + words("ci.points", points=words.points(result.points), max_points=result.max_points),
        _fenced("\n\n".join([total(result, words), *preface(result, words)])[: _MAX_SUMMARY // 2]),
        "\n".join([words("ci.table_head"), "|---|---|---|" + "--:|" * (not words.is_exam), *rows]),
    ]
    for exercise in result.exercises:
        if exercise.status != "not-started" and exercise.first_problem:
            section = f"### {headline(exercise, words)}\n\n{_fenced(first_problem(exercise, words))}"
            if sum(map(len, parts)) + len(section) > _MAX_SUMMARY:
                parts.append(words("ci.more"))
                break
            parts.append(section)
    return "\n\n".join(parts) + "\n"


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def _annotations(result: Result, words: Wording) -> list[str]:
    errors = [line for e in (*result.broken_given, *result.exercises) for line in _error(e, words)]
    warnings = [_command("warning", words("ci.note"), words.note(note), note.place) for note in result.notes]
    return errors[:_MAX_ANNOTATIONS] + warnings[:_MAX_ANNOTATIONS]


def _error(exercise: ExerciseResult, words: Wording) -> Iterator[str]:
    check = exercise.first_problem
    if exercise.status != "not-started" and check and check.feedback:
        place = check.feedback.met_at or exercise.place
        yield _command("error", headline(exercise, words), first_problem(exercise, words), place)


def _command(level: str, title: str, message: str, place: Place | None) -> str:
    properties = {"file": place.file} if place else {}
    if place and place.cell is None:  # a line within a notebook's cell is no line of the file
        properties["line"] = str(place.line)
    properties["title"] = title
    listed = (f"{name}={_escaped(text).replace(':', '%3A').replace(',', '%2C')}" for name, text in properties.items())
    return f"::{level} {','.join(listed)}::{_escaped(message[:_MAX_MESSAGE])}"


def _escaped(text: str) -> str:
    """One line, and without the older form of a command, which counts anywhere in a line."""
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A").replace("##[", "## [")


def _report(result: Result, words: Wording) -> str:
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(path, "a", encoding="utf-8") as file:
            file.write(summary(result, words))
    return render(result, words)


PLATFORM = CiPlatform(_report)
