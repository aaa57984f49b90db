"""`grader check`: one student's file."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from grader.cli.options import add_options
from grader.reports.ci import CI_PLATFORMS, ci_platform

if TYPE_CHECKING:
    from grader.core.program import Program
    from grader.core.result import Result
    from grader.host.local_judge import LocalJudge
    from grader.reports.wording import Wording


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", type=Path, default=Path())
    parser.add_argument("names", nargs="*", metavar="NAME")
    add_options(parser, "only", "seed", "lang", "course", "jobs")
    parser.add_argument("--hint", nargs="?", type=int, const=1, default=0, metavar="N")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--watch", action="store_true")
    output.add_argument("--format", choices=("text", "json", "replay", *CI_PLATFORMS), default="text")


def run(args: argparse.Namespace) -> int:
    from grader.core.options import HOME_SEED, Options
    from grader.course.folder.edition import edition
    from grader.host.drawing_ahead import draw_ahead
    from grader.host.local_judge import LocalJudge
    from grader.intake.source import read_program
    from grader.reports.wording import Wording
    from grader.student.updating import catch_up

    names = [*args.names, *(args.only or ())]
    if not args.path.exists() and re.fullmatch(r"(exercise:|unit:)?[\w,-]+", str(args.path)):
        names, args.path = [*str(args.path).split(","), *names], Path()
    defaults = edition(args.path)
    seed = HOME_SEED if args.seed is None else args.seed
    # A reader gets the report first, and the line after it.
    lines_at_once = args.hint > 0 and args.format == "json"
    options = Options(args.course or defaults.course, tuple(names) or defaults.only, seed, find_lines=lines_at_once)
    judge = LocalJudge(options, args.lang or defaults.lang)
    words = Wording(judge.course, args.lang or defaults.lang)
    catch_up(args.path, words)
    program = read_program(args.path, course=judge.course)
    draw_ahead(judge.course, judge.exercises, [seed], args.jobs)
    if args.watch:
        from grader.student.watch import watch

        return watch(args.path, judge, words, args.hint)
    result = judge.grade(program, args.jobs)
    if args.format == "text":
        for part in filter(None, _for_a_reader(result, program, judge, words, args)):
            print(part, end="\n\n", flush=True)
    else:
        print(_rendered(result, words, args))
    if result.has_grader_error:
        return 3
    if args.format in CI_PLATFORMS:
        return int(ci_platform(args.format).has_failed(result))
    return int(result.next_step is not None)


def _for_a_reader(
    result: "Result", program: "Program", judge: "LocalJudge", words: "Wording", args: argparse.Namespace
) -> Iterator[str]:
    from grader.reports import terminal
    from grader.student.at_home import hints, open_proofs

    colour, exercise = terminal.wants_colour(), result.next_step
    yield terminal.report(result, words, colour)
    yield terminal.suggestions(result, words, lambda: open_proofs(args.path, program, words))
    if exercise:
        yield from hints(exercise, program, judge, words, args.hint)
        yield terminal.offer_of_hints(exercise, words, args.hint, colour)


def _rendered(result: "Result", words: "Wording", args: argparse.Namespace) -> str:
    if args.format == "json":
        import json

        from grader.reports.json_report import submission_json

        folder = args.path if args.path.is_dir() else args.path.parent
        report = submission_json(folder.resolve().name, result, words, "line" if args.hint > 0 else "hidden")
        return json.dumps(report, indent=2)
    if args.format == "replay":
        problem = result.next_step and result.next_step.first_problem
        return (problem and problem.feedback and problem.feedback.replay) or ""
    return ci_platform(args.format).report(result, words)
