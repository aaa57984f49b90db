"""Brings a student's finished work from an earlier file into a new one. Nothing in the new one is lost."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from grader.core.source import Definition, Index, brackets_opened, margin

_SETS = re.compile(r"(?:import|from)\s|(?P<name>[\w.]+)\s*(?::[^=]+)?=(?!=)|(?:sys\.)?setrecursionlimit\(")
_ATTACHES = re.compile(r"\w+\.(\w+)\s*=\s*\1\s*$")


@dataclass
class Carried:
    source: str
    brought: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)  # the new file has other code of that name, which stays


def carried(old_source: str, new_source: str, class_name: str) -> Carried:
    """Stubs are replaced; helpers, imports and constants are added. Either file may have syntax errors."""
    old, new = Index(old_source), Index(new_source)
    result, edits = Carried(new_source), list[tuple[int, int, list[str]]]()  # lines from 0, and what replaces them
    places, owner = by_place(new, class_name), next((one for one in new.all_named(class_name) if one.is_class), None)
    member = next((found for found in new.definitions if owner and found.parent is owner), None)
    above = above_the_definitions(new)
    if settings := [line for text in new_settings(old, new, class_name, False) for line in text]:
        edits.append((above, above, [*settings, "", ""]))
    if member:
        constants = [indented(text, margin_of(new, member)) for text in new_settings(old, new, class_name, True)]
        edits += [(member.first - 1, member.first - 1, [*text, ""]) for text in constants]
    for place, found in by_place(old, class_name).items():
        there = places.get(place)
        if old.is_stub(found) or (there and code_of(new, there) == code_of(old, found)):
            continue
        text = old.text(found).split("\n")
        # A given method that the student has only added to, as `__init__` often is, is theirs.
        if there and (new.is_stub(there) or set(code_of(new, there)) < set(code_of(old, found))):
            edits.append((there.first - 1, there.last, indented(text, margin_of(new, there))))
        elif there:
            result.left.append(found.name)
            continue
        elif place[0] and owner and member:
            edits.append((owner.last, owner.last, ["", *indented(text, margin_of(new, member))]))
        else:
            edits.append((above, above, [*indented(text, ""), "", ""]))
        result.brought.append(found.name)
    lines = list(new.lines)
    for start, stop, text in sorted(edits, key=lambda edit: edit[:2])[::-1]:
        lines[start:stop] = text
    result.source = "\n".join(lines)
    return result


def by_place(index: Index, class_name: str) -> dict[tuple[bool, str], Definition]:
    """By whether it is a method of the course's class, as in a notebook one at the margin is, and by name."""
    found: dict[tuple[bool, str], Definition] = {}
    for one in index.definitions:
        is_member = one.parent is not None and one.parent.name == class_name and not one.is_local
        if is_member or (one.parent is None and one.name != class_name):
            place = is_member or bool(class_name and re.match(r"\s*\(\s*self\b", index.body(one))), one.name
            if place not in found or not index.is_stub(one):
                found[place] = one
    return found


def above_the_definitions(index: Index) -> int:
    return min((found.first for found in index.definitions), default=len(index.lines) + 1) - 1


def new_settings(old: Index, new: Index, class_name: str, in_class: bool) -> Iterator[list[str]]:
    """The imports and constants that only the old file has. Its own tests stay behind."""
    present = {name for name, _ in _settings(new, class_name, in_class)}
    used = {word for found in old.definitions for word in re.findall(r"\w+", old.body(found))}
    for name, lines in _settings(old, class_name, in_class):
        is_test = name.isidentifier() and (
            name not in used or re.search(rf"\b{class_name or '(?!)'}\(|\binput\(", "".join(lines))
        )
        if name not in present and not is_test:
            present.add(name)
            yield lines


def _settings(index: Index, class_name: str, in_class: bool) -> Iterator[tuple[str, list[str]]]:
    """Each with its name, or else its code."""
    around: list[Definition | None] = [None] * len(index.lines)
    for found in index.definitions:
        around[found.first - 1 : found.last] = [found] * (found.last - found.first + 1)
    for number, line in enumerate(index.code):
        inside, code = around[number], line.strip()
        is_here = bool(inside and inside.name == class_name) if in_class else not inside
        sets = _SETS.match(code) if is_here and not _ATTACHES.match(code) else None
        if sets and (in_class or line == line.lstrip() or not sets["name"]) and "." not in (sets["name"] or ""):
            stop, brackets = number + 1, brackets_opened(line)
            while brackets > 0 and stop < len(index.code) and around[stop] is inside:
                stop, brackets = stop + 1, brackets + brackets_opened(index.code[stop])
            yield sets["name"] or code, indented(index.lines[number:stop], "")


def code_of(index: Index, found: Definition) -> list[str]:
    """To compare by: without layout, comments and docstrings."""
    pairs = zip(index.lines[found.line : found.last], index.code[found.line : found.last], strict=True)
    return ["".join((line if "''" in code else code).split()) for line, code in pairs if code.strip("'\" \t")] or [
        index.body(found)
    ]


def margin_of(index: Index, found: Definition) -> str:
    return margin(index.lines[found.line - 1])


def indented(lines: list[str], new: str) -> list[str]:
    old = margin(lines[0])
    return [new + line.removeprefix(old) if line.strip() and line.startswith(old) else line for line in lines]
