"""No platform: a folder, a cloned repository, a zip or a file for each student."""

from collections.abc import Sequence

from grader.intake.folders import names
from grader.intake.folders.part import Owner, Part
from grader.intake.folders.tree import Node


def parts(nodes: Sequence[Node], handed_out: str) -> list[Part]:
    """Files with one stem are one student's. Whatever else is spelt differently on disk stays apart."""
    stems = {names.stem(node.spelling) for node in nodes if not node.is_folder}
    owners: dict[tuple[bool, str], Owner] = {}
    keys: set[str] = set()
    found = []
    for node in sorted(nodes, key=lambda node: (not node.is_folder, node.spelling != node.name)):
        spelling, name = (_student(text, node, stems, handed_out) for text in (node.spelling, node.name))
        if (node.is_folder, spelling) not in owners:
            key = name
            while key in keys:
                key += "+"
            keys.add(key)
            origin = f"{spelling}/" if node.is_folder else f"{spelling}.*"
            owners[node.is_folder, spelling] = Owner(key, name, folder=name, origin=origin)
        found.append(Part(owners[node.is_folder, spelling], node, "" if node.is_folder else node.name))
    return found


def _student(name: str, node: Node, stems: set[str], handed_out: str) -> str:
    if node.is_folder:
        return name
    if not names.is_code(name) and (names.without_proofs(node.spelling) or handed_out) in stems:
        return names.without_proofs(name) or handed_out
    return names.stem(name)
