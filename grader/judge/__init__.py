"""Puts the course's questions to a program and forms the verdict."""
