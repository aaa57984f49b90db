"""Puts automatic points, marks and lateness together."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from grader.core.result import ExerciseResult, Result
from grader.teacher.gradebook.marking.marks import MISTAKE, NO_LINE, Line, Marks, Slot
from grader.teacher.gradebook.mistakes import mistakes_of
from grader.teacher.gradebook.model import OVERALL, Entry, Mark, Score, Student, Task
from grader.teacher.gradebook.plan import Plan
from grader.teacher.gradebook.roster import keys_of
from grader.teacher.gradebook.rules.lateness import DAY
from grader.teacher.gradebook.rules.settings import Settings
from grader.teacher.gradebook.stored.graded import GradedClass
from grader.teacher.gradebook.stored.record import fingerprint

_NO_MARK = Mark()


class Totals:
    """The entries of one graded class under one set of settings. Only those whose marks change are worked out anew."""

    def __init__(self, graded: GradedClass, plan: Plan, settings: Settings) -> None:
        self.graded, self.plan, self.settings = graded, plan, settings
        self.tasks = {task.name: task for task in (*plan.tasks, plan.overall)}
        self.students = {fingerprint(student.key): student for student in graded.students}
        listed = {fingerprint(s.listed_as): tag for tag, s in self.students.items() if s.listed_as}
        self.renamed = {old: new for old, new in listed.items() if old not in self.students}
        late, where = settings.late, str(settings.path)
        self._late = set(keys_of(late.students, graded.students, where, "late.students"))
        self._extended = set(keys_of(late.extensions, graded.students, where, "late.extensions"))
        named = keys_of(list(late.days), graded.students, where, "late.days")
        self._days = dict(zip(named, late.days.values(), strict=True))
        self._works = {tag: self._works_of(student) for tag, student in self.students.items()}
        self._results = {key: self._counted(result) for key, result in graded.results.items()}
        self._mistakes = {key: mistakes_of(result) for key, result in self._results.items()}
        self._known: dict[str, tuple[object, Entry]] = {}

    def work(self, slot: Slot) -> str:
        """The fingerprint of what a mark rests on: the work, and the points that it is out of. Empty if unknown."""
        if slot[0].startswith(MISTAKE):
            return fingerprint(str(self.tasks[slot[1]].max_points)) if slot[1] in self.tasks else ""
        return self._works.get(slot[0], {}).get(slot[1], "")

    def mark(self, slot: Slot, lines: Mapping[str, Line]) -> Mark:
        """Any of a student's `lines` can grant an extension. The page shows it with the overall one."""
        line = lines.get(slot[1], NO_LINE)
        if slot[1] == OVERALL and any(other.typed.extension for other in lines.values()):
            line = replace(line, typed=line.typed._replace(extension=True))
        return line.mark(self.work(slot))

    def shared(self, marks: Marks) -> dict[tuple[str, str], Mark]:
        """The marks for mistakes. One that is blank has version 0, as one that was never entered has."""
        return {
            (who.removeprefix(MISTAKE), task): line.mark(self.work((who, task)))
            for who, lines in marks.lines.items()
            if who.startswith(MISTAKE)
            for task, line in lines.items()
            if not line.is_blank
        }

    def entries(self, marks: Marks) -> tuple[Entry, ...]:
        shared = self.shared(marks)
        for tag, student in self.students.items():
            own = {task: shared[key, task] for task, key in self._made(student).items() if (key, task) in shared}
            basis = marks.of(tag), own, [mark.version for mark in own.values()]
            if tag not in self._known or self._known[tag][0] != basis:
                self._known[tag] = basis, self._entry(tag, marks.of(tag), own)
        return tuple(entry for _, entry in self._known.values())

    def in_common(self, members: Sequence[Entry], marks: Marks) -> Entry:
        """A group's entry, with only those marks that all its members have."""
        first, *others = (fingerprint(entry.student.key) for entry in members)
        lines = {
            task: line
            for task, line in marks.of(first).items()
            if all(marks[other, task].typed == line.typed for other in others)
        }
        entry = self._entry(first, lines, {name: score.shared for name, score in members[0].scores.items()})
        name = entry.student.team
        group = replace(entry, student=replace(entry.student, name=name, label=name, contact={}))
        return (
            group
            if all(member.total == entry.total for member in members)
            else replace(group, grade=None, provisional=True)
        )

    def _made(self, student: Student) -> Mapping[str, str]:
        return self._mistakes.get(student.key, {})

    def _counted(self, result: Result) -> Result:
        return replace(result, exercises=tuple(e for e in result.exercises if e.name in self.tasks))

    def _works_of(self, student: Student) -> dict[str, str]:
        program = student.program
        code = fingerprint(program.source, *sorted(program.modules.values())) if program else ""
        answers = {name: " ".join(answer.split()) for name, answer in sorted(student.proofs.items())}
        works = {}
        for task in self.tasks.values():
            if task.by_hand:
                work = [answers.get(task.name, "")]
            elif self.graded.has_exact_code:
                work = [code, *answers.values()] if task.name == OVERALL else [code]
            else:
                continue
            works[task.name] = fingerprint(task.name, str(task.max_points), *work)
            if task.is_proof and self.graded.has_exact_code:
                works[task.name] += fingerprint(*(attachment.stored for attachment in student.attachments))[:6]
        return works

    def _entry(self, tag: str, lines: Mapping[str, Line], shared: Mapping[str, Mark]) -> Entry:
        student = self.students[tag]
        result, made = self._results.get(student.key), self._made(student)
        graded = {exercise.name: exercise for exercise in result.exercises} if result else {}
        marks = {name: self.mark((tag, name), lines) for name in self.tasks}
        overall = marks.pop(OVERALL)
        scores = {
            name: Score(
                task,
                automatic(graded.get(name), task),
                mark,
                made.get(name, ""),
                shared.get(name, _NO_MARK),
                name in graded and graded[name].needs_review,
            )
            for name, mark in marks.items()
            if (task := self.tasks[name])
        }
        days = self._days_late(student, overall)
        max_points = sum((score.task.max_points for score in scores.values() if not score.mark.excused), Fraction(0))
        unsummed = Entry(
            student if student.late == bool(days) else replace(student, late=bool(days)),
            result,
            scores,
            overall=replace(overall, points=None) if self.plan.is_partial else overall,
            extension=student.key in self._extended or overall.extension,
            penalty=Fraction(0),
            total=None,
            max_points=max_points,
            open_points=max_points,
            grade=None,
            provisional=student.handed_in,
            days_late=days,
        )
        return replace(unsummed, provisional=False) if unsummed.excused else self._summed(unsummed)

    def _days_late(self, student: Student, overall: Mark) -> int:
        late = self.settings.late
        if overall.days_late is not None:
            return overall.days_late
        if student.key in self._days:
            return late.days_charged(self._days[student.key] * DAY)
        return late.days_charged(student.minutes_late) if student.late or student.key in self._late else 0

    def is_late_for_an_unknown_time(self, entry: Entry) -> bool:
        student = entry.student
        is_known = student.minutes_late is not None or entry.overall.days_late is not None or student.key in self._days
        return student.late and not entry.extension and not is_known and self.settings.late.needs_the_time

    def _summed(self, entry: Entry) -> Entry:
        marked = [score for score in entry.scores.values() if score.points is not None]
        out_of = sum((score.task.max_points for score in marked), Fraction(0))
        in_doubt = self.plan.is_partial or any(
            m.conflict for m in (entry.overall, *(s.mark for s in entry.scores.values()))
        )
        if entry.overall.points is not None:
            total = min(entry.overall.points, entry.max_points)
            entry = replace(entry, total=total, open_points=Fraction(0), provisional=in_doubt or entry.overall.changed)
        elif out_of:
            earned = sum((score.points for score in marked if score.points), Fraction(0))
            penalty = self.settings.late.penalty(earned, 0 if entry.extension else entry.days_late)
            outdated = any(score.counted.changed and score.set_by_hand for score in marked)
            open_points = entry.max_points - out_of
            provisional = bool(open_points) or outdated or entry.student.undecided or in_doubt
            entry = replace(
                entry, total=earned - penalty, penalty=penalty, open_points=open_points, provisional=provisional
            )
        return entry if entry.share is None else replace(entry, grade=self.settings.scale.grade(entry.share))


def automatic(exercise: ExerciseResult | None, task: Task) -> Fraction | None:
    if exercise is None or exercise.status == "grader-error":
        return None
    share = Fraction(exercise.points) / exercise.max_points if exercise.max_points else exercise.status == "passed"
    return share * task.max_points
