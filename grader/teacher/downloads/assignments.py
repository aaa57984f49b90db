"""One assignment out of a download that holds several, as Teams gives it."""

from collections import Counter
from collections.abc import Sequence

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.intake.folders import names
from grader.intake.folders.part import Part, inside
from grader.intake.folders.sought import Sought
from grader.intake.folders.tree import Node
from grader.intake.folders.work import is_course_file

_GLANCE = 20  # entries of a folder


def of_assignment(parts: Sequence[Part], wanted: str, sought: Sought) -> tuple[list[Part], list[Message]]:
    """The parts of one assignment: the one `wanted`, or else the one that is clearly this course's."""
    titles = sorted({part.assignment for part in parts} - {""})
    if not titles or (len(titles) == 1 and not wanted):
        return list(parts), []
    if wanted:
        fitting = [title for title in titles if names.folded(title) == names.folded(wanted)]
    else:
        fitting = _likeliest(parts, titles, sought)
    if len(fitting) != 1:
        key = "download.no_such_assignment" if wanted else "download.several_assignments"
        raise UsageError(Message(key, name=wanted, titles=", ".join(f'"{title}"' for title in titles)))
    kept = [part for part in parts if part.assignment in ("", fitting[0])]
    others = ", ".join(title for title in titles if title not in fitting)
    return kept, [] if wanted else [Message("download.assignment", chosen=fitting[0], others=others)]


def _likeliest(parts: Sequence[Part], titles: Sequence[str], sought: Sought) -> list[str]:
    """A few students always hand in to the wrong assignment."""
    handed_in = [part for part in parts if part.node and part.assignment and not part.spare]
    counts = Counter(part.assignment for part in handed_in if part.node and _holds_file(part.node, sought))
    leading = [title for title in titles if 2 * counts[title] >= max(counts.values(), default=0)]
    return [title for title in leading if sought.is_title(title)] or leading


def _holds_file(folder: Node, sought: Sought, depth: int = 2) -> bool:
    return any(
        sought.stem in node.name.lower()
        or is_course_file(node, sought)
        or (depth and _holds_file(node, sought, depth - 1))
        for node in inside(folder)[:_GLANCE]
    )
