"""Keeps the marks sheet on disk up to date without ever losing what the teacher typed."""

import secrets
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from io import BytesIO
from pathlib import Path

from grader.core.formats.csv_text import Value
from grader.core.formats.numbers import number, parse_number, rounded
from grader.core.message import Message
from grader.core.texts import Texts
from grader.teacher.gradebook.marking.marks import BLANK, MISTAKE, Line, Marks, Slot, Typed
from grader.teacher.gradebook.marking.marks_sheet import (
    FILE,
    Edit,
    Reference,
    as_cell,
    own_cells,
    read_sheets,
    teachers_own,
)
from grader.teacher.gradebook.marking.sheet_reading import Reading, SheetReader
from grader.teacher.gradebook.model import OVERALL, Attention, Entry
from grader.teacher.gradebook.stored.folder import keep_copy
from grader.teacher.gradebook.stored.record import Record, fingerprint, write_durably
from grader.teacher.gradebook.totals import Totals
from grader.teacher.lists.tables import UNCALCULATED, Row, read_bytes

_SUFFIXES = (".xlsx", ".ods", ".xls", ".xlsm", ".csv", ".tsv", ".txt")

Stamped = dict[Slot, dict[str, Typed]]


def sheet_files(out: Path) -> list[Path]:
    """`marks.xlsx`, and any copy that the teacher saved beside it in another format."""
    return sorted(
        path for path in out.iterdir() if path.stem.lower() == Path(FILE).stem and path.suffix.lower() in _SUFFIXES
    )


def unread_copies(out: Path) -> list[Attention]:
    """Such as "marks (1).xlsx", which a spreadsheet or a cloud folder makes, and in which a teacher may go on."""
    copies = {path for path in out.glob(f"*{Path(FILE).stem}*") if path.suffix.lower() in _SUFFIXES}
    names = sorted(path.name for path in copies - {*sheet_files(out)} if path.name[0] not in ".~")
    return [Attention(Message("marks.unread_copy", file=name)) for name in names]


