"""How much a download may hold. The limits for one student cost only that student."""

from grader.core.message import Message
from grader.intake.source import MAX_NOTEBOOK_BYTES

MB = 1_000_000

ARCHIVE_ENTRIES = 300_000
ARCHIVE_INDEX_BYTES = 64 * MB
ARCHIVE_UNPACKED_BYTES = 64_000 * MB
WRAPPERS = 8  # folders and zips around the class

FILE_BYTES = MAX_NOTEBOOK_BYTES  # of a notebook, or of a zip inside the download

STUDENT_ENTRIES = 20_000  # without what is passed over, such as a virtual environment
STUDENT_ARCHIVES = 50
STUDENT_BYTES = 500 * MB  # of all that is read
STUDENT_CODE_FILES = 200
STUDENT_TEXT_BYTES = 10 * MB  # of code and text files, without notebooks
STUDENT_ATTACHMENTS = 30  # photos and documents
ATTACHMENT_BYTES = 50 * MB
OFFICE_TEXT_BYTES, OFFICE_TEXT_LENGTH = 5 * MB, 50_000
FOLDER_DEPTH = 24
ARCHIVE_DEPTH = 3


class Refused(Exception):
    """Something that is not opened, and why."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.message = Message(f"download.refused.{key}", **values)

    def about(self, path: str) -> Message:
        return Message("download.not_read", path=path, why=self.message)
