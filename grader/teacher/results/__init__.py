"""A results folder at work: grading into it, and the files that follow from it."""
