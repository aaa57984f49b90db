"""`grader publish`: bring a new week, or a mended check, into the students' repositories."""

import argparse
from functools import cache
from pathlib import Path
from threading import Lock

from grader.cli.options import add_options
from grader.core.errors import UsageError
from grader.core.message import Message
from grader.core.texts import Texts, printable, run_language
from grader.course.loading import load_course
from grader.teacher.material.handout import handout_files, students_files
from grader.teacher.material.publishing import Handout, Publisher
from grader.teacher.material.selection import Selection
from grader.teacher.material.skeleton_parts import SkeletonParts
from grader.teacher.sources.places import for_each, places


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("repositories", type=Path, metavar="REPOSITORIES")
    add_options(parser, "lang", "only", "given", "course")


def run(args: argparse.Namespace) -> int:
    course, only, given, texts = load_course(args.course), args.only or (), args.given or (), Texts(run_language.get())
    selection, one_at_a_time = Selection.of(course, only, given), Lock()
    if not (found := places(args.repositories)):
        raise UsageError(Message("git.no_repositories", path=str(args.repositories)))

    @cache
    def made(lang: str) -> Handout:
        files = handout_files(course, only, lang, given)
        return Handout(files, students_files(course, files), ", ".join(only) or selection.title(lang))

    def handout(lang: str) -> Handout:
        with one_at_a_time:
            return made(lang)

    handout(args.lang or "en")  # a fault in the course is told once, before any repository is touched
    done = 0
    for place, (has_it, said) in zip(found, for_each(found, Publisher(handout, args.lang, only)), strict=True):
        print(f"{printable(place.name)}: {' '.join(map(texts.say, said))}", flush=True)
        done += has_it
    for name, other in SkeletonParts(selection, texts.lang).unsolved_needs():
        print(texts("handout.needs_unsolved", name=name, other=other))
    print(texts("git.all_done" if done == len(found) else "git.some_done", done=done, count=len(found)))
    return int(done < len(found))
