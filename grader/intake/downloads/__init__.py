"""From a platform's download, or a plain folder, to each student's submission.

tree (folders and zips) -> layout (whose is what) -> files -> choosing -> student (one Submission)
"""

from grader.intake.downloads.model import Download, Submission
from grader.intake.downloads.reading import read_download, read_submission

__all__ = ["Download", "Submission", "read_download", "read_submission"]
