"""The built-in exercises: their cases, checks and diagnoses. Students get these files, so they solve nothing."""
