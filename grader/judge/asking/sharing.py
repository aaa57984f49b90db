"""Which exercises run one after another on one instance. A new instance costs as much as a small exercise does."""

import re
from collections.abc import Sequence
from functools import lru_cache

from grader.core.program import Program
from grader.core.source import index_of
from grader.course.exercise import Exercise

_IN_A_ROW = 4  # fixed, so that the number of cores has no bearing on a result
_WITHOUT_STATE = {
    *("__future__", "bisect", "collections", "copy", "dataclasses", "enum", "fractions", "functools", "heapq"),
    *("itertools", "math", "queue", "random", "statistics", "string", "time", "typing"),
}
_IMPORT = re.compile(r"(?:\bfrom[ \t]+([\w.]+)[ \t]+)?\bimport\b(\s*\([^()]*\)|.*)")
_REACHES_ANYTHING = re.compile(
    r"\b(getattr|setattr|delattr|vars|globals|locals|eval|exec)\b|\b__(?!(init|str|repr|name|lt|eq|hash|future)__)\w+__"
)


def rows(
    program: Program, given: Sequence[Exercise], exercises: Sequence[Exercise], one_row: bool
) -> list[Sequence[Exercise]]:
    """The given methods get a few quick calls each, which are never worth instances of their own."""
    if not leaves_nothing_behind(program):
        return [given, *([exercise] for exercise in exercises)]
    length = len(exercises) if one_row else _IN_A_ROW
    later = (exercises[start : start + length] for start in range(length, len(exercises), length or 1))
    return [[*given, *exercises[:length]], *later]


def leaves_nothing_behind(program: Program) -> bool:
    """Loading it anew undoes all that it did, if it uses only modules that remember nothing, and changes none."""
    return not program.modules and _keeps_to_itself(program.source)


@lru_cache(maxsize=4)
def _keeps_to_itself(source: str) -> bool:
    code = "\n".join(index_of(source).code)
    imported: set[str] = set()
    for origin, names in _IMPORT.findall(code):
        modules = [origin] if origin else re.findall(r"(?:^|,)\s*([\w.]+)", names)
        if not _WITHOUT_STATE.issuperset(module.partition(".")[0] for module in modules):
            return False
        imported.update(re.findall(r"\w+", names))
    changed = re.findall(r"\b(\w+)(?:\.\w+){1,4}\s*[-+*|]?=(?!=)", code)
    return imported.isdisjoint(changed) and not _REACHES_ANYTHING.search(code)
