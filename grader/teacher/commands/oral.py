"""`grader oral`: the oral check for a class."""

import argparse
from collections import Counter
from pathlib import Path

from tqdm import tqdm

from grader.cli.options import add_options
from grader.core.errors import UsageError
from grader.core.message import Message
from grader.core.texts import run_language
from grader.course.loading import load_course
from grader.host.files import write_atomically
from grader.reports.wording import Wording
from grader.teacher.gradebook.stored.folder import is_results
from grader.teacher.oral.sheets import sheets
from grader.teacher.platforms import read_class
from grader.teacher.results.results_folder import ResultsFolder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path)
    parser.add_argument("--out", type=Path, default=Path(), metavar="DIR")
    add_options(parser, "only", "seed", "lang", "course")


def run(args: argparse.Namespace) -> int:
    if not args.source.exists():
        raise UsageError(Message("oral.no_source", source=str(args.source)))
    if is_results(args.source):
        results = ResultsFolder(args.source)
        book, words = results.book(), Wording(results.course, args.lang or results.words.lang)
        if book.is_out_of_date:
            raise UsageError(Message("gradebook.needs_grading"))
        counted = {task.name for task in book.tasks}
        exercises = [exercise for exercise in words.course.exercises if exercise.name in counted]
        students = [(entry.student.label, entry.student.program) for entry in book.entries]
    else:
        words = Wording(load_course(args.course), run_language.get())
        exercises, submissions = list(words.course.exercises), read_class(args.source, words.course).submissions
        namesakes = Counter(one.student for one in submissions)
        students = [(one.student + f" ({one.key})" * (namesakes[one.student] > 1), one.program) for one in submissions]
    run_language.set(words.lang)
    programs = {name: program for name, program in students if program}
    if not programs:
        raise UsageError(Message("oral.no_code", source=str(args.source)))
    asked = words.course.select(args.only) if args.only else exercises
    with tqdm(total=len(programs), desc=words("oral.progress"), disable=None, leave=False, ascii=True) as bar:
        documents = sheets(programs, words.course, asked, words.lang, args.seed or 0, bar.update)
    for name, html in documents.items():
        write_atomically(args.out / name, html)
    questions, answers = (str(args.out / name) for name in documents)
    print(words("oral.written", questions=questions, answers=answers))
    return 0
