"""The code inside the sandbox, built into its image. It runs on CPython 3.14 and imports nothing of the host's."""
