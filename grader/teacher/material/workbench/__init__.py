"""The workbench: a whole assignment as one HTML file, which runs the judge in the student's browser."""

from grader.teacher.material.workbench.page import workbench_html, workbench_package, write_workbench

__all__ = ["workbench_html", "workbench_package", "write_workbench"]
