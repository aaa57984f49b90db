"""Results in words, for every format."""

import re
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal

from grader.core.message import Message
from grader.core.program import Place
from grader.core.result import CheckResult, ExerciseResult, Feedback, Note, Result
from grader.core.texts import Texts, printable
from grader.course import comparing
from grader.course.loading import Course
from grader.course.one_file.exercises import is_from_one_file
from grader.course.tested.suites import Tested
from grader.reports.slip_kinds import is_typo, kind_of

Mends = Literal["hidden", "line", "edit"]
"""What a reader learns of a slip that was found. Only a teacher sees the edit."""

_ENGINE_TOPICS = ("run", "load", "page", "report", "compare", "points", "follow_on")
_UNREADABLE = "run.syntax"
_SHORT_TUPLE = re.compile(r"([(\[]-?\w{1,6}(?:, -?\w{1,6}){1,2}[)\]])")


def pieces(text: str) -> list[str]:
    """The text cut up so that every second piece, such as `(0, 0)`, must stay on one line."""
    return _SHORT_TUPLE.split(text)


class Wording(Texts):
    pieces = staticmethod(pieces)
    is_for_teacher = False

    def __init__(self, course: Course, lang: str) -> None:
        super().__init__(lang, course.texts, course.is_exam)
        self.course = course

    def to_teacher(self) -> "Wording":
        """The same, about the student and not to them."""
        return _ToTeacher(self.course, self.lang)

    @property
    def student(self) -> "Wording":
        return self

    def unit(self, unit: str) -> str:
        return str(self.entry(f"{unit}.title") or unit)

    def status(self, status: str) -> str:
        return self(f"report.status.{status}")

    def outcome(self, exercise: ExerciseResult) -> str:
        """Its status, or whose fault it is."""
        if exercise.follows_from:
            return self("report.through", causes=", ".join(exercise.follows_from))
        return self("exam.unchecked") if exercise.is_unchecked else self.status(exercise.status)

    def skipped(self, count: int) -> str:
        return self("report.skipped_one" if count == 1 else "report.skipped", count=count)

    def points(self, points: float) -> str:
        return f"{points:g}"

    def shows_points(self, exercise: ExerciseResult, check: CheckResult) -> bool:
        """The points of single checks only confuse where the exercise's are not their sum."""
        return check.max_points > 0 and exercise.points == sum(one.points for one in exercise.checks)

    def total(self, result: Result) -> str:
        file = self("report.all_files") if len(self.course.student_files) > 1 else result.file
        return self("report.total", file=file, points=self.points(result.points), max_points=result.max_points)

    def check(self, exercise: ExerciseResult, name: str) -> str:
        """What the check asks for, in a few words."""
        rule = next((check.rule for check in self.course[exercise.name].checks if check.name == name), None)
        title = self.entry(f"{exercise.unit}.check.{name}")
        if not title and (self.is_exam or is_from_one_file(self.course[exercise.name])):
            title = self.entry(f"compare.check.{name}")
        if not title and rule and rule.__module__ == comparing.__name__:
            title = self.entry(f"compare.check.{rule.__name__}")
        if not title and rule and not rule.__doc__ and isinstance(self.course[exercise.name], Tested):
            title = self.entry(f"suite.check.{name.partition('_')[0]}")
        title = title or (rule and rule.__doc__) or name
        return str(title).strip().split("\n")[0].removesuffix(".")

    def hints(self, exercise: ExerciseResult) -> list[str]:
        """From gentle to plain."""
        return list(self.course[exercise.name].hints or self.entry(f"{exercise.unit}.hints.{exercise.name}") or ())

    def place(self, place: Place) -> str:
        key = "report.place" if place.cell is None else "report.place_in_notebook"
        return self(key, file=place.file, cell=place.cell, line=place.line)

    def quoted(self, place: Place) -> str:
        """The place, with the student's line."""
        return f"{self.place(place)}: {printable(place.code)}"

    def note(self, note: Note) -> str:
        text = self.say(note.message)
        return f"{self.place(note.place)}: {text}" if note.place else text

    def notes(self, result: Result, besides: ExerciseResult | None = None) -> list[Note]:
        """What there is to say besides failures: about the file, about exercises that were not found, about growth."""
        absent = (e.first_problem for e in result.exercises if e.status == "not-started" and e is not besides)
        feedback = (problem.feedback for problem in absent if problem and problem.feedback)
        causes = [Note(one.diagnosis, one.place) for one in feedback if one.diagnosis]
        shown = (e.first_problem for e in ([besides] if besides else [*result.broken_given, *result.exercises]))
        told = [one.feedback for one in shown if one and one.feedback and one.feedback.finding.key == _UNREADABLE]
        new = (note for note in result.notes if not any(_repeats(note, feedback) for feedback in told))
        unchecked = [Note(Message("exam.no_example", name=e.name)) for e in result.exercises if e.is_unchecked]
        return [*new, *causes, *unchecked, *_growth_note(result)]

    def follow_on(self, exercise: ExerciseResult) -> str:
        """What other methods have to do with its result, if anything."""
        if not exercise.follows_from:
            causes = ", ".join(exercise.judged_with)
            return causes and self("report.own_fault", exercise=exercise.name, causes=causes)
        key = "report.follow_on" if exercise.points == exercise.max_points else "report.fails_through"
        return self(key, exercise=exercise.name, causes=", ".join(exercise.follows_from))

    def reason(self, exercise: ExerciseResult) -> str:
        """Why it has this many points. A fault that is inherited is not held against it, and `follow_on` says why."""
        if not exercise.reason:
            return ""
        is_shared = exercise.reason.key.startswith("follow_on.") and exercise.points < exercise.max_points
        return self.say(exercise.reason) if not exercise.follows_from or exercise.mend or is_shared else ""

    def diagnosis(self, exercise: ExerciseResult, feedback: Feedback) -> Message | None:
        """Where the fault is inherited, only what is said about the other exercise's own code is true."""
        if feedback.finding.key == _UNREADABLE:  # the finding itself says why
            return feedback.diagnosis
        is_theirs = feedback.place is not None and feedback.place.function in exercise.follows_from
        diagnosis = feedback.diagnosis if is_theirs or not exercise.follows_from else None
        return diagnosis or (kind_of(exercise.mend) if exercise.mend else None)

    def guess(self, diagnosis: Message) -> Message | None:
        """What may be behind a diagnosis that tells only what was seen."""
        key = f"{diagnosis.key.partition('.')[0]}.guess.{diagnosis.key.rpartition('.')[2]}"
        return Message(key, **diagnosis.values) if self.entry(key) else None

    def causes(self, exercise: ExerciseResult, feedback: Feedback) -> dict[str, str]:
        """By heading. What was only seen is not called a cause, and a guess gives way to a typo that was found."""
        if not (diagnosis := self.diagnosis(exercise, feedback)):
            return {}
        if not (guess := self.guess(diagnosis)):
            return {self("report.likely"): self.student.say(diagnosis)}
        kind = exercise.mend and kind_of(exercise.mend)
        seen = [diagnosis] if kind and is_typo(kind) else [diagnosis, guess]
        told = {self("report.seen"): " ".join(map(self.student.say, seen))}
        return told | {self("report.likely"): self.say(kind)} if kind else told

    def places(self, exercise: ExerciseResult, feedback: Feedback) -> list[Place]:
        """The lines that the finding speaks of: where it happened, and then the calls that led there."""
        is_innocent = exercise.follows_from and feedback.place == exercise.place
        places = feedback.frames[::-1] or filter(None, [None if is_innocent else feedback.place])
        return list({_line(place): place for place in places}.values())

    def cause_place(self, exercise: ExerciseResult, feedback: Feedback) -> Place | None:
        """The line that the cause speaks of, where that is another."""
        place, met_at = feedback.place, feedback.met_at
        is_other = place and met_at and _line(place) != _line(met_at)
        return place if is_other and self.diagnosis(exercise, feedback) else None

    def listed(self, exercise: ExerciseResult) -> list[CheckResult]:
        """The checks that get a line of their own."""
        hidden = ("skipped", "passed") if self.overlooks(exercise) else ("skipped",)
        return [check for check in exercise.checks if check.status not in hidden]

    def overlooks(self, exercise: ExerciseResult) -> str:
        """What to say of the checks that passed, if they did so only because one slip was overlooked."""
        is_lenient = any(self._is_slip_in_all(exercise, check) for check in exercise.checks)
        count = sum(check.status == "passed" for check in exercise.checks)
        return (
            self("report.overlooked" if count > 1 else "report.overlooked_one", count=count)
            if is_lenient and count
            else ""
        )

    def title(self, exercise: ExerciseResult, check: CheckResult) -> str:
        """What went wrong in the check, or held."""
        if check.feedback and check.feedback.finding.key == _UNREADABLE:
            return self("report.readable")
        return self("report.exact") if self._is_slip_in_all(exercise, check) else self.check(exercise, check.name)

    def _is_slip_in_all(self, exercise: ExerciseResult, check: CheckResult) -> bool:
        forms = (one.name for one in self.course[exercise.name].checks if one.kind == "form")
        return check.status == "failed" and check.name in forms


