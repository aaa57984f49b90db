"""How values cross between a teacher's test and a student's code. Both sides run this code, but for `student.py`."""
