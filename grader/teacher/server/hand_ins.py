"""What came in: taking drops, and the teacher's decisions about them."""

from collections.abc import Sequence
from typing import Any

from flask import abort, request

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.teacher.gradebook.model import HandIn, Student
from grader.teacher.gradebook.roster import no_such_student
from grader.teacher.hand_ins.decisions import BEST, LATEST, Decision, in_force
from grader.teacher.lists.people import NameIndex
from grader.teacher.pages.listing import Listing
from grader.teacher.server import dropped
from grader.teacher.server.context import Reply, page
from grader.teacher.server.current import address, current, once_graded, start_grading, views


@views.get("/hand-ins.html")
def hand_ins() -> str:
    folder = current().folder
    pages = current().pages() if folder.has_results else None
    listed = pages.book.hand_ins if pages else ()
    first: dict[int, list[HandIn]] = {drop.number: [] for drop in folder.drops}
    again = dict.fromkeys(first, 0)
    for one in (one for one in listed if one.drops[0] in first):
        first[one.drops[0]].append(one)
        again |= {number: again.get(number, 0) + 1 for number in one.drops[1:]}
    return page(
        "hand-ins.html",
        folder.words,
        title=folder.settings.title or current().name,
        book=pages and pages.book,
        is_due=not pages and (bool(folder.drops) or folder.is_graded),
        owners=pages.owners if pages else {},
        waiting=[one for one in listed if one.state == "waiting"],
        drops=folder.drops[::-1],
        first=first,
        again=again,
        aside=in_force(folder.decisions, "aside_drop"),
        decisions=folder.decisions[::-1],
    )


@views.get("/hand-in/<id_>.html")
@once_graded
def hand_in(id_: str) -> str:
    folder, pages = current().folder, current().pages()
    one = next((one for one in pages.book.hand_ins if one.id == id_), None) or abort(404)
    work = folder.work_of(one) or abort(404)
    owner = pages.owners.get(one.owner)
    values = {"book": pages.book, "cover": pages.cover, "one": one, "work": work, "owner": owner}
    return page("hand-in.html", folder.words, sheets=list(Listing(work.program, {}).sheets()), **values)


def receive() -> bool | None:
    """Whether what the request brings is new. None if it brings nothing."""
    folder = current().folder
    download, lists = (dropped.chosen(request.files.getlist(field)) for field in ("download", "list"))
    if not download and not lists:
        return None
    with dropped.arrival(download, lists, folder.out) as arrival:
        return folder.receive(arrival)


@views.post("/drop")
def drop() -> Reply:
    if not (is_new := receive()):
        raise UsageError(Message("open.needs_download" if is_new is None else "hand_ins.nothing_new"))
    return start_grading(address("hand_ins"))


@views.post("/decide")
def decide() -> Reply:
    """The button that was pressed is named for the decision, and holds what it is about."""
    folder, form = current().folder, request.form
    if "undo" in form:
        folder.undo(form.get("undo", 0, int))
    elif "aside_drop" in form:
        chosen = next((d for d in folder.drops if str(d.number) == form["aside_drop"]), None) or abort(404)
        folder.decide(Decision("aside_drop", str(chosen.number), subject=chosen.name))
    elif "aside" in form:
        one = _hand_in(form["aside"])
        folder.decide(Decision("aside", one.id, subject=f"{one.name} ({one.day})"))
    elif "back" in form:
        one = _hand_in(form["back"])
        about = {("aside", one.id), ("aside_drop", str(one.drops[0]))}
        for decision in (decision for decision in folder.decisions if (decision.kind, decision.about) in about):
            folder.undo(decision.number)
    elif rule := next((rule for rule in ("count", LATEST, BEST) if rule in form), None):
        one = _hand_in(form[rule])
        owner = current().pages().owners.get(one.owner) or abort(404)
        folder.decide(Decision("count", one.owner, one.id if rule == "count" else rule, one.day, subject=owner.label))
    else:
        one, pages = _hand_in(form["assign"]), current().pages()
        to = _student(form.getlist("name"), list(pages.students.values()))
        if form.get("merge") and one.owner in pages.owners:
            folder.decide(Decision("merge", one.owner, subject=pages.owners[one.owner].label, **to))
        else:
            folder.decide(Decision("assign", one.id, subject=f"{one.name} ({one.day})", **to))
    return start_grading() | {"here": True}


def _hand_in(id_: str) -> HandIn:
    if found := next((one for one in current().pages().book.hand_ins if one.id == id_), None):
        return found
    raise UsageError(Message("hand_ins.no_such"))


def _student(typed: Sequence[str], students: Sequence[Student]) -> dict[str, Any]:
    """A name that nobody has makes a new student."""
    if not (name := " ".join(next(filter(None, typed), "").split())):
        raise UsageError(Message("hand_ins.needs_a_name"))
    found = [student for student in students if name in (student.label, f"#{student.number}")]
    found = found or [students[n] for n in NameIndex((s.name, n) for n, s in enumerate(students)).find(name)]
    if len(found) > 1:
        raise UsageError(no_such_student(name, found, students))
    if not found:
        return {"to": f"named/{name}", "name": name}
    if (student := found[0]).team_key:
        return {"to": student.team_key, "name": student.team}
    return {"to": student.key, "name": student.name, "ids": student.ids}
