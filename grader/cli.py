"""The `grader` command. Only the module of the command asked for is imported."""

import argparse
import gc
import importlib
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from grader.errors import GraderError, UsageError

_COMMANDS = {
    "check": "check one laby.py or laby.ipynb, and say what to fix first",
    "show": "watch your own algorithm run",
    "grade": "grade a class: a folder, or a learning platform's download",
    "demo": "make a small class with typical mistakes, and grade it",
    "handout": "write the folder that students get",
    "bundle": "write an autograder for Gradescope or Classroom 50",
    "prepare": "build the sandbox and draw the cases now, so that the first check is quick",
    "verify": "prove that a course's checks tell right from wrong",
}


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(100_000)  # cases and answers are many small objects, and hold no cycles to collect
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console may lack a character of a student's
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except (UsageError, GraderError, OSError) as error:
        from grader.texts import printable

        print(f"grader: {printable(str(error), keep=chr(10))}", file=sys.stderr)
        return 3 if isinstance(error, GraderError) else 2
    except KeyboardInterrupt:
        print("\ngrader: interrupted.", file=sys.stderr)
        return 130
    except Exception:
        import traceback

        traceback.print_exc()
        print("grader: this is a fault in the grader, not in the code that it was given.", file=sys.stderr)
        return 3
    finally:
        gc.freeze()  # else Python spends a tenth of a check's time tidying up as it ends


def _run(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="grader", description="A maze course that grades itself.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        if not Path(__file__).with_name("commands").joinpath(f"{name}.py").exists():
            continue  # a handout has only the student's commands
        subparser = commands.add_parser(name, help=summary, description=summary)
        if argv[:1] == [name]:
            module = importlib.import_module(f"grader.commands.{name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    return int(args.run(args))
