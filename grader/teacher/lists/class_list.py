"""Reads who is in the class: from a school's list, or from one that a platform gives."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.teacher.lists.tables import Row, find_table, headings_in_any_language, is_filler, read_bytes, read_grids


@dataclass(frozen=True)
class Person:
    name: str
    ids: Mapping[str, str] = field(default_factory=dict)  # by platform
    contact: Mapping[str, str] = field(default_factory=dict)  # "email", "login" and "id"
    group: str = ""  # whose one submission counts for them
    group_folder: str = ""  # the name that the platform makes of `group`
    late: bool = False
    minutes_late: int | None = None
    key: str = ""

    @property
    def handles(self) -> set[str]:
        """What their folder might be named after."""
        return {handle.casefold() for known in self.contact.values() for handle in (known, known.partition("@")[0])}


ListReader = Callable[[Path, bytes], list[Person] | None]
"""Reads one platform's list. It gives None for any other table."""


def read_class_list(path: Path, readers: Iterable[ListReader] = (), data: bytes | None = None) -> list[Person]:
    data = read_bytes(path) if data is None else data
    people = next(people for read in (*readers, _schools_list) if (people := read(path, data)) is not None)
    if not people:
        raise UsageError(Message("table.lists_nobody", path=str(path)))
    return _with_keys(people)


def _schools_list(path: Path, data: bytes) -> list[Person]:
    table = find_table(path, data, headings_in_any_language("table.class_list"), _names_people)
    return [person for row in table.rows if (person := _person(row)).name] if table else _without_header(path, data)


def _names_people(columns: Collection[str]) -> bool:
    return any(column in columns for column in ("name", "last", "login"))


def _person(row: Row) -> Person:
    first, rest = row["first"], row["last"] or row["name"]  # beside "Vorname", "Name" is the family name
    name = rest if first and first in rest.replace(",", " ").split() and first != rest else f"{first} {rest}".strip()
    return Person(name or row["login"], contact={column: row[column] for column in ("email", "login", "id")})


def _without_header(path: Path, data: bytes) -> list[Person]:
    """One name a row, whole or in two cells."""
    grid = next(iter(read_grids(path, data).values()), [])
    rows = [[] if is_filler(row) else [cell.strip() for cell in row if cell.strip()] for row in grid]
    names = [" ".join(re.split(r"\s*;\s*", " ".join(row).replace('"', ""))).strip(" ,") for row in rows]
    for n, (row, name) in enumerate(zip(rows, names, strict=True), 1):
        if (
            len(row) > 2
            or name.count(",") > 1
            or re.search(r"[\d@:]", name)
            or not " ".join(name.split()).isprintable()
        ):
            raise UsageError(Message("table.not_a_name", path=str(path), row=n, text=name[:60]))
    return [Person(name) for name in names if re.search(r"\w", name)]


def _with_keys(people: list[Person]) -> list[Person]:
    seen: Counter[str] = Counter()
    keyed = []
    for person in people:
        name = unicodedata.normalize("NFC", " ".join(person.name.split()))
        seen[name] += 1
        # No folder's name holds a "/", so no submission has such a key.
        key = "/".join(["list", *(next(iter(person.ids.items()), None) or (name, str(seen[name])))])
        contact = {kind: known for kind, known in person.contact.items() if known}
        keyed.append(replace(person, name=name or key.split("/")[-1], key=key, contact=contact))
    return keyed
