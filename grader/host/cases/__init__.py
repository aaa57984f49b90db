"""Draws an exercise's cases, and keeps them with the solution's answers."""
