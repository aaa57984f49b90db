"""A solution's trial: what is wrong with it, or else what students will see of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from markupsafe import Markup

from grader.core.call import EXAMPLE, Call
from grader.core.errors import GraderError, UsageError
from grader.core.message import Message
from grader.core.options import Options
from grader.core.program import Program
from grader.core.texts import brief
from grader.course.exercise import Exercise
from grader.course.folder.source_file import SourceFile
from grader.course.loading import load_course
from grader.host.local_judge import LocalJudge
from grader.host.wasm import sandbox_for
from grader.intake.source import program_from
from grader.judge.explaining.syntax import syntax_notes
from grader.judge.replay import call_text
from grader.reports.pages.feedback import feedback_html
from grader.reports.wording import Wording
from grader.sandbox.runner import Runner
from grader.teacher.authoring.draft import Draft
from grader.teacher.material.selection import Selection
from grader.teacher.material.workbench.content import Task, to_read
from grader.teacher.verify.hollow import refuse_hollow

_SHOWN_CASES = 6
_LONGEST_ANSWER = 70


@dataclass(frozen=True)
class Fault:
    problem: Message | str
    line: int = 0


@dataclass(frozen=True)
class Attempt:
    kind: str  # "right" or "wrong", as the author meant it
    outcome: str  # "passes", "fails" or "absent"
    feedback: Markup

    @property
    def is_as_meant(self) -> bool:
        return (self.kind, self.outcome) in (("right", "passes"), ("wrong", "fails"))


@dataclass(frozen=True)
class Sample:
    count: int
    shown: Sequence[tuple[str, str]]  # a call, and the solution's answer


@dataclass(frozen=True)
class Preview:
    fault: Fault | None = None
    tasks: Sequence[Task] = ()
    samples: dict[str, Sample] = field(default_factory=dict)  # by exercise
    files: dict[str, str] = field(default_factory=dict)  # that students start from
    attempts: Sequence[Attempt] = ()


def preview_of(draft: Draft, folder: Path, lang: str, cores: int | None) -> Preview:
    """`folder` is a course of the draft's solution alone."""
    if fault := _unreadable(folder / "solutions" / f"{draft.stem}.py"):
        return Preview(fault)
    try:
        judge = LocalJudge(Options(folder, find_lines=True), lang)
        samples = {exercise.name: _sample(judge, exercise) for exercise in judge.exercises}
        refuse_hollow(judge.course, judge.exercises)
    except (UsageError, GraderError) as error:
        return Preview(fault_in(error, draft))
    words = Wording(judge.course, lang)
    seen = to_read(Selection.of(judge.course), words, {})
    answers = {"right": draft.right, "wrong": draft.wrong}
    attempts = [_attempt(kind, code, judge, words, cores) for kind, code in answers.items() if code.strip()]
    return Preview(None, seen["tasks"], samples, seen["assignment"]["skeleton"], attempts)


def fault_in(error: UsageError | GraderError, draft: Draft) -> Fault:
    message = error.message
    if isinstance(message, Message) and message.key == "course.empty":
        return Fault(Message("author.no_exercise"))
    if isinstance(message, Message) and Path(message.values.get("path", "")).name == f"{draft.stem}.py":
        return Fault(message.values["problem"], message.values["line"])
    return Fault(message)


def _unreadable(path: Path) -> Fault | None:
    """In the words that a student would get."""
    file = SourceFile(path)
    try:
        _ = file.tree
    except (UsageError, GraderError):
        runner = Runner(Program(path.name, file.text), replace(sandbox_for(load_course()), file=path.name))
        for note in syntax_notes(runner):
            return Fault(note.message.values["text"], note.place.line if note.place else 0)
    return None


def _sample(judge: LocalJudge, exercise: Exercise) -> Sample:
    cases = {id(case): case for family in judge.cases[exercise].public.values() for case in family}
    told = dict(_told(exercise, case[0]) for case in cases.values() if len(case) == 1 and case[0].method != EXAMPLE)
    pairs = sorted(told.items(), key=lambda pair: len(pair[0]))
    short = pairs[: max(len(pairs) // 2, _SHOWN_CASES)]
    return Sample(len(cases), short[:: max(len(short) // _SHOWN_CASES, 1)][:_SHOWN_CASES])


def _told(exercise: Exercise, call: Call) -> tuple[str, str]:
    right = call.reference
    if right is None or call.comparison.is_random:
        answer = ""
    elif right.raised or right.value is not None:
        answer = right.raised or brief(right.value)
    else:
        answer = " ⏎ ".join(right.printed.strip().split("\n"))
    return call_text(exercise, call), answer[:_LONGEST_ANSWER] + "…" * (len(answer) > _LONGEST_ANSWER)


def _attempt(kind: str, code: str, judge: LocalJudge, words: Wording, cores: int | None) -> Attempt:
    result = judge.grade(program_from(judge.course.file, code.encode(errors="replace"), {}, judge.course), cores)
    statuses = {exercise.status for exercise in result.exercises} - {"not-started"}
    outcome = "absent" if not statuses else "passes" if statuses == {"passed"} else "fails"
    return Attempt(kind, outcome, Markup(feedback_html(result, words)))
