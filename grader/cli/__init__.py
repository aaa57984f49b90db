"""The `grader` command. Each command is a thin module with `add_arguments(parser)` and `run(args) -> exit code`."""
