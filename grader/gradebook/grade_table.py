"""grades.csv and grades.xlsx: a row for each student. Programs read the headings, so they have one language."""

import io

from grader.gradebook.model import Entry, Gradebook, number
from grader.gradebook.spreadsheets import Value, add_table, csv_bytes, workbook
from grader.gradebook.tables import parse_number


def grades_csv(book: Gradebook) -> bytes:
    return csv_bytes(_rows(book))


def grades_xlsx(book: Gradebook) -> bytes:
    rows, target = _rows(book), io.BytesIO()
    with workbook(target) as file:
        sheet = add_table(file, "grades", rows)
        for x, heading in enumerate(rows[0]):
            sheet.set_column(x, x, 26 if heading in ("student", "comment") else max(len(str(heading)) + 4, 9))
    return target.getvalue()


def _rows(book: Gradebook) -> list[list[Value]]:
    records = [_columns(entry) for entry in book.entries]
    return [[heading for heading, _ in records[0]], *([value for _, value in record] for record in records)]


def _columns(entry: Entry) -> list[tuple[str, Value]]:
    student, scores = entry.student, entry.scores.values()
    grade = parse_number(entry.grade or "")
    return [
        ("student", student.label),
        ("id", next(iter(student.ids.values()), "")),
        ("total", entry.total),
        ("max_points", entry.max_points),
        ("grade", grade if grade is not None and entry.grade == number(grade) else entry.grade),
        ("status", entry.status),
        ("unmarked", entry.open_points),
        ("automatic", entry.automatic),
        ("late", ("extension" if entry.extension else "late") if student.late else ""),
        ("penalty", entry.penalty),
        *((score.task.name, score.points) for score in scores),
        ("file", student.program.file if student.program else ""),
        ("comment", entry.overall.comment),
    ]
