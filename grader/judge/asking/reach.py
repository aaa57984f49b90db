"""The parts of a program that one exercise can get at, as syntax trees. They are made one by one, so that a syntax
error elsewhere in the file does no harm."""

import ast
import re
import textwrap
from functools import lru_cache
from itertools import takewhile

from grader.core.program import Program
from grader.core.source import Index, index_of, margin, parsed
from grader.course.exercise import Exercise

_MOST_REPAIRS = 5


def index_of_all(program: Program) -> Index:
    return index_of("\n".join([*program.modules.values(), program.source]))


def reached(index: Index, exercise: Exercise, without: set[str]) -> list[ast.Module]:
    """The exercise and its helpers. To name the course's class is not to call all its methods."""
    ends = without | {exercise.subject.class_name}
    definitions = (index.find(name) for name in sorted(index.reached([exercise.name], beyond=ends) - ends))
    return [tree for definition in definitions if definition and (tree := tree_of(index.text(definition)))]


@lru_cache(maxsize=64)
def tree_of(text: str) -> ast.Module | None:
    """A line that cannot be read gets its colon, or else is left out."""
    lines = ["if True:", *textwrap.indent(text, " ").split("\n")]

    def is_inside(line: str) -> bool:
        return line.startswith(margin(lines[1])) or not line.strip()

    for _ in range(_MOST_REPAIRS):
        try:
            return parsed("\n".join(lines))
        except SyntaxError as error:
            number = min(max((error.lineno or 1) - 1, 1), len(lines) - 1)
            line = lines[number].rstrip()
            # After a bracket left open, the text runs on past the end of its function.
            lines[number + 1 :] = takewhile(is_inside, lines[number + 1 :])
            is_head = line.endswith(":") or bool(re.match(r"\s*(if|elif|else|for|while|def)\b", line))
            stand_in = "while unread:" if line.lstrip().startswith(("for", "while")) else "if unread:"
            lines[number] = line + ":" if "':'" in error.msg else margin(line) + (stand_in if is_head else "pass")
        except (ValueError, RecursionError, MemoryError):
            break
    return None
