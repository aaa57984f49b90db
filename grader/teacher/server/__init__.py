"""The server behind `grader open`. The pages are those of `grader.teacher.pages`."""
