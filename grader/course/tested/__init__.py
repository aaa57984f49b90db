"""Exercises that a teacher's own tests make."""
