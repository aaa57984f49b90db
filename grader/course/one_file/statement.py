"""What a statement's own lines and sentences ask for: `Typed:`, `Compare:`, `Tolerance:`, and a few phrases."""

import ast
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.core.call import Comparison
from grader.course.folder.source_file import Definition, SourceFile

Node = Definition | ast.Module

_NUMBER = r"-?\d+(?:\.\d+)?"
_RANGE = re.compile(rf"({_NUMBER}) ?\.\. ?({_NUMBER})")
_COMPARED = {"numbers": "numbers", "zahlen": "numbers", "any order": "any_order", "beliebige reihenfolge": "any_order"}
_LEFT_ALONE = re.compile(
    r"\b(not|never|without|\w+n't)\s+(be\s+)?(chang|modif|alter|mutat|touch)|\bun(changed|modified|touched|altered)"
    r"|\b(stays?|remains?|leaves?|left|keeps?)\b[^.]{0,40}\b(as\s+(it|they)\s+(is|was|are|were)|alone|intact|the\s+same\s*\.)"
    r"|\bnew\s+(\w+\s+)?(list|dict|set)|\bcopy\s+of|\bneue[ns]?\s+(\w+\s+)?(liste|dict|menge|wörterbuch)|\bkopie"
    r"|\bunverändert|\b(nicht|ohne)\b[^.,]{0,40}(veränder|geändert|\bändern)|\b(ver)?änder\w*\s[^.,]{0,40}\bnicht"
    r"|\bbleib\w+,?\s+(so,?\s+)?wie\s",
    re.IGNORECASE,
)
_NAMES_ATTRIBUTES = r"(?i:attribut|propert|\bfields?\b|instance\s+variable|eigenschaft|instanzvariable|\bfeld(?:er)?\b)"


class Range(NamedTuple):
    """Numbers that a user may type."""

    low: float
    high: float
    decimals: int


Typed = tuple[str | Range, ...]
"""The lines of one run."""


def statement_of(node: Node) -> str:
    """Its docstring; for a class, those of its methods too."""
    parts = [node] if isinstance(node, ast.Module) else ast.walk(node)
    return "\n\n".join(filter(None, (ast.get_docstring(part) for part in parts if isinstance(part, Node))))


def typed_runs(file: SourceFile, node: Node) -> list[Typed]:
    runs = []
    for listed in _after("Typed", node):
        run: list[str | Range] = []
        for line in (part.strip().replace(r"\|", "|") for part in re.split(r"(?<!\\)\|", listed)):
            if not (found := _RANGE.fullmatch(line)):
                run.append("" if line in ('""', "''") else line)
            elif float(found[1]) > float(found[2]):
                raise file.fault(_head(node), "course.bad_range", range=line)
            else:
                decimals = max(len(bound.partition(".")[2]) for bound in found.groups())
                run.append(Range(float(found[1]), float(found[2]), decimals))
        runs.append(tuple(run) if listed else ())
    return runs


def comparison_in(file: SourceFile, node: Node) -> Comparison:
    ways = [
        " ".join(way.lower().strip(". ").split()) for listed in _after("Compare", node) for way in listed.split(",")
    ]
    if unknown := [way for way in ways if way not in _COMPARED]:
        raise file.fault(_head(node), "course.bad_compare", name=unknown[0])
    tolerance = 0.0
    for text in _after("Tolerance", node):
        try:
            tolerance = float(text.rstrip(".").replace(",", "."))
        except ValueError:
            tolerance = math.nan
        if not 0 <= tolerance < math.inf:
            raise file.fault(_head(node), "course.bad_tolerance", name=text)
    returns = ast.unparse(node.returns) if isinstance(node, ast.FunctionDef) and node.returns else ""
    is_generator = re.search(r"\b(Iterator|Generator)\b", returns) or re.search(
        r"(?i)\byield|generator", statement_of(node)
    )
    wanted = {_COMPARED[way] for way in ways}
    return Comparison("numbers" in wanted, "any_order" in wanted, tolerance, must_be_lazy=bool(is_generator))


def leaves_arguments_alone(statement: str) -> bool:
    return bool(_LEFT_ALONE.search(statement))


def speaks_of_any_order(statement: str) -> bool:
    return bool(re.search(r"(?i)\bany\s+order|\bbeliebige[rn]?\s+reihenfolge|order\s+does\s+not\s+matter", statement))


def names_attribute(statement: str, name: str) -> bool:
    """In a sentence or a list that speaks of attributes, or after a dot. A word of the prose alone may be chance."""
    sentences = re.findall(rf"{_NAMES_ATTRIBUTES}\w*:\s*\n(?:.+\n?)+", statement)
    sentences += [part for part in re.split(r"\.\s|\n\n", statement) if re.search(_NAMES_ATTRIBUTES, part)]
    is_listed = any(re.search(rf"\b{name}\b", sentence) for sentence in sentences)
    return is_listed or bool(re.search(rf"\.{name}\b(?!\()", statement))


def quotes(statement: str, message: str) -> bool:
    """Whether it gives an exception's message word for word."""
    words = r"\s+".join(map(re.escape, message.split()))
    return bool(words and re.search(rf"""["'`«„“‘]{words}["'`»“”’]|\w: {words}$""", statement, re.MULTILINE))


def _after(label: str, node: Node) -> Iterator[str]:
    yield from map(str.strip, re.findall(rf"(?im)^[ \t]*{label}:(.*)", statement_of(node)))


def _head(node: Node) -> ast.stmt:
    return node.body[0] if isinstance(node, ast.Module) else node
