"""Microsoft Teams: `Submitted files/STUDENT/ASSIGNMENT/[Version N/]FILE`, beside `Working files`."""

import re

from grader.core.message import Message
from grader.intake.folders.part import Format, Owner, Part, inside
from grader.intake.folders.tree import Node
from grader.teacher.platforms.platform import LearningPlatform

_SUBMITTED = re.compile(r"submitted files|(übermittelte|abgegebene|eingereichte|gesendete) dateien", re.IGNORECASE)
_WORKING = re.compile(r"working files|arbeitsdateien|dateien in bearbeitung", re.IGNORECASE)
_VERSION = re.compile(r"versi[oó]ne? ?(\d{1,9})", re.IGNORECASE)


def parts(node: Node, parent: str) -> list[Part]:
    if not node.is_folder:
        return []
    if _SUBMITTED.fullmatch(node.name):
        return [part for student in inside(node) if student.is_folder for part in _submitted(student)]
    if _WORKING.fullmatch(node.name):
        return [part for student in inside(node) if student.is_folder for part in _drafts(student)]
    assignments = inside(node)
    if _SUBMITTED.fullmatch(parent) or (assignments and all(map(_versions, assignments))):
        return _submitted(node)
    return []


def _is_named(*folders: str) -> bool:
    """Without these names, a class whose students keep versions looks just like one student's assignments."""
    return any(_SUBMITTED.fullmatch(name) or _WORKING.fullmatch(name) for name in folders)


def _submitted(student: Node) -> list[Part]:
    owner = _owner(student)
    found = [Part(owner)]
    for assignment in inside(student):
        if not assignment.is_folder:
            found.append(Part(owner, assignment, assignment.name))
        elif versions := _versions(assignment):
            *earlier, last = versions
            why = Message("download.spare.earlier_version")
            found += [Part(owner, node, node.name, spare=why, assignment=assignment.name) for node in earlier]
            found.append(Part(owner, last, last.name, assignment=assignment.name))
        else:
            found.append(Part(owner, assignment, assignment=assignment.name))
    return found


def _drafts(student: Node) -> list[Part]:
    owner, why = _owner(student), Message("download.spare.working_file")
    drafts = [Part(owner, node, "Working files", spare=why, assignment=node.name) for node in inside(student)]
    return [Part(owner), *(draft for draft in drafts if draft.node and draft.node.is_folder)]


def _owner(student: Node) -> Owner:
    return Owner(student.name, student.name, folder=student.name)


def _versions(assignment: Node) -> list[Node]:
    """From first to last."""
    numbered = {int(found[1]): node for node in inside(assignment) if (found := _VERSION.fullmatch(node.name))}
    return [numbered[number] for number in sorted(numbered)]


PLATFORM = LearningPlatform(Format("teams", parts, fits_alone=_is_named))
