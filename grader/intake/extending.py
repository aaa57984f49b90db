"""Adds a later handout's exercises to the file that a student works in. What they wrote stays as it is."""

import json
import re
from collections.abc import Collection
from itertools import count
from typing import Any

from grader.core.source import Definition, Index
from grader.core.texts import LANGUAGES, Texts
from grader.intake.carrying import (
    Carried,
    above_the_definitions,
    by_place,
    code_of,
    indented,
    margin_of,
    new_settings,
)
from grader.intake.carrying_notebook import CELL_END

_Edit = tuple[int, int, list[str]]  # lines from 0, and what replaces them
_PROGRAM = re.compile(r'(^#.*\n)+if __name__ == "__main__":\n +raise NotImplementedError\s*\Z', re.MULTILINE)


def extended(own_source: str, start_source: str, class_name: str, elsewhere: Collection[str] = ()) -> Carried:
    """Stubs follow `start_source`, and what is missing is added unless the student has it `elsewhere`."""
    own, start = Index(own_source), Index(start_source)
    result, places = Carried(own_source), by_place(own, class_name)
    owner = next((one for one in own.all_named(class_name) if one.is_class), None)
    member = next((one for one in own.definitions if owner and one.parent is owner), None)
    above = above_the_definitions(own)
    edits: list[_Edit] = []
    if settings := [line for text in new_settings(start, own, class_name, False) for line in text]:
        edits.append((above, above, [*settings, "", ""]))
    if member:
        constants = [indented(text, margin_of(own, member)) for text in new_settings(start, own, class_name, True)]
        edits += [(member.first - 1, member.first - 1, [*text, ""]) for text in constants]
    ends = {True: owner.last if owner else 0, False: 0}  # after which line the next member, or function, belongs
    for place, new in by_place(start, class_name).items():
        is_member, remark = new.parent is not None, _remark(start, new)
        if there := places.get(place):
            edits.append(_renewed(own, there, start, new, result))
            if (there.parent is owner) if is_member else there.parent is None:
                ends[is_member] = there.last
        elif new.name not in elsewhere and (member or not is_member):
            text = start.lines[new.first - 1 - len(remark) : new.last]
            if is_member and member:
                edits.append((ends[True], ends[True], ["", *indented(text, margin_of(own, member))]))
            else:
                end = max(ends[False], owner.last if owner and _follows_class(start, new, class_name) else 0)
                edits.append((end, end, ["", "", *text]) if end else (above, above, [*text, "", ""]))
            result.brought.append(new.name)
    if not owner and (whole := start.find(class_name)) and class_name not in elsewhere:
        edits.append((above, above, [*start.text(whole).split("\n"), "", ""]))
        result.brought.append(class_name)
    lines = list(own.lines)
    for first, stop, text in sorted(edits, key=lambda edit: edit[:2])[::-1]:
        lines[first:stop] = text
    result.source = "\n".join(lines)
    # A program has no name to miss. Only in a new week is it surely not one that the student has written.
    is_new_week = any(not own.find(name) for name in result.brought)
    if is_new_week and (program := _PROGRAM.search(start_source)) and program[0].split("\n")[0] not in own_source:
        result.source = f"{result.source.rstrip()}\n\n\n{program[0]}"
    return result


def extended_notebook(own_json: str, start_json: str, class_name: str) -> Carried:
    """New exercises come at the end, each with its part of the lesson."""
    book, offered = json.loads(own_json), json.loads(start_json)["cells"]
    cells = [cell for cell in book["cells"] if cell["cell_type"] == "code"]
    source = CELL_END.join(map(_text, cells))
    known = {one.name for one in Index(source).definitions}
    defined = [_defined(cell) for cell in offered]
    first_new = next((n for n, names in enumerate(defined) if names and not names & known), len(offered))
    begin = max((n + 1 for n, names in enumerate(defined[:first_new]) if names), default=0)
    present = set(map(_text, book["cells"]))
    added = [
        cell
        for cell, names in zip(offered[begin:], defined[begin:], strict=True)
        if first_new < len(offered) and not names & known and _text(cell) not in present
    ]
    # The new cells are not joined in, so they are not added a second time.
    familiar = "\n\n".join(_text(cell) for cell, names in zip(offered, defined, strict=True) if names & known)
    result = extended(source, familiar, class_name)
    changed = False
    for cell, text in zip(cells, result.source.split(CELL_END), strict=True):
        if text != _text(cell):
            cell["source"], changed = text.splitlines(keepends=True), True
    ids = {cell.get("id") for cell in book["cells"]}
    fresh = (name for n in count(1) if (name := f"added-{n}") not in ids)
    book["cells"] += [cell | {"id": next(fresh)} for cell in added]
    result.brought += [name for cell in added for name in sorted(_defined(cell))]
    result.source = json.dumps(book, ensure_ascii=False, indent=1) + "\n" if changed or added else own_json
    return result


def _renewed(own: Index, there: Definition, start: Index, new: Definition, result: Carried) -> _Edit:
    """An untouched stub is replaced. Above anything else, only the remark on its points is."""
    first, remark, margin = there.first - 1 - len(_remark(own, there)), _remark(start, new), margin_of(own, there)
    has_notes = any("#" in line and line.strip() not in start.text(new) for line in own.text(there).split("\n"))
    is_alike = code_of(own, there) == code_of(start, new)
    if own.is_stub(there) and not has_notes:
        result.brought += [] if is_alike else [new.name]
        return first, there.last, indented(start.lines[new.first - 1 - len(remark) : new.last], margin)
    if not is_alike and (earlier := next((texts for texts in _TEXTS if remark == [_said(texts, "solved")]), None)):
        remark = [_said(earlier, "earlier")]
        result.left.append(new.name)
    return first, there.first - 1, [margin + line for line in remark]


_TEXTS = [Texts(lang) for lang in LANGUAGES]


def _said(texts: Texts, key: str) -> str:
    return f"# {texts(f'skeleton.{key}')}"


def _remark(index: Index, found: Definition) -> list[str]:
    """The handout's own line above an exercise, from which `grade` learns what counts."""
    line = index.lines[found.first - 2].strip() if found.first > 1 else ""
    return [line] if any(line == _said(t, key) for t in _TEXTS for key in ("solved", "earlier", "last")) else []


def _follows_class(index: Index, found: Definition, class_name: str) -> bool:
    return any(one.line < found.line for one in index.all_named(class_name))


def _text(cell: dict[str, Any]) -> str:
    return "".join(cell["source"])


def _defined(cell: dict[str, Any]) -> set[str]:
    definitions = Index(_text(cell)).definitions if cell["cell_type"] == "code" else ()
    return {one.name for one in definitions if one.parent is None}
