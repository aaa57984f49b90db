"""A graded class, as pages, JSON and a summary. No handout holds these."""
