"""Canvas: `NAME[_LATE]_USER_ATTACHMENT_laby-1.py`, or `[LATE_]anon_ID_ATTACHMENT_laby.py`."""

import re

from grader.intake.downloads.platforms.part import Owner, Part
from grader.intake.downloads.tree import Node

_FILE = r"(?:(?P<upload>\d{1,18})_(?P<file>.+)|(?P<text>(?:text|link)\.html))"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<id>[^\W_]+)_{_FILE}")
_NAMED = re.compile(rf"(?P<name>[^\sA-Z.]*?)_(?P<late>(?i:late)_)?(?P<id>[1-9]\d*)_{_FILE}")


def parts(node: Node, parent: str) -> list[Part]:
    if node.is_folder:
        return []
    if entry := _ANONYMOUS.fullmatch(node.name):
        owner = Owner(f"canvas-anon-{entry['id']}", f"anon {entry['id']}")
    elif entry := _NAMED.fullmatch(node.name):
        owner = Owner(f"canvas-{entry['id']}", entry["name"] or entry["id"], {"canvas": entry["id"]})
    else:
        return []
    file = entry["file"] or entry["text"]
    # The "-1" only means that Canvas has seen the name before; it is the attachment's id that grows with time.
    saved_as = re.sub(r"-\d+(?=\.)", "", file)
    return [Part(owner, node, file, saved_as, late=bool(entry["late"]), upload=int(entry["upload"] or 0))]
