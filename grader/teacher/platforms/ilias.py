"""ILIAS: `ASSIGNMENT/Abgaben/[Team N/]LAST_FIRST_LOGIN_ID/FILE`."""

import re
from dataclasses import replace

from grader.intake.folders.part import Format, Owner, Part, inside, name_and_login
from grader.intake.folders.tree import Node
from grader.teacher.platforms.platform import LearningPlatform

_SUBMISSIONS = ("abgaben", "submissions")
_PERSON = re.compile(r"(?P<who>[^_]+_[^_]+_.+)_(?P<id>[1-9]\d*)")
_TEAM = re.compile(r"\w+[ _]\d+")
# A file whose ending ILIAS does not allow loses its dots and gets ".sec": `main.py` becomes `mainpy.sec`.
_SECURED = re.compile(r"\.?(pyw?|ipynb|md|markdown|txt|heic|webp)( ?\(\d+\)|)\.sec$", re.IGNORECASE)
_LATE = re.compile(r"(late[ _]submission|versp\w{1,3}tete[ _]abgabe)[ _]-[ _]", re.IGNORECASE)


def parts(node: Node, parent: str) -> list[Part]:
    if owner := _owner(node, parent):
        return _files(owner, node, "")
    folders = inside(node) if _TEAM.fullmatch(node.name) else []
    members = [(owner, folder) for folder in folders if (owner := _owner(folder, parent))]
    # A team's files lie with whoever uploaded them, and count for every member.
    # Students see these paths, so a member's folder is told by its number, and not by their name and login.
    uploaders = sum(bool(inside(folder)) for _, folder in members)
    places = {folder: f"{n}/" if uploaders > 1 else "" for n, (_, folder) in enumerate(members, 1)}
    return [
        part
        for member, _ in members
        for folder, prefix in places.items()
        for part in _files(replace(member, team=node.name), folder, prefix)
    ]


def _owner(node: Node, parent: str) -> Owner | None:
    person = _PERSON.fullmatch(node.name) if node.is_folder else None
    # Elsewhere, such a name with a short number is more likely a plain folder's.
    if not person or (parent.lower() not in _SUBMISSIONS and len(person["id"]) < 3):
        return None
    name, login = name_and_login(person["who"].split("_"))
    return Owner(f"ilias-{person['id']}", name, {"ilias": person["id"], "login": login}, node.name)


def _files(owner: Owner, folder: Node, prefix: str) -> list[Part]:
    found = []
    for node in inside(folder):
        name = node.name if node.is_folder else _SECURED.sub(r"\2.\1", node.name)
        late = bool(_LATE.match(name))
        saved_as = re.sub(r" \(\d+\)(?=\.)", "", _LATE.sub("", name))
        found.append(Part(owner, node, prefix + name, saved_as, late=late, upload=late))
    return found or [Part(owner, folder, prefix.rstrip("/"))]


PLATFORM = LearningPlatform(Format("ilias", parts))
