"""The part of the course that only teachers have. No handout holds it."""
