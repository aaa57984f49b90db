"""What the teacher should look at."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from grader.core.formats.numbers import number
from grader.core.message import Message
from grader.core.result import Feedback, Result
from grader.teacher.gradebook.marking.marks import MISTAKE, Marks, Slot
from grader.teacher.gradebook.mistakes import faults
from grader.teacher.gradebook.model import OVERALL, Attention, Entry, Mark, Student
from grader.teacher.gradebook.stored.record import Record, fingerprint
from grader.teacher.gradebook.totals import Totals

if TYPE_CHECKING:
    from grader.intake.folders.model import Download


def about_verdicts(entries: Sequence[Entry]) -> Iterator[Attention]:
    """Faults of the grader, then tricks, then points lost in ways that a teacher may want to forgive."""
    graded = [(entry.student.key, entry.result) for entry in entries if entry.result]
    yield from _grouped(
        (Message("gradebook.grader_error", task=exercise.name), key)
        for key, result in graded
        for exercise in result.exercises
        if exercise.status == "grader-error"
    )
    for key, result in graded:
        for note in result.suspicions:
            where = f"{note.place.file}:{note.place.line}" if note.place else result.file
            yield Attention(Message("gradebook.suspicion", where=where, what=note.message), (key,))
    yield from _units_not_begun([result for _, result in graded])
    yield from _grouped((message, key) for key, result in graded for message in _surroundings(result))


def about_causes(entries: Sequence[Entry]) -> Iterator[Attention]:
    """Those who lose points to one cause in several exercises, by where it lies."""
    return _grouped(
        (Message("gradebook.one_cause", task=fault.exercise.name), entry.student.key)
        for entry in entries
        if (result := entry.result)
        for fault in faults(result)
        if (others := (*fault.repeats, *fault.followers))
        and any(exercise.points < exercise.max_points for exercise in (fault.exercise, *others))
        and fault.exercise not in result.broken_given
        and not any(_modules_in(fault.feedback, result))
    )


def _grouped(remarks: Iterable[tuple[Message, str]]) -> Iterator[Attention]:
    messages, keys = {}, defaultdict(list)
    for message, key in remarks:
        messages[repr(message)] = message
        keys[repr(message)].append(key)
    return (Attention(message, tuple(keys[said])) for said, message in messages.items())


def _units_not_begun(results: Sequence[Result]) -> Iterator[Attention]:
    begun: dict[str, bool] = defaultdict(bool)
    for exercise in (exercise for result in results for exercise in result.exercises):
        begun[exercise.unit] |= exercise.status != "not-started"
    yield from (Attention(Message("gradebook.unit_not_begun", unit=unit)) for unit in begun if not begun[unit])


def _surroundings(result: Result) -> Iterator[Message]:
    lost = {e.name for e in result.exercises if e.status == "failed" and e.points < e.max_points}
    if not lost:
        return
    yield from (Message("gradebook.broken_given", method=method.name) for method in result.broken_given[:1])
    failed = (check.feedback for e in result.exercises if e.name in lost for check in e.checks if check.feedback)
    modules = dict.fromkeys(module for feedback in failed for module in _modules_in(feedback, result))
    yield from (Message("gradebook.missing_module", module=module) for module in modules)


def _modules_in(feedback: Feedback, result: Result) -> Iterator[str]:
    """The missing ones that a call ran into: by importing one, or by using a name that its import would have made."""
    error, text = (str(feedback.finding.values.get(name)) for name in ("error", "text"))
    if error == "ModuleNotFoundError":
        yield from re.findall(r"'(\w+)", text)[:1]
    elif error == "NameError":
        name = "".join(re.findall(r"'(\w+)'", text)[:1])
        for note in result.notes:
            line = note.place.code if note.place else "*"
            if note.message.key == "load.no_module" and name and (name in re.findall(r"\w+", line) or "*" in line):
                yield str(note.message.values["module"])


def about_files(download: Download, students: Sequence[Student]) -> Iterator[Attention]:
    yield from map(Attention, download.problems)
    keys = {student.key for student in students}
    for work in download.submissions:
        concerned = (work.key,) if work.key in keys else tuple(s.key for s in students if s.team == work.student)
        unreadable = work.program.notes if work.program and not work.program.source.strip() else ()
        yield from (Attention(problem, concerned) for problem in (*work.problems, *unreadable))


def about_slots(key: str, slots: Sequence[Slot], totals: Totals) -> Iterator[Attention]:
    if slots:
        keys = (totals.students[who].key for who, _ in slots if who in totals.students)
        yield Attention(Message(key, count=len(slots)), tuple(dict.fromkeys(keys)))


def about_marks(entries: Sequence[Entry], totals: Totals, marks: Marks, record: Record) -> Iterator[Attention]:
    def those(test: Callable[[Entry], object], key: str, **values: Any) -> Iterator[Attention]:
        if keys := tuple(entry.student.key for entry in counting if test(entry)):
            yield Attention(Message(f"gradebook.{key}", count=len(keys), **values), keys)

    in_groups = {key for a in totals.graded.remarks if a.message.key == "gradebook.group_members" for key in a.students}
    counting = [entry for entry in entries if not entry.excused]
    for entry in entries:
        own = {name: score.mark for name, score in entry.scores.items()} | {OVERALL: entry.overall}
        for name, mark in own.items():
            if mark.conflict:
                said = {"page": _said(mark), "sheet": _said(mark.conflict)}
                yield Attention(Message("gradebook.conflict", task=name, **said), (entry.student.key,))
        if changed := ", ".join(name for name, mark in own.items() if mark.changed):
            yield Attention(Message("gradebook.changed", tasks=changed), (entry.student.key,))
    if count := sum(score.is_to_review for e in counting if not e.total_by_hand for score in e.scores.values()):
        yield Attention(Message("short_list.open", count=count))
    yield from _marks_of_nobody(totals, marks, record)
    yield from _shared_marks(entries, totals, marks)
    yield from those(lambda e: not e.student.handed_in and e.total is None and e.student.key not in in_groups, "absent")
    yield from those(
        lambda e: e.result and not (e.total or e.student.undecided) and _is_another_file(e.result), "no_points"
    )
    yield from those(lambda entry: entry.student.late and not entry.extension, "late")
    yield from those(totals.is_late_for_an_unknown_time, "late_unknown")
    with_work = [e for e in counting if e.student.program or e.student.proofs or e.student.attachments]
    yield from _unmarked([entry for entry in with_work if not entry.total_by_hand], totals)


def _marks_of_nobody(totals: Totals, marks: Marks, record: Record) -> Iterator[Attention]:
    """Those of a group, or of a student who was merged, count for as long as someone in the class has them."""
    for who in (who for who in marks.lines if who not in totals.students and not who.startswith(MISTAKE)):
        members = [tag for tag, s in totals.students.items() if s.team_key and fingerprint(s.team_key) == who]
        entered = {task: line.typed for task, line in marks.of(who).items() if not line.is_blank}
        members += [fingerprint(lent[0]) for key, lent in record.lent.items() if fingerprint(key) == who]
        if not all(any(marks[member, task].typed == typed for member in members) for task, typed in entered.items()):
            yield Attention(Message("gradebook.gone_with_marks", name=record.names.get(who, [who])[-1]))


def _said(mark: Mark) -> str:
    return " ".join(filter(None, (number(mark.points), mark.comment and f'"{mark.comment[:60]}"'))) or "-"


def _is_another_file(result: Result) -> bool:
    """None of the functions that count is in it."""
    return not any(exercise.place or exercise.status != "not-started" for exercise in result.exercises)


def _shared_marks(entries: Sequence[Entry], totals: Totals, marks: Marks) -> Iterator[Attention]:
    shared = {slot: mark for slot, mark in totals.shared(marks).items() if slot[1] in totals.tasks}
    made = {(score.mistake, name) for entry in entries for name, score in entry.scores.items()} if shared else ()
    for (key, task), mark in shared.items():
        if (key, task) not in made or mark.changed:
            said = "gradebook.mistake_changed" if (key, task) in made else "gradebook.mistake_gone"
            yield Attention(Message(said, task=task, mark=_said(mark)))


def _unmarked(entries: Sequence[Entry], totals: Totals) -> Iterator[Attention]:
    for task in (task for task in totals.plan.tasks if task.by_hand):
        name = task.name
        unmarked = [e.student for e in entries if e.scores[name].points is None and not e.scores[name].mark.excused]
        unanswered = [student for student in unmarked if task.is_proof and name not in student.proofs]
        if count := len(unmarked) - len(unanswered):
            yield Attention(
                Message("gradebook.unmarked" if task.is_proof else "gradebook.by_hand", task=name, count=count)
            )
        if in_files := tuple(student.key for student in unanswered if student.attachments):
            yield Attention(Message("gradebook.in_files", task=name), in_files)
        nowhere = tuple(student.key for student in unanswered if not student.attachments)
        if nowhere and len(nowhere) == len(entries):
            yield Attention(Message("gradebook.nobody_answered", task=name, setting=name))
        elif nowhere:
            yield Attention(Message("gradebook.unanswered", task=name), nowhere)


def moved_grades(earlier: Sequence[Entry], entries: Sequence[Entry]) -> Iterator[Attention]:
    before = {entry.student.key: entry for entry in earlier}
    for entry in entries:
        old = before.get(entry.student.key)
        if old and old.grade is not None and old.grade != entry.grade:
            points = {"old_total": number(old.total), "total": number(entry.total) or "-"}
            moved = Message("gradebook.moved", old=old.grade, new=entry.grade or "-", **points)
            yield Attention(moved, (entry.student.key,))
