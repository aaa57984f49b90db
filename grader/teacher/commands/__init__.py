"""The teacher's commands."""
