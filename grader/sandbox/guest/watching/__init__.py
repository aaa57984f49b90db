"""Watches the student's code run."""
