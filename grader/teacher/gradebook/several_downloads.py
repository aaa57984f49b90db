"""One class from downloads that came one after another."""

from collections.abc import Sequence
from dataclasses import replace

from grader.core.message import Message
from grader.intake.folders.model import Submission
from grader.intake.folders.names import of_additions
from grader.teacher.lists.people import NameIndex


def with_earlier(
    newer: Sequence[Submission], earlier: Sequence[Submission], handed_out: str
) -> tuple[list[Submission], bool]:
    """Each student's newest work, and whether any of that is from `earlier`."""
    present = {work.key for work in newer}
    ids = {id_ for work in newer for id_ in work.ids.items()}  # under another name, it is another assignment's
    others = [work for work in earlier if work.key not in present and ids.isdisjoint(work.ids.items())]
    everyone = {work.key: work for work in (*newer, *others)}
    on_platform = NameIndex(
        (name, w.key) for w in everyone.values() if w.ids for name in of_additions(w.student, w.ids, handed_out)
    )
    for work in [work for work in everyone.values() if not work.ids]:
        found = on_platform.find(work.student)
        if len(found) == 1 and (work.key in present) != (found[0] in present):
            everyone[found[0]] = _replaced(everyone[found[0]], everyone.pop(work.key))
    return list(everyone.values()), bool(others)


def _replaced(own: Submission, added: Submission) -> Submission:
    """As for a file that lies beside a platform's download under a student's name."""
    code = added if added.program else own
    return replace(
        own,
        program=code.program,
        rivals=code.rivals,
        proofs={**own.proofs, **added.proofs},
        attachments=(*own.attachments, *added.attachments),
        problems=(*code.problems, Message("download.joined", path=added.folder)),
        is_joined=True,
    )
