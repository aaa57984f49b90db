"""`grader verify`: grade known solutions, known mistakes and mutants, to test the checks themselves."""

import argparse
import textwrap

from grader.cli.options import add_options
from grader.core.errors import GraderError, UsageError
from grader.core.message import Message
from grader.core.texts import printable, run_language
from grader.course.loading import load_course
from grader.host.threads import cores
from grader.teacher.verify.judges import Judges
from grader.teacher.verify.steps import sections

_MOST_FAULTS_SHOWN = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, "course", "only", "jobs", "lang")
    parser.add_argument("--seeds", type=int, default=3, metavar="N")
    parser.add_argument("--mutants", action=argparse.BooleanOptionalAction, default=True)


def run(args: argparse.Namespace) -> int:
    if args.seeds < 1:
        raise UsageError(Message("verify.no_seeds"))
    course, lang = load_course(args.course), run_language.get()
    exercises = course.select(args.only, lang) if args.only else course.own or course.exercises
    judges = Judges(course, args.seeds, args.jobs or cores(), lang)
    print(judges.words("verify.begins", names=", ".join(exercise.name for exercise in exercises)), flush=True)
    problems = faults = 0
    for section in sections(judges, exercises, args.mutants):
        print(*section.figures, sep="\n", flush=True)
        for text in (*section.faults[:_MOST_FAULTS_SHOWN], *section.problems, *section.remarks):
            print(textwrap.indent(printable(text, keep="\n"), "    "), end="\n\n", flush=True)
        problems, faults = problems + len(section.problems), faults + len(section.faults)
    if faults:
        raise GraderError(Message("verify.broke"))
    print(judges.words("verify.failed" if problems else "verify.verified", count=problems))
    return int(bool(problems))
