"""What a platform is told about a student."""

from grader.gradebook.model import Entry, number
from grader.gradebook.settings import Upload
from grader.gradebook.tables import Row, parse_number


def is_ready(entry: Entry, upload: Upload) -> bool:
    """A platform cannot show that a grade is provisional, so it gets none unless the teacher says so."""
    return entry.grade is not None and (upload.provisional or not entry.provisional)


def upload_value(entry: Entry, upload: Upload, row: Row | None = None, column: str = "") -> str:
    """`row[column]` is the platform's own maximum, if it has said one."""
    share = entry.share
    assert share is not None and entry.grade is not None
    if row is None or not row[column]:
        return entry.grade if upload.value == "grade" else number(share * entry.max_points)
    maximum = parse_number(row[column])
    if maximum is None or maximum <= 0:
        raise row.error(column, f'"{row[column][:40]}" is not a number of points above 0.')
    if upload.value == "points":
        return number(share * maximum)
    grade = parse_number(entry.grade)
    if grade is None or grade > maximum:
        raise row.error(column, f'the grade "{entry.grade}" is not a number up to this maximum. Upload "points".')
    return entry.grade
