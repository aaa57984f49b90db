"""Many edits of a function as one source, in which `__slip__` chooses the edit. Compiling each alone is far dearer.

Every loop and function calls `__tick__`, which raises once a run has had its share.
"""

import ast
from collections.abc import Iterable, Iterator, Mapping

from ..repair import margin_of
from .listing import INDENT, Edit, Listing, patched, start, stop

Variants = list[tuple[int, Iterable[str]]]


def switched(listing: Listing, edits: Mapping[int, Edit]) -> list[str]:
    lines = list(listing.lines)
    whole = [(start(node), stop(node)) for node in listing.statements[1:] if not listing.is_elif(node)]
    ends = dict(whole)
    heads = {start(node): part for node in listing.statements if (part := _head(node, lines[start(node)]))}
    in_head: dict[int, list[str]] = {}
    instead: dict[int, Variants] = {}  # of the statement that begins in a row
    before: dict[int, dict[str, Variants]] = {}  # by row and margin
    for number, edit in edits.items():
        for first, end, new in edit.patches:
            if first == end:
                before.setdefault(first, {}).setdefault(margin_of(new[0]), []).append((number, new))
            elif (
                first in heads
                and end == first + len(new) == first + 1
                and new[0].startswith(lines[first][: heads[first]])
            ):
                in_head.setdefault(first, []).append(f"({new[0][heads[first] : -1]}) if __slip__ == {number} else ")
            elif first in ends and ends[first] <= end:
                while first < end:  # the first of these statements makes way for the new lines, the others for nothing
                    instead.setdefault(first, []).append((number, new))
                    first, new = ends[first], ()
            else:
                row, last = max((row, last) for row, last in whole if row <= first and end <= last)
                widened = patched(listing.lines[row:last], [(first - row, end - row, new)])
                instead.setdefault(row, []).append((number, widened))
    for row, variants in in_head.items():
        line, column = lines[row], heads[row]
        lines[row] = f"{line[:column]}({''.join(variants)}({line[column:-1]})):"

    source: list[str] = []
    around: list[int] = []  # the rows of the switched statements that are still open; each indents by one space
    for row, line in enumerate([*lines, ""]):
        for margin, inserted in sorted(before.get(row, {}).items(), reverse=True):
            around = [first for first in around if row < ends[first] or len(margin_of(lines[first])) < len(margin)]
            source += _chosen(inserted, " " * len(around), margin)
        around = [first for first in around if row < ends[first]]
        if row in instead:
            source += [
                *_chosen(instead[row], " " * len(around), margin_of(line)),
                f"{' ' * len(around)}{margin_of(line)}else:",
            ]
            around.append(row)
        source += _ticking([line], " " * len(around))
    return source


def _head(statement: ast.stmt, line: str) -> int:
    """The column where the expression that ends this statement's first line begins, if there is one."""
    if isinstance(statement, ast.If | ast.While):
        return line.index(" ", statement.col_offset) + 1
    return line.index(" in ", statement.target.end_col_offset) + 4 if isinstance(statement, ast.For) else 0


def _chosen(variants: Variants, pad: str, margin: str) -> Iterator[str]:
    yield f"{pad}{margin}if __slip__ in {{{', '.join(str(number) for number, _ in variants)}}}:"
    for position, (number, lines) in enumerate(variants):
        yield f"{pad} {margin}{'elif' if position else 'if'} __slip__ == {number}:"
        yield from _ticking(lines or [f"{margin}pass"], f"{pad}  ")


def _ticking(lines: Iterable[str], pad: str) -> Iterator[str]:
    for line in lines:
        yield pad + line
        if line.endswith(":") and line.lstrip().startswith(("for ", "while ", "def ")):
            yield f"{pad}{margin_of(line)}{INDENT}__tick__()"
