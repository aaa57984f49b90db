"""What a failed exercise is worth."""
