"""What a results folder keeps between runs, in every released format."""
