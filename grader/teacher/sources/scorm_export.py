"""A platform's export of SCORM responses. Moodle and OpenOlat give a row for each attempt, ILIAS for each response.

The work is in pieces that name their own place (`platform/packing.ts`). Whose it is, only the platform's columns say.
The score is never read.
"""

import base64
import html
import json
import re
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.teacher.lists.people import plain
from grader.teacher.lists.tables import MAX_BYTES, read_bytes, read_grids
from grader.teacher.sources.sidecar import Packer, Work

TABLES = (".csv", ".tsv", ".txt", ".xls", ".xlsx", ".ods")
_PIECE = re.compile(r"laby\.(\w+)\.(\d{1,3})\.(\d{1,3})\.([\w-]*)", re.ASCII)
_HEADINGS = {
    "name": re.compile(r"(full|vollstandiger)?name|(first|vor)name(sur|last|nach)name|user|benutzer(in)?|nutzer"),
    "login": re.compile(r"login|(user|benutzer|anmelde)name"),
    "email": re.compile(r"email(address|adresse)?"),
}
_OF_A_REPORT = re.compile(r"(last|zuletzt).*(accessedon|zugegriffenam)|letzterzugriffam|studentresponse|itemid|sr1")
_MOST_UNPACKED = 5_000_000
Grid = Sequence[Sequence[str]]


class _Person(NamedTuple):
    name: str
    login: str


class _Save(NamedTuple):
    time: float
    who: str  # as the browser said it, so it only tells namesakes apart
    files: dict[str, bytes]
    is_outgrown: bool


def responses_in(source: Path) -> Grid:
    """The table with the work in it; empty, if `source` is something else. OpenOlat puts it into a zip."""
    grids = [grid for path, data in _tables(source) for grid in _grids(path, data)]
    best = max(grids, key=lambda grid: sum(map(_has_piece, grid)), default=[])
    if any(map(_has_piece, best)):
        return best
    if any(_OF_A_REPORT.fullmatch(_heading(cell)) for grid in grids for row in grid[:1] for cell in row):
        raise UsageError(Message("keeping.export.no_responses", path=str(source)))
    return []


def pack(grid: Grid, packer: Packer) -> None:
    students = [(person, *one) for person, rows in _by_person(grid).items() for one in _work_in(rows)]
    names = Counter(person.name for person, _, _ in students)
    for person, who, work in students:
        work.ids = {"login": person.login} if person.login else {}
        packer.add(person.name, work, tag=(person.login or who) if names[person.name] > 1 else "")


def _tables(source: Path) -> Iterator[tuple[Path, bytes]]:
    if source.suffix.lower() in TABLES and source.is_file():
        yield source, read_bytes(source)
    elif source.suffix.lower() == ".zip" and source.is_file() and source.stat().st_size < MAX_BYTES:
        with suppress(zipfile.BadZipFile, RuntimeError, zlib.error), zipfile.ZipFile(source) as archive:
            files = [one for one in archive.filelist if not one.is_dir()]
            if len(files) <= 3 and all(one.filename.lower().endswith(TABLES) for one in files):
                small = [one for one in files if one.file_size < MAX_BYTES]
                yield from ((source / one.filename, archive.read(one)) for one in small)


def _grids(path: Path, data: bytes) -> list[Grid]:
    with suppress(UsageError):  # whoever reads it as what it is will say so
        return list(read_grids(path, data).values())
    return []


def _has_piece(row: Sequence[str]) -> bool:
    return any(_PIECE.fullmatch(cell.strip()) for cell in row)


def _heading(text: str) -> str:
    return re.sub(r"[\W_]", "", plain(text[:100]))


def _by_person(grid: Grid) -> dict[_Person, list[Sequence[str]]]:
    first = next(n for n, row in enumerate(grid) if _has_piece(row))
    known = [(n, columns) for n, row in enumerate(grid[:first]) if (columns := _columns(row))]
    start, columns = known[0] if known else (0 if first else -1, {})
    if not columns:  # in another language. ILIAS begins with titles, which are the same in every row
        rows = list(filter(_has_piece, grid))
        is_long = all(sum(bool(_PIECE.fullmatch(cell.strip())) for cell in row) == 1 for row in rows)
        varying = (n for n, cells in enumerate(zip(*rows, strict=False)) if len(set(cells)) > 1)
        columns = {"name": next(varying, 0) if is_long else 0}
    found: dict[_Person, list[Sequence[str]]] = defaultdict(list)
    for row in grid[start + 1 :]:
        said = {kind: html.unescape(row[n].strip()) for kind, n in columns.items() if n < len(row)}
        login = said.get("login") or said.get("email", "")
        if (name := said.get("name") or login) and name not in ("SR:", "CR:"):  # OpenOlat's legend
            found[_Person(name, login)].append(row)
    return found


def _columns(row: Sequence[str]) -> dict[str, int]:
    headings = list(enumerate(map(_heading, row)))[::-1]
    return {kind: n for kind, pattern in _HEADINGS.items() for n, heading in headings if pattern.fullmatch(heading)}


def _work_in(rows: Grid) -> Iterator[tuple[str, Work]]:
    """Of one name. A longer, earlier save leaves pieces behind, but never its first."""
    pieces: dict[str, dict[int, re.Match[str]]] = defaultdict(dict)
    for found in filter(None, (_PIECE.fullmatch(cell.strip()) for row in rows for cell in row)):
        pieces[found[1]][int(found[2])] = found
    begun = [_read(own) for own in pieces.values() if 0 in own]
    saves = sorted(filter(None, begun), key=lambda save: save.time, reverse=True)
    damaged = [Message("keeping.export.damaged")] * (len(saves) < max(len(begun), bool(pieces)))
    if not saves:
        yield "", Work(notes=damaged)
    for who in sorted({save.who for save in saves}):
        last, *others = (save for save in saves if save.who == who)
        others = [save for save in others if save.files != last.files]
        old = {f"old-{n}/{name}": data for n, save in enumerate(others, 1) for name, data in save.files.items()}
        notes = [Message("keeping.export.outgrown")] * last.is_outgrown
        notes += [Message("keeping.export.attempts", count=len(others) + 1)] * bool(others)
        yield who, Work(last.files | old, notes=[*damaged, *notes])


def _read(pieces: dict[int, re.Match[str]]) -> _Save | None:
    try:
        text = "".join(pieces[n][4] for n in range(int(pieces[0][3])))
        unpacker = zlib.decompressobj()
        said = json.loads(unpacker.decompress(base64.urlsafe_b64decode(text + "=="), _MOST_UNPACKED))
        files = {name: code.encode(errors="replace") for name, code in said["files"].items()}
        if unpacker.eof and all(re.fullmatch(r"\w[\w .-]{0,99}\.py", name) for name in files):
            return _Save(float(said["time"]), str(said["who"])[:100], files, said["isOutgrown"] is True)
    except (KeyError, ValueError, TypeError, AttributeError, OverflowError, RecursionError, zlib.error):
        pass
    return None
