"""The oral check: questions about each student's own code, with the answers from its real run."""
