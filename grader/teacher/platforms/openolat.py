"""OpenOlat: `ita_TASK_TIME/LAST_FIRST_LOGIN/N_submissions/FILE`, beside the hand-out and corrections."""

import re

from grader.core.message import Message
from grader.intake.folders.names import is_solutions_folder
from grader.intake.folders.part import Format, Owner, Part, inside, name_and_login
from grader.intake.folders.tree import Node
from grader.teacher.platforms.platform import LearningPlatform

_STEP = re.compile(r"\d+_(submissions|task|corrections|revisions)(_\d+)?")


def parts(node: Node, parent: str) -> list[Part]:
    steps = [(found[1], step) for step in inside(node) if (found := _STEP.fullmatch(step.name))]
    is_in_export = node.is_folder and parent.startswith(("ita_", "grouptask_")) and not is_solutions_folder(node.name)
    if not steps and not (is_in_export and not inside(node)):
        return []
    owner = _owner(node.name, is_group=parent.startswith("grouptask_"))
    found_parts = [Part(owner)]
    for kind, step in steps:
        if kind == "submissions":
            late = any(file.name.lower() == "late_submission.txt" for file in inside(step))
            found_parts.append(Part(owner, step, late=late))
        elif kind == "revisions":
            why = Message("download.spare.revision")
            found_parts.append(Part(owner, step, step.name, upload=1, spare=why))
    return found_parts


def _owner(folder: str, is_group: bool) -> Owner:
    words = folder.split("_")
    if is_group or len(words) < 3:
        return Owner(folder, re.sub(r"_\d+$", "", folder).replace("_", " "), folder=folder)
    name, login = name_and_login(words)
    return Owner(folder, name, {"login": login}, folder)


PLATFORM = LearningPlatform(Format("openolat", parts))
