"""Makes up values for an exercise from one file."""
