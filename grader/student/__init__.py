"""The student's ways in: the command line, watch, pytest, the notebook and the workbench."""
