"""`grader workbench`: write the whole assignment as one HTML file, or as a SCORM package."""

import argparse
import sys
from pathlib import Path

from grader.cli.options import add_options
from grader.core.texts import Texts
from grader.course.loading import load_course
from grader.teacher.material.exam import as_exam, remarks
from grader.teacher.material.selection import Selection
from grader.teacher.material.workbench import write_workbench


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    add_options(parser, "lang", "only", "given", "exam", "course")


def run(args: argparse.Namespace) -> int:
    def progress(text: str) -> None:
        print(text, file=sys.stderr, flush=True)

    lang, course = args.lang or "en", load_course(args.course)
    course = as_exam(course) if args.exam else course
    write_workbench(args.file, course, args.only or (), lang, args.given or (), progress)
    megabytes = round(args.file.stat().st_size / 1e6, 1)
    key = "keeping.written" if args.file.suffix.lower() == ".zip" else "workbench.build.written"
    print(Texts(lang)(key, path=str(args.file), megabytes=megabytes))
    for remark in remarks(course, Selection.of(course, args.only or (), args.given or ()).counted):
        print(Texts(lang).say(remark))
    return 0
