"""`grader prepare`: do the slow first steps now, such as before a CI cache is saved."""

import argparse

from grader.cli.options import add_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, "course")


def run(args: argparse.Namespace) -> int:
    from grader.core.options import Options
    from grader.course.folder.edition import edition
    from grader.host.drawing_ahead import draw_ahead
    from grader.host.local_judge import LocalJudge

    installed = edition()
    judge = LocalJudge(Options(args.course or installed.course, installed.only))
    draw_ahead(judge.course, judge.exercises, [judge.options.seed])
    judge.prepare()
    return 0
