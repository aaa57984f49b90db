"""`grader prepare`: do the slow first steps now, such as before a CI cache is saved."""

import argparse

from grader.commands.options import add_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, "course")


def run(args: argparse.Namespace) -> int:
    from grader.edition import edition
    from grader.judge.judge import Judge
    from grader.judge.terms import Terms

    installed = edition()
    Judge(Terms(args.course or installed.course, installed.only)).prepare()
    return 0
