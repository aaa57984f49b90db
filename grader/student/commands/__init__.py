"""The commands that a handout has."""
