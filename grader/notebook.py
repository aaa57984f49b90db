"""What a student imports in a notebook."""

from grader.student.notebook import check, show, use

__all__ = ["check", "show", "use"]
