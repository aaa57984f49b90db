"""When the teacher merges two students, the marks go with the work. They are copied, so that it can be undone."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from grader.teacher.gradebook.marking.marks import NO_LINE, Marks
from grader.teacher.gradebook.model import OVERALL
from grader.teacher.gradebook.stored.graded import GradedClass
from grader.teacher.gradebook.stored.record import fingerprint


def follow_merges(
    marks: Marks, before: GradedClass, now: GradedClass, lent: Mapping[str, list[str]], merged: Collection[str]
) -> dict[str, list[str]]:
    """`lent` has, by the key of a student who was merged, the other's key and the tasks whose marks were copied.

    Unless they were `merged`, only their work was another's: what concerns them as a person stays with them.
    """
    present, lent = {student.key for student in now.students}, dict(lent)
    for key in present & lent.keys():
        heir, *tasks = lent.pop(key)
        for task in tasks:
            own, copy = marks[fingerprint(key), task], marks[fingerprint(heir), task]
            if copy.typed == own.typed:
                marks[fingerprint(heir), task] = replace(NO_LINE, seen=copy.seen)
    owners = {one.id: one.owner for one in now.hand_ins if one.state != "aside"}
    gone = {student.key for student in before.students} - present
    heirs = {one.owner: owners.get(one.id) for one in before.hand_ins if one.owner in gone and one.state != "aside"}
    for key, owner in heirs.items():
        if owner in present:
            lent[key] = [owner]
            for task, line in marks.of(fingerprint(key)).items():
                there = marks[fingerprint(owner), task]
                if key not in merged and (task == OVERALL or line.typed.excused or line.typed.extension):
                    continue
                # After a run that was cut off here, the copy is there already.
                if not line.is_blank and (there.is_blank or (there.typed, there.work) == (line.typed, line.work)):
                    marks[fingerprint(owner), task] = replace(line, seen=there.seen)
                    lent[key].append(task)
    return lent
