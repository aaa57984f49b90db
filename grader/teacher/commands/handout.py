"""`grader handout`: write the folder that students get."""

import argparse
from pathlib import Path

from grader.cli.options import add_options
from grader.course.loading import load_course
from grader.teacher.material.exam import as_exam, remarks
from grader.teacher.material.handout import write_handout
from grader.teacher.material.selection import Selection
from grader.teacher.material.skeleton_parts import SkeletonParts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")
    add_options(parser, "lang", "only", "given", "exam", "course")


def run(args: argparse.Namespace) -> int:
    course, only, given, lang = load_course(args.course), args.only or (), args.given or (), args.lang or "en"
    course = as_exam(course) if args.exam else course
    write_handout(args.folder, course, only, lang, given)
    selection = Selection.of(course, only, given)
    texts = selection.texts(lang)
    if selection.is_model_solution:
        print(texts("handout.model_written", file=str(args.folder / course.file)))
    else:
        print(texts("handout.written", folder=str(args.folder), readme=str(args.folder / "README.md")))
    for name, other in SkeletonParts(selection, lang).unsolved_needs():
        print(texts("handout.needs_unsolved", name=name, other=other))
    for remark in remarks(course, selection.counted):
        print(texts.say(remark))
    return 0
