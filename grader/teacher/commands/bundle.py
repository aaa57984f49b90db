"""`grader bundle`: write an autograder for Gradescope or Classroom 50."""

import argparse
from pathlib import Path

from grader.cli.options import add_options
from grader.core.texts import Texts
from grader.course.loading import load_course
from grader.teacher.material.bundle import write_classroom50, write_gradescope


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("platform", choices=("gradescope", "classroom50"))
    parser.add_argument("out", type=Path, metavar="OUT")
    add_options(parser, "lang", "only", "course")


def run(args: argparse.Namespace) -> int:
    course, only, lang = load_course(args.course), args.only or (), args.lang or "en"
    points = sum(exercise.max_points for exercise in course.select(only))
    if args.platform == "gradescope":
        out = args.out if args.out.suffix.lower() == ".zip" else args.out / "autograder.zip"
        write_gradescope(out, course, only, lang)
        print(Texts(lang)("handout.for_gradescope", file=str(out), points=points))
    else:
        write_classroom50(args.out, course, only, lang)
        print(Texts(lang)("handout.for_classroom50", folder=str(args.out)))
    return 0
