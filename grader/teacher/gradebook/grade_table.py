"""grades.csv and grades.xlsx: a row for each student. Programs read the CSV file, so it has one language."""

from fractions import Fraction

from grader.core.formats.csv_text import Value, csv_bytes
from grader.core.formats.numbers import number, parse_number
from grader.core.texts import Texts
from grader.teacher.gradebook.model import OVERALL, Entry, Gradebook, title_of


def grades_csv(book: Gradebook, words: Texts) -> bytes:
    return csv_bytes(_rows(book, Texts("en")))


def grades_xlsx(book: Gradebook, words: Texts) -> bytes:
    from grader.teacher.gradebook.marking.spreadsheets import (
        table_bytes,  # openpyxl takes as long to import as a regrade
    )

    return table_bytes(words("hand_back.cell.tab"), _rows(book, words))


TABLES = {"grades.xlsx": grades_xlsx, "grades.csv": grades_csv}


def _rows(book: Gradebook, words: Texts) -> list[list[Value]]:
    records = [_columns(entry, words) for entry in book.entries]
    tasks = {task.name: task.name if words.lang == "en" else title_of(task.name, words) for task in book.tasks}
    headings: list[Value] = [
        words.entry(f"hand_back.column.{n}") or tasks[n] for record in records[:1] for n, _ in record
    ]
    return [headings, *([value for _, value in record] for record in records)]


def _columns(entry: Entry, words: Texts) -> list[tuple[str, Value]]:
    student, scores = entry.student, entry.scores.values()
    said = words.entry("hand_back.cell")
    grade = parse_number(entry.grade or "")
    by_hand = [score.task.name for score in scores if score.set_by_hand and not score.task.by_hand]
    by_hand += [OVERALL] * entry.total_by_hand
    return [
        ("student", student.label),
        ("id", next(iter(student.ids.values()), student.contact.get("id", ""))),
        ("total", entry.total),
        ("max_points", entry.max_points),
        ("grade", grade if grade is not None and entry.grade == number(grade) else entry.grade),
        ("status", said[entry.status]),
        ("unmarked", entry.open_points),
        ("automatic", entry.automatic),
        ("late", said["extension" if entry.extension else "late"] if student.late else ""),
        ("penalty", entry.penalty),
        *((score.task.name, said["excused"] if score.mark.excused else score.points) for score in scores),
        ("file", student.program.file if student.program else ""),
        ("comment", entry.overall.comment),
        ("email", student.contact.get("email", "")),
        ("login", student.contact.get("login", "")),
        ("student_id", student.contact.get("id", "")),
        ("days_late", Fraction(entry.days_late)),
        ("set_by_hand", " ".join(by_hand)),
        ("page", student.page),
    ]
