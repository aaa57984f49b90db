"""Puts cases to a program, and says which checks it passes."""
