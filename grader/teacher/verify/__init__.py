"""Evidence that a course's checks tell right from wrong: known solutions, known mistakes and mutants are graded."""
