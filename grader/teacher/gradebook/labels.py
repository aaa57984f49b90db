"""What tells students apart on pages, in tables and in the names of files."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from grader.intake.folders.names import is_reserved
from grader.teacher.gradebook.model import Student
from grader.teacher.gradebook.stored.record import Record, fingerprint
from grader.teacher.lists.people import plain

_LONGEST_SLUG = 90  # in bytes, for a name and for its addition


def labelled(students: Sequence[Student], record: Record) -> list[Student]:
    """In the order of their names. Their numbers and labels are noted in `record`."""
    students = sorted(students, key=lambda student: (plain(student.name), student.name, student.key))
    unused, groups = count(max(record.numbers.values(), default=0) + 1), defaultdict(list)
    # In the order of the alphabet, a number would give the name away.
    for student in sorted(students, key=lambda student: fingerprint(str(record.seed), student.key)):
        if student.key not in record.numbers:
            record.numbers[student.key] = record.numbers.pop(student.listed_as, 0) or next(unused)
    for student in students:
        groups[_slug(student.name)].append(replace(student, number=record.numbers[student.key]))
    done = {student.key: student for slug, group in groups.items() for student in _told_apart(slug, group)}
    for student in done.values():
        tag = fingerprint(student.key)
        earlier = (name for name in record.names.get(tag, ()) if name != student.label)
        record.names[tag] = list(dict.fromkeys([*earlier, student.name, student.label]))
    return [done[student.key] for student in students]


def _told_apart(slug: str, group: Sequence[Student]) -> list[Student]:
    """Namesakes get the first addition that differs for all of them, from what a teacher knows best."""
    if len(group) == 1 and not is_reserved(slug):
        return [replace(group[0], label=group[0].name, slug=slug)]
    kinds = zip(*map(_additions, group), strict=True)
    additions = next(kind for kind in kinds if all(kind) and len(set(map(_slug, kind))) == len(group))
    bearers = Counter(plain(student.name) for student in group)
    return [
        replace(s, label=f"{s.name} ({more})" if bearers[plain(s.name)] > 1 else s.name, slug=f"{slug}_{_slug(more)}")
        for s, more in zip(group, additions, strict=True)
    ]


def _additions(student: Student) -> tuple[str, ...]:
    contact = (student.contact.get(kind, "") for kind in ("login", "email", "id"))
    file = student.program.file if student.program else ""
    return *contact, next(iter(student.ids.values()), ""), file, f"#{student.number}"


def _slug(name: str) -> str:
    """Latin letters lose their accents. Other scripts stay as they are, with their vowel signs."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()
    slug = "-".join(plain(word) if plain(word).isascii() else word for word in words)
    return slug.encode()[:_LONGEST_SLUG].decode(errors="ignore").strip("-") or "student"