class MarksFile:
    """The sheet as it is now. Making one merges it into `marks`."""

    def __init__(self, out: Path, totals: Totals, record: Record, marks: Marks) -> None:
        self._path, self._totals, self._record = out / FILE, totals, record
        self._contents = self._on_disk()
        tables = [table for path, data in self._contents.items() for table in read_sheets(path, data)]
        self._workbook = next((path for path, data in self._contents.items() if _is_ours(path, data)), None)
        self._tables = [table for table in tables if table.path == self._workbook and table not in teachers_own(tables)]
        reader = SheetReader(totals, record)
        self._readings = reader.read(tables, marks)
        self.emptied = reader.merge(self._readings, marks)
        # A row that is missing, as after saving a filtered sheet, takes no mark back.
        self.restored = [
            (who, task)
            for who, lines in marks.lines.items()
            for task, line in lines.items()
            if line.seen and line.typed != BLANK and (who, task) not in self._readings
        ]

    def edits(self, marks: Marks, entries: Sequence[Entry], texts: Texts) -> tuple[list[Edit], Stamped]:
        """What the workbook lacks. Rows that get other entries are stamped, and the store must know that first."""
        edits, stamp = [], secrets.token_hex(4)
        stamped: Stamped = {}
        for slot, shown in self._wanted(marks, entries).items():
            line, readings = marks[slot], self._readings.get(slot, ())
            present = [reading for reading in readings if reading.row.table in self._tables]
            copied = [reading for reading in readings if reading.row.table.path != self._workbook]
            if line.disputed and present and not copied:
                continue  # the row stays as the teacher left it
            own = {k: v for reading in copied for k, v in own_cells(reading.row).items()}
            stamps = {reading.reference.stamp for reading in present}
            is_right = len(stamps) == 1 and all(reading.typed == line.typed for reading in present)
            if is_right or not (present or line.seen or line.typed != BLANK):
                row_stamp = next(iter(stamps), "")
            else:
                row_stamp, stamped[slot] = stamp, {stamp: line.typed}
            if not present:
                edits.append(Edit(None, self._cells(slot, line, shown, None, row_stamp, texts), own))
            for reading in present:
                if (cells := self._cells(slot, line, shown, reading, row_stamp, texts)) or own:
                    edits.append(Edit(reading.row, cells, own))
        return edits, stamped

    def write(self, edits: Sequence[Edit], texts: Texts) -> list[Attention]:
        """Only if nobody is working on the sheet."""
        copies = [path for path in self._contents if path.name.lower() != FILE]
        if not edits and not copies:
            return []
        from grader.teacher.gradebook.marking.sheet_editing import (
            edited,  # openpyxl takes as long to import as a regrade
        )

        try:
            content = edited(self._contents[self._workbook] if self._workbook else None, self._tables, edits, texts)
        except Exception as error:  # openpyxl raises all kinds for what it does not know, such as a merged cell
            return [Attention(Message("marks.not_editable", error=str(error)))]
        self.keep_copies()
        if sign := self.sign_of_editing():
            return sign
        read_sheets(self._workbook or self._path, content)  # now, while nobody waits for it
        try:
            write_durably(self._workbook or self._path, content)
            for path in copies:
                path.unlink()
        except PermissionError:  # Windows, while a spreadsheet has the file open
            return [Attention(Message("marks.open", sign=FILE))]
        return [Attention(Message("marks.taken_in", file=path.name)) for path in copies]

    def sign_of_editing(self) -> list[Attention]:
        sign = next(self._signs_of_editing(), None)
        return [Attention(Message("marks.open", sign=sign.name))] if sign else []

    def keep_copies(self) -> None:
        for path, data in self._contents.items():
            keep_copy(self._path.parent, path.name, data)

    def _wanted(self, marks: Marks, entries: Sequence[Entry]) -> dict[Slot, dict[str, Value]]:
        """First the tasks marked by hand, each with all its answers; then a row for each student; then exercises."""
        tagged = {fingerprint(entry.student.key): entry for entry in entries}
        tasks = self._totals.tasks.values()
        slots = [(tag, task) for task in tasks if task.by_hand or task.name == OVERALL for tag in tagged]
        wanted: dict[Slot, dict[str, Value]] = {}
        for tag, task in dict.fromkeys([*slots, *((tag, task) for tag in tagged for task in tasks)]):
            student, score = tagged[tag].student, tagged[tag].scores.get(task.name)
            wanted[tag, task.name] = {
                "student": student.label,
                "task": task.name,
                "max": task.max_points,
                "automatic": score.automatic and rounded(score.automatic, Fraction(1, 100)) if score else None,
                "answer": student.proofs.get(task.name)
                or ", ".join(a.path for a in student.attachments if task.is_proof),
                "number": Fraction(student.number),
            }
        for who, lines in marks.lines.items():
            for name, line in lines.items():
                if not who.startswith(MISTAKE) and (line.typed != BLANK or (who, name) in self._readings):
                    wanted.setdefault((who, name), {"student": self._record.names.get(who, [who])[-1], "task": name})
        return wanted

    def _cells(
        self, slot: Slot, line: Line, shown: Mapping[str, Value], reading: Reading | None, stamp: str, texts: Texts
    ) -> dict[str, Value]:
        """Those that differ from the row's. So an entry that is a formula stays one for as long as it is right."""
        work = self._totals.work(slot)
        reference = Reference(slot[0], work or (reading.reference.work if reading else line.work), stamp)
        changed = texts("marks.changed") if line.is_outdated(work) else ""
        cells = {**shown, "reference": str(reference)}
        if reading:
            cells = {column: value for column, value in cells.items() if not _holds(reading.row, column, value)}
        if bool(changed) != bool(reading and reading.row["changed"]):
            cells["changed"] = changed
        for column, value, there in zip(Typed._fields, line.typed, reading.typed if reading else BLANK, strict=True):
            if value != there:
                cells[column] = (texts("marks.yes") if value else "") if isinstance(value, bool) else value
        return cells

    def _on_disk(self) -> dict[Path, bytes]:
        return {path: read_bytes(path) for path in sheet_files(self._path.parent)}

    def _signs_of_editing(self) -> Iterator[Path]:
        for path in (self._path, *self._contents):
            locks = (path.with_name(f"~${path.name}"), path.with_name(f".~lock.{path.name}#"))  # Excel, LibreOffice
            yield from (lock for lock in locks if lock.exists())
        if self._on_disk() != self._contents:
            yield self._path


def _is_ours(path: Path, data: bytes) -> bool:
    """Another format under this name is read, and then replaced."""
    is_zip = path.name.lower() == FILE and zipfile.is_zipfile(BytesIO(data))
    return is_zip and "xl/workbook.xml" in zipfile.ZipFile(BytesIO(data)).namelist()


def _holds(row: Row, column: str, value: Value) -> bool:
    there = row[column]
    if there in (UNCALCULATED, number(value) if isinstance(value, Fraction) else value or ""):
        return True
    if isinstance(value, Fraction):
        return abs((parse_number(there) or 0) - value) < Fraction(1, 1000) and bool(there)
    return there.split() == as_cell(value or "").split()
