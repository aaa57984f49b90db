"""What `check` and `check --watch` find out beyond the verdict."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.core.program import Program
from grader.core.result import ExerciseResult
from grader.core.texts import Texts
from grader.host.local_judge import LocalJudge
from grader.reports import terminal
from grader.reports.wording import Wording

_MOST_BYTES = 5_000_000


def with_line(exercise: ExerciseResult, program: Program, judge: LocalJudge) -> ExerciseResult:
    """The result again, after a search for its slip."""
    if exercise.mend:
        return exercise
    options = replace(judge.options, only=(f"exercise:{exercise.name}",), find_lines=True)
    return LocalJudge(options).grade(program).exercises[0]


def hints(exercise: ExerciseResult, program: Program, judge: LocalJudge, words: Wording, count: int) -> Iterator[str]:
    """The first `count`, and after a search the line of the slip."""
    yield terminal.hints(exercise, words, count)
    if count > 0 and terminal.has_line(exercise, words):
        yield terminal.line_of_slip(with_line(exercise, program, judge), words)


def open_proofs(path: Path, program: Program, texts: Texts) -> list[str]:
    """The course's proofs that have no answer in the student's file or beside it. A photo or PDF may hold them all."""
    from grader.intake.proofs import may_hold_proofs, named_like_proofs, read_proofs, split_proofs

    names = list(texts.entry("proofs.claim") or ())
    if not names:
        return []
    answered = {name for name, text in split_proofs(program.source)[1].items() if text.strip()}
    with suppress(OSError):
        for file in (path if path.is_dir() else path.parent).iterdir():
            is_notebook = file.suffix == ".ipynb"
            if not file.is_file() or not (is_notebook or named_like_proofs(file.name)):
                continue
            if not may_hold_proofs(file.name) or file.stat().st_size > _MOST_BYTES:
                return []
            answered.update(read_proofs(file.name, file.read_bytes()))
    return [name for name in names if name not in answered]
