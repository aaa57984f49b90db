"""`grader grade`: from a class's download to grades and feedback."""

import argparse
from pathlib import Path

from grader.cli.options import add_options
from grader.teacher.commands.class_run import grade_class


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="SOURCE")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    add_options(parser, "only", "seed", "lang", "course", "jobs")
    parser.add_argument("--settings", type=Path, metavar="FILE")
    parser.add_argument("--class-list", type=Path, metavar="FILE")
    parser.add_argument("--worksheet", type=Path, metavar="FILE")
    parser.add_argument("--assignment", metavar="NAME")
    parser.add_argument("--due", metavar="TIME")
    parser.add_argument("--replace", action="store_true")


def run(args: argparse.Namespace) -> int:
    return grade_class(args.source, args.out, vars(args))
