"""HTML. Students' installs have no gradebook, so the teacher's pages are imported from `site`, not from here."""

from grader.reports.pages.feedback import feedback_html

__all__ = ["feedback_html"]
