"""A teacher's own tests on this computer: the process that runs them, and their first trial."""
