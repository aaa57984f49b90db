"""A class's download, as data. Its messages are for the teacher, in the topic `download`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.core.message import Message
from grader.core.program import Program

ATTACHMENTS = "attachments"
"""Their folder among the results."""


@dataclass(frozen=True)
class Attachment:
    """A photo or document. Whatever it is called, it may be a proof."""

    path: str  # as handed in
    stored: str  # the copy's name; it is made from the content, and no browser runs a file with its ending
    media_type: str
    text: str = ""  # of a Word or OpenDocument file

    @property
    def link(self) -> str:
        return f"{ATTACHMENTS}/{self.stored}"


@dataclass(frozen=True)
class Submission:
    """What one student handed in. Paths are relative to that student's folder, with "/"."""

    key: str  # unique, and the same in every download of the assignment: "moodle-4711", or a plain folder's name
    student: str  # composed Unicode (NFC); namesakes share it
    program: Program | None = None  # its `file` is the path that was chosen; None if there is no code to grade
    ids: Mapping[str, str] = field(default_factory=dict)  # by platform, and "login"
    folder: str = ""  # the platform's name for the student's folder, under which feedback goes back
    team: str = ""  # members of one team have the same files
    late: bool = False
    proofs: Mapping[str, str] = field(default_factory=dict)  # the answers given, by the proof's name
    other_files: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()  # files that could be meant instead; empty once the teacher has chosen
    problems: tuple[Message, ...] = ()  # all that needs the teacher's attention, the rivals included
    attachments: tuple[Attachment, ...] = ()
    origin: str = ""  # what the key was given to
    at: str = ""  # when it was made, in ISO form, if its source says
    commit: str = ""  # in a repository
    later: "tuple[Submission, ...]" = ()  # their work after the deadline


@dataclass(frozen=True)
class Download:
    layout: str  # a platform's name, or "plain"
    submissions: tuple[Submission, ...]  # by name
    problems: tuple[Message, ...] = ()  # about the download as a whole, such as what was passed over
    unclaimed: tuple[Submission, ...] = ()  # work under the name of the hand-out, beside the students
