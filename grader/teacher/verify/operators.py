"""Of the slip search's edits, those that nearly always do harm: one token is exchanged, or one statement is lost."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.core.source import parsed
from grader.judge.reach import Piece
from grader.sandbox.guest.repair import margin_of
from grader.sandbox.guest.slips.edits import edits_of
from grader.sandbox.guest.slips.listing import Listing, patched, start
from grader.sandbox.guest.slips.scope import Scope, Words

_LIKELY = 2.15  # an edit's cost
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|\bis not\b|\bnot in\b|(?<![\w)\]])-\d+|[\w.]*\d\b|\w+|[<>=!+\-*/]+|[^\s()]""")
_PROMPT = re.compile(r"input\('[^']*'\)")
_DELETED = (ast.Expr, ast.Delete, ast.AugAssign, ast.Continue, ast.Break, ast.Return)


class Change(NamedTuple):
    old_line: str
    new_line: str  # "pass" for a statement that is lost
    listing: Listing
    row: int
    line: int  # in the source

    @property
    def source(self) -> str:
        new = margin_of(self.listing.lines[self.row]) + self.new_line
        return self.listing.in_file(patched(self.listing.lines, [(self.row, self.row + 1, (new,))]))


def changes(source: str, piece: Piece) -> Iterator[Change]:
    """In the order of the lines. Those hold one statement each, so the layout of the source does not matter."""
    listing = Listing(source.split("\n"), piece.first, piece.last, is_program=not piece.name)
    scope = Scope(listing, Words(source, set(re.findall(r"\w+", source)), ""), {})
    statements = {start(node): node for node in listing.statements}
    found: dict[tuple[int, str], int] = {}
    for edit in edits_of(scope):
        (row, end, new), *others = edit.patches
        if others or end != row + 1 or len(new) > 1 or _is_never_noticed(statements.get(row)):
            continue
        if not new or new[0].strip() == "pass":
            if isinstance(statements[row], _DELETED) and not _says_nothing(statements[row], listing):
                found[row, "pass"] = edit.line
        elif edit.cost <= _LIKELY and _is_one_token(listing.lines[row], line := _tidied(new[0].strip())):
            found[row, line] = edit.line
    for row, line in sorted(found, key=lambda change: change[0]):
        yield Change(listing.lines[row].strip(), line, listing, row, found[row, line])


def _is_never_noticed(statement: ast.stmt | None) -> bool:
    """An assert only says what is no case, of an exception only the type counts, and a lone string is a comment."""
    is_comment = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_comment or isinstance(statement, ast.Assert | ast.Raise)


def _says_nothing(statement: ast.stmt, listing: Listing) -> bool:
    return statement is listing.tree.body[-1] and listing.lines[-1].strip() in ("return", "return None")


def _tidied(line: str) -> str:
    """Without spare brackets. Empty if it is no valid line."""
    prefix = "el" * line.startswith("elif ")
    try:
        tree = parsed(line.removeprefix(prefix) + " pass" * line.endswith(":"))
    except SyntaxError:
        return ""
    return prefix + ast.unparse(tree).partition("\n")[0]


def _is_one_token(old: str, new: str) -> bool:
    """One is exchanged for another, or a `not` is lost."""
    before, after = (_TOKEN.findall(_PROMPT.sub("input()", line)) for line in (old, new))
    if len(before) == len(after):
        different = [one for one, other in zip(before, after, strict=True) if one != other]
        return len(different) == 1 and different[0] not in ("if", "elif")
    return any(word == "not" and after == before[:i] + before[i + 1 :] for i, word in enumerate(before))
