"""Moodle: `NAME_ID_assignsubmission_file/laby.py`, or flat, `NAME_ID_assignsubmission_file_laby.py`."""

import re

from grader.intake.downloads.platforms.part import Owner, Part
from grader.intake.downloads.tree import Node

_ENTRY = re.compile(r"(?P<name>.*?)_(?:(?P<id>\d*)_)?assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)", re.DOTALL)


def parts(node: Node, parent: str) -> list[Part]:
    entry = _ENTRY.fullmatch(node.name)
    if not entry:
        return []
    name, number = entry["name"].replace("_", " "), entry["id"]
    folder = f"{node.name[: entry.start('kind')]}file"
    # The default group has no id.
    owner = Owner(f"moodle-{number or name}", name, {"moodle": number} if number else {}, folder)
    return [Part(owner, node, entry["file"] or ("" if node.is_folder else node.name))]
