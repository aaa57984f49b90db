"""What a platform's layout says about a file or folder."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from grader.core.message import Message
from grader.intake.folders.limits import Refused
from grader.intake.folders.names import is_clutter
from grader.intake.folders.tree import Node


@dataclass(frozen=True)
class Owner:
    key: str
    name: str
    ids: Mapping[str, str] = field(default_factory=dict)
    folder: str = ""
    team: str = ""
    origin: str = ""  # what tells them from all others in every download; by default, key and name


@dataclass(frozen=True)
class Part:
    """A file or folder of one student's. Without a `node`, it says only that the student exists."""

    owner: Owner
    node: Node | None = None
    path: str = ""  # of the node, as reports show it; empty for the student's folder itself
    saved_as: str = ""  # the student's name for a file that the platform renamed
    late: bool = False
    upload: int = 0  # higher for a later one
    spare: Message | None = None  # why it is graded only if the teacher says so
    assignment: str = ""  # where a download holds several
    is_web_text: bool = False  # typed into the platform's editor, and delivered as HTML


@dataclass(frozen=True)
class Format:
    """How one platform lays out a download."""

    name: str
    parts: Callable[[Node, str], list[Part]]  # claims an entry at the top, given its parent's name, or gives none
    is_unmistakable: bool = False  # one entry is enough to tell
    fits_alone: Callable[[str, str], bool] = lambda parent, entry: True  # whether a sole entry can be the platform's


def name_and_login(words: Sequence[str]) -> tuple[str, str]:
    """From LAST_FIRST_LOGIN, cut at its underscores. Each can hold more of them, but a login seldom has capitals."""
    end = max((n for n, word in enumerate(words[2:-1], 3) if word[:1].isupper()), default=2)
    # With more than two words, nothing tells where the last name ends.
    return " ".join(words[1::-1] if end == 2 else words[:end]), "_".join(words[end:])


def inside(node: Node) -> list[Node]:
    """What a folder holds, without clutter. A folder that cannot be listed is reported when it is read."""
    try:
        return [child for child in node.children() if not is_clutter(child.name)] if node.is_folder else []
    except Refused:
        return []
