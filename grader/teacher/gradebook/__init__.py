"""A class: its students, the teacher's settings and marks, grades, and the files that hold them."""
