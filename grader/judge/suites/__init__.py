"""A teacher's own tests as checks. They run in pytest, outside the sandbox, and the student's module is a proxy."""