class _ToTeacher(Wording):
    is_for_teacher = True

    def entry(self, key: str) -> Any:
        if isinstance(own := super().entry(f"about.{key}"), str):
            return own
        if not isinstance(text := super().entry(key), str) or key.partition(".")[0] not in self._addressed:
            return text
        for pair in super().entry("about.voice").split("|"):
            text = re.sub(rf"\b{pair.partition('>')[0]}", pair.partition(">")[2], text)
        return text

    @cached_property
    def _addressed(self) -> set[str]:
        """The topics that speak to the student. The others may speak to the teacher already."""
        units = {exercise.unit for exercise in (*self.course.given, *self.course.exercises)}
        return {*units, *_ENGINE_TOPICS, *(super().entry("about.topics") or "").split()}

    @property
    def student(self) -> Wording:
        return Wording(self.course, self.lang)


def _line(place: Place) -> tuple[str, int | None, int]:
    return place.file, place.cell, place.line


def _repeats(note: Note, feedback: Feedback) -> bool:
    """Whether it is about the syntax error that this feedback explains."""
    if not note.place or not feedback.place or note.message.values.get("text") != feedback.finding.values["text"]:
        return False
    return note.message.key == "syntax.in_file" or replace(feedback.place, function="") == note.place


def _growth_note(result: Result) -> list[Note]:
    """One note teaches more than many, once nothing fails. Good news is for an exercise that is checked alone."""

    def is_steep(growth: Message) -> bool:
        return not growth.key.endswith("linear")

    measured = [(exercise, exercise.growth) for exercise in result.exercises if exercise.growth]
    if not measured or any(exercise.status == "failed" for exercise in result.exercises):
        return []
    exercise, growth = max(measured, key=lambda pair: is_steep(pair[1]))
    if not is_steep(growth):
        return [Note(Message("report.growth", exercise=exercise.name, growth=growth))] * (len(result.exercises) == 1)
    if place := exercise.growth_place:
        return [Note(Message("report.growth_at", exercise=exercise.name, growth=growth, code=place.code), place)]
    return [Note(Message("report.growth", exercise=exercise.name, growth=growth))]
