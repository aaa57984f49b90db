"""From a platform's download, or a plain folder, to each student's submission."""

from grader.intake.downloads.model import Download, Submission

__all__ = ["Download", "Submission"]
